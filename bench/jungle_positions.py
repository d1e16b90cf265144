"""Seeded samples of Jungle positions as a player meets them, with no redeal in hand.

A position's name is the first letter of its kind and the game number; in mid-game, the count of
moves played follows. jungle_verdicts.py solves them.
"""

import random
from collections.abc import Iterable, Iterator

from fastsolve import Jungle, Move
from fastsolve.cards import RANKS

KINDS = ("fresh", "midgame", "redealt", "tidy")
SAME_SUIT = 0.8  # How often the player takes a same-suit move, if there is one.
FORESIGHT = 3  # Moves, of a tidy player.
LONGEST_GAME = 1000


def positions(kind: str, numbers: Iterable[int]) -> Iterator[tuple[str, Jungle]]:
    """Fresh deals, a random moment of each game, or its redeal after careless or tidy play."""
    for number in numbers:
        if kind == "fresh":
            yield f"f{number}", Jungle.deal(number, redeals=0)
            continue
        game = play_out(number, tidy=kind == "tidy")
        if kind == "midgame":
            if played := random.Random(-number).randrange(len(game)):
                yield f"m{number}.{played}", Jungle(rows=game[played].rows)
        elif not game[-1].is_won and not game[-1].moves()[0].card:
            yield f"{kind[0]}{number}", game[-1].play("redeal")


def play_out(number: int, *, tidy: bool) -> list[Jungle]:
    """The positions of one game, up to its first dead end."""
    chance = random.Random(number)
    game = [Jungle.deal(number)]
    while len(game) < LONGEST_GAME and (moves := game[-1].moves()) and moves[0].card:
        game.append(game[-1].play(choose(game[-1], moves, chance, tidy=tidy)))
    return game


def choose(position: Jungle, moves: Iterable[Move], chance: random.Random, *, tidy: bool) -> Move:
    """Mostly a same-suit move, else a random one that leaves same-suit pairs alone.

    A tidy player looks ahead, and so seats many more cards before the dead end.
    """
    rows = position.rows
    left_of = {card: row[column] for row in rows for column, card in enumerate(row[1:])}
    free = [move for move in moves if not follows(move, left_of[move.card])] or list(moves)
    for depth in range(FORESIGHT if tidy else 0):
        seated = sum(position.seated)
        if gains := [move for move in free if can_seat(position.play(move), seated, depth)]:
            return chance.choice(gains)
    same_suit = [
        move
        for move in free
        if follows(move, rows["abcd".index(move.target[0])][int(move.target[1:]) - 2])
    ]
    return chance.choice(same_suit if same_suit and chance.random() < SAME_SUIT else free)


def follows(move: Move, card: str | None) -> bool:
    """Whether the moving card is the next of this card's suit."""
    assert move.card
    return card == RANKS[RANKS.index(move.card[0]) - 1] + move.card[1]


def can_seat(position: Jungle, seated: int, depth: int) -> bool:
    """Whether more than so many cards are seated within `depth` moves."""
    if sum(position.seated) > seated:
        return True
    moves = position.moves() if depth else ()
    return any(can_seat(position.play(move), seated, depth - 1) for move in moves if move.card)

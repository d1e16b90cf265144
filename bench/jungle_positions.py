"""Seeded samples of Jungle positions, with no redeal in hand.

A position's name is the first letter of its kind and the game number; in mid-game, the count of
moves played follows. jungle_verdicts.py solves them.
"""

import random
from collections.abc import Iterable, Iterator

from fastsolve import Jungle, Move
from fastsolve.cards import RANKS, SUITS

KINDS = ("fresh", "midgame", "redealt", "tidy", "small", "late")
SAME_SUIT = 0.8  # How often the player takes a same-suit move, if there is one.
FORESIGHT = 3  # Moves, of a tidy player.
LONGEST_GAME = 1000


def positions(kind: str, numbers: Iterable[int]) -> Iterator[tuple[str, Jungle]]:
    """Fresh deals, a random moment of each game, or its redeal after careless or tidy play.

    Small and late positions are no player's, but a search without pruning can decide many of them.
    """
    for number in numbers:
        name = f"{kind[0]}{number}"
        if kind == "fresh":
            yield name, Jungle.deal(number, redeals=0)
        elif kind in ("small", "late"):
            yield name, scatter(random.Random(number), late=kind == "late")
        elif kind == "midgame":
            game = play_out(number, tidy=False)
            if played := random.Random(-number).randrange(len(game)):
                yield f"{name}.{played}", Jungle(rows=game[played].rows)
        else:
            end = play_out(number, tidy=kind == "tidy")[-1]
            if not end.is_won and not end.moves()[0].card:
                yield name, end.play("redeal")


def scatter(chance: random.Random, *, late: bool) -> Jungle:
    """Seated runs, the other cells in any order, and then a few random moves."""
    ranks = len(RANKS) if late else chance.randint(3, 7)
    runs = [chance.randint(ranks - 6 if late else 1, ranks) for _ in SUITS]
    if not late and chance.randrange(2):
        runs = [1] * len(SUITS)
    suits = [[rank + suit for rank in RANKS[:ranks]] + [None] for suit in SUITS]
    loose = [cell for suit, run in zip(suits, runs, strict=True) for cell in suit[run:]]
    chance.shuffle(loose)
    rows = [
        suit[:run] + [loose.pop() for _ in suit[run:]]
        for suit, run in zip(suits, runs, strict=True)
    ]
    position = Jungle(rows=rows)
    for _ in range(chance.randrange(12)):
        if moves := position.moves():
            position = position.play(chance.choice(moves))
    return position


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

"""Jungle positions for tests: typed ones, and seeded random miniatures."""

import random

from fastsolve import Jungle
from fastsolve._core import engine
from fastsolve.moves import move_of
from tests.reference import RANKS, SUITS, replay

# By game number. Each reaches 24 dead ends, and so many of them win after the redeal.
LAST_CHANCES = {
    (48702, 1): """
        AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KH KS
        AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD TS
        AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KC --
        AS 2S 3S 4S 5S 6S JS QS -- -- -- 7S 8S 9S
    """,
    (12555, 1): """
        AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KD 8S
        AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD -- --
        AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH --
        AS 2S 3S 4S 5S 6S JS QS KC KS -- TS 9S 7S
    """,
    (19542, 0): """
        AC 2C 3C 4C 5C 6C 7C 8C 9C TC JS QH KD --
        AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QS -- --
        AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QC KC KH
        AS 2S 3S 4S 5S 6S 7S 8S 9S TS JC QD -- KS
    """,
    (2060, 0): """
        AC 2C 3C 4C 5C 6C 7C 8C 9C TS -- QC KC --
        AD 2D 3D 4D 5D 6D 7D 8D 9D TC JC QS KD --
        AH 2H 3H 4H 5H 6H 7H 8H 9H TD JH QH KH --
        AS 2S 3S 4S 5S 6S 7S 8S 9S TH JD QD KS JS
    """,
}


def unpruned_wins(position, max_nodes=10**7):
    return engine.jungle_exhaustive_wins(position._packed, max_nodes)


def merged_wins(position, max_nodes=10**7):
    """What the merged searches say on their own, forwards and backwards. Wins are replayed."""
    answers = []
    for backwards in (False, True):
        wins, line = engine.jungle_merged_search(position._packed, backwards, max_nodes)
        if wins:
            replay(position, [move_of(code) for code in line])
        answers.append(wins)
    return answers


def objections(position, line, start=0):
    return engine.jungle_objections(position._packed, [move._code for move in line], start)


def grid(text, number=None):
    cells = [None if word == "--" else word for word in text.split() if word != "/"]
    width = len(cells) // 4
    return Jungle(rows=[cells[at : at + width] for at in range(0, 4 * width, width)], number=number)


def scattered(chance, ranks, runs=(1, 1, 1, 1), number=None):
    """Rows that start with seated runs of these lengths, and the other cells in any order."""
    rows = [[rank + suit for rank in RANKS[:run]] for run, suit in zip(runs, SUITS, strict=True)]
    loose = [
        rank + suit for run, suit in zip(runs, SUITS, strict=True) for rank in RANKS[run:ranks]
    ]
    loose += [None] * 4
    chance.shuffle(loose)
    for row in rows:
        row += [loose.pop() for _ in range(ranks + 1 - len(row))]
    return Jungle(rows=rows, number=number)


def miniatures(seed, sizes, total):
    """Fresh, half-played and partly seated positions."""
    chance = random.Random(seed)
    for index in range(total):
        ranks = chance.choice(sizes)
        runs = [chance.randint(1, ranks) if index % 3 == 2 else 1 for _ in SUITS]
        position = scattered(chance, ranks, runs)
        for _ in range(chance.randrange(6 * ranks) if index % 3 == 1 else 0):
            if moves := position.moves():
                position = position.play(chance.choice(moves))
        yield position

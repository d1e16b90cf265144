"""Jungle positions for tests: typed ones, and seeded random miniatures."""

import random

from fastsolve import Jungle
from tests.reference import RANKS, SUITS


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

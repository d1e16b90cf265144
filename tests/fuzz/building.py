"""Valid positions from a stream of choices, including many that no play would reach.

`pick(n)` gives a number below n: from the fuzzer's bytes, or from a seeded generator.
"""

from fastsolve import Jungle, Klondike
from tests.reference import RANKS, SUITS, fits


def shuffled(items, pick):
    items = list(items)
    return [items.pop(pick(len(items))) for _ in range(len(items))]


def klondike(pick):
    floor = pick(14)
    heights = [min(13, floor + pick(4)) for _ in SUITS]
    loose = [r + suit for suit, height in zip(SUITS, heights, strict=True) for r in RANKS[height:]]
    loose = shuffled(loose, pick)
    columns, face_down = [[] for _ in range(7)], [0] * 7
    depths = shuffled(range(7), pick)
    for index, column in enumerate(columns):
        room = sum(depth + 1 for depth in depths[index + 1 :]) + 24
        size = min(len(loose), max(len(loose) - room, pick(depths[index] + 2)))
        column += [loose.pop() for _ in range(size)]
        face_down[index] = max(0, size - 1)
        for _ in range(pick(13) if column else 0):
            if options := [card for card in loose if fits(card, column)]:
                column.append(options[pick(len(options))])
                loose.remove(column[-1])
    turned = pick(len(loose) + 1)
    return Klondike(
        columns=columns,
        face_down=face_down,
        waste=loose[:turned],
        stock=loose[turned:],
        foundations=[RANKS[h - 1] + s if h else None for s, h in zip(SUITS, heights, strict=True)],
        draw=(1, 3)[pick(2)],
        passes=(None, 1, 2, 3, 255)[pick(5)],
        take_back=not pick(2),
    )


def jungle(pick):
    ranks = min(13, 2 + pick(18))
    floor = pick(ranks)
    runs = {suit: min(ranks, 1 + floor + pick(3)) for suit in shuffled(SUITS, pick)}
    loose = [rank + suit for suit, run in runs.items() for rank in RANKS[run:ranks]]
    cells = shuffled(loose + [None] * 4, pick)
    rows = [
        [rank + suit for rank in RANKS[:run]] + [cells.pop() for _ in range(ranks + 1 - run)]
        for suit, run in runs.items()
    ]
    return Jungle(rows=rows, number=(pick(256) * 1000 or None) if ranks == 13 else None)


def position(pick):
    """A position of either game, a few moves on."""
    built = (klondike, jungle)[pick(2)](pick)
    for _ in range(pick(30)):
        if moves := built.moves():
            built = built.play(moves[pick(len(moves))])
    return built

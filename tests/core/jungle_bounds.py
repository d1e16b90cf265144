"""Jungle's lower bound: as the core carries it, and from its definition."""

from functools import cache
from itertools import pairwise

from fastsolve import Jungle
from fastsolve._core import engine
from tests import reference


def cell_of(rows, card):
    return next(16 * index + row.index(card) for index, row in enumerate(rows) if card in row)


def bounds_along(states, **margin):
    """The core's quick and full bounds, carried from each state to the next."""
    steps = []
    for old, new in pairwise(state.rows for state in states):
        pairs = zip(sum(old, ()), sum(new, ()), strict=True)
        card = next(card for was, card in pairs if card and not was)
        steps.append((cell_of(old, card), cell_of(new, card)))
    return engine.jungle_bounds(Jungle(rows=states[0].rows)._packed, steps, **margin)


def plain_bound(rows):
    return plain_feedback(rows)[0]


def plain_feedback(rows):
    """The bound from its definition, and the cards of all the smallest feedback sets.

    It tries each card of a shortest cycle.
    """
    waits = {}
    for row in rows:
        approach = []
        for rank, here in zip(reference.RANKS, row[:-1], strict=False):
            if here != rank + row[0][1]:
                waits[rank + row[0][1]] = {*approach, here}
            approach = [] if here and here[0] == rank else [*approach, here]

    def shortest_cycle(cards):
        paths, seen = [(card,) for card in sorted(cards)], set()
        for path in paths:
            if path[0] in waits[path[-1]]:
                return path
            for card in sorted(waits[path[-1]] & cards):
                if (path[0], card) not in seen:
                    seen.add((path[0], card))
                    paths.append((*path, card))
        return ()

    @cache
    def feedback(cards):
        rests = {card: feedback(cards - {card}) for card in shortest_cycle(cards)}
        least = min((size for size, _ in rests.values()), default=-1)
        among = [{card, *others} for card, (size, others) in rests.items() if size == least]
        return least + 1, set().union(*among)

    size, among = feedback(frozenset(waits))
    return len(waits) + size, among

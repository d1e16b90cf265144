"""What IDA* leaves out in Jungle, against searches and lines that owe nothing to the core."""

import random
from functools import reduce
from itertools import pairwise

import pytest

from fastsolve import Jungle, solve
from fastsolve._core import engine
from tests.core.jungle_bounds import cell_of, plain_feedback
from tests.miniatures import miniature
from tests.reference import RANKS, SUITS, JungleState, rank, state_of

pytestmark = pytest.mark.slow


def packed(state):
    return Jungle(rows=state.rows)._packed


def goal(ranks):
    rows = tuple((*(name + suit for name in RANKS[:ranks]), None) for suit in SUITS)
    return JungleState(rows, None)


def predecessors(state):
    """A linked card may have come from any gap."""
    linked = [
        card
        for row in state.rows
        for left, card in pairwise(row)
        if left and card and rank(card) == rank(left) + 1
    ]
    return [
        (card, name, cell)
        for card in linked
        for name, row in zip("abcd", state.rows, strict=True)
        for cell, here in enumerate(row, 1)
        if not here
    ]


def unwind(ranks, seed, moves, waste=0):
    """Positions ever further from the goal: each has a win at most `waste` above its bound."""
    chance, state = random.Random(seed), goal(ranks)
    for length in range(1, moves + 1):
        choices = predecessors(state)
        chance.shuffle(choices)
        for choice in choices:
            earlier = state._moved(*choice)
            if length - engine.jungle_tight_line(packed(earlier))[0] <= waste:
                state = earlier
                yield state
                break
        else:
            return


def endings(sizes, total, moves):
    """Positions so many moves from the end of a deal's first win, which is seldom tight."""
    for seed in range(total):
        position = miniature(sizes[seed % len(sizes)], seed)
        if line := solve(position).line:
            yield state_of(reduce(Jungle.play, line[:-moves], position))


def wins_within(state, moves, refuted):
    """Every move is tried, as long as there is one left for each misplaced card."""
    misplaced = sum(
        card != name + row[0][1]
        for row in state.rows
        for name, card in zip(RANKS + "-", row, strict=False)
        if card
    )
    if misplaced > moves or refuted.get(state, -1) >= moves:
        return False
    refuted[state] = moves
    children = state.successors().values()
    if misplaced and not any(wins_within(child, moves - 1, refuted) for child in children):
        return False
    del refuted[state]
    return True


def plain_distance(state, most, refuted):
    return next((moves for moves in range(most) if wins_within(state, moves, refuted)), most)


def test_every_card_of_a_smallest_feedback_set_may_park_and_few_others():
    needed = allowed = 0
    for seed in range(90):
        position = miniature(4 + seed % 3, seed)
        bound, parkers, _ = engine.jungle_tight_line(position._packed)
        plain, among = plain_feedback(position.rows)
        assert bound == plain
        assert all(parkers >> cell_of(position.rows, card) & 1 for card in among), position
        needed, allowed = needed + len(among), allowed + parkers.bit_count()
    assert allowed <= 1.1 * needed


@pytest.mark.parametrize(("ranks", "lines"), [(4, 150), (6, 100), (9, 40), (13, 25)])
def test_no_tight_win_is_refuted(ranks, lines):
    longest = 0
    for seed in range(lines):
        for length, state in enumerate(unwind(ranks, seed, 5 * ranks), 1):
            bound, _, refuted = engine.jungle_tight_line(packed(state))
            assert (bound, refuted) == (length, False), state
            longest = max(longest, length)
    assert longest >= 3 * ranks


def test_where_a_tight_win_is_refuted_plain_search_finds_none():
    checked = 0
    for state in endings((4, 5, 7, 13), 160, 11):
        for child in state.successors().values():
            bound, _, refuted = engine.jungle_tight_line(packed(child))
            if refuted:
                assert not wins_within(child, bound, {}), child
                checked += 1
    assert checked > 50


@pytest.mark.parametrize("ranks", [3, 4, 6, 13])
def test_stored_bounds_hold_whatever_the_path(ranks):
    """The table of one proof then serves the proofs of all the positions around it."""
    moves = 9
    for root in endings([ranks], 6, moves):
        children = list(root.successors().values())
        states = [root, *children, *(s for child in children for s in child.successors().values())]
        refuted = {}
        plain = [plain_distance(state, moves + 1, refuted) for state in states]
        assert engine.jungle_distances([*map(packed, states)], moves + 1) == plain, root


@pytest.mark.parametrize("ranks", [6, 9, 13])
def test_a_proof_never_passes_a_known_line(ranks):
    for seed in range(15):
        states = [*unwind(ranks, seed, 3 * ranks, waste=3)][::-1]
        distances = engine.jungle_distances([*map(packed, states)], len(states) + 1)
        for distance, nearer in pairwise([*distances, 0]):
            assert distance <= nearer + 1, states[0]

"""A position for each condition of each pruning, on which the core errs without the condition.

Each was found by building the core with that one condition dropped or overstated. The tables hold
no answers: a win is proved by replaying its line, and a bound is checked against its definition.
"""

import pytest

from fastsolve import Verdict, solve
from tests import reference
from tests.core.jungle_bounds import bounds_along, plain_bound
from tests.core.jungle_samples import LAST_CHANCES, grid, merged_wins, unpruned_wins

PRUNINGS = {
    "a seed may be the wall's own card": ("AC 3D 3C 2S / AD 3H -- 2D / AH -- 3S 2H / AS -- -- 2C"),
    "a home card that must leave can still be a seed": (
        "AC 4D 4C 2H 3C / AD 3H -- -- -- / AH 4H 3S 2S 3D / AS 4S -- 2D 2C"
    ),
    "any card left of the wall's seed is a seed": (
        "AC 3D 3C 2S / AD 3H -- 2D / AH -- 3S 2H / AS -- -- 2C"
    ),
    "a place may lie along its seed's diagonal": (
        "AC 3C 3D -- / AD -- 2C 2H / AH 2D 3H -- / AS 3S -- 2S"
    ),
    "a stretch is tried again as a whole": (
        "AC 2D 3H 4D 3C 4H / AD 5D -- 2H 3S 4C / AH 2C -- 5C 5H -- / AS 2S 3D 4S 5S --"
    ),
    "a finished column may stay closed": ("AC 3C 3S 3H / AD 2D 3D 2C / AH -- -- -- / AS 2S 2H --"),
    "a card in its first cell may have left and come back": (
        "AC 2C 3C 4C 4H / AD 3S 2S 4D -- / AH 2H 3H 4S 2D / AS 3D -- -- --"
    ),
    "neighbours may share a seed across a gap": (
        "AC 2D 3C -- -- / AD 2H 3D 4C -- / AH 3H 2C 3S 4D / AS 4H 4S -- 2S"
    ),
    "a gap has a level too": ("AC 3C 3S 3H / AD 2D 3D 2C / AH -- -- -- / AS 2S 2H --"),
    "a level is the least seed, and not the greatest": (
        "AC 2C 3C 4C 4H / AD 3S 2S 4D -- / AH 2H 3H 4S 2D / AS 3D -- -- --"
    ),
    "a wall has its greatest seed, and not its least": (
        "AC 2H 3H -- / AD 2D 3S -- / AH 3D 3C -- / AS -- 2S 2C"
    ),
    "a card may become linked on the way back": (
        "AC 3C 3D -- / AD -- 2C 2H / AH 2D 3H -- / AS 3S -- 2S"
    ),
    "only the stuck cards need their final suits": (
        "AC 2C -- -- / AD 3C 3H -- / AH 2H 2D 3D / AS 2S 3S --"
    ),
    "a step on the left of a shift is made": (
        "AC 3D -- 3C / AD 2C 2D -- / AH 2H 3H -- / AS 2S 3S --"
    ),
    "two shifts do not leave each other out": (
        "AC 2D 2C 3S 4H / AD 2S 3C 4C -- / AH -- 3D -- 4D / AS 2H 3H 4S --"
    ),
    "a board is known only with its suits": (
        "AC -- 3S -- / AD 2C 3C -- / AH 2D 3H -- / AS 2H 2S 3D"
    ),
    "one sweep is not enough": "AC 2C 3C -- / AD 2D -- -- / AS 2S 3S -- / AH 3D 3H 2H",
    "a card in its final cell can open it": (
        "AC 4C 3C -- 2H / AD 3D 2D 4S 4D / AS -- 3S -- 2C / AH 4H 3H -- 2S"
    ),
}

# A position, and the moves along which its bound is carried.
BOUNDS = {
    "an approach ends at an island": ("AC 3D -- 2S / AD 3H 3S -- / AS -- 2C 2H / AH 2D 3C --", ""),
    "a move may be a detour": ("AC 3C -- 3D / AD 2D -- 2S / AS 2C -- 3H / AH 2H -- 3S", "3C-c3"),
    "a card astray need not be looped": (
        "AC 3C -- -- / AD 2S 3D 2D / AS 3S 3H 2H / AH 2C -- --",
        "3D-d3",
    ),
    "a looped card is among the detours": (
        "AC 3S -- 2D / AD 3D -- -- / AS 2C 3C 3H / AH 2H -- 2S",
        "3D-d3",
    ),
    "a loop ends when its card leaves": (
        "AC -- -- 3H / AD 2H 2S 3C / AS 3S 2D -- / AH 2C 3D --",
        "3S-c4",
    ),
    "a sole predecessor stands for a vertex": (
        "AC 2D 2S -- / AD 3H -- 2C / AS 3C -- 2H / AH -- 3S 3D",
        "2S-d2",
    ),
    "a sole successor stands for a vertex": (
        "AC -- 2D 3D / AD 2C 3C -- / AS 2H 3H -- / AH 3S 2S --",
        "3H-d4",
    ),
    "the busiest vertex may be spared": (
        "AC 4H 5C 5S 5D 2H / AD 4C 2C 3C 2D -- / AS 3D 4D -- 3H 5H / AH 4S 2S 3S -- --",
        "4D-d5",
    ),
    "equal branches both count": (
        "AC 4H 2D -- 3C / AD 3H 4S -- 2H / AS 3D 4D -- 2S / AH 3S 4C -- 2C",
        "3H-a4",
    ),
    "a branch cut short rules out no card": (
        "AC 4D 3H -- 3D 5H / AD 3C 4H 2S 3S 2D / AS -- 5C 5D 4C 2H / AH -- 4S 2C 5S --",
        "4S-a4",
    ),
    "nor does a knot left tied": ("AC 3D -- 3H / AD 3C -- -- / AS 2S 2D 2C / AH 3S 2H --", "3D-d4"),
    "two vertices may be enough": (
        """AC 3C -- 2D 4H 5C -- 5S / AD 4D 5D 7C 6C -- -- 4C /
        AS 2H 7H 6H 5H 3H 6S 3D / AH 2S 6D 7D 2C 3S 7S 4S""",
        "4S-a3 7D-b6",
    ),
    "all of a clique point at each other": (
        """AC 3D 6H -- 3H 7C 2C 6D / AD -- 5S 7S 7D 6S -- 6C /
        AS 7H 2D -- 4H 5H 3S 4S / AH 5D 4D 5C 2H 3C 4C 2S""",
        "",
    ),
    "a knot is known by its suits": (
        "AC -- 3D 3S / AD 3C -- 2D / AS 3H 2H -- / AH -- 2S 2C",
        "3D-c4 2C-a2 3S-a3",
    ),
    "and by its approaches": (
        "AC 3S 3C 4H -- / AD 3H 2H 2C -- / AS 4C 3D 2S 4S / AH 4D -- 2D --",
        "3H-d5 2D-b2 3C-b5",
    ),
}

# Dead ends, by game number, whose redeal takes more nodes to win than a first try is given.
SLOW_REDEALS = {
    14181: """
        AC 2C 3C 4C 5C 6C 7H 8C 9C TC JC QD KD --
        AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QC KC --
        AS 2S 3S 4S 5S 6S 7C 8S 9S TS JS QS KS --
        AH 2H 3H 4H 5H 6H 7S 8H 9H TH JH QH KH --
    """,
    9709: """
        AC 2C 3S 4C 5C 6C 7C 8C 9C TC JC QC KC --
        AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD --
        AS 2S 3C 4S 5S 6S 7S 8S 9S TS JS QS KS --
        AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH --
    """,
}


def assert_won(position, result, number=None):
    assert result.verdict == Verdict.WINNABLE
    assert reference.replay(position, result.line, number=number) == result.length


@pytest.mark.parametrize("guard", PRUNINGS)
def test_the_win_is_kept(guard):
    position = grid(PRUNINGS[guard])
    assert_won(position, solve(position))
    assert merged_wins(position) == [True, True]


def test_a_win_of_ranks_is_no_win():
    position = grid("AC 3C 4S -- -- / AD 2D 4H 4D 2S / AH -- 3S 2C 3H / AS 3D -- 4C 2H")
    assert merged_wins(position) == [False, False]
    assert unpruned_wins(position) is False
    assert solve(position, line="none").verdict == Verdict.UNWINNABLE


@pytest.mark.parametrize("guard", BOUNDS)
def test_the_bound_stays_within_its_definition(guard):
    text, moves = BOUNDS[guard]
    states = [reference.state_of(grid(text))]
    for move in moves.split():
        states.append(states[-1].successors()[move])
    defined = [plain_bound(state.rows) for state in states]
    assert [full for _, full in bounds_along(states)] == defined
    for margin in range(6):
        for (quick, cut), most in zip(bounds_along(states, margin=margin), defined, strict=True):
            assert quick <= cut <= most


@pytest.mark.parametrize("number", SLOW_REDEALS)
def test_an_undecided_redeal_is_no_loss(number):
    position = grid(SLOW_REDEALS[number], number)
    assert_won(position, solve(position), number)


@pytest.mark.parametrize("number", [number for number, winning in LAST_CHANCES if winning])
def test_an_unfinished_exhaustive_search_is_no_loss(number):
    position = grid(LAST_CHANCES[number, 1], number)
    for memory in (12_000, 24_000):
        result = solve(position, max_memory=memory)
        if (result.verdict, result.stopped) != (Verdict.UNKNOWN, "memory"):
            assert_won(position, result, number)

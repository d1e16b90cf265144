"""How hard a Klondike deal is: how many positions a plain search tries before it wins."""

import math
from dataclasses import dataclass
from typing import Literal

from fastsolve.errors import FastsolveError, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.result import Verdict
from fastsolve.rules import COLUMNS, DEFAULT_RULES, is_fresh
from fastsolve.solver import borrow_solver, return_solver, solve

Level = Literal["easy", "medium", "hard", "expert"]

# The most positions of each level. Frozen, like the search that counts them.
LEVELS: dict[Level, int] = {"easy": 70, "medium": 2_000, "hard": 15_000, "expert": 15_001}
_NO_LIMITS = check_limits(math.inf, None, DEFAULT_MEMORY, None)


@dataclass(frozen=True, slots=True)
class Grade:
    level: Level | None  # None if the deal is unwinnable.
    positions: int | None  # The count that the level comes from, at most 15,001.


def grade(position: Klondike | Jungle) -> Grade:
    """The level of a fresh Klondike deal under the default rules. No release will change it."""
    deal = check_gradable(position)
    verdict = solve(deal, line="none", max_nodes=math.inf).verdict
    if verdict == Verdict.UNWINNABLE:
        return Grade(None, None)
    if verdict == Verdict.UNKNOWN:
        raise MemoryError("no room to grade the deal")
    # The median of three counts. The third matters only between the other two.
    low, high = sorted(count_positions(deal, order) for order in (0, 1))
    positions = high if low == high else max(low, count_positions(deal, 2, high))
    return Grade(next(level for level, most in LEVELS.items() if positions <= most), positions)


def count_positions(deal: Klondike, order: int, most: int = LEVELS["expert"]) -> int:
    """The count of the grading search in move order 0, 1 or 2, cut off at `most`."""
    solver = borrow_solver()
    try:
        return solver.grading_count(deal._packed, order, most, _NO_LIMITS)
    finally:
        return_solver(solver)


def check_gradable(position: object) -> Klondike:
    """The position, if it is of the kind that has a grade."""
    if isinstance(position, Jungle):
        raise FastsolveError("only Klondike deals have a grade, not Jungle")
    if not isinstance(position, Klondike):
        raise wrong_type("position", "a Klondike", position)
    if position.rules != DEFAULT_RULES:
        raise FastsolveError(
            "grades are for the default rules: draw one, no limit on passes, take-backs allowed"
        )
    if position.face_down == tuple(reversed(range(COLUMNS))):  # As Solvitaire lists them.
        piles = position.to_dict()
        piles["columns"].reverse()
        piles["face_down"].reverse()
        position = Klondike(**piles)
    if not is_fresh(position):
        raise FastsolveError("only a fresh deal has a grade, and this one has been played")
    return position

"""How hard a Klondike deal is: how many positions a plain search tries before it wins."""

import math
from dataclasses import asdict, dataclass
from typing import Any, Literal

from fastsolve.errors import FastsolveError, bad_choice
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.result import Verdict
from fastsolve.rules import COLUMNS, DEFAULT_RULES, is_fresh
from fastsolve.solver import borrow_solver, check_klondike, return_solver, solve

Level = Literal["easy", "medium", "hard", "expert"]

# The most positions of each level. All these figures are frozen, like the search that counts.
LEVELS: dict[Level, int] = {"easy": 70, "medium": 2_000, "hard": 15_000, "expert": 15_001}
# Under other rules than the default ones, the search makes short tries until a few have won.
_LEVELS_BY_TRIES: dict[Level, int] = LEVELS | {"easy": 400}
_LONGEST_TRY, _WINS = 200, 5
_NO_LIMITS = check_limits(math.inf, None, DEFAULT_MEMORY, None)


@dataclass(frozen=True, slots=True)
class Grade:
    level: Level | None  # None if the deal is unwinnable.
    positions: int | None  # The count that the level comes from, at most 15,001.

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values."""
        return asdict(self)


def grade(position: Klondike | Jungle) -> Grade:
    """The level of a fresh Klondike deal under its rules. No release will change it."""
    deal = check_gradable(position)
    verdict = solve(deal, line="none", max_nodes=math.inf).verdict
    if verdict == Verdict.UNWINNABLE:
        return Grade(None, None)
    if verdict == Verdict.UNKNOWN:
        raise MemoryError("no room to grade the deal")
    return grade_winnable(deal)


def grade_winnable(position: Klondike | Jungle) -> Grade:
    """The grade of a deal that is known to be winnable."""
    deal = check_gradable(position)
    if deal.rules == DEFAULT_RULES:
        positions, levels = _median_count(deal), LEVELS
    else:
        positions, levels = _count_for_each_win(deal), _LEVELS_BY_TRIES
    return Grade(next(level for level, most in levels.items() if positions <= most), positions)


def _median_count(deal: Klondike) -> int:
    """Of three orders. The third count matters only between the other two."""
    low, high = sorted(count_positions(deal, order) for order in (0, 1))
    return high if low == high else max(low, count_positions(deal, 2, high))


def _count_for_each_win(deal: Klondike) -> int:
    """The positions of all the tries, each in the next order, divided by those that win.

    One long search would say little here: it is decided by a few early choices in the talon.
    """
    positions = wins = order = 0
    while wins < _WINS and positions < _WINS * LEVELS["expert"]:
        count = count_positions(deal, order, _LONGEST_TRY)
        positions, wins, order = positions + count, wins + (count < _LONGEST_TRY), order + 1
    return min(positions // _WINS, LEVELS["expert"])


def count_positions(deal: Klondike, order: int, most: int = LEVELS["expert"]) -> int:
    """The count of the grading search in a move order, numbered from 0, cut off at `most`."""
    solver = borrow_solver()
    try:
        return solver.grading_count(deal._packed, order, most, _NO_LIMITS)
    finally:
        return_solver(solver)


def check_level(level: object) -> None:
    if not isinstance(level, str) or level not in LEVELS:
        raise bad_choice("level", level, LEVELS)


def check_gradable(position: object) -> Klondike:
    """The position, if it is of the kind that has a grade."""
    if isinstance(position, Jungle):
        raise FastsolveError("only Klondike deals have a grade, not Jungle")
    position = check_klondike(position)
    if position.face_down == tuple(reversed(range(COLUMNS))):  # As Solvitaire lists them.
        piles = position.to_dict()
        piles["columns"].reverse()
        piles["face_down"].reverse()
        position = Klondike(**piles)
    if not is_fresh(position):
        raise FastsolveError("only a fresh deal has a grade, and this one has been played")
    return position

"""The fair player of the core: its efforts, its weights, and the calibration of its chances."""

import json
import math
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from fastsolve._core import engine
from fastsolve.errors import FastsolveError, bad_choice, wrong_type
from fastsolve.klondike import Klondike
from fastsolve.limits import Limits
from fastsolve.result import Verdict, result_of
from fastsolve.rules import KlondikeRules
from fastsolve.solver import borrowed_solver
from fastsolve.view import View

Effort = Literal["quick", "normal", "best"]
EFFORTS: tuple[Effort, ...] = ("quick", "normal", "best")

_Race = tuple[int, int, int, int]
_NO_RACE = (1, 0, 0, 0)
_SUPPOSED_RACE = (3, 200, 200, 3)


def core_effort(positions: int, supposed_positions: int, *races: _Race) -> dict[str, Any]:
    """The struct `Effort` of _core/klondike/fair/player.pxd, which explains the numbers."""
    first, second, supposed = (
        dict(zip(("runners", "margin", "trifle", "trust"), race, strict=True))
        for race in (*(*races, _NO_RACE, _NO_RACE)[:2], _SUPPOSED_RACE)
    )
    return {
        "positions": positions,
        "supposed_positions": supposed_positions,
        "depth": len(races),
        "races": [first, second],
        "supposed_race": supposed,
    }


CORE_EFFORTS = {  # By draw and effort. Each race is (runners, margin, trifle, trust).
    (1, "quick"): core_effort(400, 100, (2, 200, 300, 5)),
    (1, "normal"): core_effort(400, 200, (8, 300, 10, 5), (3, 50, 100, 12)),
    (1, "best"): core_effort(400, 200, (12, 300, 3, 8), (5, 120, 10, 5)),
    (3, "quick"): core_effort(400, 50, (3, 120, 330, 2)),
    (3, "normal"): core_effort(400, 100, (12, 300, 20, 4), (3, 50, 150, 8)),
    (3, "best"): core_effort(400, 200, (12, 300, 20, 4), (5, 80, 20, 2)),
}


def check_player(rules: KlondikeRules, effort: Effort) -> None:
    """Refuse what the fair player cannot do."""
    if effort not in EFFORTS:
        raise bad_choice("effort", effort, EFFORTS)
    if rules.passes is not None:
        raise FastsolveError(
            "the fair player takes no pass limit: it was trained on, and plans for, a stock that "
            "can be turned over at will. odds takes any rules"
        )


def as_view(view: View | Klondike) -> View:
    if isinstance(view, Klondike):
        return view.view()
    if not isinstance(view, View):
        raise wrong_type("view", "a View or a Klondike", view)
    return view


@cache
def player_of(draw: int) -> engine.FairPlayer:
    """bench/fit_fair.py writes the weights: the core's struct `Network`, low bytes first."""
    return engine.FairPlayer((files(__package__) / f"draw{draw}.weights").read_bytes())


def play_fairly(position: Klondike, effort: Effort, limits: Limits) -> Verdict:
    """What comes of following the advice, once `check_player` has passed.

    `unwinnable` says only that this game was lost. The limits hold for the whole game.
    """
    draw = position.rules.draw
    with borrowed_solver() as solver:
        answer = player_of(draw).play(solver, position._packed, CORE_EFFORTS[draw, effort], limits)
    return result_of(answer, position.rules).verdict


def calibration_terms(rating: float, hidden: int) -> list[float]:
    """What the log-odds of a win are a weighted sum of. The rating lies between 0 and 1."""
    log_odds, share = math.log(rating / (1 - rating)), hidden / 21
    return [1, log_odds, abs(log_odds), share, log_odds * share]


def calibrated(rating: float, hidden: int, draw: int, effort: Effort) -> float:
    """The chance of a win, from the core's rating with so many cards face down."""
    if hidden <= 2 or rating in (0, 1):  # The solver rates each of two cards exactly.
        return rating
    weights = _calibration(draw)["quick" if effort == "quick" else "normal"]
    terms = zip(weights, calibration_terms(rating, hidden), strict=True)
    return 1 / (1 + math.exp(-sum(weight * term for weight, term in terms)))


@cache
def _calibration(draw: int) -> dict[str, list[float]]:
    return dict(json.loads((files(__package__) / f"draw{draw}.json").read_bytes()))

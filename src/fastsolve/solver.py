"""Solving one position."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from fastsolve._core import engine
from fastsolve.errors import bad_choice, check_progress, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import (
    DEFAULT_LIMITS,
    DEFAULT_MEMORY,
    Cancel,
    check_limits,
    check_worker_count,
)
from fastsolve.moves import move_of
from fastsolve.result import Answer, Result, result_of

LineKind = Literal["none", "first", "short", "shortest"]
Count = Literal["actions", "classic", "cards"]

# As in _core/runtime/outcome.pxd.
GOALS = {"none": 0, "first": 1, "short": 2, "shortest": 3}
COUNTINGS = {"actions": 0, "classic": 1, "cards": 2}

_GAMES = (Klondike, Jungle)
_solvers = engine.SolverPool(move_of, result_of)
borrow_solver, return_solver = _solvers.borrow, _solvers.give_back


def solve(
    position: Klondike | Jungle,
    *,
    line: LineKind = "first",
    count: Count = "actions",
    workers: int = 1,
    progress: Callable[[Result], object] | None = None,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Result:
    """Decide whether a position can be won, and how. Releases the GIL; safe from many threads.

    Args:
        position: A deal or a half-played position of either game.
        line: `none` for the verdict alone, `first` for the first win found, `short` for a nearly
            shortest one, `shortest` for the minimum, proved where the limits allow.
        count: What a Klondike length counts: all `actions`, all but turning the waste over
            (`classic`), or only moves of `cards`.
        workers: The threads that prove a `shortest` line. With more than one, the line and the
            nodes may differ from run to run. The limits hold for all of them together.
        progress: Called a few times a second during a long search, with the result so far.
        max_nodes: `Result.nodes` never passes it. With no `max_seconds` either, it is
            100,000,000; `math.inf` lifts that.
        max_seconds: By the wall clock.
        max_memory: In bytes.
        cancel: A `threading.Event`, looked at about every 10 ms.

    A limit gives the verdict `unknown`, or the best line so far, and is named in `Result.stopped`.
    """
    # An easy deal takes less time than a few calls would, so the usual arguments need none.
    if not isinstance(position, _GAMES):
        raise not_a_position(position)
    if line not in GOALS or count not in COUNTINGS:
        check_options(line, count)
    if max_nodes is max_seconds is None and cancel is None and max_memory is DEFAULT_MEMORY:
        limits = DEFAULT_LIMITS
    else:
        limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    if type(workers) is not int or workers != 1:
        workers = check_worker_count(workers)
    report = None if progress is None else _reporter(progress, position)
    return _solvers.solve(position, GOALS[line], COUNTINGS[count], limits, report, workers)


@contextmanager
def borrowed_solver() -> Iterator[engine.Solver]:
    """This costs over a microsecond, so hints and grades call the two functions themselves."""
    solver = borrow_solver()
    try:
        yield solver
    finally:
        return_solver(solver)


def check_klondike(position: object) -> Klondike:
    if not isinstance(position, Klondike):
        raise not_a_position(position, "a Klondike")
    return position


def not_a_position(value: object, expected: str = "a Klondike or a Jungle") -> TypeError:
    from fastsolve.view import View

    if isinstance(value, View):
        return TypeError("position must have every card known; advise and odds take a View")
    return wrong_type("position", expected, value)


def check_options(line: str, count: str) -> tuple[int, int]:
    """The core's codes for `line=` and `count=`."""
    if line not in GOALS:
        raise bad_choice("line", line, GOALS)
    if count not in COUNTINGS:
        raise bad_choice("count", count, COUNTINGS)
    return GOALS[line], COUNTINGS[count]


def _reporter(
    progress: Callable[[Result], object], position: Klondike | Jungle
) -> Callable[[Answer], object]:
    check_progress(progress)
    return lambda answer: progress(result_of(answer, position._rules))

"""Advice from a player that sees no face-down card."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any

from fastsolve.errors import FastsolveError
from fastsolve.fair.player import (
    CORE_EFFORTS,
    Effort,
    as_view,
    calibrated,
    check_player,
    player_of,
)
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_LIMITS, DEFAULT_MEMORY, Cancel, Limits, check_limits
from fastsolve.moves import TURN, Move, Moves, as_move, each_move
from fastsolve.result import Result, Stopped, Verdict, result_of
from fastsolve.solver import borrowed_solver, solve
from fastsolve.view import View

Line = tuple[Move, ...]

_SAMPLES = 32  # Placings of the unknown cards, where the player has to suppose whole ones.
_LONGEST_PLAN = 2000


@dataclass(frozen=True, slots=True)
class Advice:
    """What to play. It is an estimate throughout, and proves nothing."""

    move: Move | None = None  # None if the game is won, nothing can be gained, or a limit cut in.
    plan: Line = ()  # The moves after it, to the next unknown card or the win; for the next call.
    chance: float | None = None  # That following the advice wins; None if a limit left no move.
    stopped: Stopped | None = None  # The limit that cut the search short, if one did.

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values, with moves as their tokens."""
        return {
            "move": self.move and str(self.move),
            "plan": [str(move) for move in self.plan],
            "chance": self.chance,
            "stopped": self.stopped,
        }


def advise(
    view: View | Klondike,
    *,
    plan: Moves = (),
    effort: Effort = "normal",
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Advice:
    """The move that a strong player would make without seeing the unknown cards.

    Play each move and pass its `plan` to the next call, and the game comes to an end.

    Args:
        view: What the player knows. Of a position, its view is taken first. No pass limit.
        plan: That of the last advice. It is ignored unless it leads from here to an unknown card,
            or to a win.
        effort: `quick`, `normal` or `best`. More effort wins more games.
        max_nodes, max_seconds, max_memory, cancel: As for `solve`. They bound the choice of a
            plan, and a limit gives the best one so far, if there is one.
    """
    view = as_view(view)
    check_player(view.rules, effort)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    planned = _lasting_part(view, plan)
    if view.is_won:
        return Advice(chance=1.0)
    if len(view.unknown) <= 1:
        return _advise_with_all_known(view, planned, limits)
    if None in view.stock + view.waste:
        return _advice(_turns_to_unknown(view), _chance_with_any_stock(view, effort))
    if planned:
        return _advice(planned, _chance_after(view, planned, effort))
    return _advise_afresh(view, effort, limits)


def _advice(line: Line, chance: float, stopped: Stopped | None = None) -> Advice:
    if not line:
        return Advice(chance=None if stopped else 0.0, stopped=stopped)
    return Advice(line[0], line[1:], chance, stopped)


def _lasting_part(view: View, plan: Moves) -> Line:
    """The plan as far as an unknown card or the win, or nothing if it does not get there."""
    line = []
    with suppress(FastsolveError):
        for move in map(as_move, islice(each_move("plan", plan), _LONGEST_PLAN)):
            line.append(move)
            if view._shows_unknown(move) or (view := view.play(move)).is_won:
                return tuple(line)
    return ()


def _advise_with_all_known(view: View, planned: Line, limits: Limits) -> Advice:
    """A single unknown card has one place to be, so the solver can take over.

    The limits do not bound the check of a plan: dropping a good one could lead round in a circle.
    """
    position = _position(view, view.unknown)
    if planned and solve(position.play(*planned), line="none").verdict is Verdict.WINNABLE:
        return _advice(planned, 1.0)
    result = _short_line(position, limits)
    return _advice(_lasting_part(view, result.line), 1.0, result.stopped)


def _short_line(position: Klondike, limits: Limits) -> Result:
    nodes, seconds, memory, cancel = limits
    return solve(
        position,
        line="short",
        max_nodes=nodes,
        max_seconds=seconds,
        max_memory=memory,
        cancel=cancel,
    )


def _position(view: View, cards: Iterable[str]) -> Klondike:
    """The position with these cards in the places of the unknown ones."""
    piles, spare = view.to_dict(), iter(cards)
    for pile in *piles["columns"], piles["stock"], piles["waste"]:
        pile[:] = [card or next(spare) for card in pile]
    return Klondike(**piles)


def _some_placings(view: View) -> Iterator[Klondike]:
    """Always the same ones: Python keeps the sequence of `random`, but not that of `shuffle`."""
    shuffler, unknown = random.Random(0), view.unknown
    for _ in range(_SAMPLES):
        yield _position(view, sorted(unknown, key=lambda _: shuffler.random()))


def _turns_to_unknown(view: View) -> Line:
    line = [TURN]
    while not view._shows_unknown(TURN):
        view = view.play(TURN)
        line.append(TURN)
    return tuple(line)


def _chance_with_any_stock(view: View, effort: Effort) -> float:
    """The average over some placings of the unknown cards, each seen as a player would see it."""
    chances = []
    for position in _some_placings(view):
        placed = position.view()
        if len(placed.unknown) <= 1:
            chances.append(float(solve(position, line="none").verdict is Verdict.WINNABLE))
        else:
            line = _next_plan(placed, "quick", DEFAULT_LIMITS).line
            chances.append(_chance_after(placed, line, effort) if line else 0.0)
    return fmean(chances)


def _advise_afresh(view: View, effort: Effort, limits: Limits) -> Advice:
    """The player plans as if no face-down card were known, and plans on when a known one shows."""
    line: Line = ()
    later = view
    while (result := _next_plan(later, effort, limits)).line:
        line += result.line
        later = _after(later, result.line[:-1])
        if later._shows_unknown(line[-1]):
            return _advice(line, _chance_after(later, line[-1:], effort), result.stopped)
        later = later.play(line[-1])
    if line and not result.stopped:
        return _advise_for_a_placing(view, effort, limits)
    return _advice((), 0.0, result.stopped)


def _advise_for_a_placing(view: View, effort: Effort, limits: Limits) -> Advice:
    """Where the known cards would lead the player to a dead end: start on a win, if any shows."""
    for position in _some_placings(view):
        result = _short_line(position, limits)
        if result.line or result.stopped:
            break
    line = _lasting_part(view, result.line)
    return _advice(line, _chance_after(view, line, effort) if line else 0.0, result.stopped)


def _next_plan(view: View, effort: Effort, limits: Limits) -> Result:
    draw = view.rules.draw
    with borrowed_solver() as solver:
        answer = player_of(draw).plan(solver, view._packed, CORE_EFFORTS[draw, effort], limits)
    return result_of(answer, view.rules)


def _chance_after(view: View, line: Line, effort: Effort) -> float:
    """Of a line whose last move turns up a card. It takes about a millisecond."""
    view, draw = _after(view, line[:-1]), view.rules.draw
    with borrowed_solver() as solver:
        rating = player_of(draw).rating(
            solver, view._packed, line[-1]._code, CORE_EFFORTS[draw, effort], DEFAULT_LIMITS
        )
    return calibrated(rating, sum(view.face_down), draw, effort)


def _after(view: View, line: Line) -> View:
    for move in line:
        view = view.play(move)
    return view

"""The next good move.

The first move of a fresh search is no hint: the next search may take it back, for ever. Klondike
under the default rules has a rule that always makes progress (_core/klondike/play/hint.pxd).
Elsewhere a hint hands on the rest of its line, which grows shorter with every hint.
"""

from dataclasses import dataclass
from typing import Any

from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.moves import Move, Moves, as_move, each_move
from fastsolve.result import Verdict, result_of
from fastsolve.rules import DEFAULT_RULES
from fastsolve.solver import borrow_solver, not_a_position, return_solver, solve


@dataclass(frozen=True, slots=True)
class Hint:
    verdict: Verdict
    move: Move | None = None  # None unless the position is winnable and not yet won.
    plan: tuple[Move, ...] = ()  # For the next call; empty where hints need no plan.

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values, with moves as their tokens."""
        return {
            "verdict": self.verdict.value,
            "move": self.move and str(self.move),
            "plan": [str(move) for move in self.plan],
        }


def hint(
    position: Klondike | Jungle,
    *,
    plan: Moves = (),
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Hint:
    """The next good move, or that the position cannot be won, or `unknown` at a limit.

    Play each hint's move and pass its `plan` to the next call, and the game ends in a win. A plan
    that does not win from this position is ignored. The limits are those of `solve`.
    """
    if not isinstance(position, (Klondike, Jungle)):
        raise not_a_position(position)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    plan = each_move("plan", plan)
    if position.is_won:
        return Hint(Verdict.WINNABLE)
    if position.rules == DEFAULT_RULES:
        solver = borrow_solver()
        try:
            answer = solver.hint_klondike(position._packed, limits)
        finally:
            return_solver(solver)
        result = result_of(answer, position.rules)
        return Hint(result.verdict, result.line[0] if result.line else None)
    line = _winning_line(position, plan)
    if not line:
        result = solve(
            position,
            line="short",
            max_nodes=max_nodes,
            max_seconds=max_seconds,
            max_memory=max_memory,
            cancel=cancel,
        )
        if not result.line:
            return Hint(Verdict.UNKNOWN if result.stopped else result.verdict)
        line = result.line
    return Hint(Verdict.WINNABLE, line[0], line[1:])


def _winning_line(position: Klondike | Jungle, plan: Moves) -> tuple[Move, ...]:
    """The plan as far as its win, or nothing if it does not get there."""
    line = []
    try:
        for move in map(as_move, plan):
            position = position.play(move)
            line.append(move)
            if position.is_won:
                return tuple(line)
    except FastsolveError:
        pass
    return ()

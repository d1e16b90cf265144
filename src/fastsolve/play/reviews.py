"""Finding the move that threw a win away."""

from dataclasses import dataclass
from time import monotonic
from typing import Any, TypedDict

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, Limits, check_limits
from fastsolve.moves import Move, Moves
from fastsolve.play.hints import hint
from fastsolve.play.lines import positions_along
from fastsolve.result import Result, Stopped, Verdict
from fastsolve.solver import LineKind, not_a_position, solve


@dataclass(frozen=True, slots=True)
class Review:
    verdict: Verdict  # Of the last position.
    losing_move: int | None = None  # The index of the move that is proved to have lost the game.
    better: Move | None = None  # A move in its place that keeps the win.
    stopped: Stopped | None = None  # The limit that left the verdict or the losing move open.

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values, with the better move as its token."""
        return {
            "verdict": self.verdict.value,
            "losing_move": self.losing_move,
            "better": self.better and str(self.better),
            "stopped": self.stopped,
        }


def review(
    position: Klondike | Jungle,
    moves: Moves,
    *,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Review:
    """Replay moves from a position, and find the one that threw the win away.

    A move is named only if the position before it is proved winnable, and the one after it
    unwinnable. The limits are those of `solve`, and hold for all the searches together.
    """
    if not isinstance(position, (Klondike, Jungle)):
        raise not_a_position(position)
    allowance = _Allowance(check_limits(max_nodes, max_seconds, max_memory, cancel))
    positions = positions_along(position, moves)
    result = allowance.solve(positions[-1], "none")
    verdict = result.verdict
    if verdict != Verdict.UNWINNABLE:
        return Review(verdict, stopped=result.stopped if verdict == Verdict.UNKNOWN else None)

    # No move leads from a lost position to a winnable one, so bisect.
    last_won, first_lost, winning_move = -1, len(positions) - 1, None
    while first_lost - last_won > 1:
        middle = (last_won + first_lost) // 2
        result = allowance.solve(positions[middle], "first")
        if result.verdict == Verdict.UNWINNABLE:
            first_lost = middle
        elif result.length is not None:  # Winnable, and with a line to show for it.
            last_won, winning_move = middle, next(iter(result.line), None)
        else:
            return Review(verdict, stopped=result.stopped)
    if last_won < 0:
        return Review(verdict)
    # A first line wanders, so its opening move is the second choice.
    better = hint(positions[last_won], **allowance.left()).move
    return Review(verdict, last_won, better or winning_move)


class _LimitArguments(TypedDict):
    max_nodes: int
    max_seconds: float
    max_memory: int
    cancel: Cancel | None


class _Allowance:
    """Limits that several searches in a row draw on."""

    def __init__(self, limits: Limits) -> None:
        self._nodes, seconds, self._memory, self._cancel = limits
        self._deadline = monotonic() + seconds

    def left(self) -> _LimitArguments:
        return {
            "max_nodes": self._nodes,
            "max_seconds": max(0.0, self._deadline - monotonic()),
            "max_memory": self._memory,
            "cancel": self._cancel,
        }

    def solve(self, position: Klondike | Jungle, line: LineKind) -> Result:
        result = solve(position, line=line, **self.left())
        self._nodes -= result.nodes
        return result

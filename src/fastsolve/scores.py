"""The best score: how far a Klondike position can get, whether or not it can be won."""

from dataclasses import dataclass
from typing import Any

from fastsolve._core import engine
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.moves import Move
from fastsolve.result import Stopped, result_of
from fastsolve.solver import borrowed_solver, check_klondike

VEGAS_STAKE = 52
VEGAS_PER_CARD = 5


@dataclass(frozen=True, repr=False)
class Score:
    """The most cards home at once. It never claims more than the search proved."""

    home: int  # Those that were home at the start count too.
    line: tuple[Move, ...]  # It ends with that many cards home.
    upper_bound: int  # No line brings more.
    is_best: bool  # True only when proved: `home` has reached `upper_bound`.
    nodes: int
    seconds: float
    stopped: Stopped | None  # The limit that ended the search, if one did.

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values."""
        return {
            "home": self.home,
            "upper_bound": self.upper_bound,
            "is_best": self.is_best,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "stopped": self.stopped,
            "line": [str(move) for move in self.line],
        }

    def __repr__(self) -> str:
        """What was found, without the moves of the line."""
        facts = {**self.to_dict(), "line": None}
        known = ", ".join(f"{name}={fact!r}" for name, fact in facts.items() if fact is not None)
        return f"<Score: {known}>"


def best_score(
    position: Klondike,
    *,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Score:
    """Find the most cards that can be on the foundations at once, with every card known.

    A winnable position scores 52. The line is shortened, but may not be the shortest. The limits
    are those of `solve`; one that cuts in gives the best score so far, and an upper bound.
    Releases the GIL; safe from many threads.
    """
    check_klondike(position)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    with borrowed_solver() as solver:
        home, upper_bound, answer = engine.klondike_best_score(solver, position._packed, limits)
    result = result_of(answer, position.rules)
    is_best = home == upper_bound
    return Score(
        home, result.line, upper_bound, is_best, result.nodes, result.seconds, result.stopped
    )


def vegas_return(home: int) -> int:
    """What Vegas pays for so many cards home, less the stake."""
    return VEGAS_PER_CARD * home - VEGAS_STAKE

"""How many placings of the unknown cards could be won, if they were all seen."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from fastsolve._core import engine
from fastsolve.errors import FastsolveError, quote, whole_number
from fastsolve.fair.player import as_view
from fastsolve.intervals import wilson_interval
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.solver import borrowed_solver
from fastsolve.view import View

DEFAULT_SAMPLES = 1000
_MOST_SAMPLES = 10**12


@dataclass(frozen=True, slots=True)
class Odds:
    """How many placings were proved winnable, proved unwinnable, and left open by a limit."""

    won: int
    lost: int
    unknown: int
    is_exact: bool  # Every placing is counted once, rather than a sample of them.

    @property
    def interval(self) -> tuple[float, float]:
        """Where the winnable share lies: surely if exact, and else with 95% confidence.

        Its low end takes the unknown as lost, and its high end as won.
        """
        if not self.is_exact:
            return wilson_interval(self.won, self.lost, self.unknown)
        total = self.won + self.lost + self.unknown
        return self.won / total, (self.won + self.unknown) / total

    def to_dict(self) -> dict[str, Any]:
        """The fields and the interval, as plain JSON values."""
        return asdict(self) | {"interval": list(self.interval)}


def odds(
    view: View | Klondike,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Odds:
    """Place the unknown cards in many ways, and solve each with every card known.

    No player who has to guess can have a better chance than the share that is winnable.

    Args:
        view: What the player knows, under any rules. Of a position, its view is taken first.
        samples: How many random placings to solve. With no more than this in all, each is solved.
        seed: The same seed gives the same placings.
        max_nodes, max_seconds, max_memory: As for `solve`. They hold for each placing.
        cancel: A `threading.Event`. Once it is set, the remaining placings count as unknown.
    """
    view = as_view(view)
    samples, seed = whole_number("samples", samples), whole_number("seed", seed)
    if not 1 <= samples <= _MOST_SAMPLES:
        raise FastsolveError(f"samples must be from 1 to {_MOST_SAMPLES:,}, not {quote(samples)}")
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    placings = math.factorial(len(view.unknown))
    total, is_exact = min(placings, samples), placings <= samples
    with borrowed_solver() as solver:
        won, lost = engine.count_placings(
            solver, view._packed, total, None if is_exact else seed % 2**64, limits
        )
    return Odds(won, lost, total - won - lost, is_exact)

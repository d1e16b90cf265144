"""The share of a game's deals that can be won."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from fastsolve.batch.chunks import Dealer, Search, name_of
from fastsolve.batch.feed import RangeFeed
from fastsolve.batch.workers import check_workers
from fastsolve.errors import check_progress
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.rules import ALL_RULE_NAMES

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Z_95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class WinRate:
    """How many deals were proved winnable, proved unwinnable, and left open by a limit."""

    won: int = 0
    lost: int = 0
    unknown: int = 0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval: its low end takes the unknown as lost, its high end as won."""
        low = _wilson_low(self.won, self.lost + self.unknown)
        return low, 1 - _wilson_low(self.lost, self.won + self.unknown)

    def to_dict(self) -> dict[str, Any]:
        """The counts and the interval, as plain JSON values."""
        return asdict(self) | {"interval": list(self.interval)}

    @property
    def _deals(self) -> int:
        return self.won + self.lost + self.unknown

    def __add__(self, other: "WinRate") -> "WinRate":
        """The counts of two samples together."""
        if not isinstance(other, WinRate):
            return NotImplemented
        return WinRate(self.won + other.won, self.lost + other.lost, self.unknown + other.unknown)


def _wilson_low(hits: int, misses: int) -> float:
    if not hits:
        return 0.0
    trials, square = hits + misses, _Z_95**2
    spread = _Z_95 * math.sqrt(hits * misses / trials + square / 4)
    return (hits + square / 2 - spread) / (trials + square)


def win_rate(
    game: type[Klondike] | type[Jungle],
    numbers: range,
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: Callable[[WinRate], object] | None = None,
    draw: int | None = None,
    passes: int | None = None,
    take_back: bool | None = None,
    numbering: str | None = None,
    redeals: int | None = None,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> WinRate:
    """Count the winnable deals among a range of game numbers, with every card known.

    Args:
        game: `Klondike` or `Jungle`.
        numbers: The game numbers, such as `range(1, 1_000_001)`.
        workers, executor: As for `solve_many`.
        progress: Called with the counts so far, which are always those of the first numbers.
        draw, passes, take_back, numbering, redeals: As for the game's `deal`; None for its default.
        max_nodes, max_seconds, max_memory: As for `solve`. They hold for each deal.
        cancel: A `threading.Event`. Once it is set, the counts so far are returned.
    """
    from fastsolve.batch.scheduler import in_order
    from fastsolve.formats.request import Request

    name = name_of(game)
    given = locals()  # Each rule is an argument of the same name.
    rules = {rule: given[rule] for rule in ALL_RULE_NAMES if given[rule] is not None}
    dealer = Dealer(name, Request(name, numbering=numbering, rules=rules))
    dealer.check(numbers)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    search = Search.of("none", "actions", limits)
    pool = check_workers(workers, executor, cancel)
    check_progress(progress)
    total = WinRate()
    with closing(in_order(partial(_count, dealer, search), RangeFeed(numbers), pool)) as run:
        for _, counts in run:
            total += counts
            if progress is not None:
                progress(total)
    return total


def _count(dealer: Dealer, search: Search, numbers: range, stop: Cancel) -> tuple[int, WinRate]:
    chunk = search.new_chunk(stop)
    dealer.solve(numbers, chunk)
    counts = WinRate(*chunk.tally())
    return counts._deals, counts

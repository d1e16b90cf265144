"""The share of a game's deals that can be won."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from fastsolve.batch.chunks import PATIENCE, Dealer, Search, name_of
from fastsolve.batch.feed import RangeFeed
from fastsolve.batch.workers import check_workers
from fastsolve.errors import FastsolveError, check_progress, true_or_false
from fastsolve.intervals import wilson_interval
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, Limits, check_limits
from fastsolve.result import Verdict
from fastsolve.rules import ALL_RULE_NAMES

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastsolve.fair.player import Effort


@dataclass(frozen=True, slots=True)
class WinRate:
    """How many deals were proved winnable, proved unwinnable, and left open by a limit.

    With `fair=True` it counts the games that the fair player won, and lost, winnable or not.
    """

    won: int = 0
    lost: int = 0
    unknown: int = 0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval: its low end takes the unknown as lost, its high end as won."""
        return wilson_interval(self.won, self.lost, self.unknown)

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


def win_rate(
    game: type[Klondike] | type[Jungle],
    numbers: range,
    *,
    fair: bool = False,
    effort: "Effort | None" = None,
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
        fair: Count instead the Klondike games that are won by following `advise`, which knows the
            stock and sees no face-down card.
        effort: As for `advise`, with `fair`; None for `normal`.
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
    if true_or_false("fair", fair):
        work = partial(
            _count_fairly, dealer, check_fair(dealer.sample, effort), limits._replace(cancel=None)
        )
    elif effort is None:
        work = partial(_count, dealer, Search.of("none", "actions", limits))
    else:
        raise FastsolveError("effort is that of the fair player, and needs fair=True")
    pool = check_workers(workers, executor, cancel)
    check_progress(progress)
    total = WinRate()
    with closing(in_order(work, RangeFeed(numbers), pool)) as run:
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


def check_fair(sample: Klondike | Jungle, effort: "Effort | None") -> "Effort":
    """Refuse a game, rules or an effort that the fair player cannot take. Returns the effort."""
    from fastsolve.fair.player import check_player

    if not isinstance(sample, Klondike):
        raise FastsolveError("the fair player plays Klondike; in Jungle, every card is face up")
    effort = "normal" if effort is None else effort
    check_player(sample.rules, effort)
    return effort


def _count_fairly(
    dealer: Dealer, effort: "Effort", limits: Limits, numbers: range, stop: Cancel
) -> tuple[int, WinRate]:
    counts = fair_games(map(dealer.deal, numbers), effort, limits, stop)
    return counts._deals, counts


def fair_games(
    positions: Iterable[Klondike | Jungle], effort: "Effort", limits: Limits, stop: Cancel
) -> WinRate:
    """The games of the first positions, until PATIENCE has run out or `stop` is set."""
    from fastsolve.fair.player import play_fairly

    limits, deadline = limits._replace(cancel=stop), time.monotonic() + PATIENCE
    counts = dict.fromkeys(Verdict, 0)
    for position in positions:
        assert isinstance(position, Klondike)
        verdict = play_fairly(position, effort, limits)
        if stop.is_set():
            break
        counts[verdict] += 1
        if time.monotonic() > deadline:
            break
    return WinRate(counts[Verdict.WINNABLE], counts[Verdict.UNWINNABLE], counts[Verdict.UNKNOWN])

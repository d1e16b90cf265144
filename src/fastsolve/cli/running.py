"""What `batch` and `rate` share: the workers, the progress bar and the summary."""

import argparse
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from fastsolve.batch.rate import WinRate
from fastsolve.batch.scheduler import in_order
from fastsolve.batch.workers import Workers, check_workers
from fastsolve.cli.batch_input import Deals
from fastsolve.cli.output import Status, say
from fastsolve.records.jobs import Tally

_ERRORS_SHOWN = 5
_CLAIMS = {  # By whether the fair player played.
    False: "winnable, with every card known",
    True: "won, remembering the stock and seeing no face-down card",
}


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("workers").add_argument
    add("--workers", type=int, metavar="N", help="how many deals at once (default: all cores)")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, as at tcp://HOST:8786")


@contextmanager
def open_workers(args: argparse.Namespace) -> Iterator[Workers]:
    workers = check_workers(args.workers, None)
    if args.scheduler is None:
        yield workers
    else:
        from fastsolve.batch.cluster import dask_executor

        with dask_executor(args.scheduler, say) as executor:
            yield workers._replace(executor=executor)


class Run:
    """One pass over some deals. Its tally is true however it ends."""

    def __init__(self, deals: Deals, show_bar: bool = True) -> None:
        self.tally = Tally()
        self._deals = deals
        self._show_bar = show_bar and sys.stderr is not None and sys.stderr.isatty()
        self._say = say
        self._earlier = 0
        self._seconds = 0.0

    def solve(self, workers: Workers, write: Callable[[bytes], object] | None = None) -> None:
        """Carry on from the tally so far."""
        self._earlier = self.tally.deals
        shown, started = 0, time.perf_counter()
        outputs = in_order(self._deals.job.work, self._deals.feed, workers)
        with self.progress("solving") as advance, closing(outputs):
            for _, (rows, tally, errors) in outputs:
                if write:
                    write(rows)
                self.tally = self.tally.plus(tally)
                self._seconds = time.perf_counter() - started
                advance(tally.deals)
                for error in errors[: _ERRORS_SHOWN - shown]:
                    self._say(f"fastsolve: {error}")
                    shown += 1

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int], object]]:
        """A function that moves the bar on by so many deals."""
        if not self._show_bar:
            yield lambda deals: None
            return
        from tqdm import tqdm

        source = self._deals.source
        total = source.stop - source.start if isinstance(source, range) else math.inf
        with tqdm(
            desc=label,
            total=total if total < sys.maxsize else None,
            initial=self.tally.deals,
            unit=" deals",
            unit_scale=total >= 10_000,
            smoothing=0,
            leave=False,
        ) as bar:
            self._say = lambda message: bar.write(message, sys.stderr)
            yield bar.update

    @property
    def status(self) -> Status:
        return Status.FAILED if self.tally.unreadable else Status.ANSWERED

    @property
    def speed(self) -> float:
        """Deals a second, of those that this run has solved."""
        return (self.tally.deals - self._earlier) / self._seconds if self._seconds else 0.0

    def summary(self) -> str:
        counts, unreadable = self.tally
        solved = self.tally.deals - unreadable
        lines = [f"Deals: {solved:,}"]
        if unreadable:
            lines.append(f"Unreadable: {unreadable:,}")
        if solved:
            lines += _shares(counts, solved, is_fair=bool(self._deals.job.options.effort))
        if self.speed:
            lines.append(f"Speed: {self.speed:,.{0 if self.speed >= 100 else 2}f} deals a second")
        return "\n".join(lines)


def _shares(counts: WinRate, solved: int, is_fair: bool) -> list[str]:
    low, high = counts.interval
    percent = f".{max(2, -1 - math.floor(math.log10(high - low)))}%"  # Two digits of the width.
    named = {"Won": counts.won, "Lost": counts.lost, "Unknown": counts.unknown}
    return [
        *(f"{name}: {count:,} ({count / solved:{percent}})" for name, count in named.items()),
        f"95% interval: {low:{percent}} to {high:{percent}} {_CLAIMS[is_fair]}",
    ]

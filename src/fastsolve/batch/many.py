"""Solving a stream of positions."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from fastsolve.batch.chunks import Search, solve_positions
from fastsolve.batch.feed import IteratorFeed
from fastsolve.batch.workers import Work, Workers, check_workers
from fastsolve.errors import check_progress, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.result import Answer, Result, result_of
from fastsolve.solver import Count, LineKind, not_a_position

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    positions: Iterable[Klondike | Jungle],
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    line: LineKind = "first",
    count: Count = "actions",
    progress: Callable[[Result], object] | None = None,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Generator[Result, None, None]:
    """The result of `solve` for each position, in order. Lazy, so the input may be endless.

    Args:
        positions: Of either game. They are read a bounded way ahead of the results.
        workers: How many threads to use, all cores by default. With an executor, how many of its
            workers to keep busy.
        executor: Any `concurrent.futures.Executor`, in place of threads. It is left open.
        line, count, max_nodes, max_seconds, max_memory: As for `solve`. They hold for each deal.
        progress: As for `solve`, but called by the worker that runs the search.
        cancel: A `threading.Event`. Once it is set, the results end; none is of a search that it
            cut short. Closing the generator stops the work too.
    """
    if isinstance(positions, str | bytes):
        raise wrong_type("positions", "an iterable of positions", positions)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    search = Search.of(line, count, limits)
    check_progress(progress)
    work = partial(_answers, search, progress)
    return _results(iter(positions), work, check_workers(workers, executor, cancel))


def _results(
    positions: Iterator[Klondike | Jungle], work: Work[list[Answer]], workers: Workers
) -> Generator[Result, None, None]:
    from fastsolve.batch.scheduler import in_order

    feed, cancel = IteratorFeed(map(_checked, positions)), workers.cancel
    with closing(in_order(work, feed, workers)) as run:
        for solved, answers in run:
            for position, answer in zip(solved, answers, strict=True):
                if cancel is not None and cancel.is_set():
                    return
                yield result_of(answer, position._rules)


def _checked(position: Klondike | Jungle) -> Klondike | Jungle:
    if not isinstance(position, (Klondike, Jungle)):
        raise not_a_position(position)
    return position


def _answers(
    search: Search,
    progress: Callable[[Result], object] | None,
    positions: Sequence[Klondike | Jungle],
    stop: Cancel,
) -> tuple[int, list[Answer]]:
    chunk = search.new_chunk(stop)

    def report(answer: Answer) -> None:
        if progress is not None:
            progress(result_of(answer, positions[sum(chunk.tally())]._rules))

    solve_positions(positions, chunk, None if progress is None else report)
    answers = chunk.answers()
    return len(answers), answers

"""Where a batch runs: on threads of its own, or on the caller's executor."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from fastsolve.batch.internals import capacity_of
from fastsolve.errors import FastsolveError, quote, whole_number, wrong_type
from fastsolve.limits import Cancel

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_WORKERS = 4096

R = TypeVar("R")
# Solves the first deals of a chunk, and returns how many and what it made of them. Unless it is
# told to stop, it does at least one.
Work = Callable[[Any, Cancel], tuple[int, R]]


class Workers(NamedTuple):
    number: int | None
    executor: "Executor | None"
    cancel: Cancel | None

    def capacity(self) -> int:
        """How many tasks can run at once just now. A cluster may grow and shrink."""
        if self.number is not None:
            return self.number
        return capacity_of(self.executor) or _cores()


def check_workers(
    workers: int | None, executor: "Executor | None", cancel: Cancel | None = None
) -> Workers:
    if workers is not None:
        workers = whole_number("workers", workers)
        if not 1 <= workers <= _MOST_WORKERS:
            raise FastsolveError(f"workers must be from 1 to {_MOST_WORKERS}, not {quote(workers)}")
    if executor is not None:
        from concurrent.futures import Executor

        if not isinstance(executor, Executor):
            expected = "a concurrent.futures.Executor, such as Dask's client.get_executor()"
            raise wrong_type("executor", expected, executor)
    return Workers(workers, executor, cancel)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

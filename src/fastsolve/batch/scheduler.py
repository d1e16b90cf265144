"""Runs chunks of deals on an executor, a bounded number at a time, and yields them in order."""

import math
import time
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from fastsolve.batch.feed import Feed
from fastsolve.batch.internals import dask_client_of, is_exiting
from fastsolve.batch.releases import naming_other_releases, submit_sealed
from fastsolve.batch.workers import Work, Workers
from fastsolve.errors import FastsolveError
from fastsolve.limits import Cancel

TASK_SECONDS = 0.15
_LARGEST_CHUNK = 50_000
_GROWTH = 4
# For each worker, tasks that have not finished; and what may queue up behind a slow deal before
# no more is read: both this many chunks and this many deals.
_RUNNING, _HELD_CHUNKS, _HELD_DEALS = 2, 4, 2_000
_CANCEL_INTERVAL = 0.01
_SIGNAL_INTERVAL = 0.1  # On Windows, Ctrl-C does not break into a wait.
_CAPACITY_INTERVAL = 5.0

D = TypeVar("D")
R = TypeVar("R")


def in_order(
    work: Work[R], feed: Feed[D], workers: Workers
) -> Generator[tuple[Sequence[D], R], None, None]:
    """Each run of deals with what `work` made of it. Closing this stops the work in progress."""
    stop = _Stop(workers.cancel)
    with ExitStack() as stack:
        executor = workers.executor or stack.enter_context(
            ThreadPoolExecutor(workers.capacity(), thread_name_prefix="fastsolve")
        )
        if client := dask_client_of(executor):
            stack.enter_context(naming_other_releases(client))
        window: _Window[D, R] = _Window(work, feed, executor, workers, stop)
        stack.callback(window.withdraw)
        stack.callback(stop.set)
        while not stop.is_set():
            window.collect()
            if finished := window.pop():
                yield finished
            elif not window.submit() and not window.wait():
                return
        if is_exiting():  # A thread that outlives the main one must not take this for the end.
            raise RuntimeError("a batch cannot go on once Python is exiting")


class _Stop:
    """What running searches watch. It stays in this process: a copy sent elsewhere is never set."""

    def __init__(self, cancel: Cancel | None = None) -> None:
        self._cancel = cancel
        self._is_set = False

    def set(self) -> None:
        self._is_set = True

    def is_set(self) -> bool:
        if is_exiting() or (self._cancel is not None and self._cancel.is_set()):
            self.set()
        return self._is_set

    def __reduce__(self) -> tuple[type["_Stop"], tuple[()]]:
        return _Stop, ()


class _Done(NamedTuple):
    deals: int
    output: Any
    seconds: float


@dataclass(frozen=True)
class _Task:
    """A chunk of deals and the work to do on it, as one call that times itself."""

    work: Work[Any]
    deals: Sequence[Any]
    stop: _Stop

    def __call__(self) -> _Done:
        started = time.perf_counter()
        count, output = self.work(self.deals, self.stop)
        return _Done(count, output, time.perf_counter() - started)


@dataclass(eq=False)
class _Slot(Generic[D]):
    deals: Sequence[D]
    is_sent: bool = False
    done: _Done | None = None
    failure: BaseException | None = None


class _Window(Generic[D, R]):
    """The deals that have been read and not yet yielded, as chunks in input order."""

    def __init__(
        self, work: Work[R], feed: Feed[D], executor: Executor, workers: Workers, stop: _Stop
    ) -> None:
        self._work, self._executor, self._workers, self._stop = work, executor, workers, stop
        self._feed: Feed[D] | None = feed
        self._slots: list[_Slot[D]] = []
        self._running: dict[Future[_Done], _Slot[D]] = {}
        self._pace = _Pace()
        self._capacity, self._capacity_asked = 0, -math.inf

    def submit(self) -> bool:
        """Send off the earliest chunk that waits, if there is room for it."""
        if time.monotonic() > self._capacity_asked + _CAPACITY_INTERVAL:
            self._capacity, self._capacity_asked = self._workers.capacity(), time.monotonic()
        if len(self._running) >= _RUNNING * self._capacity:
            return False
        slot = next((slot for slot in self._slots if not slot.is_sent), None) or self._read()
        if slot is None:
            return False
        if not slot.is_sent:
            self._split(slot, self._pace.size)
            slot.is_sent = True
            task = _Task(self._work, slot.deals, self._stop)
            self._running[self._start(task)] = slot
        return True

    def _start(self, task: _Task) -> Future[_Done]:
        if dask_client_of(self._executor):
            return submit_sealed(self._executor, task)
        try:
            return self._executor.submit(task)
        except RuntimeError as error:
            if self._workers.executor or is_exiting():
                raise
            message = f"the system cannot start {self._capacity} workers ({error}); ask for fewer"
            raise FastsolveError(message) from None

    def wait(self) -> bool:
        """Sleep until a task ends, but not for long. False if none is running."""
        timeout = _SIGNAL_INTERVAL if self._workers.cancel is None else _CANCEL_INTERVAL
        wait(self._running, timeout, FIRST_COMPLETED)
        return bool(self._running)

    def collect(self) -> None:
        for future in [future for future in self._running if future.done()]:
            slot = self._running.pop(future)
            try:
                slot.done = future.result()
            except Exception as error:
                slot.failure, self._feed = error, None
            else:
                self._pace.learn(slot.done.deals, slot.done.seconds)
                self._split(slot, slot.done.deals)

    def pop(self) -> tuple[Sequence[D], R] | None:
        """The first chunk, if it is finished. A failure is raised when its turn comes."""
        if not self._slots:
            return None
        slot = self._slots[0]
        if slot.failure:
            raise slot.failure
        if slot.done is None:
            return None
        del self._slots[0]
        return slot.deals, slot.done.output

    def withdraw(self) -> None:
        for future in self._running:
            future.cancel()

    def _read(self) -> _Slot[D] | None:
        if self._feed is None or self._is_full():
            return None
        try:
            slot = _Slot(self._feed.take(self._pace.size))
        except Exception as error:
            slot, self._feed = _Slot((), is_sent=True, failure=error), None
        if not (len(slot.deals) or slot.failure):
            self._feed = None
            return None
        self._slots.append(slot)
        return slot

    def _is_full(self) -> bool:
        return (
            len(self._slots) >= _HELD_CHUNKS * self._capacity
            and sum(len(slot.deals) for slot in self._slots) >= _HELD_DEALS * self._capacity
        )

    def _split(self, slot: _Slot[D], size: int) -> None:
        """Leave the first `size` deals in a slot, and let any others wait right behind it."""
        if size < len(slot.deals):
            self._slots.insert(self._slots.index(slot) + 1, _Slot(slot.deals[size:]))
            slot.deals = slot.deals[:size]


class _Pace:
    """How many deals make a task of TASK_SECONDS, judged by the latest tasks."""

    def __init__(self) -> None:
        self.size = 1
        self._deals = self._seconds = 0.0

    def learn(self, deals: int, seconds: float) -> None:
        self._deals = self._deals / 2 + deals
        self._seconds = self._seconds / 2 + seconds
        fitting = TASK_SECONDS * self._deals / max(self._seconds, 1e-9)
        tried = max(self.size, _GROWTH * deals)  # A few quick deals say little about many.
        self.size = max(1, int(min(fitting, tried, _LARGEST_CHUNK)))

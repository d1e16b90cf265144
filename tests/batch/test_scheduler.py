"""The handing out of chunks, with work that is not a search."""

import threading
from concurrent.futures import Executor, Future
from itertools import chain, count

import pytest

from fastsolve.batch import feed, scheduler
from fastsolve.batch.feed import IteratorFeed, RangeFeed
from fastsolve.batch.scheduler import in_order
from fastsolve.batch.workers import check_workers


class Simulated(Executor):
    """Runs each task at once, and says that it took `cost(deal)` seconds for each deal."""

    def __init__(self, cost):
        self.cost, self.tasks = cost, []

    def submit(self, task):
        future, done = Future(), task()
        seconds = sum(map(self.cost, task.deals[: done.deals]))
        self.tasks.append((task.deals, seconds))
        future.set_result(done._replace(seconds=seconds))
        return future


def echo(deals, stop):
    return len(deals), list(deals)


def test_quick_deals_travel_as_ranges_of_a_tenth_of_a_second_or_more():
    executor = Simulated(lambda deal: 1e-5)
    list(in_order(echo, RangeFeed(range(200_000)), check_workers(2, executor)))
    assert all(isinstance(deals, range) for deals, _ in executor.tasks)
    assert len(executor.tasks) < 25
    assert all(0.1 <= seconds <= 0.3 for _, seconds in executor.tasks[8:-1])


def test_chunks_shrink_when_deals_turn_slow():
    executor = Simulated(lambda deal: 1e-3 if deal < 1000 else 1.0)
    list(in_order(echo, RangeFeed(range(1500)), check_workers(2, executor)))
    assert [len(deals) for deals, _ in executor.tasks[-100:]] == [1] * 100


@pytest.mark.parametrize("make_feed", [RangeFeed, IteratorFeed])
def test_what_a_task_hands_back_is_done_once_and_in_order(make_feed):
    def impatient(deals, stop):
        return echo(deals[: 1 + deals[0] % 97], stop)

    chunks = list(in_order(impatient, make_feed(range(5000)), check_workers(4, None)))
    assert all(list(deals) == output for deals, output in chunks)
    assert list(chain.from_iterable(output for _, output in chunks)) == list(range(5000))


def test_others_work_on_behind_a_slow_deal_but_only_so_far(monkeypatch):
    monkeypatch.setattr(scheduler, "_LARGEST_CHUNK", 100)
    numbers, far_ahead = count(), threading.Event()

    def work(deals, stop):
        if deals[0] == 0:
            assert far_ahead.wait(30)
            threading.Event().wait(0.1)
        elif deals[-1] > 3000:
            far_ahead.set()
        return echo(deals, stop)

    chunks = in_order(work, IteratorFeed(numbers), check_workers(2, None))
    assert next(chunks) == ([0], [0])
    chunks.close()
    assert 3000 < next(numbers) <= 4100


def test_a_failure_is_raised_in_its_turn():
    def work(deals, stop):
        if deals[0] == 50:
            raise MemoryError
        return echo(deals[:1], stop)

    seen = []
    with pytest.raises(MemoryError):
        seen.extend(
            out[0] for _, out in in_order(work, RangeFeed(range(99)), check_workers(3, None))
        )
    assert seen == list(range(50))


def test_a_slow_source_is_not_waited_on_for_a_whole_chunk(monkeypatch):
    monkeypatch.setattr(feed, "_LONGEST_WAIT", -1)
    assert IteratorFeed(count()).take(1000) == [0]


def test_peeking_before_each_deal_leaves_nothing_behind():
    feed = IteratorFeed(count())
    source = feed._deals
    assert [(feed.peek(), feed.peek(), feed.take(1)) for _ in range(2)] == [([0],) * 3, ([1],) * 3]
    assert (feed.peek(), feed.take(2)[0], feed._deals) == ([2], 2, source)


def test_workers_that_cannot_start_are_refused(monkeypatch, fastsolve):
    def start(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", start)
    status, _, messages = fastsolve("batch klondike 1-9 --workers 4000")
    assert (status, "cannot start 4000 workers" in messages) == (2, True)

"""Shortest lines on several threads. How much sooner they come is measured in bench/workers.py."""

import math
import threading

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, solve
from tests import reference
from tests.miniatures import miniature

UNPROVED = [
    pytest.param(Klondike.deal(15), id="klondike"),
    pytest.param(Jungle.deal(3), id="jungle"),
]


def assert_same_proof(position, workers, **options):
    alone = solve(position, line="shortest", **options)
    together = solve(position, line="shortest", workers=workers, **options)
    assert together.stopped is alone.stopped is None
    for field in ("verdict", "length", "lower_bound", "is_shortest"):
        assert getattr(together, field) == getattr(alone, field), position
    if together.line:
        count = options.get("count", "actions")
        assert reference.replay(position, together.line, count) == together.length


@pytest.mark.slow
@pytest.mark.parametrize("workers", [2, 5])
def test_klondike_proofs_are_those_of_one_worker(workers):
    for number in (22, 27):
        assert_same_proof(Klondike.deal(number), workers)
    for number in (1, 4, 6):
        assert_same_proof(Klondike.deal(number, draw=3), workers)
    for number in range(1, 13):
        assert_same_proof(Klondike.deal(number), workers, count="cards")


@pytest.mark.slow
@pytest.mark.parametrize("workers", [2, 5])
def test_jungle_proofs_are_those_of_one_worker(workers):
    for seed in range(24):
        assert_same_proof(miniature(6 + seed % 3, seed), workers)


def test_more_workers_than_fit():
    assert_same_proof(miniature(7, 1), 4096)
    assert_same_proof(miniature(7, 1), 4, max_memory=8 << 20)


@pytest.mark.slow
@pytest.mark.parametrize("position", UNPROVED)
def test_the_node_limit_holds_for_all_together(position):
    limit = solve(position, line="short").nodes + 2_000_000
    result = solve(position, line="shortest", workers=3, max_nodes=limit)
    assert (result.stopped, result.is_shortest) == ("nodes", False)
    assert limit - 64 <= result.nodes <= limit
    assert reference.replay(position, result.line) == result.length > result.lower_bound


@pytest.mark.slow
def test_the_clock_and_cancel_stop_all():
    position, cancel = Klondike.deal(15), threading.Event()
    assert solve(position, line="shortest", workers=3, max_seconds=0.2).stopped == "seconds"
    threading.Timer(0.2, cancel.set).start()
    result = solve(position, line="shortest", workers=3, max_nodes=math.inf, cancel=cancel)
    assert (result.stopped, result.is_shortest) == ("cancelled", False)


@pytest.mark.slow
def test_progress_comes_on_the_calling_thread_and_may_interrupt():
    reports = []

    def progress(result):
        reports.append((threading.current_thread(), result.nodes))
        if len(reports) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(Klondike.deal(15), line="shortest", workers=2, max_nodes=math.inf, progress=progress)
    threads, nodes = zip(*reports, strict=True)
    assert set(threads) == {threading.current_thread()}
    assert nodes[0] < nodes[1] < nodes[2]


@pytest.mark.parametrize(
    ("workers", "error"), [(0, FastsolveError), (5000, FastsolveError), (1.0, TypeError)]
)
def test_a_bad_number_of_workers_is_refused(workers, error):
    with pytest.raises(error, match="workers"):
        solve(Klondike.deal(1), workers=workers)

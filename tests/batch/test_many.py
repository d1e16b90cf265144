import math
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, solve, solve_many
from tests.batch.helpers import ENDLESS, timeless, worker_threads

MIXED = [
    position
    for number in range(1, 40)
    for position in (Klondike.deal(number), Klondike.deal(number, draw=3), Jungle.deal(number))
]
UNLIMITED = {"line": "shortest", "max_nodes": math.inf}


@pytest.mark.parametrize("workers", [None, 1, 5])
@pytest.mark.parametrize(
    "options", [{}, {"line": "none"}, {"line": "short", "count": "cards"}, {"max_memory": 2000}]
)
def test_results_are_those_of_solve_in_order(workers, options):
    expected = [solve(position, max_nodes=3000, **options) for position in MIXED]
    found = solve_many(MIXED, workers=workers, max_nodes=3000, **options)
    assert timeless(found) == timeless(expected)


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda size: ProcessPoolExecutor(size, get_context("spawn"))]
)
def test_an_executor_gives_the_same_results_and_stays_open(pool):
    with pool(2) as executor:
        found = solve_many(MIXED, executor=executor, max_nodes=3000, cancel=threading.Event())
        assert timeless(found) == timeless(solve(position, max_nodes=3000) for position in MIXED)
        assert executor.submit(abs, -1).result() == 1


def test_no_positions_give_no_results():
    assert list(solve_many([])) == []


def test_an_endless_input_is_read_lazily():
    numbers = count(1)
    results = solve_many(map(Klondike.deal, numbers), workers=2)
    assert next(numbers) == 1
    assert len(list(islice(results, 500))) == 500
    results.close()
    assert next(numbers) < 100_000
    assert not worker_threads()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"line": "best"}, FastsolveError, "line must be"),
        ({"count": "taps"}, FastsolveError, "count must be"),
        ({"max_nodes": -1}, FastsolveError, "max_nodes"),
        ({"workers": 0}, FastsolveError, "workers must be from 1 to"),
        ({"workers": 1.5}, TypeError, "workers"),
        ({"executor": "tcp://127.0.0.1:8786"}, TypeError, "get_executor"),
        ({"cancel": True}, TypeError, "cancel"),
        ({"progress": True}, TypeError, "progress"),
        ({"positions": 7}, TypeError, "not iterable"),
        ({"positions": "klondike 24"}, TypeError, "positions"),
    ],
)
def test_options_are_checked_at_the_call(options, error, message):
    with pytest.raises(error, match=message):
        solve_many(**{"positions": MIXED} | options)


def test_a_fault_in_the_input_comes_after_the_results_before_it():
    results = solve_many([*map(Klondike.deal, range(1, 201)), "klondike 24"])
    assert len(list(islice(results, 200))) == 200
    with pytest.raises(TypeError, match="position must be a Klondike or a Jungle, not str"):
        next(results)


def test_cancel_ends_a_long_search_and_gives_no_result_for_it():
    cancel, reports = threading.Event(), []

    def progress(result):
        reports.append(result)
        cancel.set()

    results = solve_many([ENDLESS] * 3, progress=progress, cancel=cancel, **UNLIMITED)
    assert list(results) == []
    assert reports[0].rules == ENDLESS.rules
    assert reports[0].nodes > 0
    assert not worker_threads()


def test_closing_ends_a_long_search():
    results = solve_many([Klondike.deal(1).play("turn"), ENDLESS], workers=2, **UNLIMITED)
    assert next(results).verdict == "winnable"
    results.close()
    assert not worker_threads()


def test_an_unfinished_batch_does_not_hold_up_the_exit():
    program = """if True:
        import math
        from fastsolve import Jungle, parse, solve_many
        tiny = parse("AC 2C --\\nAD 2D --\\nAH 2H --\\nAS -- 2S")
        deals = [tiny, Jungle.deal(1, redeals=0)]
        results = solve_many(deals, workers=2, line="shortest", max_nodes=math.inf)
        print(next(results).verdict)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"winnable", b"")

import math
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context
from textwrap import dedent

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, solve, solve_many
from tests.batch.helpers import ENDLESS, TINY, timeless, worker_threads

MIXED = [
    position
    for number in range(1, 40)
    for position in (Klondike.deal(number), Klondike.deal(number, draw=3), Jungle.deal(number))
]
UNLIMITED = {"line": "shortest", "max_nodes": math.inf}


@pytest.mark.slow
@pytest.mark.parametrize("workers", [None, 1, 5])
@pytest.mark.parametrize(
    "options", [{}, {"line": "none"}, {"line": "short", "count": "cards"}, {"max_memory": 2000}]
)
def test_results_are_those_of_solve_in_order(workers, options):
    expected = [solve(position, max_nodes=3000, **options) for position in MIXED]
    found = solve_many(MIXED, workers=workers, max_nodes=3000, **options)
    assert timeless(found) == timeless(expected)


@pytest.mark.slow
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


@pytest.mark.slow
def test_closing_ends_a_long_search():
    searching = threading.Event()
    # Its threads start late, so both deals are sent off before the first is answered.
    with ThreadPoolExecutor(2, initializer=time.sleep, initargs=(0.2,)) as pool:
        positions = [Jungle.parse(TINY), ENDLESS]
        results = solve_many(
            positions, executor=pool, progress=lambda _: searching.set(), **UNLIMITED
        )
        assert next(results).verdict == "winnable"
        assert searching.wait(30)
        results.close()
        both_free = threading.Barrier(2, timeout=30)
        assert sorted(pool.map(lambda _: both_free.wait(), range(2))) == [0, 1]


def run_python(program):
    return subprocess.run([sys.executable, "-c", dedent(program)], capture_output=True, timeout=30)


@pytest.mark.slow
def test_an_unfinished_batch_does_not_hold_up_the_exit():
    done = run_python(f"""
        import concurrent.futures, time
        from fastsolve import Jungle, solve_many
        pool = concurrent.futures.ThreadPoolExecutor(2, "", time.sleep, (0.2,))
        deals = [Jungle.parse({TINY!r}), {ENDLESS!r}]
        results = solve_many(deals, executor=pool, line="shortest", max_nodes=float("inf"))
        print(next(results).verdict)
    """)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"winnable", b"")


def test_the_exit_never_passes_for_the_end_of_a_batch():
    done = run_python("""
        from threading import Event, Thread
        from fastsolve import Klondike, win_rate
        begun = Event()
        def count():
            print(win_rate(Klondike, range(1, 10**12), progress=lambda _: begun.set()))
        Thread(target=count).start()
        begun.wait()
    """)
    assert done.stdout == b""
    assert b"RuntimeError" in done.stderr

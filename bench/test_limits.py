"""How soon a search obeys its limits, and whether solves leak. `-s` prints the figures."""

import math
import resource
import threading
import time

import pytest

from bench.timing import note
from fastsolve import Klondike, solve
from tests.searches import LONG_SEARCHES

MOMENTS = (0.01, 0.03, 0.1, 0.3, 0.7, 1.5, 3)  # Late ones meet large tables that are growing.


@pytest.mark.parametrize(("position", "line"), LONG_SEARCHES)
@pytest.mark.parametrize("limit", ["max_seconds", "cancel"])
def test_overrun(benchmark, position, line, limit):
    def overrun(seconds):
        cancel, started = threading.Event(), time.perf_counter()
        threading.Timer(seconds, cancel.set).start()
        options = {limit: cancel if limit == "cancel" else seconds}
        solve(position, line=line, max_nodes=math.inf, **options)
        return time.perf_counter() - started - seconds

    worst = benchmark.pedantic(lambda: max(map(overrun, MOMENTS)))
    note(benchmark, worst_ms=round(1000 * worst, 1))


def test_a_million_solves(benchmark):
    deals = [Klondike.deal(number) for number in range(1, 10_001)]

    def peak_after(rounds):
        for _ in range(rounds):
            for deal in deals:
                solve(deal)
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    before = peak_after(2)
    note(benchmark, growth_kib=benchmark.pedantic(peak_after, [100]) - before)

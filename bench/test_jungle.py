"""Jungle's move generation and verdicts. Each benchmark times a whole sample.

    pytest bench/test_jungle.py --benchmark-json jungle.json

The CPU times of single deals are in each benchmark's `extra_info`; `-s` prints them too.
"""

from statistics import mean, median
from time import thread_time

import pytest

from bench.timing import note
from fastsolve import Jungle, Verdict, solve
from fastsolve._core import engine

GAMES = range(1, 10_001)


def test_move_generation(benchmark):
    assert benchmark(engine.jungle_perft, Jungle.deal(1)._packed, 6) == 6_050_504


@pytest.mark.parametrize("redeals", [0, 1])
def test_verdicts(benchmark, redeals):
    deals = [Jungle.deal(number, redeals=redeals) for number in GAMES]
    times, verdicts = [], []

    def solve_all():
        for deal in deals:
            started = thread_time()
            verdicts.append(solve(deal, max_seconds=None if redeals else 0.1).verdict)
            times.append(1000 * (thread_time() - started))

    benchmark.pedantic(solve_all, rounds=1)
    note(
        benchmark,
        **{str(verdict): verdicts.count(verdict) for verdict in Verdict},
        mean_ms=round(mean(times), 3),
        median_ms=round(median(times), 3),
        share_within_10_ms=mean(time < 10 for time in times),
    )
    assert verdicts.count(Verdict.WINNABLE) >= (len(GAMES) if redeals else 0.99 * len(GAMES))

"""Hints and grades. Each benchmark times a whole sample, and notes the CPU time of single calls.

    pytest bench/test_play.py --benchmark-json play.json

The notes are each benchmark's `extra_info`; `-s` prints them too.
"""

from statistics import mean, median
from time import thread_time

import pytest

from bench.timing import note
from fastsolve import Jungle, Klondike, grade, hint
from tests.playing import follow_hints, half_played, is_winnable


class Stopwatch:
    """A function that keeps the milliseconds of each of its calls."""

    def __init__(self, function):
        self.function, self.times = function, []

    def __call__(self, *args, **options):
        started = thread_time()
        answer = self.function(*args, **options)
        self.times.append(1000 * (thread_time() - started))
        return answer

    def report(self, benchmark, **more):
        note(
            benchmark,
            calls=len(self.times),
            mean_ms=round(mean(self.times), 4),
            median_ms=round(median(self.times), 4),
            worst_ms=round(max(self.times), 4),
            **more,
        )


def measure_hints(benchmark, starts):
    ask = Stopwatch(hint)
    lengths = benchmark.pedantic(lambda: [len(follow_hints(start, ask)) for start in starts])
    ask.report(benchmark, games=len(lengths), mean_length=round(mean(lengths), 1))


def measure_calls(benchmark, function, positions):
    timed = Stopwatch(function)
    benchmark.pedantic(lambda: [timed(position) for position in positions])
    timed.report(benchmark)


@pytest.fixture(scope="module")
def winnable():
    deals = {number: Klondike.deal(number) for number in range(1, 2001)}
    return {number: deal for number, deal in deals.items() if is_winnable(deal)}


def test_klondike_hints_from_the_deal(benchmark, winnable):
    measure_hints(benchmark, list(winnable.values()))


def test_klondike_hints_from_half_played_positions(benchmark, winnable):
    measure_hints(benchmark, [half_played(deal, seed) for seed, deal in winnable.items()])


def test_draw_three_hints(benchmark):
    deals = (Klondike.deal(number, draw=3) for number in range(1, 51))
    measure_hints(benchmark, list(filter(is_winnable, deals)))


def test_jungle_hints(benchmark):
    measure_hints(benchmark, [Jungle.deal(number) for number in range(1, 201)])


def test_first_jungle_hint(benchmark):
    """The dearest hint of a game: it has no plan, and the longest way to go."""
    measure_calls(benchmark, hint, [Jungle.deal(number) for number in range(1, 51)])


def test_grade(benchmark, winnable):
    measure_calls(benchmark, grade, list(winnable.values()))

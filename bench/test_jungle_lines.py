"""Short and shortest Jungle lines.

    pytest bench/test_jungle_lines.py -s

The figures are each benchmark's `extra_info`. Time limits count the CPU time of the solving thread,
so a busy machine changes little. The full deals take up to 25 minutes; `-k "not full"` skips them.
"""

from statistics import mean, median

from bench.timing import CpuLimit, note
from fastsolve import Jungle, solve
from tests.miniatures import miniature


def measure(benchmark, positions, line, seconds):
    def timed(position):
        limit = CpuLimit(seconds)
        return solve(position, line=line, max_nodes=float("inf"), cancel=limit), limit.used()

    runs = benchmark.pedantic(lambda: [timed(position) for position in positions])
    results, times = zip(*runs, strict=True)
    bounded = [result for result in results if result.lower_bound is not None]
    note(
        benchmark,
        deals=len(results),
        lines=sum(bool(result.line) for result in results),
        proved=sum(result.is_shortest for result in results),
        mean_length=round(mean(result.length for result in results if result.line), 2),
        mean_gap=round(mean(result.length - result.lower_bound for result in bounded), 2),
        mean_ms=round(1000 * mean(times), 1),
        median_ms=round(1000 * median(times), 1),
        worst_ms=round(1000 * max(times), 1),
        nodes_per_second=round(sum(result.nodes for result in results) / sum(times)),
    )
    benchmark.extra_info["bounds"] = [(result.lower_bound, result.length) for result in results]


def test_short_lines(benchmark):
    measure(benchmark, [Jungle.deal(number) for number in range(1, 201)], "short", 60)


def test_proofs_of_nine_ranks(benchmark):
    measure(benchmark, [miniature(9, seed) for seed in range(50)], "shortest", 10)


def test_proofs_of_full_deals(benchmark):
    measure(benchmark, [Jungle.deal(number) for number in range(1, 51)], "shortest", 30)

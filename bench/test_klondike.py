"""Klondike's moves, verdicts and lines, in CPU time. `-s` prints each benchmark's figures."""

import time
from functools import cache
from itertools import count, islice
from statistics import mean, median

import pytest

from bench.timing import CpuLimit, note
from fastsolve import Klondike, Verdict, solve
from fastsolve._core import engine
from tests import corpus

pytestmark = pytest.mark.benchmark(timer=time.process_time)


def solve_all(positions, **options):
    return [solve(position, **options) for position in positions]


@cache
def winnable(size, **rules):
    deals = (Klondike.deal(number, **rules) for number in count(1))
    return list(islice((d for d in deals if solve(d).verdict == Verdict.WINNABLE), size))


@cache
def proofs(size, count="actions", **rules):
    """The result of each winnable deal within 10 s, and its time."""

    def timed(deal):
        limit = CpuLimit(10)
        result = solve(deal, line="shortest", count=count, max_nodes=float("inf"), cancel=limit)
        return result, limit.used()

    return list(zip(*map(timed, winnable(size, **rules)), strict=True))


def test_move_generation(benchmark):
    lines = benchmark(engine.klondike_perft, Klondike.deal(24)._packed, 11)
    note(benchmark, lines=lines)


@pytest.mark.parametrize(
    ("size", "rules", "line"),
    [
        (20_000, {}, "none"),
        (20_000, {}, "first"),
        (5000, {"take_back": False}, "none"),
        (1000, {"passes": 1}, "none"),
        (1000, {"passes": 2}, "none"),
        (5000, {"passes": 3}, "none"),
        (5000, {"draw": 3}, "none"),
        (5000, {"draw": 3, "take_back": False}, "none"),
        (1000, {"draw": 3, "passes": 3}, "none"),
    ],
    ids=str,
)
def test_verdicts(benchmark, size, rules, line):
    deals = [Klondike.deal(number, **rules) for number in range(1, size + 1)]
    nodes = benchmark.pedantic(lambda: sum(solve(d, line=line).nodes for d in deals), rounds=3)
    note(benchmark, deals=size, mean_nodes=round(nodes / size, 1))


@pytest.mark.parametrize(
    ("size", "options"), [(200, {}), (200, {"count": "cards"}), (30, {"draw": 3})], ids=str
)
def test_shortest_lines(benchmark, size, options):
    results, times = benchmark.pedantic(proofs, [size], options)
    note(
        benchmark,
        deals=size,
        proved=sum(result.is_shortest for result in results),
        mean_length=round(mean(result.length for result in results), 2),
        median_s=round(median(times), 3),
        mean_s=round(mean(times), 3),
    )


def test_short_lines(benchmark):
    """The excess is over the best line that 10 s of IDA* finds, nearly always the shortest."""
    best, _ = proofs(200)
    short = benchmark.pedantic(solve_all, [winnable(200)], {"line": "short"})
    excess = [found.length - least.length for found, least in zip(short, best, strict=True)]
    note(
        benchmark,
        deals=len(short),
        mean_first=round(mean(result.length for result in solve_all(winnable(200))), 1),
        mean_excess=round(mean(excess), 2),
        worst_excess=max(excess),
        shortest=excess.count(0),
    )


def test_published_lengths(benchmark):
    rows = corpus.rows("klondike-shortest")
    deals = [Klondike.deal(row["number"]) for row in rows]
    results = benchmark.pedantic(solve_all, [deals], {"line": "shortest", "count": "classic"})
    gains = [int(row["classic_length"]) - r.length for row, r in zip(rows, results, strict=True)]
    proved = sum(result.is_shortest for result in results)
    note(benchmark, deals=len(rows), proved=proved, least_gain=min(gains), most_gain=max(gains))

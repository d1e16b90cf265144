"""Best scores, and what Vegas returns with every card known. `-s` prints the figures."""

import time
from math import inf, sqrt
from statistics import NormalDist, mean, median, stdev

import pytest

from bench.timing import CpuLimit, note
from fastsolve import Klondike, Verdict, best_score, solve
from fastsolve.scores import vegas_return

pytestmark = pytest.mark.benchmark(timer=time.process_time)

DEALS = 20_000


def lost_scores(rules):
    """The score and time of each deal that is not won, within 1 s."""
    found = []
    for number in range(1, DEALS + 1):
        deal = Klondike.deal(number, **rules)
        if solve(deal, line="none").verdict != Verdict.WINNABLE:
            limit = CpuLimit(1)
            found.append((best_score(deal, max_nodes=inf, cancel=limit), limit.used()))
    return zip(*found, strict=True)


def returns(homes):
    """What Vegas pays for every deal, given the scores of those that are not won."""
    return [vegas_return(home) for home in homes + [52] * (DEALS - len(homes))]


def margin(values):
    """Half of the 95% confidence interval of their mean."""
    return NormalDist().inv_cdf(0.975) * stdev(values) / sqrt(len(values))


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"draw": 3},
        {"passes": 1},
        {"passes": 1, "take_back": False},
        {"draw": 3, "passes": 3},
        {"draw": 3, "passes": 3, "take_back": False},
    ],
    ids=str,
)
def test_best_scores(benchmark, rules):
    """A score that is not proved widens the interval: it may be as high as its upper bound."""
    scores, times = benchmark.pedantic(lost_scores, [rules])
    least = returns([score.home for score in scores])
    most = returns([score.upper_bound for score in scores])
    note(
        benchmark,
        deals=DEALS,
        lost=len(scores),
        proved=sum(score.is_best for score in scores),
        median_ms=round(1000 * median(times), 2),
        mean_ms=round(1000 * mean(times), 2),
        mean_home=round(mean(score.home for score in scores), 2),
        mean_line=round(mean(len(score.line) for score in scores), 1),
        vegas=round(mean(least), 2),
        interval=(round(mean(least) - margin(least), 2), round(mean(most) + margin(most), 2)),
    )

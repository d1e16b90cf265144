"""Proofs of loss: how many are found and how soon, and that none passes for a winnable position.

Times are CPU times of `explain`, the checker included. Nothing was tuned on these deals.
"""

import json
import random
from itertools import islice
from statistics import median
from time import thread_time

import pytest

from bench.timing import CpuLimit, note
from fastsolve import explain, solve
from fastsolve.losses import checker
from tests.losses import samples
from tests.playing import is_winnable

SECONDS = 1


def losses(deals, total):
    return list(islice((deal for deal in deals if not is_winnable(deal)), total))


def explain_all(positions):
    """The figures, and the positions that had no certificate in time."""
    times, facts, missed = [], [], []
    for position in positions:
        limit = CpuLimit(SECONDS)
        certificate = explain(position, cancel=limit).certificate
        times.append(limit.used())
        if certificate and times[-1] <= SECONDS:
            facts.append(len(certificate["never"]))
        else:
            missed.append(position)
    figures = {
        "lost": len(positions),
        "proved": len(facts),
        "median_ms": round(1000 * median(times), 1),
        "mean_ms": round(1000 * sum(times) / len(times), 1),
        "median_facts": median(facts),
        "most_facts": max(facts),
    }
    return figures, missed


def once(benchmark, function, *args):
    return benchmark.pedantic(function, args, rounds=1)


def test_every_loss_at_draw_one(benchmark):
    """Games 1 to 100,000. Those that a second does not settle get the default limits."""
    lost = [deal for deal in islice(samples.deals_from(1), 100_000) if not is_winnable(deal)]
    figures, missed = once(benchmark, explain_all, lost)
    later = sum(explain(position).certificate is not None for position in missed)
    note(benchmark, **figures, confirmed=figures["proved"] + later)


def test_draw_three(benchmark):
    note(benchmark, **once(benchmark, explain_all, losses(samples.deals_from(1, draw=3), 1000))[0])


@pytest.mark.parametrize("draw", [1, 3])
def test_half_played(benchmark, draw):
    """Each is one random move past winnable."""
    rng, deals = random.Random(draw), samples.deals_from(1_000_001, draw=draw)
    lost = [samples.brink(rng, deals)[1] for _ in range(500)]
    note(benchmark, **once(benchmark, explain_all, lost)[0])


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (3, 3)])
def test_lost_by_a_pass_limit_alone(benchmark, draw, passes):
    winnable = filter(is_winnable, samples.deals_from(1, draw=draw))
    lost = losses((deal.replace(passes=passes) for deal in winnable), 30)
    note(benchmark, **once(benchmark, explain_all, lost)[0])


@pytest.mark.parametrize("draw", [1, 3])
def test_words(benchmark, draw):
    found = [explain(deal) for deal in losses(samples.deals_from(1, draw=draw), 100)]

    def tell(explanation):
        started = thread_time()
        return explanation.text, thread_time() - started

    texts, times = zip(*once(benchmark, lambda: list(map(tell, found))), strict=True)
    note(
        benchmark,
        median_ms=round(1000 * median(times), 1),
        told_whole=sum("The whole story is long" not in text for text in texts),
    )


def winnable_neighbours(rng):
    """Different winnable positions near lost ones, each with the proof of that loss or a mutant."""
    seen = set()
    while True:
        rules = rng.choice(samples.RULE_SETS)
        lost = explain(samples.lost_position(rng, rules), max_nodes=20_000)
        for _ in range(400 if lost.certificate else 0):
            position = samples.neighbour(rng, lost.position, lost.cards)
            if (
                position in seen
                or solve(position, line="none", max_nodes=500).verdict != "winnable"
            ):
                continue
            seen.add(position)
            is_mutant = len(seen) % 2
            yield position, samples.mutant(rng, lost.certificate) if is_mutant else lost.certificate


def test_no_winnable_position_is_proved_lost(benchmark):
    def check_all():
        steps = dict.fromkeys(("holds already", "rule out a win", "may make"), 0)
        for position, certificate in islice(winnable_neighbours(random.Random(18)), 100_000):
            objection = checker.objection(position.to_dict(), certificate)
            assert objection, f"{position}\n{json.dumps(certificate)}"
            steps[next(step for step in steps if step in objection)] += 1
        return steps

    note(benchmark, refused=once(benchmark, check_all))

"""The fair player's efforts side by side on the same deals, and how true their chances are.

    python bench/measure_fair.py --draw 3 --games 2000 normal best

"Less luck" takes off each game how much better its cards were than the average hidden card. It
estimates the same rate with less noise. For the plain rate and its time, use `fastsolve rate`.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from fit_fair import Record, compiled, record, results_less_luck

from fastsolve.fair.player import EFFORTS, Effort, calibrated


def with_interval(values: Sequence[float]) -> str:
    return f"{100 * fmean(values):.2f} +- {196 * stdev(values) / sqrt(len(values)):.2f}"


def results(records: list[Record]) -> dict[str, list[float]]:
    return {
        "won": [float(won) for won, _ in records],
        "less luck": [won - sum(luck for _, _, luck in decisions) for won, decisions in records],
    }


def print_calibration(records: list[Record], draw: int, effort: Effort) -> None:
    tenths = defaultdict(list)
    for hidden, rating, result in results_less_luck(records):
        chance = calibrated(rating, hidden, draw, effort)
        tenths[min(int(10 * chance), 9)].append((chance, result))
    for _, pairs in sorted(tenths.items()):
        said, won = map(fmean, zip(*pairs, strict=True))
        print(f"  said {said:6.1%}, won {won:6.1%} less luck, at {len(pairs):,} decisions")


def compare(efforts: dict[Effort, list[Record]], draw: int) -> None:
    first, *_ = efforts
    for effort, records in efforts.items():
        for name, values in results(records).items():
            gains = [a - b for a, b in zip(values, results(efforts[first])[name], strict=True)]
            gain = "" if effort == first else f"; {with_interval(gains)} more than {first}"
            print(f"{effort}, {name}: {with_interval(values)}{gain}")
        print_calibration(records, draw, effort)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("efforts", nargs="+", choices=EFFORTS)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--games", type=int, default=2000, help="from game 1 on")
    args = parser.parse_args()
    with compiled() as module:
        played = {each: record(module, args.draw, each, 1, args.games) for each in args.efforts}
    compare(played, args.draw)

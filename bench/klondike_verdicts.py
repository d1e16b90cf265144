"""Time Klondike verdicts under several rules beside another release, and compare them.

    python bench/klondike_verdicts.py OTHER_SRC [RULES...]

The deals are the games from 1,000,001. Each call is timed on its own, in CPU time.
"""

import argparse
from pathlib import Path
from statistics import fmean, median

from beside import release, take_turns

FIRST_GAME = 1_000_001
SLICES = 100
SAMPLES = {  # The rules, and how many deals.
    "draw-one": ({}, 200_000),
    "draw-one-1-pass": ({"passes": 1}, 3000),
    "draw-one-2-passes": ({"passes": 2}, 3000),
    "draw-one-3-passes": ({"passes": 3}, 10_000),
    "draw-three": ({"draw": 3}, 50_000),
    "draw-three-3-passes": ({"draw": 3, "passes": 3}, 10_000),
    "draw-three-no-take-backs": ({"draw": 3, "take_back": False}, 20_000),
}
# Reading the CPU clock takes a good part of an easy deal's time, so `idle` measures that alone.
_TIMED = """
from time import thread_time
def timed(call, deal):
    start = thread_time()
    result = call(deal, line="none")
    return thread_time() - start, result
idle = sorted(timed(lambda deal, line: None, None)[0] for _ in range(1001))[500]
"""
_WORK = "[(s - idle, r.verdict) for s, r in (timed(solve, deal) for deal in deals)]"


def compare(other: Path, name: str) -> None:
    rules, size = SAMPLES[name]
    step = size // SLICES
    setups = [
        f"{_TIMED}deals = [Klondike.deal(n, **{rules}) for n in {range(first, first + step)}]"
        for first in range(FIRST_GAME, FIRST_GAME + size, step)
    ]
    with release() as ours, release(other) as theirs:
        (new, verdicts), (old, other_verdicts) = (
            zip(*(call for timing in timings for call in timing.value), strict=True)
            for timings in take_turns([ours, theirs], setups, _WORK)
        )
    assert verdicts == other_verdicts, f"the releases differ at {name}"
    figures = [
        f"{label} {1e6 * measure(new):,.1f} us, {measure(old) / measure(new):.2f} times as fast"
        for label, measure in (("mean", fmean), ("median", median), ("worst", max))
    ]
    print(f"{name}, {size:,} deals: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time verdicts beside another release.")
    parser.add_argument("other", type=Path, metavar="OTHER_SRC")
    parser.add_argument("rules", nargs="*", help=f"of {', '.join(SAMPLES)} (default: all)")
    args = parser.parse_args()
    for name in args.rules or SAMPLES:
        compare(args.other, name)

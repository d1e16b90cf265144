"""Time the proofs of shortest Klondike lines beside another release, and compare the lengths.

    python bench/klondike_proofs.py OTHER_SRC --draw 3 --deals 50

The deals are the first winnable ones from game 1,000,001. A proof that reaches `--max-nodes` counts
with the time that it took until then.
"""

import argparse
from itertools import count, islice
from pathlib import Path
from statistics import median

from beside import release, take_turns

from fastsolve import Klondike, Verdict, solve

FIRST_GAME = 1_000_001


def main() -> None:
    parser = argparse.ArgumentParser(description="Time shortest lines beside another release.")
    parser.add_argument("other", type=Path, metavar="OTHER_SRC")
    parser.add_argument("--draw", type=int, default=1)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--max-nodes", type=int, default=100_000_000)
    args = parser.parse_args()
    winnable = (
        number
        for number in count(FIRST_GAME)
        if solve(Klondike.deal(number, draw=args.draw)).verdict is Verdict.WINNABLE
    )
    setups = [f"deal = Klondike.deal({n}, draw={args.draw})" for n in islice(winnable, args.deals)]
    work = f"(r := solve(deal, line='shortest', max_nodes={args.max_nodes})).lower_bound, r.length"
    with release() as ours, release(args.other) as theirs:
        new, old = take_turns([ours, theirs], setups, work)
    for setup, one, other in zip(setups, new, old, strict=True):
        bounds, lengths = zip(one.value, other.value, strict=True)
        assert max(bounds) <= min(lengths), f"the releases contradict each other on {setup}"
    totals = []
    for name, timings in (("This release", new), ("The other", old)):
        seconds = [timing.seconds for timing in timings]
        proved = sum(bound == length for _, (bound, length) in timings)
        totals.append(sum(seconds))
        print(f"{name}: {proved} proved, {sum(seconds):.1f} s, median {median(seconds):.3f} s")
    print(f"{totals[1] / totals[0]:.2f} times as fast")


if __name__ == "__main__":
    main()

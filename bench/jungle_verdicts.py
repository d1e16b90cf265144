"""Count the verdicts of a sample of Jungle positions, and check them against each other.

    python bench/jungle_verdicts.py fresh 1 1000000 --max-nodes 10000000 --check lines
    python bench/jungle_verdicts.py midgame 1 10000 --max-seconds 1 --check lines ends losses
    python bench/jungle_verdicts.py tidy 1 3000 --max-seconds 1 --hard-for OTHER_SRC

The samples are those of jungle_positions.py, and seconds are CPU time. Each position that is not
won is printed. A failed check is printed too, and makes the exit status 1.

    lines     No pruning objects to a position or move of the winning line.
    ends      The merged searches, each on its own, agree with the verdict if they reach one.
    unpruned  A search that prunes nothing agrees too, if it reaches a verdict.
    losses    No move of a lost position leads to a win.
"""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from beside import release
from jungle_positions import KINDS, positions
from timing import CpuLimit

from fastsolve import Jungle, Result, Verdict, solve
from fastsolve._core import engine

CHECK_NODES = 20_000  # For each search of a check.
HARD_NODES = 1_000_000

# A check yields what it has looked at, and whether that was as it should be.
Findings = Iterator[tuple[str, bool]]


def check_lines(position: Jungle, result: Result) -> Findings:
    """Half of the time, the backward search's origin is a later position of the line."""
    if result.line:
        start = max(0, random.Random(result.nodes).randrange(-len(result.line), len(result.line)))
        codes = [move._code for move in result.line]
        yield "lines", not engine.jungle_objections(position._packed, codes, start)


def check_ends(position: Jungle, result: Result) -> Findings:
    if result.verdict != Verdict.UNKNOWN:
        for backwards, name in enumerate(("forwards", "backwards")):
            wins, _ = engine.jungle_merged_search(position._packed, bool(backwards), CHECK_NODES)
            if wins is not None:
                label = f"{'wins' if wins else 'losses'} {name}"
                yield label, wins == (result.verdict == Verdict.WINNABLE)


def check_unpruned(position: Jungle, result: Result) -> Findings:
    wins = engine.jungle_exhaustive_wins(position._packed, CHECK_NODES)
    if wins is not None and result.verdict != Verdict.UNKNOWN:
        label = f"{'wins' if wins else 'losses'} unpruned"
        yield label, wins == (result.verdict == Verdict.WINNABLE)


def check_losses(position: Jungle, result: Result) -> Findings:
    if result.verdict == Verdict.UNWINNABLE:
        for move in position.moves():
            after = solve(position.play(move), line="none", max_nodes=CHECK_NODES)
            yield "moves from a loss", after.verdict != Verdict.WINNABLE


CHECKS = {
    "lines": check_lines,
    "ends": check_ends,
    "unpruned": check_unpruned,
    "losses": check_losses,
}


def hard_for(source: Path, sample: Iterable[tuple[str, Jungle]]) -> Iterator[tuple[str, Jungle]]:
    """The positions that the release in this folder leaves unknown after HARD_NODES."""
    work = f"solve(position, line='none', max_nodes={HARD_NODES}).verdict"
    with release(source) as other:
        for name, position in sample:
            if other(f"position = Jungle(rows={position.rows})", work).value == Verdict.UNKNOWN:
                yield name, position


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("first", type=int, help="game number")
    parser.add_argument("last", type=int)
    parser.add_argument("--max-nodes", type=int, default=math.inf)
    parser.add_argument("--max-seconds", type=float, default=math.inf)
    parser.add_argument("--check", choices=CHECKS, nargs="*", default=[])
    parser.add_argument("--hard-for", type=Path, metavar="OTHER_SRC", help="as in beside.py")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    seconds = 0.0
    sample = positions(options.kind, range(options.first, options.last + 1))
    for name, position in hard_for(options.hard_for, sample) if options.hard_for else sample:
        limit = CpuLimit(options.max_seconds)
        result = solve(position, max_nodes=options.max_nodes, cancel=limit)
        seconds += limit.used()
        tally[str(result.verdict)] += 1
        if result.verdict != Verdict.WINNABLE:
            print(name, result.verdict, result.nodes, flush=True)
        for check in options.check:
            for label, sound in CHECKS[check](position, result):
                tally[f"checked {label}"] += 1
                if not sound:
                    tally["faults"] += 1
                    print(name, "FAULT in", label, flush=True)
    print(dict(sorted(tally.items())), f"{seconds:.1f} s of solving")
    return 1 if tally["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())

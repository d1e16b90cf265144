"""Time fastsolve's verdicts beside other solvers', on the same deals in one run.

    python bench/side_by_side.py --draw 3 --deals 1-2000 --max-seconds 1 "other=./adapter 3 1"

A peer is a command that reads `ID cards...` lines (deck lines, or Jungle grids) to the end of its
input, and prints `ID won|lost|unknown nodes cpu_us` for each. It reads its CPU clock just before
and after each search. Its own arguments must give it the same rules and time limit.

fastsolve is timed likewise, around `solve(position, line="none")`. What a reading of the clock
costs is taken off every solver's times. The exit status is 1 if two solvers contradict each other,
and 2 if a peer fails.
"""

import argparse
import gc
import json
import math
import re
import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from time import thread_time_ns
from typing import NamedTuple

from fastsolve import FastsolveError, Jungle, Klondike, Verdict, solve
from fastsolve.cli.options import add_rule_options, request_of
from fastsolve.parsing import deal_numbered

US = "fastsolve"
WORDS = {Verdict.WINNABLE: "won", Verdict.UNWINNABLE: "lost", Verdict.UNKNOWN: "unknown"}
LEAST_SECONDS = 1e-7  # No time is reported as less, so that ratios exist.
GRACE_SECONDS = 10  # For a peer to start, on top of twice the time limit for each deal.
ANSWER = re.compile(r"(\S+) +(won|lost|unknown) +\d+ +(\d+(?:\.\d*)?)(?: .*)?")


class Answer(NamedTuple):
    verdict: str
    seconds: float


Deals = Mapping[int, Klondike | Jungle]
Solver = Callable[[Deals], list[Answer]]
Answers = dict[str, list[Answer]]  # For each solver, in the order of the deals.


class PeerError(Exception):
    pass


def ask_fastsolve(limit: float | None, deals: Deals) -> list[Answer]:
    answers = []
    for position in deals.values():
        start = thread_time_ns()
        result = solve(position, line="none", max_seconds=limit)
        end = thread_time_ns()
        answers.append(Answer(WORDS[result.verdict], (end - start) / 1e9))
    return answers


def ask_peer(command: list[str], limit: float | None, deals: Deals) -> list[Answer]:
    text = "".join(f"{number} {position.to_text('deck')}\n" for number, position in deals.items())
    patience = None if limit is None else GRACE_SECONDS + 2 * limit * len(deals)
    try:
        output = subprocess.check_output(command, input=text, text=True, timeout=patience)
    except (OSError, subprocess.SubprocessError) as error:
        raise PeerError(error) from None
    answers = {}
    for line in output.splitlines():
        if not (match := ANSWER.fullmatch(line)):
            raise PeerError(f"{shlex.join(command)} printed {line!r}, which is not an answer")
        answers[match[1]] = Answer(match[2], float(match[3]) / 1e6)
    try:
        return [answers[str(number)] for number in deals]
    except KeyError as missing:
        raise PeerError(f"{shlex.join(command)} did not answer deal {missing}") from None


def clock_cost() -> float:
    """The seconds that the CPU clock shows for nothing at all. Reading it is a system call."""
    return statistics.median(-thread_time_ns() + thread_time_ns() for _ in range(1001)) / 1e9


def race(
    solvers: Mapping[str, Solver],
    deal: Callable[[int], Klondike | Jungle],
    numbers: range,
    size: int,
) -> Answers:
    """The solvers take turns on slices of the deals, so that a machine's drift hits all alike."""
    answers: Answers = {name: [] for name in solvers}
    order = list(solvers)
    gc.disable()  # Sweeping the answers kept here would be charged to whichever solve set it off.
    for start in range(0, len(numbers), size):
        deals = {number: deal(number) for number in numbers[start : start + size]}
        for name in order:
            cost = clock_cost()
            answers[name] += (
                Answer(verdict, max(seconds - cost, LEAST_SECONDS))
                for verdict, seconds in solvers[name](deals)
            )
        order.append(order.pop(0))
    gc.enable()
    return answers


def contradictions(answers: Answers, numbers: range) -> list[str]:
    return [
        f"deal {number}: " + ", ".join(map("{0} {1.verdict}".format, answers, row))
        for number, *row in zip(numbers, *answers.values(), strict=True)
        if {"won", "lost"} <= {answer.verdict for answer in row}
    ]


def within(limit: float | None, answers: list[Answer]) -> list[Answer]:
    """A late answer counts as none, and costs no more than the limit."""
    if limit is None:
        return answers
    return [answer if answer.seconds <= limit else Answer("unknown", limit) for answer in answers]


def summary(answers: list[Answer]) -> tuple[float, float, float, float]:
    """The total, median, 99th percentile and worst time, of decided and undecided deals alike."""
    times = sorted(answer.seconds for answer in answers)
    return sum(times), statistics.median(times), times[math.ceil(0.99 * len(times)) - 1], times[-1]


def decided_times(answers: list[Answer]) -> list[float]:
    return [answer.seconds for answer in answers if answer.verdict != "unknown"]


def table(answers: Answers) -> str:
    """In Markdown. Nodes are left out: no two solvers mean the same by one."""
    summaries = {name: summary(found) for name, found in answers.items()}
    rows = [["Solver", "Decided", "Total", "Median", "p99", "Worst"], ["---"] + ["---:"] * 5]
    for name, found in answers.items():
        rows.append([name, f"{len(decided_times(found)):,}", *map(duration, summaries[name])])
    ours = summaries.pop(US)
    for name, theirs in summaries.items():
        ratios = (rounded(their / our) for their, our in zip(theirs, ours, strict=True))
        rows.append([f"{name} / {US}", "", *ratios])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.10g}"


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{rounded(seconds * 1e6)} µs"
    return f"{rounded(seconds * 1e3)} ms" if seconds < 1 else f"{rounded(seconds)} s"


def title(position: Klondike | Jungle) -> str:
    if isinstance(position, Jungle):
        return f"Jungle, {'one redeal' if position.rules.redeals else 'first pass'}"
    rules = position.rules
    return (
        f"Klondike, draw {'one' if rules.draw == 1 else 'three'}"
        + (f", passes {rules.passes}" if rules.passes else "")
        + ("" if rules.take_back else ", no take-backs")
    )


def peer(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    if not (name and command.strip()):
        raise argparse.ArgumentTypeError(f"expected NAME=COMMAND, not {text!r}")
    return name, shlex.split(command)


def deal_range(text: str) -> range:
    first, last = map(int, text.split("-"))
    if last < first:
        raise argparse.ArgumentTypeError(f"{text} ends before it starts")
    return range(first, last + 1)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("peers", nargs="*", type=peer, metavar="NAME=COMMAND")
    add("--game", choices=("klondike", "jungle"), default="klondike")
    add("--deals", type=deal_range, default="1-1000", metavar="FIRST-LAST", help="game numbers")
    add("--max-seconds", type=float, metavar="S", help="the time limit for each deal")
    add("--slice", type=int, default=500, metavar="N", help="deals in a turn (default: 500)")
    add("--save", type=Path, metavar="FILE", help="write the times as JSON, for plot.py")
    add_rule_options(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = make_parser()
    args = parser.parse_args(argv)
    numbers, limit = args.deals, args.max_seconds
    if args.slice < 1 or not (limit is None or 0 < limit < math.inf):
        parser.error("--slice and --max-seconds must be above 0, and finite")
    solvers: dict[str, Solver] = {US: partial(ask_fastsolve, limit)}
    solvers |= {name: partial(ask_peer, command, limit) for name, command in args.peers}
    if len(solvers) <= len(args.peers):
        parser.error("each solver needs a name of its own")
    if args.game == "jungle":
        vars(args).setdefault("redeals", 0)  # A grid does not tell a peer the redeal's shuffle.
    try:
        deal = partial(deal_numbered, request_of(args, args.game), args.game)
        answers = race(solvers, deal, numbers, args.slice)
    except (FastsolveError, PeerError) as error:
        print(error, file=sys.stderr)
        return 2

    wrong = contradictions(answers, numbers)
    answers = {name: within(limit, found) for name, found in answers.items()}
    heading = title(deal(numbers[0]))
    limited = "" if limit is None else f", at most {duration(limit)} each"
    print(f"{heading}: games {numbers[0]:,} to {numbers[-1]:,}{limited}\n\n{table(answers)}")
    if args.save:
        times = {name: decided_times(found) for name, found in answers.items()}
        saved = {"title": heading, "deals": len(numbers), "limit": limit, "decided": times}
        args.save.write_text(json.dumps(saved), encoding="utf-8")
    for line in wrong:
        print(f"Verdicts differ on {line}", file=sys.stderr)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

"""`fastsolve bench`."""

import argparse
import json
import platform
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from fastsolve._core import BUILD
from fastsolve.cli.output import Status
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.solver import LineKind, solve

VERSION = 1
MAX_NODES = 1_000_000  # For a deal. It bounds the whole run without a clock.


class Task(NamedTuple):
    name: str
    deal: Callable[[int], Klondike | Jungle]
    numbers: Sequence[int]
    line: LineKind


class Figures(NamedTuple):
    name: str
    deals: int
    unfinished: int  # The deals that reached MAX_NODES.
    nodes: int
    seconds: float
    deals_per_second: float
    nodes_per_second: float


_draw_three = partial(Klondike.deal, draw=3)

TASKS = (
    Task("Klondike verdicts, draw one", Klondike.deal, range(1, 30_001), "none"),
    Task("Klondike verdicts, draw three", _draw_three, range(1, 2_001), "none"),
    Task("Klondike short lines", Klondike.deal, range(1, 11), "short"),
    Task("Klondike shortest lines", _draw_three, (1, 4, 6), "shortest"),
    Task("Jungle verdicts", Jungle.deal, range(1, 1_001), "none"),
    Task("Jungle short lines", Jungle.deal, range(1, 5), "short"),
    Task("Jungle shortest lines", Jungle.deal, range(1, 3), "shortest"),
)
_ROW = "{:<30}{:>7}{:>12}{:>11}{:>9}{:>11}{:>12}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")


def run(args: argparse.Namespace) -> Status:
    if args.json:
        _print_json()
    else:
        _print_table()
    return Status.ANSWERED


def measure(task: Task) -> Figures:
    """Time the solving, without the dealing, by this thread's CPU clock."""
    positions = [task.deal(number) for number in task.numbers]
    nodes = unfinished = 0
    start = time.thread_time()
    for position in positions:
        result = solve(position, line=task.line, max_nodes=MAX_NODES)
        nodes += result.nodes
        unfinished += result.stopped is not None
    seconds = max(time.thread_time() - start, time.get_clock_info("thread_time").resolution)
    deals = len(positions)
    return Figures(task.name, deals, unfinished, nodes, seconds, deals / seconds, nodes / seconds)


def _print_json() -> None:
    rows = [measure(task) for task in TASKS]
    report = {
        "version": VERSION,
        "build": BUILD,
        "machine": platform.machine(),
        "python": platform.python_version(),
        "signature": sum(row.nodes for row in rows),
        "tasks": [row._asdict() for row in rows],
    }
    print(json.dumps(report))


def _print_table() -> None:
    print(f"Build: {BUILD}, on {platform.machine()} with Python {platform.python_version()}\n")
    print(_ROW.format("One core", "Deals", "Unfinished", "Nodes", "Seconds", "Deals/s", "Nodes/s"))
    signature = 0
    for row in map(measure, TASKS):
        signature += row.nodes
        counts = (f"{count:,}" for count in (row.deals, row.unfinished, row.nodes))
        rates = f"{row.deals_per_second:,.1f}", f"{row.nodes_per_second:,.0f}"
        print(_ROW.format(row.name, *counts, f"{row.seconds:.2f}", *rates), flush=True)
    print(f"\nSignature: {signature}")

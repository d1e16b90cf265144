"""Time a piece of work in this checkout and in another release, taking turns.

    python bench/beside.py OTHER_SRC    # The tasks of `fastsolve bench`.

OTHER_SRC is the folder from which the other release imports, such as `src/` of a checkout that was
built in place. A machine's speed drifts within seconds, so the two take turns on small slices.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

# Runs in each release. A request is code to prepare with, and an expression to time.
_SERVER = """
import gc, json, sys, time, fastsolve
names = {name: getattr(fastsolve, name) for name in fastsolve.__all__}
gc.disable()
for request in sys.stdin:
    setup, expression = json.loads(request)
    exec(setup, names)
    work = compile(expression, "work", "eval")
    start = time.process_time()
    value = eval(work, names)
    print(json.dumps([time.process_time() - start, value]), flush=True)
"""


class Timing(NamedTuple):
    seconds: float  # CPU time.
    value: Any  # Of the expression, through JSON.


class Timer(Protocol):
    def __call__(self, setup: str, expression: str) -> Timing: ...


@contextmanager
def release(source: Path | None = None) -> Iterator[Timer]:
    """An interpreter that has imported fastsolve from that folder, or as this one would."""
    environment = {**os.environ, "PYTHONPATH": str(source)} if source else None
    command, pipe = [sys.executable, "-c", _SERVER], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as server:

        def timer(setup: str, expression: str) -> Timing:
            assert server.stdin
            assert server.stdout
            print(json.dumps([setup, expression]), file=server.stdin, flush=True)
            return Timing(*json.loads(server.stdout.readline()))

        yield timer


def take_turns(
    timers: Sequence[Timer], setups: Sequence[str], expression: str
) -> list[list[Timing]]:
    """Each timer's timing after each setup. Who goes first alternates."""
    timings: list[list[Timing]] = [[] for _ in timers]
    for turn, setup in enumerate(setups):
        for index in range(len(timers))[:: -1 if turn % 2 else 1]:
            timings[index].append(timers[index](setup, expression))
    return timings


# The deal of a number, the numbers, how many of them make a slice, and the line sought.
_TASKS = {
    "Klondike verdicts, draw one": ("Klondike.deal(n)", range(1, 30_001), 1000, "none"),
    "Klondike verdicts, draw three": ("Klondike.deal(n, draw=3)", range(1, 2_001), 100, "none"),
    "Klondike short lines": ("Klondike.deal(n)", range(1, 11), 1, "short"),
    "Klondike shortest lines": ("Klondike.deal(n, draw=3)", (1, 4, 6), 1, "shortest"),
    "Jungle verdicts": ("Jungle.deal(n)", range(1, 1_001), 50, "none"),
    "Jungle short lines": ("Jungle.deal(n)", range(1, 5), 1, "short"),
    "Jungle shortest lines": ("Jungle.deal(n)", range(1, 3), 1, "shortest"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time this checkout beside another release.")
    parser.add_argument("other", type=Path, metavar="OTHER_SRC")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with release() as ours, release(args.other) as theirs:
        for name, (deal, numbers, size, line) in _TASKS.items():
            slices = [numbers[start : start + size] for start in range(0, len(numbers), size)]
            setups = [f"deals = [{deal} for n in {part!r}]" for part in slices] * args.rounds
            work = f"sum(solve(deal, line={line!r}, max_nodes=10**6).nodes for deal in deals)"
            new, old = (
                sum(timing.seconds for timing in timings)
                for timings in take_turns([ours, theirs], setups, work)
            )
            print(f"{name:<32}{new:7.2f} s{new / old:7.3f} times the other's", flush=True)


if __name__ == "__main__":
    main()

"""What a batch adds to the searches themselves, how it scales, and how much memory it takes.

The numbers start at 32000, where each deal has to seed a Mersenne Twister.
"""

import os
import subprocess
import sys
import time

import pytest

from fastsolve import Klondike, solve_many, win_rate
from fastsolve.cli import main

NUMBERS = range(32_000, 232_000)
FEWER = NUMBERS[:20_000]

on_one_core = pytest.mark.benchmark(group="batch, CPU time", timer=time.process_time)


def argument(numbers):
    return ["klondike", f"{numbers[0]}-{numbers[-1]}"]


def measure(benchmark, deals, function, *args, **options):
    result = benchmark.pedantic(function, args, options, rounds=3)
    if benchmark.stats:
        benchmark.extra_info["deals a second"] = round(deals / benchmark.stats["min"])
    return result


@on_one_core
def test_dealing_alone(benchmark):
    """With no memory, each search gives up at once."""
    counts = measure(benchmark, len(NUMBERS), win_rate, Klondike, NUMBERS, workers=1, max_memory=0)
    assert counts.unknown == len(NUMBERS)


@on_one_core
def test_rate(benchmark):
    assert measure(benchmark, len(NUMBERS), main, ["rate", *argument(NUMBERS), "--workers=1"]) == 0


@on_one_core
@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_batch_to_a_file(benchmark, tmp_path, name):
    command = [
        "batch",
        *argument(NUMBERS),
        "--workers=1",
        f"--out={tmp_path / name}",
        "--overwrite",
    ]
    assert measure(benchmark, len(NUMBERS), main, command) == 0


@on_one_core
def test_rate_of_deck_lines(benchmark, tmp_path):
    file = tmp_path / "deals.txt"
    file.write_text("".join(f"{n} {Klondike.deal(n).to_text('deck')}\n" for n in FEWER))
    assert measure(benchmark, len(FEWER), main, ["rate", str(file), "--workers=1"]) == 0


@on_one_core
def test_solve_many(benchmark):
    deals = [Klondike.deal(number) for number in FEWER]
    results = measure(
        benchmark, len(deals), lambda: list(solve_many(deals, workers=1, line="none"))
    )
    assert len(results) == len(deals)


@pytest.mark.benchmark(group="batch, wall time")
@pytest.mark.parametrize("workers", [1, 2])
def test_workers(benchmark, workers):
    counts = measure(benchmark, len(NUMBERS), win_rate, Klondike, NUMBERS, workers=workers)
    assert counts.won + counts.lost == len(NUMBERS)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak as Linux reports it")
@pytest.mark.benchmark(group="batch, peak memory in the extra information")
@pytest.mark.parametrize("deals", [100_000, 1_000_000])
def test_peak_memory(benchmark, deals):
    program = (
        "import sys; from fastsolve.cli import main; main(sys.argv[1:]);"
        "print(open('/proc/self/status').read())"
    )
    numbers = argument(range(NUMBERS.start, NUMBERS.start + deals))
    command = [sys.executable, "-c", program, "batch", *numbers, "--workers=2", "--out", os.devnull]
    report = benchmark.pedantic(subprocess.check_output, [command], {"text": True}, rounds=1)
    peak = int(report.split("VmHWM:")[1].split()[0]) // 1024
    benchmark.extra_info["peak MiB"] = peak
    assert peak < 200

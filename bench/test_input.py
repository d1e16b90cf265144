"""What it costs to give fastsolve a deal, in CPU time beside solving it.

Set FASTSOLVE_OTHER to the `src/` of another release, and the verdicts and the `rate` that the costs
are measured in are that release's. The numbers start at 32000, as in test_batch.py.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bench.beside import release
from bench.timing import note
from fastsolve import Klondike

NUMBERS = range(32_000, 52_000)
ROUNDS = 5

_DEALS = f"deals = [Klondike.deal(number) for number in {NUMBERS}]"
_VERDICTS = "sum(solve(deal, line='none').nodes for deal in deals)"
_COMMAND = """
import contextlib, gc, io, fastsolve.cli
gc.enable()
def rate(*words):
    with contextlib.redirect_stdout(io.StringIO()):
        assert fastsolve.cli.main(["rate", *words, "--workers=1"]) == 0
"""
_RANGE = f"'klondike', '{NUMBERS[0]}-{NUMBERS[-1]}'"


@pytest.fixture(scope="module")
def timers():
    other = os.environ.get("FASTSOLVE_OTHER")
    with release() as ours, release(Path(other) if other else None) as theirs:
        for timer in ours, theirs:
            timer(_DEALS, _VERDICTS)
        yield ours, theirs


def compare(benchmark, ours, theirs, share=1.0):
    """The best times of two calls that take turns. Ours does that share of the deals."""
    pairs = []
    benchmark.pedantic(lambda: pairs.append((ours().seconds, theirs().seconds)), rounds=ROUNDS)
    cost, unit = (1e6 * min(seconds) / len(NUMBERS) for seconds in zip(*pairs, strict=True))
    cost /= share
    note(benchmark, microseconds=round(cost, 2), unit=round(unit, 2), ratio=round(cost / unit, 2))


_SINGLE_DEALS = {  # What is given, and the call that takes it.
    "from_deck, names": ("deal.to_text('deck').split()", "Klondike.from_deck(given)"),
    "from_deck, integers": (
        "[DECK.index(card) for card in deal.to_text('deck').split()]",
        "Klondike.from_deck(given)",
    ),
    "piles": ("deal.to_dict()", "Klondike(**given)"),
    "deck line": ("deal.to_text('deck')", "parse(given)"),
    "board": ("str(deal)", "parse(given)"),
    "pickle": ("deal", "pickle.loads(pickle.dumps(given))"),
}


@pytest.mark.benchmark(group="one deal, in verdicts; see the extra information")
@pytest.mark.parametrize("name", _SINGLE_DEALS)
def test_one_deal(benchmark, timers, name):
    ours, theirs = timers
    given, call = _SINGLE_DEALS[name]
    ours(f"import pickle; inputs = [{given} for deal in deals[:2000]]", "0")
    work = f"all({call} for given in inputs)"
    compare(benchmark, lambda: ours("", work), lambda: theirs("", _VERDICTS), 2000 / len(NUMBERS))


@pytest.fixture(scope="module")
def lines():
    return {number: Klondike.deal(number).to_text("deck") for number in NUMBERS}


def compare_with_rate(benchmark, timers, work):
    ours, theirs = timers
    compare(benchmark, lambda: ours(_COMMAND, work), lambda: theirs(_COMMAND, f"rate({_RANGE})"))


in_rates = pytest.mark.benchmark(group="many deals, in runs of rate; see the extra information")


@in_rates
def test_solve_array(benchmark, timers):
    decks = "[[DECK.index(card) for card in deal.to_text('deck').split()] for deal in deals]"
    timers[0](f"import numpy; decks = numpy.array({decks})", "0")
    compare_with_rate(benchmark, timers, "len(solve_array(Klondike, decks=decks, workers=1))")


@in_rates
@pytest.mark.parametrize(
    ("header", "row"), [("", "{} {}\n"), ("id,cards\n", "{},{}\n")], ids=["list", "table"]
)
def test_a_file(benchmark, timers, lines, tmp_path, header, row):
    file = tmp_path / "deals.txt"
    file.write_text(header + "".join(row.format(*pair) for pair in lines.items()))
    compare_with_rate(benchmark, timers, f"rate({str(file)!r})")


@in_rates
@pytest.mark.parametrize("numbering", ["greenfelt", "solvitaire", "klondike-solver"])
def test_a_numbering(benchmark, timers, numbering):
    compare_with_rate(benchmark, timers, f"rate({_RANGE}, '--numbering={numbering}')")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak as Linux reports it")
@pytest.mark.benchmark(group="solve_array, memory in the extra information")
def test_ten_million_decks(benchmark):
    """With no memory each search gives up at once, which leaves what the batch itself holds."""
    program = """
import numpy, fastsolve
decks = numpy.tile(numpy.arange(52, dtype="u1"), (10_000_000, 1))
table = fastsolve.solve_array(fastsolve.Klondike, decks=decks, max_memory=0)
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(int(peak) >> 10, decks.nbytes + table.nbytes >> 20)
"""
    report = benchmark.pedantic(
        subprocess.check_output, [[sys.executable, "-c", program]], rounds=1
    )
    peak, arrays = map(int, report.split())
    note(benchmark, peak_mib=peak, arrays_mib=arrays)
    assert peak < arrays + 100

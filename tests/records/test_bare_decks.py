"""The shortcut of `rate` must give the deals that the entries give."""

import random
import threading

import pytest

from fastsolve import DECK, FastsolveError, Klondike
from fastsolve.batch import chunks
from fastsolve.formats import Request
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.records.deal_file import DealFile
from fastsolve.records.entry import Entry, Reader
from fastsolve.records.jobs import FileJob, JobOptions

IDS = ["7", "a-1", "5C", "10h", "as", "#a", "// x", "", "x y", '"q"', "jungle", "{", "_", "é", "K♠"]
CELLS = {
    "id": IDS,
    "number": ["5", "x", ""],
    "game": ["klondike", "jungle", "7", ""],
    "draw": ["1", "3", "2", ""],
    "rules": ["passes 2", "draw 3", "redeals 0", ""],
}
REQUESTS = [
    Request(),
    Request(rules={"draw": 3}),
    Request("jungle"),
    Request(format="minimalklondike"),
    Request(numbering="greenfelt"),
]


def cards(rng, separator=" "):
    deck = rng.sample(DECK, 52)
    return separator.join(rng.choice([deck, deck, deck, [*deck[1:], deck[1]], [*deck, "5C"]]))


def a_list(rng):
    for _ in range(8):
        yield (
            rng.choice(IDS) + rng.choice([" ", ",", "\t", "", ", "]) + cards(rng, rng.choice(" ,"))
        )


def a_table(rng):
    names = rng.sample([*rng.sample(list(CELLS), 2), rng.choice(["cards", "number", "*"])], 3)
    delimiter = rng.choice(",;\t")
    yield delimiter.join(names).replace("*", delimiter.join(f"c{n}" for n in range(52)))
    for _ in range(8):
        deals = {"cards": cards(rng), "*": cards(rng, delimiter), "number": cards(rng)}
        row = delimiter.join(deals.get(name) or rng.choice(CELLS[name]) for name in names)
        yield row + rng.choice(["", "", "", delimiter, f"{delimiter}x"])


def deal_of(row, request):
    try:
        return Reader(request).read(row) if isinstance(row, Entry) else Klondike._dealt(*row)
    except FastsolveError as error:
        return str(error)


@pytest.mark.slow
@pytest.mark.parametrize("make", [a_list, a_table])
def test_the_same_deals_and_errors(make):
    taken = 0
    for seed in range(60):
        rng = random.Random(seed)
        lines, request = list(make(rng)), rng.choice([Request(), *REQUESTS])
        entries, rows = (list(DealFile(lines, request, len, bare)) for bare in (False, True))
        assert [deal_of(row, request) for row in rows] == [deal_of(row, request) for row in entries]
        taken += sum(not isinstance(row, Entry) for row in rows)
    assert taken > 10


def test_a_chunk_that_ends_early_counts_only_its_first_rows(monkeypatch):
    deck = Klondike.deal(1).to_text("deck")
    lines = [deck, deck, deck.lower(), deck.lower(), "5C 7H"]
    rows = list(DealFile(lines, Request(), len, bare=True))
    search = chunks.Search.of("none", "actions", check_limits(None, None, DEFAULT_MEMORY, None))
    job = FileJob(JobOptions(search, None, (), {}), Request())
    assert job.work(rows, threading.Event())[1].tally.unreadable == 1
    monkeypatch.setattr(chunks, "PATIENCE", 0)
    for start in range(4):
        count, output = job.work(rows[start:], threading.Event())
        assert (output.tally.counts.won, count) == (1, 2 if start == 3 else 1)

import json
import threading
from collections import Counter

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, solve, win_rate
from fastsolve.batch.rate import WinRate
from tests.batch.helpers import deck, worker_threads


def one_by_one(game, numbers, max_nodes=None, **rules):
    positions = (game.deal(number, **rules) for number in numbers)
    seen = Counter(solve(each, line="none", max_nodes=max_nodes).verdict for each in positions)
    return WinRate(seen["winnable"], seen["unwinnable"], seen["unknown"])


@pytest.mark.parametrize(
    ("game", "numbers", "options"),
    [
        (Klondike, range(31500, 32500), {}),
        (Klondike, range(1, 300), {"max_nodes": 20}),
        (Klondike, range(300, 0, -3), {"draw": 3}),
        (Klondike, range(1, 100), {"draw": 3, "passes": 1, "take_back": False}),
        (Klondike, range(2**64 - 50, 2**64 + 50), {}),
        (Klondike, range(100), {"numbering": "greenfelt"}),
        (Klondike, range(-50, -1), {"numbering": "solvitaire"}),
        (Klondike, range(1, 20), {"numbering": "klondike-solver"}),
        (Klondike, range(10**60, 10**60 + 50), {"numbering": "exact"}),
        (Klondike, range(0), {}),
        (Jungle, range(1, 30), {"max_nodes": 5000}),
        (Jungle, range(1, 30), {"max_nodes": 5000, "redeals": 0}),
    ],
)
def test_counts_are_those_of_single_solves(game, numbers, options):
    assert win_rate(game, numbers, workers=3, **options) == one_by_one(game, numbers, **options)


@pytest.mark.parametrize(
    ("counts", "interval"),
    [  # The first three are the examples of Newcombe, Statistics in Medicine 17 (1998).
        (WinRate(81, 182), (0.2553, 0.3662)),
        (WinRate(0, 20), (0.0, 0.1611)),
        (WinRate(1, 28), (0.0061, 0.1718)),
        (WinRate(0, 28, 1), (0.0, 0.1718)),
        (WinRate(81, 0, 182), (0.2553, 1.0)),
        (WinRate(), (0.0, 1.0)),
    ],
)
def test_the_interval_is_wilsons_widened_by_the_unknown(counts, interval):
    assert counts.interval == pytest.approx(interval, abs=5e-5)


def test_cancel_returns_the_counts_of_the_first_numbers():
    cancel, reports = threading.Event(), []

    def progress(counts):
        reports.append(counts)
        if counts.won > 500:
            cancel.set()

    counts = win_rate(Klondike, range(1, 10**30), progress=progress, cancel=cancel)
    assert counts == reports[-1] == one_by_one(Klondike, range(1, counts.won + counts.lost + 1))
    assert len(reports) > 1
    assert not worker_threads()


def test_an_exception_in_progress_stops_the_workers():
    with pytest.raises(ZeroDivisionError):
        win_rate(Klondike, range(1, 10**12), progress=lambda counts: 1 / 0)
    assert not worker_threads()


@pytest.mark.parametrize(
    ("game", "numbers", "options", "error", "message"),
    [
        ("klondike", range(1, 2), {}, TypeError, "game must be the class"),
        (Klondike, [1, 2], {}, TypeError, "numbers must be a range"),
        (Klondike, range(100), {}, FastsolveError, "start at 1, not 0"),
        (Klondike, range(5, -1, -1), {}, FastsolveError, "start at 1, not 0"),
        (Klondike, range(-9, 9), {"numbering": "solvitaire"}, FastsolveError, "-1 is not a deal"),
        (Klondike, range(2**33), {"numbering": "greenfelt"}, FastsolveError, "numbers run from"),
        (Klondike, range(1, 2), {"draw": 0}, FastsolveError, "draw must be"),
        (Klondike, range(1, 2), {"redeals": 0}, FastsolveError, "redeals is not an option"),
        (Jungle, range(1, 2), {"draw": 3}, FastsolveError, "draw is not an option"),
        (Jungle, range(1, 2), {"progress": 1}, TypeError, "progress"),
    ],
)
def test_bad_arguments_are_named(game, numbers, options, error, message):
    with pytest.raises(error, match=message):
        win_rate(game, numbers, **options)


def test_the_command_names_its_sample_and_the_interval(fastsolve):
    status, output, messages = fastsolve("rate klondike 1-1,000 --max-nodes 100")
    counts = one_by_one(Klondike, range(1, 1001), max_nodes=100)
    low, high = counts.interval
    assert (status, messages) == (0, "")
    assert output.splitlines()[:-1] == [
        "Game: klondike",
        "Rules: draw=1 take_back=true",
        "Options: max_nodes=100",
        "Numbers: 1-1000",
        "Deals: 1,000",
        f"Won: {counts.won} ({counts.won / 10:.2f}%)",
        f"Lost: {counts.lost} ({counts.lost / 10:.2f}%)",
        f"Unknown: {counts.unknown} ({counts.unknown / 10:.2f}%)",
        f"95% interval: {low:.2%} to {high:.2%} winnable, with every card known",
    ]
    assert output.endswith(" deals a second\n")


def test_the_command_counts_a_file_and_reports_its_bad_lines(fastsolve, tmp_path):
    lines = [*map(deck, range(1, 31)), "AS 2C"]
    (tmp_path / "deals.txt").write_text("\n".join(lines))
    status, output, messages = fastsolve("rate deals.txt --draw 3 --json")
    counts, report = one_by_one(Klondike, range(1, 31), draw=3), json.loads(output)
    assert (status, report["won"], report["lost"]) == (1, counts.won, counts.lost)
    assert (report["unreadable"], report["interval"]) == (1, list(counts.interval))
    assert "line 31: " in messages


def test_a_single_number_is_pointed_out(fastsolve):
    status, output, messages = fastsolve("rate klondike 1000")
    assert (status, "Deals: 1\n" in output) == (0, True)
    assert "this is one game; a range is written as: klondike 1-1000" in messages

import signal
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

from fastsolve import FastsolveError, Jungle, Klondike, solve, solve_array

NODES = 1000
DECKS = np.random.default_rng(1).permuted(np.tile(np.arange(52), (60, 1)), axis=1)


def essence(table):
    return table[["winnable", "unwinnable", "nodes", "length"]].tolist()


def one_by_one(positions, **options):
    results = [solve(position, max_nodes=NODES, **options) for position in positions]
    return [
        (each.verdict == "winnable", each.verdict == "unwinnable", each.nodes, each.length or -1)
        for each in results
    ]


@pytest.mark.parametrize(("line", "count"), [("none", "actions"), ("first", "cards")])
def test_decks_give_the_answers_of_single_solves(line, count):
    table = solve_array(Klondike, decks=DECKS, draw=3, line=line, count=count, max_nodes=NODES)
    deals = [Klondike.from_deck(deck, draw=3) for deck in DECKS]
    assert essence(table) == one_by_one(deals, line=line, count=count)
    assert len({row[:2] for row in essence(table)}) == 3  # Won, lost and unknown.
    assert (table["seconds"] > 0).all()
    assert list(pd.DataFrame(table)) == ["winnable", "unwinnable", "nodes", "seconds", "length"]


@pytest.mark.parametrize(
    "decks",
    [
        DECKS.astype("i1"),
        DECKS.astype(">u4"),
        np.asfortranarray(DECKS),
        np.repeat(DECKS, 2, axis=1)[:, ::2],
        DECKS.tolist(),
        pd.DataFrame(DECKS),
    ],
    ids=["small", "big-endian", "by columns", "strided", "lists", "frame"],
)
def test_any_array_of_integers(decks):
    expected = one_by_one(map(Klondike.from_deck, DECKS), line="none")
    assert essence(solve_array(Klondike, decks=decks, max_nodes=NODES)) == expected


@pytest.mark.parametrize(
    ("game", "numbers", "options"),
    [
        (Klondike, range(32_020, 31_980, -1), {"passes": 2}),
        (Klondike, np.array([2**64 - 1, 7, 2**63, 7], "u8"), {}),
        (Klondike, [2**63 + 1, 5, 10**20], {}),
        (Klondike, pd.Series([9, 40_000, 3], index=[2, 0, 1]), {}),
        (Klondike, [0, 2**31 - 1, 2**32 - 1, 5], {"numbering": "greenfelt"}),
        (Klondike, np.array([-(2**31), -2, 0, 9], "i4"), {"numbering": "solvitaire"}),
        (Klondike, range(-8, 9, 2), {"numbering": "klondike-solver"}),
        (Klondike, np.arange(3), {"numbering": "exact"}),
        (Klondike, [10**60, 4], {"numbering": "microsoft-collection"}),
        (Jungle, np.array([3, 40_000, 1]), {}),
        (Jungle, range(1, 9), {"redeals": 0}),
    ],
)
def test_numbers_give_the_answers_of_single_solves(game, numbers, options):
    table = solve_array(game, numbers=numbers, line="first", max_nodes=NODES, **options)
    assert essence(table) == one_by_one(game.deal(number, **options) for number in numbers)


@pytest.mark.parametrize("deals", [{"decks": DECKS[:0]}, {"decks": []}, {"numbers": range(0)}])
def test_no_deals(deals):
    assert solve_array(Klondike, **deals)["nodes"].shape == (0,)


class Unused(ThreadPoolExecutor):
    def submit(self, *_):
        raise AssertionError("solving began")


def with_card(value):
    decks = np.tile(np.arange(52), (5000, 1))
    decks[4999, 3] = value
    return decks


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"decks": with_card(4)}, r"row 4999: .* \(missing: 4C; doubled: 5C\)"),
        ({"decks": with_card(256 + 3)}, "row 4999: 259 is not a card"),
        ({"decks": with_card(3 - 256)}, "row 4999: -253 is not a card"),
        ({"decks": DECKS + 1}, "row 0: 52 is not a card"),
        ({"decks": [range(52), range(51)]}, "row 1: .*missing: KS"),
        ({"decks": DECKS[0]}, r"shape \(N, 52\), not \(52,\)"),
        ({"decks": DECKS.T}, r"not \(52, 60\)"),
        ({"decks": np.ma.masked_equal(DECKS, 3)}, "masked"),
        ({"decks": DECKS, "order": "row"}, "order must be one of"),
        ({"decks": DECKS, "numbering": "greenfelt"}, "numbering is for game numbers"),
        ({"decks": DECKS, "redeals": 0}, "not an option of Klondike"),
        ({"numbers": [1], "order": "rows"}, "order is for decks"),
        ({"numbers": np.arange(5000, -1, -1)}, "row 5000: game numbers start at 1"),
        ({"numbers": [-2, -1, 0], "numbering": "solvitaire"}, "row 1: -1 is not a deal"),
        ({"numbers": [1, 2**32], "numbering": "greenfelt"}, "row 1: greenfelt numbers run"),
        ({"numbers": range(5)}, "start at 1"),
        ({"numbers": range(1, 10**20)}, "more numbers than"),
        ({"numbers": DECKS}, r"shape \(N,\)"),
    ],
)
def test_bad_data_is_refused_before_any_solving(options, cause):
    with pytest.raises(FastsolveError, match=cause):
        solve_array(Klondike, executor=Unused(), **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"redeals": 1}, "needs the game's number"), ({"order": "columns"}, "in Jungle, order")],
)
def test_what_a_jungle_deck_cannot_have(options, cause):
    with pytest.raises(FastsolveError, match=cause):
        solve_array(Jungle, decks=DECKS, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either decks= or numbers="),
        ({"decks": DECKS, "numbers": range(1, 3)}, "either"),
        ({"decks": DECKS * 1.0}, "must hold integers"),
        ({"numbers": np.array([1.0])}, "row 0: a game number must be an integer"),
        ({"numbers": [2, True]}, "row 1: a game number must be an integer"),
        ({"numbers": 24}, "must be an array"),
    ],
)
def test_a_wrong_type(options, cause):
    with pytest.raises(TypeError, match=cause):
        solve_array(Klondike, **options)


def test_a_deck_that_is_spoilt_meanwhile_is_not_searched():
    decks = np.tile(DECKS, (100, 1))
    with pytest.raises(FastsolveError, match="changed while the batch ran"):
        solve_array(Klondike, decks=decks, workers=1, progress=lambda _: decks.fill(0))


def test_cancel_leaves_the_rest_unknown():
    cancel, done = threading.Event(), []

    def progress(rows):
        done.append(rows)
        cancel.set()

    table = solve_array(Klondike, numbers=range(1, 10**5), progress=progress, cancel=cancel)
    assert (table["winnable"] | table["unwinnable"])[: done[-1]].all()
    assert set(essence(table[done[-1] :])) == {(False, False, 0, -1)}


@pytest.fixture
def ctrl_c_heeded():
    """A job started in the background inherits an order to ignore Ctrl-C."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c_heeded")
def test_ctrl_c_stops_the_threads():
    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        solve_array(
            Klondike,
            numbers=range(1, 10**6),
            draw=3,
            progress=lambda _: signal.raise_signal(signal.SIGINT),
        )
    assert threading.active_count() == threads


@pytest.mark.slow
def test_the_input_is_not_copied():
    decks = np.tile(DECKS.astype("u1"), (10_000, 1))
    tracemalloc.start()
    try:
        table = solve_array(Klondike, decks=decks, workers=1, max_memory=0)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak - table.nbytes < decks.nbytes / 3


@pytest.mark.slow
def test_other_processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        table = solve_array(Klondike, decks=DECKS, executor=executor, max_nodes=NODES)
    assert essence(table) == one_by_one(map(Klondike.from_deck, DECKS), line="none")


def test_numpy_is_needed_only_at_the_call():
    program = (
        "import sys; sys.modules['numpy'] = None\n"
        "from fastsolve import *; solve_array(Klondike, numbers=range(1, 3))"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "FastsolveError: solve_array needs NumPy" in run.stderr

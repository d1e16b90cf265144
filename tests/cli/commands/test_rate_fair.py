import json
from pathlib import Path

import pytest

from fastsolve import Klondike, win_rate
from tests.batch.helpers import deck


def test_numbers_and_a_file_give_the_counts_of_the_library(fastsolve, monkeypatch):
    expected = win_rate(Klondike, range(1, 9), fair=True, effort="quick")
    assert 0 < expected.won < win_rate(Klondike, range(1, 9)).won
    monkeypatch.setattr("fastsolve.batch.rate.PATIENCE", -1)  # Each task hands deals back.
    Path("deals.txt").write_text("\n".join([deck(1), "jungle 1", *map(deck, range(2, 9)), "AS"]))
    for deals, unreadable in ("klondike 1-8", 0), ("deals.txt", 2):
        answer = json.loads(fastsolve(f"rate {deals} --fair --effort quick --json")[1])
        assert answer.items() >= (expected.to_dict() | {"unreadable": unreadable}).items()
        assert answer["options"] == {"fair": True, "effort": "quick"}


def test_the_summary_says_what_the_player_knew(fastsolve):
    output = fastsolve("rate klondike 1-1 --fair")[1]
    assert "effort=normal" in output
    assert "seeing no face-down card" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("jungle 1-5 --fair", "plays Klondike"),
        ("klondike 1-5 --fair --passes 3", "no pass limit"),
        ("klondike 1-5 --effort best", "needs --fair"),
    ],
)
def test_refusals(fastsolve, arguments, cause):
    status, output, messages = fastsolve(f"rate {arguments}")
    assert (status, output, cause in messages) == (2, "", True)

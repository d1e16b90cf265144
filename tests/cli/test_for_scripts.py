"""The options that several commands share, and colours."""

import json
import sys
from datetime import date

import pytest

from fastsolve import Klondike, daily, grade, hint, parse, review, solve

DEAL = Klondike.deal(24)
LATER = DEAL.play("AC-F", "turn")
ABOUT = {"version": 1, "id": "24", "game": "klondike", "rules": DEAL.rules.to_dict()}


@pytest.mark.parametrize(
    ("command", "status", "expected"),
    [
        ("hint klondike 24 --moves AC-F,turn", 0, hint(LATER).to_dict()),
        ("review klondike 24 --moves AC-F", 0, review(DEAL, "AC-F").to_dict()),
        ("grade klondike 24", 0, grade(DEAL).to_dict()),
        (
            "verify klondike 24 --moves AC-F,turn",
            1,
            {"verified": False, "legal_moves": 2, "error": None, "position": LATER.to_dict()},
        ),
    ],
)
def test_json_is_one_object_with_a_version(fastsolve, command, status, expected):
    found, output, _ = fastsolve(f"{command} --json")
    assert (found, json.loads(output)) == (status, ABOUT | expected)


def test_verify_in_json(fastsolve):
    line = ",".join(map(str, solve(DEAL).line))
    assert json.loads(fastsolve(f"verify klondike 24 --json --moves {line}")[1])["verified"]
    answer = json.loads(fastsolve(f"verify klondike 24 --json --moves {line},turn")[1])
    assert (answer["verified"], answer["error"][:17]) == (False, "turn is not legal")


def test_daily_in_draw_three(fastsolve):
    deal = daily(date(2027, 1, 1), "hard", draw=3)
    command = "daily --date 2027-01-01 --draw 3"
    assert f"hard    klondike {deal.number} --draw 3\n" in fastsolve(command)[1]
    assert parse(fastsolve(f"{command} --level hard")[1]) == deal.position
    assert json.loads(fastsolve(f"{command} --json")[1])["deals"][2] == {
        "level": "hard",
        **deal.to_dict(),
    }


def test_solve_after_moves_and_in_steps(fastsolve):
    command = "solve klondike 24 --moves AC-F,turn --line first --steps"
    line = solve(LATER).line
    output = fastsolve(command)[1]
    assert output.startswith(str(LATER))
    assert f" 1. {LATER.describe(line[0])}\n" in output
    assert output.endswith(f"\n{len(line)}. {LATER.play(*line[:-1]).describe(line[-1])}\n")
    answer = json.loads(fastsolve(f"{command} --json")[1])
    assert answer["line"] == list(map(str, line))
    assert answer["steps"][0] == LATER.describe(line[0]).to_dict()


def test_solve_takes_workers(fastsolve):
    grid = "AC,3C,2C,--,AD,2D,3D,--,AH,2H,3H,--,AS,--,2S,3S"
    answer = json.loads(fastsolve(f"solve {grid} --line shortest --workers 2 --json")[1])
    assert answer["length"] == solve(parse(grid), line="shortest").length
    assert "workers must be from 1" in fastsolve("solve klondike 24 --workers 0")[2]


def test_red_cards_are_red_on_a_terminal(fastsolve, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    output = fastsolve("deal klondike 24")[1]
    assert "3: <\x1b[31m2D\x1b[0m> <9S> AC" in output
    assert parse(output) == DEAL
    assert "\x1b" not in fastsolve("deal klondike 24 --json")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert fastsolve("deal klondike 24")[1] == f"{DEAL}\n"

from datetime import date

import pytest

from fastsolve import Klondike, daily, hint, parse
from fastsolve.cli import main
from tests.playing import follow_hints

WIN = " ".join(map(str, follow_hints(Klondike.deal(24))))


@pytest.mark.parametrize(
    ("command", "moves", "status", "expected"),
    [
        ("hint klondike 24", None, 0, "Verdict: winnable\nHint: AC-F\n"),
        ("hint klondike 24", WIN, 0, "The game is won."),
        ("hint klondike 12", None, 0, "Verdict: unwinnable\n"),
        ("hint jungle 24 --redeals 0", None, 0, "Verdict: winnable without a redeal\nHint: "),
        ("hint klondike 24 --max-nodes 0", None, 3, "Verdict: unknown\n"),
        ("hint klondike 24", "KS-F", 2, "move 1: KS-F is not legal"),
        ("hint jungle 24 --plan 7H-z9", None, 2, "--plan: line 1: '7H-z9' is not a move"),
        ("hint jungle 24 --plan no-plan.txt", None, 2, "--plan: no-plan.txt: no such file"),
        ("review klondike 14", "6S-5 7C-4 turn", 0, "Losing move: 7C-4 (move 2)\nBetter: 7S-4\n"),
        ("review klondike 24", "AC-F", 0, "After 1 move: winnable\n"),
        ("review klondike 12", "turn", 0, "could not be won from the start"),
        ("review klondike 14 --max-nodes 0", "turn", 3, "Stopped: by --max-nodes"),
        ("review klondike 14", "turn KS-F", 2, "move 2: KS-F is not legal"),
        ("grade klondike 6", None, 0, "Level: hard\nPositions: 5,907\n"),
        ("grade klondike 12", None, 0, "Level: none, as the deal is unwinnable"),
        ("grade klondike 24 --draw 3", None, 0, "Level: "),
        ("daily --draw 2", None, 2, "draw must be 1 or 3"),
        ("grade jungle 6", None, 2, "not Jungle"),
        ("daily --date 2027-01-01", None, 0, "2027-01-01  medium  klondike 1833\n"),
        ("daily --date 2027-02-29", None, 2, "expected a date"),
        ("daily --level brutal", None, 2, "--level"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_command(capsys, command, moves, status, expected):
    assert main(command.split() + (["--moves", moves] if moves else [])) == status
    out, err = capsys.readouterr()
    assert expected in (err if status == 2 else out)
    assert not (out if status == 2 else err)


def test_hint_takes_the_plan_that_it_printed(capsys):
    command = ["hint", "klondike", "24", "--draw", "3"]
    main(command)
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines()[-2:])
    for plan in printed["Plan"], f"Plan: {printed['Plan']}":
        main([*command, "--moves", printed["Hint"], "--plan", plan, "--max-nodes", "0"])
        assert f"Hint: {hint(Klondike.deal(24, draw=3)).plan[0]}\n" in capsys.readouterr().out


def test_daily_prints_a_board_of_today_that_reads_back(capsys):
    before = date.today()
    assert main(["daily", "--level", "hard"]) == 0
    days = before, date.today()  # Midnight may pass.
    assert parse(capsys.readouterr().out) in [daily(day, "hard").position for day in days]

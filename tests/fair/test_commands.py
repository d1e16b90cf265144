import io
import json
from pathlib import Path

import pytest

from fastsolve import Klondike, Odds, View, advise, odds
from tests.fair.players import plans_along, shown_by

DEAL = Klondike.deal(24)


@pytest.fixture
def follow(fastsolve, monkeypatch):
    """Runs `advise --follow` on a view with these answers, and gives its status and output."""

    def run(view, answers):
        Path("board.txt").write_text(str(view), encoding="utf-8")
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in answers)))
        return fastsolve("advise board.txt --follow --effort quick")[:2]

    return run


def true_answers(deal, stock=True):
    answers = []
    for position, advice in plans_along(deal, stock=stock):
        if advice.move:
            *quiet, last = advice.move, *advice.plan
            shown = shown_by(position.play(*quiet), last)
            answers.append(" ".join(shown) if isinstance(shown, tuple) else shown)
    return answers


def last_board(output):
    return View.parse(output[output.rindex("Klondike board") :])


@pytest.mark.parametrize(
    ("command", "status", "expected"),
    [
        ("advise klondike 24", 0, "Advice: AC-F\nChance: "),
        ("advise klondike 24", 0, "<??> <??>"),
        ("advise klondike 24 --max-nodes 0", 3, "--max-nodes ended the search"),
        ("advise klondike 24 --passes 3", 2, "no pass limit"),
        ("advise klondike 24 --moves KS-F", 2, "move 1: KS-F is not legal"),
        ("advise jungle 24", 2, "this is for Klondike"),
        ("advise - --follow", 2, "give DEAL as a file"),
        ("advise klondike 24 --follow --json", 2, "dialogue"),
        ("advise view.txt --moves turn", 0, f"Waste: {DEAL.stock[0]}\n"),
        ("advise view.txt --moves AC-F", 2, "move 1: AC-F shows an unknown card"),
        ("advise view.txt --draw 3", 2, "draw"),
        ("odds view.txt --samples 20", 0, "Placings: 20 at random, of 21 unknown cards\n"),
        ("odds klondike 24 --passes 1 --samples 5", 0, "winnable, with every card known"),
        ("odds klondike 24 --samples 5 --max-nodes 0", 3, "Unknown: 5 (100.0%)"),
        ("odds klondike 24 --samples 0", 2, "samples must be"),
        ("solve view.txt", 2, "advise and odds"),
    ],
)
def test_command(fastsolve, command, status, expected):
    Path("view.txt").write_text(str(DEAL.view()), encoding="utf-8")
    found, out, err = fastsolve(command)
    assert found == status
    assert expected in (err if status == 2 else out)


def test_nearly_certain_odds_are_not_rounded_to_a_certainty(fastsolve, monkeypatch):
    monkeypatch.setattr("fastsolve.cli.commands.odds.odds", lambda *_, **__: Odds(5039, 1, 0, True))
    expected = "Won: 5,039 (99.9%)\nLost: 1 (0.1%)\nUnknown: 0 (0.0%)\nOdds: 99.9% winnable"
    assert expected in fastsolve("odds klondike 24")[1]


def test_json_holds_what_the_library_says(fastsolve):
    later = DEAL.play("AC-F")
    for command, result in ("advise", advise(later)), ("odds --samples 9", odds(later, samples=9)):
        printed = json.loads(fastsolve(f"{command} klondike 24 --moves AC-F --json")[1])
        assert printed["version"] == 1
        assert View(**printed["view"]) == later.view()
        assert printed.items() >= result.to_dict().items()


@pytest.mark.slow
@pytest.mark.parametrize(("draw", "stock"), [(1, True), (3, False)])
def test_following_plays_a_whole_game(follow, draw, stock):
    deals = (Klondike.deal(number, draw=draw) for number in range(1, 20))
    deal = next(each for each in deals if list(plans_along(each, stock=stock))[-1][0].is_won)
    status, output = follow(deal.view(stock=stock), true_answers(deal, stock)[:-2])
    assert status == 0
    assert "The game is won.\n" in output


def test_the_answer_that_leads_to_a_win_can_be_taken_back(follow):
    position = next(at for at, _ in plans_along(DEAL) if sum(at.face_down) == 2)
    right = true_answers(position)[0]
    [wrong] = set(position.view().unknown) - {right}
    straight = follow(position.view(), [right])[1]
    status, output = follow(position.view(), [wrong, "undo", right])
    assert (status, output.count("The game is won.")) == (0, 2)
    assert output.endswith(straight[straight.rindex("Chance:") :])


def test_each_line_is_one_answer(follow):
    first, second, *_ = true_answers(DEAL)
    straight = last_board(follow(DEAL.view(), [first, second])[1])
    for answers in (
        [f"\ufeff{first}\r", f"{second}\r"],
        ["x" * 200 + second, "help", first, second],
    ):
        assert last_board(follow(DEAL.view(), answers)[1]) == straight


def test_a_wrong_answer_is_refused_or_taken_back(follow):
    first, second, *_ = true_answers(DEAL)
    _, straight = follow(DEAL.view(), [first, second])
    status, output = follow(
        DEAL.view(),
        ["undo", "AC", "7X", "", second, "board", "UNDO", first.lower(), second, "quit"],
    )
    assert status == 0
    for reply in "no answer to take back", "AC was already seen", "'7X' is not a card":
        assert reply in output
    assert last_board(output) == last_board(straight) != DEAL.view()


def test_the_board_is_printed_at_ctrl_c(fastsolve, monkeypatch):
    class Keyboard:
        def readline(self, size):
            raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", Keyboard())
    status, output, _ = fastsolve("advise klondike 24 --follow")
    assert status == 130
    assert output.count("Klondike board") == 2
    assert last_board(output) == DEAL.view()

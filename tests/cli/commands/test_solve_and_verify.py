import io
import json
import sys
from dataclasses import replace

import pytest

from fastsolve import Jungle, Klondike, parse, solve
from fastsolve.cli import main
from fastsolve.formats.move_list import read_line
from tests import reference
from tests.corpus import rows
from tests.formats.samples import DEAL, KLONDIKE_FILES, SAMPLES, sample

WIN = " ".join(map(str, solve(DEAL).line))


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*argv, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(list(map(str, argv))), *capsys.readouterr()

    return run


def board_in(out):
    return parse(out.partition("\n\n")[0])


@pytest.mark.parametrize(
    ("deal", "position"),
    [
        ("klondike 24", DEAL),
        ("klondike --draw 3 24 --passes 9", Klondike.deal(24, draw=3, passes=9)),
        ("Jungle #24", Jungle.deal(24)),
    ],
    ids=["draw one", "draw three", "jungle"],
)
def test_solve_shows_the_board_and_a_line_that_verifies(run, deal, position):
    status, out, err = run("solve", *deal.split())
    assert (status, err) == (0, "")
    assert board_in(out) == position
    assert "Verdict: winnable\n" in out
    line = read_line(out)
    assert line == solve(position, line="short").line
    assert f"Line: {reference.replay(position, line, number=24)} moves" in out
    status, verified, _ = run("verify", *deal.split(), "--moves", "-", stdin=out.encode())
    assert status == 0
    assert verified.endswith(f"The line wins, in {len(line)} legal moves.\n")


@pytest.mark.parametrize(("name", "format"), KLONDIKE_FILES.items())
def test_every_sample_file(run, name, format):
    options = ["--format", format] if format else []
    status, out, _ = run("solve", "klondike", SAMPLES / name, "--line", "none", *options)
    assert (status, board_in(out)) == (0, DEAL)


@pytest.mark.parametrize(
    ("words", "position"),
    [
        (["-"], DEAL),
        (sample("deck-line.txt").split(), DEAL),
        ([sample("solvitaire.json")], DEAL),
        (["klondike 24", "--no-take-back"], Klondike.deal(24, take_back=False)),
        (["klondike", "1", "234", "567"], Klondike.deal(1234567)),
        (["klondike", "ms32000"], Klondike.deal("ms32000")),
        (["klondike", "-2", "--numbering=solvitaire"], Klondike.deal(-2, numbering="solvitaire")),
        ([SAMPLES / "jungle-pysol-24.txt", "--number", "24"], Jungle.deal(24)),
    ],
    ids=lambda value: str(value[0])[-12:] if isinstance(value, list) else "",
)
def test_ways_to_give_a_deal(run, words, position):
    stdin = sample("deck-line.txt").encode("utf-16")
    assert board_in(run("solve", *words, "--max-nodes", 0, stdin=stdin)[1]) == position


def test_a_doubtful_number_is_pointed_out(run):
    assert "1-1000 is read as game 11000" in run("solve", "klondike", "1-1000", "--line=none")[2]
    exact = SAMPLES / "lonelybot-exact.txt"
    assert "needs --format exact" in run("solve", "klondike", exact, "--line=none")[2]


def test_json_is_one_record(run):
    status, out, _ = run("solve", "klondike", "#0024", "--json", "--line", "first")
    record = json.loads(out)
    assert (status, record["id"], record["verdict"]) == (0, "24", "winnable")
    assert record["line"] == WIN.split()


def test_unwinnable_is_an_answer(run):
    number = next(row["number"] for row in rows("klondike-draw1") if row["verdict"] == "unwinnable")
    status, out, _ = run("solve", "klondike", number)
    assert status == 0
    assert "Verdict: unwinnable\n" in out


@pytest.mark.parametrize(("limit", "value"), [("--max-nodes", "1"), ("--max-memory", "0.5K")])
def test_unknown_names_its_limit(run, limit, value):
    status, out, _ = run("solve", "jungle", 24, limit, value)
    assert status == 3
    assert "Verdict: unknown\n" in out
    assert f"Stopped: by {limit}" in out


def test_a_verdict_without_a_redeal_says_so(run):
    assert "winnable without a redeal" in run("solve", "jungle", 24, "--redeals", 0)[1]


def test_the_bounds_show_as_they_close(run, monkeypatch):
    won = solve(DEAL)

    def slow_solve(position, progress, **options):
        for low, high in (None, 120), (100, 120), (100, 120), (110, 114):
            progress(replace(won, lower_bound=low, length=high))
        return replace(won, lower_bound=114, length=114, is_shortest=True)

    monkeypatch.setattr("fastsolve.cli.commands.solve.solve", slow_solve)
    _, out, err = run("solve", "klondike", 24, "--line", "shortest")
    assert [line.partition(" (")[0] for line in err.splitlines()] == [
        "shortest line: at least 100, at most 120",
        "shortest line: at least 110, at most 114",
    ]
    assert "Line: 114 moves, the shortest\n" in out


def test_ctrl_c_leaves_the_best_line_so_far(run, monkeypatch):
    def interrupted(position, progress, **options):
        progress(replace(solve(DEAL), lower_bound=100))
        raise KeyboardInterrupt

    monkeypatch.setattr("fastsolve.cli.commands.solve.solve", interrupted)
    status, out, _ = run("solve", "klondike", 24, "--line", "shortest")
    assert (status, read_line(out)) == (130, solve(DEAL).line)
    assert "Stopped: by Ctrl-C\n" in out
    record = json.loads(run("solve", "klondike", 24, "--line", "shortest", "--json")[1])
    assert (record["stopped"], record["line"]) == ("cancelled", WIN.split())


def test_verify_names_the_first_illegal_move(run):
    status, out, _ = run("verify", "klondike", 24, "--moves", "1. AC-F 2. 5C-2 3. 5C-F")
    assert status == 1
    assert "Move 2: 5C-2 is not legal: 5C does not go on 9H" in out
    assert out.endswith(f"{DEAL.play('AC-F')}\n")


def test_a_line_that_stops_short_does_not_verify(run, tmp_path):
    (tmp_path / "line").write_text(WIN.rpartition(" ")[0], encoding="utf-16")
    status, out, _ = run("verify", "klondike", 24, "--moves", tmp_path / "line")
    assert status == 1
    assert "The game is not won" in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "usage: fastsolve"),
        ("slove", "invalid choice"),
        ("--draw 3 solve klondike 24", "the command comes first, as in: fastsolve solve"),
        ("solve", "usage: fastsolve solve DEAL [options]\nfastsolve solve: error:"),
        ("solve 5C 7H .", "expected 52 different cards, found 2"),
        ("solve klondike", "needs a game number or a file"),
        ("solve 24", "name klondike or jungle"),
        ("solve spider 24", "the games are klondike and jungle, not 'spider'"),
        ("solve klondike 0", "start at 1"),
        ("solve klondike 2x4", "2x4: no such file, nor a game number"),
        ("solve missing.txt", "missing.txt: no such file"),
        ("solve .", ".: "),
        ("solve -", "standard input: the text is empty"),
        ("solve klondike 24 --draw 0", "draw must be 1 or 3"),
        ("solve klondike 24 --passes 0", "passes must be from 1"),
        ("solve klondike 24 --passes many", "--passes"),
        ("solve klondike 24 --redeals 0", "redeals is not an option of Klondike"),
        ("solve klondike 24 --format exact --numbering greenfelt", "does not go with"),
        ("solve jungle 24 --draw 3", "draw is not an option of Jungle"),
        ("solve jungle 24 --take-back", "take_back is not an option of Jungle"),
        ("solve jungle 24 --redeals 2", "redeals must be 0 or 1"),
        ("solve jungle 24 --number 25", "number=24, but 25"),
        ("solve jungle 24 --numbering greenfelt", "numbering greenfelt deals only Klondike"),
        ("solve jungle 24 --format digits", "format digits holds only Klondike"),
        ("solve klondike 24 --max-memory lots", "--max-memory: expected a size"),
        ("solve klondike 24 --max-seconds nan", "--max-seconds: expected a number"),
        ("solve klondike 24 --max-nodes -1", "--max-nodes: expected a number"),
        ("verify klondike 24", "--moves"),
        ("verify klondike 24 --moves 7H-8", "--moves: line 1: '7H-8' is not a move"),
        ("verify klondike 24 --moves -", "standard input: the text is empty"),
        ("verify klondike 24 --moves missing.txt", "--moves: missing.txt: no such file"),
        ("verify - --moves -", "not both"),
    ],
)
def test_bad_input(run, command, cause):
    status, out, err = run(*command.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_an_error_names_the_file_and_its_line(run, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text("# Monday\n" + sample("deck-line.txt").replace("7H", "7X"))
    assert run("solve", path) == (2, "", f"fastsolve: {path}: line 2: '7X' is not a card\n")


def test_numbering_is_not_for_cards(run):
    assert "numbering is for" in run("solve", SAMPLES / "deck-line.txt", "--numbering=exact")[2]

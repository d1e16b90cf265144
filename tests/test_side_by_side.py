"""The runner in bench/, against a mock peer."""

import json
import shlex
import sys

import pytest

from bench.side_by_side import main

# Deal N takes it N ms. Of games 1 to 20, only 12 is lost.
MOCK = """
import sys
for line in sys.stdin:
    number, *cards = line.split()
    assert len(cards) in (52, 56)
    print(number, sys.argv[2] if number == "12" else sys.argv[1], 7, 1000 * int(number))
"""


def python(*arguments):
    return "mock=" + shlex.join([sys.executable, "-c", *arguments])


def row(output, name):
    return next(line for line in output.splitlines() if line.startswith(f"| {name} |"))


def test_the_table_and_the_saved_times(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("bench.side_by_side.clock_cost", lambda: 0.0005)
    file = tmp_path / "times.json"
    options = ["--deals", "1-20", "--slice", "7", "--save", str(file)]
    assert main([*options, python(MOCK, "won", "unknown")]) == 0
    output = capsys.readouterr().out
    assert row(output, "mock") == "| mock | 19 | 200 ms | 10 ms | 19.5 ms | 19.5 ms |"
    assert row(output, "fastsolve").startswith("| fastsolve | 20 |")
    assert float(row(output, "mock / fastsolve").split("|")[4].replace(",", "")) > 1
    saved = json.loads(file.read_text())
    assert (saved["title"], saved["deals"]) == ("Klondike, draw one", 20)
    expected = [(number - 0.5) / 1000 for number in range(1, 21) if number != 12]
    assert saved["decided"]["mock"] == pytest.approx(expected)


def test_a_late_answer_is_undecided_and_costs_the_limit(capsys):
    options = ["--game", "jungle", "--deals", "1-4", "--max-seconds", "0.0025"]
    assert main([*options, python(MOCK, "won", "won")]) == 0
    output = capsys.readouterr().out
    assert output.startswith("Jungle, first pass: games 1 to 4, at most 2.5 ms each")
    assert row(output, "mock").startswith("| mock | 2 |")
    assert row(output, "mock").endswith("| 2.5 ms | 2.5 ms |")


def test_a_contradiction_fails(capsys):
    assert main(["--deals", "1-20", python(MOCK, "won", "won")]) == 1
    assert capsys.readouterr().err == "Verdicts differ on deal 12: fastsolve lost, mock won\n"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('1 won 7 3')", "did not answer deal '2'"),
        ("print('1 maybe 7 3')", "'1 maybe 7 3', which is not an answer"),
        ("raise SystemExit(5)", "exit status 5"),
    ],
)
def test_a_broken_peer_is_named(code, message, capsys):
    assert main(["--deals", "1-2", python(code)]) == 2
    assert message in capsys.readouterr().err

"""Small files that are easily misread, through the command line."""

import shutil
from pathlib import Path

import pytest

from fastsolve import Game, Jungle, Klondike, grade, hint, solve
from tests.batch.helpers import records_in

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
K = Klondike.deal


@pytest.fixture
def run(fastsolve):
    shutil.copytree(INPUTS, ".", dirs_exist_ok=True)
    return fastsolve


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("klondike id-ends-in-digit.csv", {"Round 1": K(12), "Round 2": K(240), "Day 3": K(29)}),
        ("klondike id-with-space.csv", {"Round 1": K(12), "Round 2": K(240)}),
        ("klondike number-and-score.csv", {"1": K(12), "2": K(24)}),
        ("klondike number-first.csv", {"12": K(12), "24": K(24)}),
        ("game-and-number.csv", {"a": K(12), "b": Jungle.deal(24)}),
        ("klondike numbers-on-one-line.txt", {"12": "several numbers"}),
        ("klondike hash-ids.csv", {"#1": K(12), "#A7": K(24), "3": K(29)}),
        ("id-like-a-card.csv", {"2d": K(24)}),
        ("klondike note-over-two-lines.csv", {"a": K(12), "b": K(29)}),
        ("rules-column.csv", {"a": K(24, draw=3), "b": K(24)}),
        ("draw-column.csv --draw 3", {"a": "draw=1, but 3 was given", "b": K(24, draw=3)}),
        ("jungle-with-number.csv", {"a": Jungle.deal(24)}),
        ("objects.jsonl", {"g12": K(12), "g24": K(24)}),
        ("klondike integer-decks.txt", dict.fromkeys("12", "--format integers")),
        ("klondike integer-decks.txt --format integers", {"1": K(12), "2": K(24)}),
        ("klondike other-solvers-number.txt", {"1": "name the numbering"}),
    ],
)
def test_a_batch_answers_about_the_deals_in_the_file(run, arguments, expected):
    command = f"batch {arguments} --line first --out out.jsonl --resume"
    status, _, _ = run(command)
    records = records_in(Path("out.jsonl").read_text())
    assert [record["id"] for record in records] == list(expected)
    for record, deal in zip(records, expected.values(), strict=True):
        if isinstance(deal, str):
            assert (status, deal in record["error"]) == (1, True)
        else:
            answer = solve(deal).to_dict()
            assert all(record[key] == answer[key] for key in ("game", "rules", "nodes", "line"))
    assert f"has {len(records)} record" in run(command)[2]


def test_unread_columns_are_named_once(run):
    assert run("batch klondike number-and-score.csv")[2].count("not read: 'score'") == 1
    Path("deals.jsonl").write_text('{"number": 1, "score": 5}\n' * 3)
    assert run("batch klondike deals.jsonl")[2].count("not read: 'score'") == 1


@pytest.mark.parametrize("name", [path.name for path in sorted(INPUTS.glob("misread/*"))])
def test_records_of_a_misread_file_are_refused_and_untouched(run, name):
    """Each is what the first release wrote for the input of its name."""
    out = Path("misread", name)
    before = out.read_bytes()
    game = "jungle" if "jungle" in name else "klondike"
    status, _, messages = run(f"batch {game} {out.stem} --out {out} --resume")
    assert (status, out.read_bytes()) == (2, before)
    assert "cannot resume" in messages


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("rules-column.csv", "b,draw=1", "b,draw=3", "this run has draw=3"),
        ("jungle-with-number.csv", "a,24", "a,25", "another deal with the id 'a'"),
    ],
)
@pytest.mark.parametrize("out", ["out.csv", "out.jsonl"])
def test_resuming_notices_a_change_beside_the_cards(run, name, old, new, cause, out):
    run(f"batch {name} --out {out}")
    Path(name).write_text(Path(name).read_text().replace(old, new))
    status, _, messages = run(f"batch {name} --out {out} --resume")
    assert (status, cause in messages) == (2, True)


def test_digits_after_their_label(run):
    assert run("solve labelled-digits.txt")[1].startswith(str(K(24)))


def test_columns_from_the_longest_have_the_grade_of_the_same_deal(run):
    assert f"Positions: {grade(K(7)).positions}\n" in run("grade longest-column-first.json")[1]


def test_a_saved_game_is_a_deal(run):
    later = K(24).play("AC-F", "turn")
    output = run("hint saved-game.json")[1]
    assert output.startswith(str(later))
    assert f"Hint: {hint(later).move}" in output
    assert run("review saved-game.json")[1].startswith(f"{K(24)}\n\nAfter 2 moves")
    assert "draw=1, but 3 was given" in run("solve saved-game.json --draw 3")[2]


def test_verify_replays_a_saved_game(run):
    game = Game(K(24))
    for move in solve(K(24)).line:
        game.play(move)
    Path("won.json").write_text(game.dumps())
    assert f"The line wins, in {len(game.history)} legal moves" in run("verify won.json")[1]


def test_a_number_with_no_redeal_is_the_first_pass(run):
    grid = Jungle.deal(24, redeals=0)
    Path("grid.txt").write_text(grid.to_text("deck"))
    assert run("solve grid.txt --number 24 --redeals 0 --line none")[1].startswith(str(grid))

"""Clean texts of every format, and the rules that go with them."""

import json

import pytest

from fastsolve import Jungle, Klondike, parse
from tests.formats.samples import DEAL, GRID, KLONDIKE_FILES, sample


@pytest.mark.parametrize(("name", "format"), KLONDIKE_FILES.items())
def test_every_sample_is_the_same_deal(name, format):
    position = Klondike.parse(sample(name), format=format)
    assert position.to_text("deck") == sample("deck-line.txt").strip()
    assert position == DEAL
    if name != "pysol-number.txt":
        assert parse(sample(name), format=format, draw=3) == Klondike.deal(24, draw=3)


@pytest.mark.parametrize("name", ["midgame-lonelybot.json", "midgame-solvitaire.json"])
def test_half_played_json(name):
    position = parse(sample(name), draw=3)
    assert position.columns[2] == ("KS", "QD")
    assert position.face_down == (0, 1, 0, 3, 4, 4, 6)
    assert position.stock[:2] == ("QS", "3H")
    assert position.waste == ("TC", "TS")
    assert position.foundations == ("AC", "4D", None, "AS")


def test_half_played_diagrams_list_the_waste_top_first():
    position = Klondike.deal(24, draw=3).play("AC-F").play("turn").play("AD-F")
    numbered = (
        sample("klondike-solver-diagram.txt")
        .replace(" 0: ", " 0: TS TC")
        .replace("8: TC TS AD", "8:")
        .replace("AC -9S", "9S ")
        .replace(" 9: ", " 9: AC")
        .replace("10: ", "10: AD")
    )
    board = (
        sample("klondike-solver-pysol-diagram.txt")
        .replace("C-0 D-0", "C-A D-A")
        .replace("==> TC TS AD", "TS TC ==>")
        .replace("<9S> AC", "9S")
    )
    assert parse(numbered, draw=3) == parse(board, draw=3) == position


def test_a_diagram_may_be_followed_by_its_solution():
    assert parse(sample("klondike-solver-diagram.txt") + "Solved in 125 moves.\nDR3 W6") == DEAL


def test_json_takes_numbered_ranks_and_missing_piles():
    piles = json.loads(sample("solvitaire.json").replace('"A', '"1').replace('"K', '"13'))
    assert parse(json.dumps({key: pile for key, pile in piles.items() if pile})) == DEAL


def test_digits_that_lost_their_leading_zero():
    assert parse(str(int(sample("shootme-digits.txt")))) == DEAL


@pytest.mark.parametrize(
    "text", ["24", "#24", "# 24\n", "Game 24", "klondike #24", "Deal of 2 May\n#24", "24 # 5"]
)
def test_a_number_with_the_game_named(text):
    assert Klondike.parse(text) == Klondike.parse(text, format="pysol") == DEAL


def test_a_text_may_name_the_game():
    assert parse("Klondike 24") == DEAL
    assert parse("jungle 24") == Jungle.parse("24") == Jungle.deal(24)
    assert parse("jungle 24", redeals=0) == GRID


def test_a_number_is_a_game_number_unless_it_is_called_exact():
    text = sample("lonelybot-exact.txt")
    assert Klondike.parse(text) == Klondike.deal(int(text)) != DEAL


def test_a_grid_has_a_redeal_only_with_its_number():
    text = sample("jungle-pysol-24.txt")
    assert parse(text) == Jungle.parse(text) == Jungle.parse(" ".join(text.split())) == GRID
    assert parse(text, number=24) == Jungle.parse(text, number="#24") == Jungle.deal(24)
    assert Jungle.parse(text, number=25) != Jungle.deal(24)


def test_a_miniature():
    position = parse("AC 2C -- AD -- 2D AH 2S 2H AS -- --")
    assert position.rows[1] == ("AD", None, "2D")
    assert position.seated == (2, 1, 1, 1)


def test_a_typed_board_may_leave_out_its_heading_rules_and_empty_piles():
    lines = [line for line in str(DEAL).splitlines() if line[0] in "S1234567"]
    assert parse("\n".join(reversed(lines)), passes=2) == Klondike.deal(24, passes=2)


def test_rules_that_agree_with_the_board():
    assert parse(str(DEAL), draw=1, passes=None, take_back=True) == DEAL
    assert Jungle.parse(str(Jungle.deal(24)), number="ms24") == Jungle.deal(24)

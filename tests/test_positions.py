"""The one door for positions: what it refuses, and that what it lets in is safe to search."""

import copy
import itertools
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastsolve import FastsolveError, Jungle, Klondike, Move
from fastsolve.cards import DECK
from tests.fuzz import building
from tests.fuzz.checks import check_position, check_solve

DEAL = Klondike.deal(24)
PILES = {name: getattr(DEAL, name) for name in ("columns", "face_down", "stock")}
ROWS = Jungle.deal(24).rows


def hiding(*face_down):
    """Piles with these face-down counts under single cards, and the other cards in the stock."""
    cards = list(DECK)
    columns = [[cards.pop() for _ in range(count + 1)] for count in face_down]
    return {"columns": columns, "face_down": face_down, "stock": cards}


@pytest.mark.parametrize(
    ("piles", "cause"),
    [
        ({"stock": DEAL.stock[1:]}, "found 51 (missing: TC)"),
        ({"waste": ["5C"]}, "expected 52 cards, found 53 (doubled: 5C)"),
        ({"waste": [52]}, "52 is not a card"),
        ({"waste": itertools.repeat("5C")}, "waste is far too long"),
        ({"waste": ["5"]}, "'5' is not a card"),
        ({"foundations": [None, "2D", None, None]}, "doubled: AD 2D"),
        ({"foundations": ["AD", None, None, None]}, "AD lies on foundation C"),
        ({"foundations": []}, "expected 4 foundations"),
        ({"columns": [*DEAL.columns, []]}, "expected 7 columns, found 8"),
        ({"face_down": [0]}, "expected 7 face-down counts"),
        ({"face_down": [0, 0, 2, 3, 4, 5, 6]}, "column 2 has 9H face up on 7H"),
        ({"face_down": [0, 1, 2, 3, 4, 5, 5]}, "column 7 has KH face up on TH"),
        ({"face_down": [1, 1, 2, 3, 4, 5, 6]}, "column 1 has its top card, 5C, face down"),
        ({"face_down": [-1, 1, 2, 3, 4, 5, 6]}, "column 1 has 1 cards, so not -1"),
        (hiding(0, 1, 2, 3, 4, 5, 6) | {"face_down": [0, 0, 2, 3, 4, 5, 6]}, "JS face up on QS"),
        (hiding(6, 6, 6, 6, 2, 2, 2), "column 5 has too many face-down cards"),
        (hiding(3, 3, 3, 3, 3, 3, 3), "column 1 has too many face-down cards"),
        (hiding(0, 1, 2, 3, 4, 5, 7), "column 7 has too many face-down cards"),
        (hiding(0, 1, 2, 3, 4, 5, 5), "stock and waste hold 25 cards"),
        ({"draw": 2}, "draw must be 1 or 3"),
        ({"passes": 0}, "passes must be from 1 to 255"),
        ({"passes": 256}, "passes must be from 1 to 255"),
    ],
)
def test_klondike_refuses_what_the_searches_would_misjudge(piles, cause):
    with pytest.raises(FastsolveError, match=re.escape(cause)):
        Klondike(**PILES | piles)


def test_columns_may_come_in_any_order():
    assert Klondike(**hiding(6, 0, 5, 1, 4, 2, 3)).face_down == (6, 0, 5, 1, 4, 2, 3)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROWS[:3], "expected 4 rows"),
        ([ROWS[0][1:], *ROWS[1:]], "row a has 13 cells"),
        ([(*row, None) for row in ROWS], "not 15"),
        ([[f"A{suit}", None] for suit in "CDHS"], "not 2"),
        ([[f"A{suit}", None, f"3{suit}"] for suit in "CDHS"], "lowest 2 ranks .* too high: 3C 3D"),
        ([ROWS[0], ROWS[1][::-1], *ROWS[2:]], "row b starts with a gap"),
        ([ROWS[0], *ROWS[:3]], "doubled"),
    ],
)
def test_jungle_refuses_what_no_game_can_reach(rows, cause):
    with pytest.raises(FastsolveError, match=cause):
        Jungle(rows=rows)


@pytest.mark.parametrize(
    ("position", "token", "cause"),
    [
        (DEAL, "7H-1", "7H is not face up"),
        (DEAL, "5C-F", "not next on its foundation"),
        (DEAL, "5C-2", "5C does not go on 9H"),
        (DEAL, "redeal", "it is a Jungle move"),
        (DEAL.play("7D-4"), "8C-F", "8C is covered"),
        (DEAL.play("AC-F"), "AC-F", "there already"),
        (Klondike.deal(24, take_back=False).play("AC-F"), "AC-1", "no card back"),
        (Jungle.deal(24), "8H-a1", "a1 is not a gap"),
        (Jungle.deal(24), "9H-a8", "9H is not one rank above 7H"),
        (Jungle.deal(24), "redeal", "a card can still move"),
        (Jungle.deal(24, redeals=0), "redeal", "no redeal is in hand"),
        (Jungle.deal(24), "8H-F", "it is a Klondike move"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_illegal_move_says_why(position, token, cause):
    with pytest.raises(FastsolveError, match=f"{token} is not legal: .*{cause}"):
        position.play(token)


def test_several_moves_are_played_in_turn():
    assert DEAL.play("AC-F", Move("7D-4")) == DEAL.play("AC-F").play(move="7D-4")
    assert DEAL.play() == DEAL
    with pytest.raises(FastsolveError, match=r"^move 2: AC-F is not legal: AC is there already"):
        DEAL.play("AC-F", "AC-F", "turn")
    with pytest.raises(TypeError, match="not both"):
        DEAL.play("AC-F", move="turn")
    with pytest.raises(TypeError, match="a move must be"):
        DEAL.play(move=None)


def test_replace_changes_only_what_it_is_given():
    later = Klondike.deal(24, passes=3).play("AC-F")
    assert later.replace(take_back=False) == Klondike.deal(24, passes=3, take_back=False).play(
        "AC-F"
    )
    assert later.replace(passes=None, draw=3) == Klondike.deal(24, draw=3).play("AC-F")
    with pytest.raises(FastsolveError, match="draw must be"):
        later.replace(draw=2)


def test_a_redeal_follows_the_number():
    deal, first_pass = Jungle.deal("ms32000"), Jungle.deal("ms32000", redeals=0)
    assert deal.replace() == first_pass.replace(number="ms32000") == deal != deal.replace(number=5)
    assert deal.replace(redeals=0) == deal.replace(number=None) == first_pass
    assert deal.to_dict()["number"] == "ms32000"
    with pytest.raises(FastsolveError, match="needs the game's number"):
        first_pass.replace(redeals=1)


def test_passes_run_out():
    position = Klondike.deal(24, draw=3, passes=2)
    for _ in range(17):
        position = position.play("turn")
    assert position.rules.passes == 1
    with pytest.raises(FastsolveError, match="no pass remains"):
        position.play("turn")


def test_positions_are_values():
    assert copy.deepcopy(DEAL) == Klondike(**PILES) == DEAL
    others = [Klondike.deal(24, draw=3), Jungle.deal(24), Jungle.deal(24, redeals=0), "24"]
    assert len({DEAL, Klondike.deal(24), *others}) == 5
    for name in "stock", "rules", "anything":
        with pytest.raises(AttributeError):
            setattr(DEAL, name, None)


def test_a_move_has_two_halves():
    assert [(move.card, move.target) for move in map(Move, ["10h-f", "7H-b5", "turn"])] == [
        ("TH", "F"),
        ("7H", "b5"),
        (None, None),
    ]


positions = st.integers(0).map(lambda seed: building.position(random.Random(seed).randrange))
tokens = st.builds("{}-{}".format, st.sampled_from(DECK), st.sampled_from(["1", "F", "a1", "d14"]))


@given(positions, st.lists(tokens | st.sampled_from(["turn", "redeal"])))
def test_any_move_is_played_or_refused(position, line):
    for token in line:
        assert position.is_legal(token) == (Move(token) in position.moves())
        if position.is_legal(token):
            position = position.play(token)
        else:
            with pytest.raises(FastsolveError, match="is not legal"):
                position.play(token)


@pytest.mark.slow
@settings(max_examples=200)
@given(
    positions,
    st.sampled_from(["none", "first", "short", "shortest"]),
    st.sampled_from(["actions", "classic", "cards"]),
)
def test_whatever_the_door_lets_in_can_be_searched(position, line, count):
    check_position(position)
    check_solve(position, line, count, max_nodes=2000)

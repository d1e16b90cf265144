import json
import pickle
import random
import re

import pytest

from fastsolve import DECK, FastsolveError, Klondike, View, hint, parse, solve
from tests.fair.players import shown_by

BOARD = """\
Klondike board v1
Rules: draw 3, passes unlimited, take-back yes
Foundations: AC -- -- --
Stock: ?? ?? 9H ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
Waste: ?? 4S TD
1: --
2: <??> 7D
3: <??> <??> 8S
4: <??> <KH> <??> JC
5: <??> <??> <??> <??> 2C
6: <??> <??> <??> <??> <??> QD
7: <??> <??> <??> <??> <??> <??> 5H"""
VIEW = View.parse(BOARD)


def test_a_board_of_version_1_is_read_and_written():
    assert str(VIEW) == BOARD
    assert VIEW.columns[3] == (None, "KH", None, "JC")
    assert VIEW.face_down == (0, 1, 2, 3, 4, 5, 6)
    assert (VIEW.stock[:3], VIEW.waste) == ((None, None, "9H"), (None, "4S", "TD"))
    assert VIEW.foundations == ("AC", None, None, None)
    assert set(DECK) - set(VIEW.unknown) == set(re.findall(r"\b[2-9TJQKA][CDHS]\b", BOARD))
    assert VIEW.rules.draw == 3


@pytest.mark.parametrize(
    "text",
    [
        BOARD.replace("??", "?"),
        BOARD.replace("??", "XX"),
        BOARD.replace("??", "\uff1f\uff1f"),
        BOARD.replace("??", "XX").lower(),
        BOARD.replace("<??>", "??"),
        BOARD.replace("> ", ">"),
        BOARD.replace("?? ", "??, ").replace("TD", "10♦"),
        BOARD.replace("\n", "\r\n\r\n"),
        BOARD.replace("Klondike board v1", "My game, is it lost ?"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_board_as_people_type_it(text):
    assert View.parse(text) == VIEW


def test_a_view_survives_every_way_of_storing_it():
    copies = [
        View(**json.loads(json.dumps(VIEW.to_dict()))),
        View(**json.loads(json.dumps(VIEW.to_dict()).replace("[null, ", '["??", ', 1))),
        pickle.loads(pickle.dumps(VIEW)),
        eval(repr(VIEW)),
    ]
    assert {VIEW, *copies} == {VIEW}
    assert View(**VIEW.to_dict() | {"draw": 1}) != VIEW
    assert VIEW.to_svg().startswith("<svg")
    with pytest.raises(AttributeError):
        VIEW.stock = ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("9H", "7D", "twice: 7D"),
        ("9H", "AC", "twice: AC"),
        ("9H", "", "expected 52 cards, found 51"),
        ("9H", "9H ??", "expected 52 cards, found 53"),
        ("9H", "???", "line 4: '???' is not a card"),
        ("<??> 7D", "?? ??", "column 2 has an unknown top card"),
        ("<??> 7D", "7D ??", "line 7: ?? is face down or unknown, but lies on a face-up card"),
        ("<??> 7D", "9C 7D", "column 2 has 7D face up on 9C"),
        ("1: --\n2: <??> 7D", "1: --\n2: <7D> <??>", "column 2 has an unknown top card"),
        ("7D\n3: <??> <??> 8S", "7D\n3: 8S\nStock: ?? ??", "a second 'stock:'"),
        ("AC --", "AC ??", "line 3"),
        ("1: --\n", "", "no line that starts with '1:'"),
        (BOARD, "24", "from board text alone"),
    ],
)
def test_a_wrong_board_is_refused_with_the_cause(old, new, message):
    with pytest.raises(FastsolveError, match=re.escape(message)):
        View.parse(BOARD.replace(old, new))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"face_down": [0, 0, 2, 3, 4, 5, 6]}, "column 2 has an unknown card that is face up"),
        ({"face_down": [0, 1, 2]}, "expected 7 face-down counts"),
        ({"foundations": [None, "AC", None, None]}, "AC lies on foundation D"),
    ],
)
def test_wrong_piles_are_refused_with_the_cause(change, message):
    with pytest.raises(FastsolveError, match=message):
        View(**VIEW.to_dict() | change)


def test_what_needs_every_card_names_what_takes_a_view():
    for refuser in parse, Klondike.parse:
        with pytest.raises(FastsolveError, match=r"View\.parse.*advise"):
            refuser(BOARD)
    for refuser in solve, hint:
        with pytest.raises(TypeError, match="advise and odds"):
            refuser(VIEW)


def test_the_view_of_a_position_erases_only_what_is_face_down():
    position = Klondike.deal(24, draw=3).play("turn")
    view, blind = position.view(), position.view(stock=False)
    assert set(view.unknown) == {card for pile in position.columns for card in pile[:-1]}
    assert (view.stock, view.waste) == (position.stock, position.waste)
    assert (blind.stock, blind.waste) == ((None,) * 21, position.waste)
    assert view != position


@pytest.mark.parametrize("rules", [{}, {"draw": 3}, {"draw": 3, "passes": 2, "take_back": False}])
def test_a_view_keeps_step_with_its_position(rules):
    choose = random.Random(1).choice
    position = Klondike.deal(24, **rules)
    view, blind = position.view(), position.view(stock=False)
    for _ in range(150):
        assert view == position.view()
        assert view.rules == position.rules
        assert view.moves() == blind.moves() == position.moves()
        if not position.moves():
            break
        move = choose(position.moves())
        view, blind = (each.play(move, reveals=shown_by(position, move)) for each in (view, blind))
        position = position.play(move)
    assert blind == view


@pytest.mark.parametrize(
    ("move", "reveals", "message"),
    [
        ("7D-3", None, "7D-3 shows an unknown card; give one card as reveals"),
        ("7D-3", "QD", "QD was already seen, in column 6"),
        ("7D-3", "9H", "9H was already seen, in the stock"),
        ("7D-3", "AC", "AC was already seen, on its foundation"),
        ("7D-3", "3C 4C", "7D-3 shows one card, not 3C 4C"),
        ("7D-3", "??", "'??' is not a card"),
        ("turn", ["3C", "3C", "9H"], "3C is given twice"),
        ("turn", "3C 4C 5C", "turn shows 9H, which is known, not 5C"),
        ("turn", "3C", "turn shows 3 cards, not 3C"),
        ("5H-F", None, "5H-F is not legal: 5H is not next on its foundation"),
        ("2D-3", None, "2D is not face up"),
    ],
)
def test_a_wrong_move_or_card_is_named(move, reveals, message):
    with pytest.raises(FastsolveError, match=re.escape(message)):
        VIEW.play(move, reveals=reveals)


def test_the_cards_that_a_move_shows():
    assert VIEW.play("7D-3", reveals="3c").columns[1] == ("3C",)
    assert VIEW.play("7D-3", reveals=2).columns[1] == ("3C",)
    assert VIEW.play("turn", reveals="3C, 4C, 9H").waste[-4:] == ("TD", "3C", "4C", "9H")
    assert VIEW.play("TD-4").waste == (None, "4S")
    assert VIEW.play("TD-4").play("4S-7").waste == (None,)
    assert VIEW.play("TD-4").play("4S-7", reveals="KS").waste == ("KS",)
    with pytest.raises(FastsolveError, match="shows no card, not KS"):
        VIEW.play("2C-F", reveals="3D").play("2C-5", reveals="KS")


def test_the_last_unknown_card_needs_no_naming():
    position = Klondike.deal(24)
    piles = position.to_dict()
    piles["stock"][0] = None
    assert View(**piles).play("turn").waste == position.stock[:1]


def test_the_last_unknown_card_is_known_on_top_of_the_waste():
    position = Klondike.deal(24).play("turn")
    assert View(**position.to_dict() | {"waste": [None]}).waste == position.waste


def test_a_miscount_tells_how_many_cards_each_place_has():
    text = str(Klondike.deal(24).play("AC-F", "turn").view(stock=False))
    with pytest.raises(FastsolveError, match="columns 27, stock 22, waste 1, foundations 1"):
        View.parse(text.replace("Stock: ??", "Stock:"))

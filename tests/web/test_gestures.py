"""A tap or a drag makes the move that was meant, and no other."""

import pytest

from fastsolve import Klondike
from tests.web.browsers import every_browser
from tests.web.player import PHONE, board, card, slot

pytestmark = pytest.mark.slow


@every_browser
def test_a_drop_on_a_pile_that_refuses_the_card_does_not_go_next_door(play):
    player = play(Klondike.deal(24))
    player.slide(player.point(card("8C"), across=0.95), player.point(card("AC")))
    assert player.moves == []


def test_a_nudge_is_no_move(play):
    player = play(Klondike.deal(24), screen=PHONE)
    for across in (0.05, 0.5, 0.95):
        x, y = player.point(card("7D"), across)
        player.slide((x, y), (x - 9, y))
        assert player.moves == [], across


@every_browser
def test_a_column_takes_a_card_dropped_below_it(play):
    player = play(Klondike.deal(24))
    player.slide(player.point(card("8C"), down=0.1), player.point(card("9H"), down=1.3))
    assert player.moves == ["8C-2"]


def test_any_foundation_stands_for_the_cards_own(play):
    player = play(Klondike.deal(24))
    player.drag(card("AC"), slot("FH"))
    assert player.pile_of("AC") == "FC"


@every_browser
def test_a_tap_may_slide_a_little(play):
    player = play(Klondike.deal(24))
    x, y = player.point(card("AC"), across=0.98)
    player.slide((x, y), (x + 7, y))
    assert player.moves == ["AC-F"]


def test_a_finger_drags_and_its_next_tap_counts(play):
    player = play(Klondike.deal(24), screen=PHONE)
    player.swipe(player.point(card("8C")), player.point(card("9H"), down=1.6))
    player.page.wait_for_selector(f"{card('8C')}[data-pile='2']")
    player.touch(player.point(card("AC")))
    assert player.moves == ["8C-2", "AC-F"]


@pytest.mark.parametrize(
    ("place", "gap_ms", "moves"),
    [
        (card("AC"), 200, ["AC-F"]),
        (card("AC"), 600, ["AC-F", "8S-2"]),
        (slot("stock"), 200, ["turn", "turn"]),
    ],
    ids=["a card", "a card, slowly", "the stock"],
)
def test_a_double_tap_moves_one_card_but_turns_the_stock_twice(play, place, gap_ms, moves):
    player = play(board("double-tap"), screen=PHONE)
    point = player.point(place)
    player.touch(point, at_ms=0)
    player.touch(point, at_ms=gap_ms)
    assert player.moves == moves


@pytest.mark.parametrize(("button", "opened"), [("#solve", "#player"), ("#new", "#new-dialog")])
def test_a_double_tap_does_not_close_what_it_opened(play, button, opened):
    player = play(board("finish"), screen=PHONE)
    point = player.point(button)
    player.touch(point, at_ms=0)
    player.touch(point, at_ms=200)
    assert player.text(opened)


@every_browser
def test_one_undo_takes_back_a_move_and_the_finish_that_followed_it(play):
    player = play(board("finish"))
    player.tap(card("TC"))
    assert player.game.position.is_won
    player.load()
    player.push("Undo")
    assert player.game.position == board("finish")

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


@pytest.mark.parametrize("across", [0.05, 0.5, 0.95])
def test_a_nudge_is_no_move(play, across):
    player = play(Klondike.deal(24), **PHONE)
    x, y = player.point(card("7D"), across)
    player.slide((x, y), (x - 9, y))
    assert player.moves == []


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


def test_a_double_tap_moves_one_card_but_turns_the_stock_twice(play):
    player = play(board("double-tap"), **PHONE)
    ace, stock = player.point(card("AC")), player.point(slot("stock"))
    player.touch(ace, at_ms=0)
    player.touch(ace, at_ms=200)
    assert player.moves == ["AC-F"]
    player.touch(ace, at_ms=1000)
    player.touch(stock, at_ms=1100)
    player.touch(stock, at_ms=1300)
    assert player.moves == ["AC-F", "8S-2", "turn", "turn"]


@pytest.mark.parametrize(("button", "opened"), [("#solve", "#player"), ("#new", "#new-dialog")])
def test_a_double_tap_does_not_close_what_it_opened(play, button, opened):
    player = play(board("finish"), **PHONE)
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

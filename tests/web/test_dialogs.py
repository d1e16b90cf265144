from datetime import UTC, date, datetime

import pytest

from fastsolve import Jungle, Klondike, daily, grade
from tests.web.browsers import every_browser
from tests.web.player import SAMPLE, card

pytestmark = pytest.mark.slow
MINIATURE = "AC 2C --\nAD 2D --\nAH 2H --\nAS -- 2S"


@every_browser
def test_a_first_visit_deals_an_easy_game_and_new_game_another_level(visit):
    player = visit()
    assert grade(player.game.position).level == "easy"
    player.press("t")
    first = player.game.position
    player.push("New game")
    player.push("Expert")
    assert grade(player.game.position).level == "expert"
    player.push("Return to the last game")
    assert player.game.position == first

    player.push("New game")
    player.push("Start the present deal again")
    assert player.moves == []
    player.push("Help")
    assert "only a King enters" in player.text("#help-dialog")


def test_today_is_the_local_date_and_earlier_days_are_in_the_archive(visit):
    player = visit(SAMPLE, timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time(datetime(2024, 3, 14, 20, tzinfo=UTC))
    player.push("Daily")
    assert player.button("16 March 2024").is_disabled()
    assert player.button("Easy Won").count() == player.button("15 March 2024, 1 won").count() == 1
    player.push("Medium")
    assert player.game.position == daily(date(2024, 3, 15), "medium").position
    player.press("t", "d")

    player.push("Earlier month")
    player.push("29 February 2024")
    player.press("ArrowUp")
    player.push("Hard")
    assert player.game.position == daily(date(2024, 2, 22), "hard").position
    player.press("d")
    player.push("Medium In progress")
    assert player.moves == ["turn"]


def test_numbers_open_with_a_warning_if_they_cannot_be_won(play):
    player = play(Klondike.deal(1))
    player.open("#number", "12")
    assert "This deal cannot be won" in player.text("#notice")
    assert player.game.position == Klondike.deal(12)
    player.open("#number", "1", "Draw three")
    assert player.game.position == Klondike.deal(1, draw=3)
    player.open("#number", "7", "Jungle")
    assert player.game.position == Jungle.deal(7)
    assert not player.text("#notice")


def test_a_slow_answer_is_said_to_be_on_its_way_until_it_comes(play):
    player = play(Klondike.deal(1))

    def hold_back(route):
        player.page.wait_for_selector("#notice :text('Thinking')")
        route.continue_()

    player.page.route("**/api/number", hold_back, times=1)
    player.open("#number", "0")
    assert "start at 1" in player.text("#open-error")
    assert not player.text("#notice")


def test_a_pasted_deal_tells_its_own_game(play):
    player = play(Klondike.deal(1))
    player.open("#pasted", MINIATURE)
    assert player.page.locator(".card:visible").count() == 8
    player.tap(card("2S"))
    assert "You won" in player.text("#victory")


def test_pasted_markup_is_shown_as_text_and_the_game_stays(play):
    player = play(Klondike.deal(1), "turn")
    player.open("#pasted", Klondike.deal(2).to_text("deck").replace("AS", "<b>bold</b>"))
    assert "<b>bold</b>" in player.text("#open-error")
    assert not player.page.locator("b").count()
    assert player.moves == ["turn"]


def test_a_new_game_of_draw_three_has_its_level_and_the_next_is_offered_alike(play):
    player = play(Klondike.deal(1))
    player.push("New game")
    player.choose("Draw three")
    player.push("Medium")
    assert player.game.position.rules.draw == 3
    assert grade(player.game.position).level == "medium"
    player.load()
    player.push("New game")
    assert player.read(":focus", "checked")
    player.push("Easy")
    assert player.game.position.rules.draw == 3


def test_the_daily_deals_of_each_draw_are_kept_apart(visit):
    player = visit(SAMPLE, timezone_id="UTC")
    player.page.clock.set_fixed_time(datetime(2024, 3, 15, 12, tzinfo=UTC))
    player.push("Daily")
    player.choose("Draw three")
    player.push("Easy Not played")
    player.load()
    assert player.game.position == daily(date(2024, 3, 15), "easy", draw=3).position
    assert player.storage["fastsolve.current"] == "2024-03-15/easy/3"
    player.push("Daily")
    assert player.button("Easy In progress").count() == 1
    player.choose("Draw one")
    assert player.button("Easy Won").count() == 1

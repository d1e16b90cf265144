"""A lost position is explained, and its best line can be watched."""

import pytest

from fastsolve import Jungle, Klondike, best_score, explain
from tests.web.browsers import both_ways_up, every_browser
from tests.web.player import card

pytestmark = pytest.mark.slow
LOST = Klondike.deal(12)


def named(player):
    return set(player.page.eval_on_selector_all(".named", "all => all.map(e => e.dataset.card)"))


@both_ways_up
def test_the_reasons_stand_beside_their_cards_until_they_are_closed(play, screen):
    player = play(LOST, screen=screen)
    player.push("Hint")
    player.push("Why?")
    assert player.text("#reasons") == explain(LOST).text
    assert named(player) == set(explain(LOST).cards)
    assert not player.page.locator(".named.down").count()
    assert player.sees("#watch")

    player.push("Close the explanation")
    assert not named(player)
    assert player.page.locator(".down").count() == 45


def test_a_named_card_of_the_stock_is_brought_into_sight(play):
    deal, buried = next(
        (deal, buried)
        for deal in (Klondike.deal(number, draw=3) for number in range(1, 200))
        if (buried := set(explain(deal).cards) & set(deal.stock))
    )
    player = play(deal)
    player.press("w")
    assert player.text("#laid-out")
    assert all(player.page.locator(f"{card(name)}.named:not(.down)").count() for name in buried)
    player.press("t")
    assert not player.text("#why")
    assert player.game.position == deal.play("turn")


@every_browser
def test_the_best_line_is_watched_and_kept(play):
    player = play(LOST)
    player.press("s")
    player.push("Why?")
    assert player.text("#score") == f"Best score: {best_score(LOST).home} cards home."
    player.push("Watch the best line")
    player.press("End")
    player.push("Keep these moves")
    assert player.game.history == best_score(LOST).line


def test_a_score_that_is_not_proved_is_not_called_the_best(play, monkeypatch):
    monkeypatch.setattr(
        "fastsolve.web.playing.best_score", lambda lost, **_: best_score(lost, max_nodes=0)
    )
    player = play(Klondike.deal(1))
    player.open("#number", "12")
    player.push("Why?")
    assert player.text("#score").startswith("Best found in time:")


def test_a_position_that_is_not_lost_keeps_its_cards_face_down(play):
    player = play(Klondike.deal(24))
    player.press("w")
    assert player.text("#notice") == "This position can be won."
    assert player.page.locator(".down").count() == 45


def test_jungle_has_no_why(play):
    player = play(Jungle.deal(112, redeals=0), "QC-d13")
    assert "No move is left" in player.text("#notice")
    assert not player.button("Why?").count()

"""Small screens, both ways up, and slow links."""

import pytest

from fastsolve import Klondike
from tests.web.player import PHONE, SIDEWAYS, board, card

pytestmark = pytest.mark.slow
both_ways_up = pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])

# Each card's strip in the column, and how far down its rank reaches, in pixels.
STRIPS = """(cards) => cards.slice(0, -1).map((card, depth) => {
  const box = (name, part = "") =>
    document.querySelector(`[data-card="${name}"] ${part}`).getBoundingClientRect();
  const { top } = box(card);
  return [box(cards[depth + 1]).top - top, box(card, ".stroke").bottom - top];
})"""


@both_ways_up
def test_the_longest_column_can_be_read_and_picked(play, screen):
    deal = board("long-column")
    player = play(deal, **screen)
    for strip, rank in player.page.evaluate(STRIPS, deal.columns[6][6:]):
        assert strip >= max(rank, 20)
    assert player.sees(card("2H"))
    player.touch(player.grips(card("4H"))[0], at_ms=0)
    assert player.moves == ["4H-1"]


@both_ways_up
def test_a_paste_and_its_error_are_in_sight(play, screen):
    player = play(Klondike.deal(1), **screen)
    player.open("#pasted", Klondike.deal(2).to_text("deck").replace("AS", "AH"))
    assert player.sees("#open-error")
    assert player.page.locator("#pasted").evaluate("box => box.scrollWidth <= box.clientWidth")


@both_ways_up
def test_the_levels_of_a_chosen_day_are_in_sight(play, screen):
    player = play(Klondike.deal(1), **screen)
    player.push("Daily")
    player.push("Earlier month")
    player.page.locator("#days button").last.click()
    assert player.sees("#daily-levels")


def test_the_art_loads_once_before_the_deal_even_over_a_link_that_drops(play):
    player = play(Klondike.deal(24), **PHONE)
    cards_shown = []  # At each request for the art.

    def drop_the_first(route):
        cards_shown.append(player.page.locator(".card:visible").count())
        return route.abort() if len(cards_shown) == 1 else route.continue_()

    player.page.route("**/deck.svg", drop_the_first)
    player.load()
    player.press("t", "t", "t")
    assert cards_shown == [0, 0]
    assert player.page.locator(f"{card('AD')} svg").evaluate("face => face.getBBox().width") > 50

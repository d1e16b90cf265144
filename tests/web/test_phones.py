"""Small screens, both ways up, and slow links."""

from itertools import pairwise

import pytest

from fastsolve import Jungle, Klondike
from tests.web.browsers import both_ways_up
from tests.web.player import PHONE, SIDEWAYS, board, card, slot

pytestmark = pytest.mark.slow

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
    player = play(deal, screen=screen)
    for strip, rank in player.page.evaluate(STRIPS, deal.columns[6][6:]):
        assert strip >= max(rank, 20)
    assert player.sees(card("2H"))
    player.touch(player.grips(card("4H"))[0])
    assert player.moves == ["4H-1"]


def test_a_notice_covers_no_card(play):
    player = play(Jungle.deal(7), "JH-a14", screen=PHONE)
    player.open("#number", "8", "Jungle")
    assert "Recent games" in player.text("#notice")
    _, foot = player.point(slot("d14"), down=1)
    assert foot <= player.point("#notice", down=0)[1]


def test_the_covered_cards_of_three_show_their_suits(play):
    player = play(Klondike.deal(24, draw=3), "turn", screen=PHONE)
    for covered, covering in pairwise(player.game.position.waste):
        suit_ends, _ = player.point(f"{card(covered)} [href='#suit-{covered[1]}']", across=1)
        assert suit_ends <= player.point(card(covering), across=0)[0]


@both_ways_up
def test_a_paste_and_its_error_are_in_sight(play, screen):
    player = play(Klondike.deal(1), screen=screen)
    player.open("#pasted", Klondike.deal(2).to_text("deck").replace("AS", "AH"))
    assert player.sees("#open-error")
    assert player.page.locator("#pasted").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_paste_that_ends_in_empty_lines_is_shown_from_its_top(play):
    player = play(Klondike.deal(1), screen=SIDEWAYS)
    text = Klondike.deal(2).to_text("deck") + "\n" * 9
    player.press("o")
    player.page.fill("#pasted", text)
    player.press("ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v")
    player.page.wait_for_function(
        "(text) => pasted.value === text && pasted.scrollTop === 0", arg=text
    )


@both_ways_up
def test_the_levels_of_a_chosen_day_are_in_sight(play, screen):
    player = play(Klondike.deal(1), screen=screen)
    player.push("Daily")
    player.push("Earlier month")
    player.page.locator("#days button").last.click()
    assert player.sees("#daily-levels")


def test_the_art_loads_once_before_the_deal_even_over_a_link_that_drops(play):
    player = play(Klondike.deal(24), screen=PHONE)
    cards_shown = []  # At each request for the art.

    def drop_the_first(route):
        cards_shown.append(player.page.locator(".card:visible").count())
        return route.abort() if len(cards_shown) == 1 else route.continue_()

    player.page.route("**/deck.svg", drop_the_first)
    player.load()
    player.press("t", "t", "t")
    player.page.unroute_all()
    assert cards_shown == [0, 0]
    assert player.page.locator(f"{card('AD')} svg").evaluate("face => face.getBBox().width") > 50

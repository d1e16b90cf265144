import pytest

from fastsolve import Klondike, review
from tests.web.browsers import every_browser
from tests.web.player import PHONE, card, slot

pytestmark = pytest.mark.slow


def test_following_hints_wins_and_the_last_cards_go_home_by_themselves(play):
    player = play(Klondike.deal(682))
    hints = player.follow_hints()
    assert player.game.position.is_won
    assert len(player.moves) > hints
    assert f"You won in {len(player.moves)} moves" in player.text("#announcer")


def test_taps_send_cards_turn_the_stock_and_are_undone(play):
    player = play(Klondike.deal(9))
    player.tap(card("QC"))
    assert player.text("#announcer") == "The Queen of clubs has nowhere to go."
    player.tap(card("2S"))
    player.tap(slot("stock"))
    player.page.mouse.dblclick(*player.grips(card("AD"))[0])
    player.wait()
    assert player.moves == ["2S-3", "turn", "AD-F"]
    assert player.text("#announcer") == "Ace of diamonds to its foundation. Ace of spades shows."

    player.drag(card("AD"), card("2S"))
    assert player.pile_of("AD") == "3"
    player.push("Undo")
    player.press("u", "Control+z")
    assert player.moves == ["2S-3"]
    assert [player.pile_of(name) for name in ("AD", "4H")] == ["7", "stock"]


def test_a_run_is_dragged_as_one_and_flies_back_from_a_wrong_place(play):
    player = play(Klondike.deal(4), "7S-1", reduced_motion="no-preference")
    home = player.grips(card("8H"), card("7S"))
    player.drag(card("8H"), card("QH"))
    assert player.grips(card("8H"), card("7S")) == home
    assert player.moves == ["7S-1"]

    player.drag(card("8H"), card("9S"))
    assert player.moves == ["7S-1", "8H-4"]
    nine, eight, seven = player.grips(card("9S"), card("8H"), card("7S"))
    assert nine[0] == eight[0] == seven[0]
    assert nine[1] < eight[1] < seven[1]


def test_the_keyboard_alone_plays(play):
    player = play(Klondike.deal(4))
    player.press(*["Tab"] * 5)
    assert player.focus == "Stock, 24 cards"
    assert player.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    player.press("Enter", "Enter", "ArrowDown", "ArrowRight")
    assert player.focus == "Ace of spades, column 2, 1 face down"
    player.press("Enter")
    assert player.focus == "King of diamonds, column 2"

    player.press(*["ArrowRight"] * 3, "Enter")
    player.press(*["ArrowLeft"] * 4, "ArrowUp", "Shift+Enter")
    assert player.text("#announcer") == "Holding the 8 of hearts. It can go to column 4."
    player.press("ArrowRight", "Enter")
    assert player.text("#announcer") == "The 8 of hearts cannot go there."
    player.press("ArrowRight", "ArrowRight", "Enter")
    assert player.moves == ["turn", "turn", "AS-F", "7S-1", "8H-4"]

    player.press("Shift+Enter", "Escape")
    assert player.text("#announcer") == "9 of spades put back."


def test_a_screen_reader_is_told_only_the_cards_that_show(play):
    table = play(Klondike.deal(4)).page.locator("#table").aria_snapshot()
    assert table.count(" of ") == 7
    assert "Queen of hearts, column 6, 5 face down" in table


@every_browser
def test_a_hint_in_a_lost_position_offers_the_last_winnable_one(play):
    player = play(Klondike.deal(14), "turn")
    player.drag(card("7C"), card(Klondike.deal(14).columns[3][-1]))
    player.press("t", "h")
    assert "cannot be won. The win slipped away 2 moves ago." in player.text("#notice")
    player.push("Go back there")
    assert player.moves == ["turn"]
    player.press("h")
    assert player.text("#notice").startswith("Hint:")


@every_browser
def test_a_hint_marks_the_card_and_its_place(play):
    player = play(Klondike.deal(4))
    player.press("h")
    assert player.text("#notice") == "Hint: Ace of spades to its foundation."
    assert player.grips(".hinted", ".welcoming") == player.grips(card("AS"), slot("FS"))


def test_every_card_stays_on_the_table_at_any_size(play):
    player = play(Klondike.deal(1, draw=3), "turn", screen=PHONE)
    for game in ("Klondike", "Jungle"):
        player.push(game)
        for width, height in [(320, 568), (800, 360), (1400, 900)]:
            player.page.set_viewport_size({"width": width, "height": height})
            player.page.wait_for_function(f"() => innerWidth === {width}")
            outside = player.page.evaluate("""async () => {
                for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                const room = document.querySelector("#table").getBoundingClientRect();
                return [...document.querySelectorAll(".card")].filter((card) => {
                    const { left, right, top, bottom } = card.getBoundingClientRect();
                    return left < room.left || right > room.right
                        || top < room.top || bottom > room.bottom;
                }).length;
            }""")
            assert not outside, (game, width, height)


def test_a_deal_that_never_could_be_won_is_told_from_a_review_out_of_time(play, monkeypatch):
    player = play(Klondike.deal(12), "turn")
    player.press("h")
    assert "the deal never could be" in player.text("#notice")
    monkeypatch.setattr(
        "fastsolve.web.playing.review", lambda *game, **_: review(*game, max_nodes=0)
    )
    player = play(Klondike.deal(14), "turn", "7C-4")
    player.press("h")
    assert "could not tell in time" in player.text("#notice")

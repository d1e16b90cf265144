import pytest

from fastsolve import Jungle
from tests.playing import follow_hints
from tests.web.browsers import every_browser
from tests.web.player import PHONE, card, saved, slot
from tests.web.serving import serving

pytestmark = pytest.mark.slow


def piles(player, selector):
    return player.page.eval_on_selector_all(selector, "all => all.map(e => e.dataset.pile).sort()")


def test_following_hints_wins(play):
    player = play(Jungle.deal(32))
    player.follow_hints()
    assert player.game.position.is_won
    assert list(player.game.history) == follow_hints(Jungle.deal(32))


def test_gaps_and_seated_runs_are_marked(play):
    player = play(Jungle.deal(7), "JH-a14")
    assert piles(player, ".live") == ["c2", "c5", "c7", "d12"]
    player.tap(card("2S"))
    assert piles(player, ".seated") == ["a1", "b1", "c1", "c2", "d1"]
    player.tap(card("QH"))
    player.drag(card("QD"), slot("d12"))
    assert player.moves[-1] == "QD-d12"
    player.tap(card("8H"))
    assert piles(player, ".live") == ["a10", "a12", "a7", "b14"]


def test_a_gap_is_chosen_first_and_then_its_card(play):
    player = play(Jungle.deal(7), screen=PHONE)
    player.tap(slot("d12"))
    assert piles(player, ".hinted") == ["a12", "b14", "b2", "b6"]
    player.tap(card("QC"))  # By itself it would follow the Jack of clubs, in c5.
    assert player.moves == ["QC-d12"]


@every_browser
def test_the_keyboard_crosses_the_grid(play):
    player = play(Jungle.deal(7))
    player.press("ArrowDown", "ArrowDown", "ArrowRight", "Shift+Enter", "ArrowDown")
    player.press(*["ArrowRight"] * 3)
    assert player.focus == "Gap for any Queen, row C, cell 5"
    player.press("Enter")
    assert player.moves == ["QS-c5"]
    assert player.focus == "Queen of spades, row C, cell 5"


def test_the_redeal_is_offered_only_at_a_dead_end_and_can_be_undone(play):
    deal = Jungle.deal(112)
    player = play(deal)
    player.press("r")
    assert player.button("Redeal").is_disabled()
    player.drag(card("QC"), slot("d13"))
    assert len(piles(player, ".dead")) == 4

    player.push("Redeal")
    redealt = deal.play("QC-d13").play("redeal")
    assert player.game.position == redealt
    assert player.pile_of(redealt.rows[3][13]) == "d14"
    assert "no redeal" in player.text("#facts")
    assert player.button("Redeal").is_disabled()

    player.push("Undo")
    assert player.pile_of("QC") == "d13"
    assert player.button("Redeal").is_enabled()


def test_the_redeal_outlasts_a_hint_that_cannot_help(visit):
    with serving(max_seconds=0) as address:
        player = visit(saved(Jungle.deal(112), "QC-d13"), address=address)
        player.push("Hint")
        assert "no win in time" in player.text("#notice")
        player.push("Redeal")
        assert player.moves == ["QC-d13", "redeal"]

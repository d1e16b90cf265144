import re

import pytest

from fastsolve import Klondike
from tests.web.browsers import both_ways_up, every_browser
from tests.web.player import board, card, slot

pytestmark = pytest.mark.slow


@every_browser
def test_a_solution_is_stepped_through_and_leaves_the_game_alone(play):
    player = play(Klondike.deal(24), "turn")
    start = player.grips(*map(card, Klondike.deal(24).stock), card("AC"))
    player.push("Show the solution")
    assert re.match(r"Winnable in \d+ moves.* · [\d,]+ nodes?, ", player.text("#verdict"))
    assert player.text("#progress").startswith("0 / ")
    player.push("Step forward")
    player.press("ArrowRight", "ArrowRight")
    player.push("Step back")
    assert player.text("#announcer").startswith("Move 2:")
    player.press("End")
    assert player.pile_of("KS") == "FS"
    player.press("Escape")
    assert player.moves == ["turn"]
    assert player.grips(*map(card, Klondike.deal(24).stock), card("AC")) == start


def test_a_solution_plays_through_and_its_moves_can_be_kept(play):
    player = play(Klondike.deal(24))
    player.press("s")
    player.press("End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter")
    player.page.wait_for_selector("#step-forward[aria-disabled=true]")
    assert player.text("#run") == "Play"
    player.push("Keep these moves")
    assert player.game.position.is_won
    assert "You won" in player.text("#victory")


def test_a_lost_position_has_a_verdict_and_no_line(play):
    player = play(Klondike.deal(12))
    player.press("s")
    assert re.match(r"Unwinnable, proved in [\d,]+ nodes?", player.text("#notice"))
    assert not player.text("#player")


@both_ways_up
def test_the_next_move_is_told_and_marked_and_a_finger_can_use_the_slider(play, screen):
    player = play(board("finish"), screen=screen)
    player.press("s")
    next_card = player.page.get_attribute(".hinted", "data-card")
    assert re.fullmatch(r"Next: 10 of \w+ to its foundation", player.text("#next-move"))
    assert player.grips(".welcoming") == player.grips(slot(f"F{next_card[1]}"))

    slider = player.page.locator("#step").bounding_box()
    assert slider["height"] >= 44
    assert slider["width"] >= 250
    player.page.touchscreen.tap(*player.point("#step"))
    player.page.wait_for_selector("#progress:text-is('8 / 16')")

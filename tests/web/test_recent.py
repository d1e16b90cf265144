"""No unfinished game is lost to another."""

import json
from pathlib import Path

import pytest

from fastsolve import Jungle, Klondike
from tests.web.browsers import every_browser
from tests.web.player import SAMPLE, board, card, saved

pytestmark = pytest.mark.slow
SHELF = json.loads(Path(__file__).with_name("recent-v1.json").read_text())


def listed(player):
    player.press("g")
    lines = player.page.locator("#recent-games button").all_inner_texts()
    player.press("Escape")
    return [line.partition(" ·")[0].replace("\n", ": ") for line in lines]


def test_games_left_for_others_can_be_taken_up_after_moves_and_a_reload(play):
    player = play(Klondike.deal(24), "AC-F", "turn")
    player.open("#number", "4")
    player.press("t", "n")
    player.push("Easy")
    player.press("t", "t", "t")
    player.load()
    assert listed(player) == ["Klondike 4: 1 move", "A test: 2 moves"]

    newest = player.text("#title")
    player.push("New game")
    player.push("Recent games")
    player.push("A test")
    assert player.game.position == Klondike.deal(24).play("AC-F", "turn")
    assert listed(player) == [f"{newest}: 3 moves", "Klondike 4: 1 move"]


@every_browser
def test_starting_a_daily_deal_again_keeps_its_moves(visit):
    player = visit(SAMPLE | {"fastsolve.current": "2024-03-15/easy"})
    player.press("t", "t", "n")
    player.push("Start the present deal again")
    player.press("t", "g")
    player.push("2 moves")
    assert player.moves == ["turn", "turn"]
    assert player.storage["fastsolve.current"] == "2024-03-15/easy"


def test_games_won_or_not_begun_are_not_listed(play):
    player = play(board("finish"))
    player.tap(card("TC"))
    player.open("#number", "4")
    player.open("#number", "5")
    assert listed(player) == []


def test_version_1_of_the_shelf_is_read_and_written_and_a_later_one_is_left_alone(visit):
    later = {"fastsolve.recent.1": '{"version":2}'}
    player = visit(saved(Klondike.deal(1)) | SHELF | later)
    player.press("g")
    player.push("Jungle 112")
    assert player.game.position == Jungle.deal(112).play("QC-d13", "redeal")
    player.open("#number", "7", "Jungle")
    shelf = [text for key, text in player.storage.items() if "recent" in key]
    assert sorted(shelf) == sorted((SHELF | later).values())


def test_the_shelf_holds_the_newest_hundred(visit):
    [record] = SHELF.values()
    full = {f"fastsolve.recent.{time}": record for time in range(1, 101)}
    player = visit(saved(Klondike.deal(1), "turn") | full)
    player.open("#number", "4")
    assert full.keys() - player.storage.keys() == {"fastsolve.recent.1"}


def test_a_game_that_cannot_be_shelved_stays_unless_the_player_gives_it_up(play):
    player = play(Klondike.deal(24), "AC-F")
    player.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    player.page.once("dialog", lambda question: question.dismiss())
    player.open("#number", "4")
    assert player.text("#title") == "A test"
    player.page.once("dialog", lambda question: question.accept())
    player.open("#number", "4")
    assert player.text("#title") == "Klondike 4"

import pytest

from fastsolve import Jungle, Klondike
from tests.web.browsers import every_browser
from tests.web.player import SAMPLE, Player, card, saved
from tests.web.serving import serving

pytestmark = pytest.mark.slow
KEY = "fastsolve.game.klondike"


def test_a_game_survives_a_reload_and_a_restart_of_the_server(visit):
    with serving() as address:
        player = visit(saved(Klondike.deal(4)), address=address)
        player.tap(card("AS"))
        player.load()
        assert player.pile_of("AS") == "FS"
    player.tap(card("7S"))
    assert "The server does not answer" in player.text("#notice")
    with serving(port=int(address.rpartition(":")[2])):
        player.tap(card("7S"))
        player.load()
        assert player.moves == ["AS-F", "7S-1"]
        player.press("u", "u")
        assert player.game.position == Klondike.deal(4)


@every_browser
def test_version_1_is_read_and_written(visit):
    player = visit(SAMPLE)
    assert player.text("#title") == "Jungle 112"
    assert player.game.position == Jungle.deal(112).play("QC-d13").play("redeal")
    player.push("Klondike")
    assert player.pile_of("7S") == "1"
    player.push("Jungle")
    assert player.storage == SAMPLE


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE[KEY][:60],
        SAMPLE[KEY].replace('{"version":1', '{"version":2'),
        SAMPLE[KEY].replace("7S-1", "7S-2"),
    ],
    ids=["cut short", "a later version", "an illegal move"],
)
def test_a_save_that_cannot_be_read_is_kept(visit, text):
    player = visit({KEY: text})
    assert "could not be read" in player.text("#notice")
    with player.page.expect_download() as download:
        player.push("Download it")
    assert download.value.path().read_text() == text
    player.press("t")
    assert player.moves == ["turn"]
    assert [kept for key, kept in player.storage.items() if "unreadable" in key] == [text]


def test_a_second_tab_follows_the_first(play):
    first = play(Klondike.deal(4))
    with first.page.context.new_page() as tab:
        Player(tab).tap(card("AS"))
        first.page.wait_for_selector(f"{card('AS')}[data-pile='FS']")
    first.tap(card("7S"))
    assert first.moves == ["AS-F", "7S-1"]


def test_play_goes_on_with_a_warning_when_the_browser_cannot_save(play):
    player = play(Klondike.deal(4))
    player.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    player.tap(card("AS"))
    assert player.pile_of("AS") == "FS"
    assert "will not save" in player.text("#notice")

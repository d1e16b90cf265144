import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import FastsolveError, Game, Jungle, Klondike
from fastsolve.play import saved
from tests.corpus import DATA

KLONDIKE = (DATA / "saved-klondike-v1.json").read_text(encoding="utf-8")
JUNGLE = (DATA / "saved-jungle-v1.json").read_text(encoding="utf-8")


def changed(**keys):
    return json.dumps(json.loads(KLONDIKE) | keys)


@pytest.mark.parametrize(
    ("text", "start", "last_move"),
    [(KLONDIKE, Klondike.deal(24, draw=3, passes=3), "turn"), (JUNGLE, Jungle.deal(1), "redeal")],
    ids=["klondike", "jungle"],
)
def test_version_1_is_read_and_written(text, start, last_move):
    game = Game.loads(text)
    assert json.loads(game.dumps()) == json.loads(text)
    assert str(game.history[-1]) == last_move
    while game.history:
        game.undo()
    assert game.position == start


def test_the_saved_plan_is_followed_only_if_it_wins():
    assert str(Game.loads(JUNGLE).hint(max_nodes=0).move) == json.loads(JUNGLE)["plan"][0]
    assert Game.loads(changed(plan=["turn"])).hint() == Game.loads(KLONDIKE).hint()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nor JSON"),
        (KLONDIKE[:-9], "nor JSON"),
        ('{"version": 1' + "0" * 5000 + "}", "nor JSON"),
        ("[]", "no version"),
        ("{}", "no version"),
        ("[" * 100_000, "too many nested parts"),
        (KLONDIKE + " " * 2**20, "at most 1,048,576 characters"),
        (changed(version=2), "version 2; this release reads 1"),
        (changed(version=True), "version True"),
        (changed(start=24), "`start`"),
        (KLONDIKE.replace("TC TS", "TC TC"), "doubled: TC"),
        (changed(moves="turn"), "`moves`"),
        (changed(moves=[["turn"]]), "`moves`"),
        (changed(plan=None), "`plan`"),
        (changed(moves=["fly"]), "'fly' is not a move"),
        (changed(moves=["turn", "KS-F"]), "move 2: KS-F is not legal"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_text_is_refused_by_its_cause(text, cause):
    with pytest.raises(FastsolveError, match=cause):
        Game.loads(text)


def test_wrong_type():
    with pytest.raises(TypeError, match="a saved game"):
        Game.loads(json.loads(KLONDIKE))


@given(st.integers(0, len(KLONDIKE)), st.integers(0, 3), st.text(max_size=3))
def test_damaged_text_is_refused_or_is_a_game(place, cut, inserted):
    try:
        game = Game.loads(KLONDIKE[:place] + inserted + KLONDIKE[place + cut :])
    except FastsolveError:
        return
    assert Game.loads(game.dumps()).position == game.position


def test_what_could_not_be_loaded_is_not_saved(monkeypatch):
    game = Game.loads(KLONDIKE)
    monkeypatch.setattr(saved, "MAX_CHARACTERS", len(game.dumps()))
    game.play("turn")
    with pytest.raises(FastsolveError, match="at most"):
        game.dumps()


def test_a_byte_order_mark_is_passed_over():
    assert Game.loads("\ufeff" + Game(Klondike.deal(24)).dumps()).position == Klondike.deal(24)

"""Hints that see no face-down card."""

import pytest

from fastsolve import Game, Klondike, advise
from tests.web.browsers import every_browser
from tests.web.player import card

pytestmark = pytest.mark.slow


@every_browser
def test_a_fair_hint_does_not_know_that_a_deal_is_lost(play):
    lost = Klondike.deal(12)
    player = play(lost)
    player.push("Fair hint")
    assert f"Chance of winning: about {advise(lost).chance:.0%}." in player.text("#notice")


def test_fair_hints_are_marked_and_keep_to_their_plan(play, monkeypatch):
    plans = []

    def note_the_plan(position, plan, **limits):
        plans.append(plan)
        return advise(position, plan=plan, **limits)

    monkeypatch.setattr("fastsolve.web.playing.advise", note_the_plan)
    game = Game(Klondike.deal(1, draw=3))
    player = play(game.position)
    lines = []
    for _ in range(8):
        advice = game.advise()
        game.play(advice.move)
        lines.append([str(move) for move in advice.plan])
        player.press("f")
        player.tap(".hinted")
    assert player.game.history == game.history
    assert any(plans)
    assert plans[1:] == lines[:-1]


def test_a_pass_limit_is_refused_with_its_cause(play):
    player = play(Klondike.deal(24, passes=3))
    player.press("f")
    assert "pass limit" in player.text("#notice")
    player.tap(card("AC"))
    assert player.moves == ["AC-F"]

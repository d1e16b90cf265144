"""Pickles name modules and classes, so those of an earlier release pin where they live.

objects-v1.pickle holds what the calls of release 0.1.0 returned. Never write it again.
"""

import pickle
from dataclasses import replace

import pytest

from fastsolve import FastsolveError, Game, Jungle, Klondike, Move, Result, Verdict
from fastsolve.batch.rate import WinRate
from fastsolve.play.dailies import Daily
from fastsolve.play.grades import Grade
from fastsolve.play.hints import Hint
from fastsolve.play.reviews import Review
from fastsolve.rules import JungleRules, KlondikeRules
from tests.formats.samples import SAMPLES


def moves(tokens):
    return tuple(map(Move, tokens.split()))


def shortest(rules, tokens, nodes):
    line = moves(tokens)
    return Result(Verdict.WINNABLE, rules, line, len(line), len(line), True, nodes, 0, None)


RESULTS = {
    "klondike result": shortest(KlondikeRules(3, 2), "QS-F KS-F turn KH-F", nodes=3),
    "jungle result": shortest(JungleRules(0), "3H-c3 2S-d2 3S-d3", nodes=16),
    "stopped result": Result(Verdict.UNKNOWN, JungleRules(1), (), None, None, False, 0, 0, "nodes"),
}
VALUES = {
    "hint": Hint(Verdict.WINNABLE, Move("3H-c3"), moves("2S-d2 3S-d3")),
    "grade": Grade("easy", 52),
    "review": Review(Verdict.UNWINNABLE, 14, Move("2H-F")),
    "daily": Daily(308, Klondike.deal(308)),
    "win rate": WinRate(won=67, lost=23, unknown=10),
    "move": Move("7H-b5"),
    "klondike rules": KlondikeRules(draw=3, passes=2, take_back=False),
    "jungle rules": JungleRules(redeals=1),
    "verdict": Verdict.UNWINNABLE,
}
MINIATURE = Jungle.parse("AC 2C 3C -- AD 2D 3D -- AH 2H -- 3H AS -- 2S 3S")


@pytest.fixture
def stored():
    return pickle.loads((SAMPLES / "objects-v1.pickle").read_bytes())


@pytest.mark.parametrize("name", RESULTS)
def test_a_result(stored, name):
    assert 0 < stored[name].seconds < 1
    assert replace(stored[name], seconds=0) == RESULTS[name]


@pytest.mark.parametrize("name", VALUES)
def test_a_value(stored, name):
    assert type(stored[name]) is type(VALUES[name])
    assert stored[name] == VALUES[name]


def test_an_error(stored):
    assert type(stored["error"]) is FastsolveError
    assert str(stored["error"]).startswith("'x' is not a move")


@pytest.mark.parametrize(
    ("name", "start", "played", "plan"),
    [
        ("klondike game", Klondike.deal(24, draw=3), "AC-F turn", ""),
        ("jungle game", MINIATURE, "3H-c3", "2S-d2 3S-d3"),
    ],
    ids=["klondike", "jungle"],
)
def test_a_game_keeps_its_past_and_its_plan(stored, name, start, played, plan):
    game = stored[name]
    assert (type(game), game.history, game._plan) == (Game, moves(played), moves(plan))
    assert Game.loads(game.dumps()).position == game.position
    while game.history:
        game.undo()
    assert game.position == start


def test_positions_pickled_as_piles():
    """positions-v2.pickle holds piles, where version 1 holds board text. Never write it again."""
    assert pickle.loads((SAMPLES / "positions-v2.pickle").read_bytes()) == [
        Klondike.deal(24, draw=3, passes=2, take_back=False).play("AC-F", "turn", "7D-4"),
        Jungle.deal("ms32000"),
        MINIATURE,
    ]

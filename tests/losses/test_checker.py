"""The checker allows all that real play does, and would not if any of its laws were stronger."""

import json
import random
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from fastsolve import Klondike, explain
from fastsolve.losses import checker
from tests.core.klondike_samples import EFFORT
from tests.corpus import DATA
from tests.losses import samples
from tests.playing import is_winnable

SOURCE = Path(checker.__file__).read_text(encoding="utf-8")

# Each makes the checker rule out too much: (law, its text, a stronger text).
TOO_STRONG = [
    ("cover", "{card: MOVED, above: UNMOVED}", "{card: MOVED, above: NOT_HOME}"),
    ("foundation", "{card: HOME, lower: NOT_HOME}", "{card: MOVED, lower: NOT_HOME}"),
    ("last card", "frozenset({card}), card: UNMOVED", "frozenset({card}), card: NOT_HOME"),
    ("no last card", 'frozenset({"none"}), card: MOVED', 'frozenset({"none"}), card: ANYWHERE'),
    ("room", "+ shut, len(places))", "+ shut, len(places) - 1)"),
    ("rivals", 'if card[0] == "K" else kind', 'if card[0] in "KQ" else kind'),
    ("emptied column", "{floor: MOVED}", "{floor: HOME}"),
    ("empty column", "[{}] * (7 -", "[{}] * (6 -"),
    ("face up", "{card: NOT_HOME} |", "{card: UNMOVED} |"),
    ("uncovered parent", "({self.cover[card]: MOVED} if", "({self.cover[card]: LAID} if"),
    ("parent from the waste", "return {card: LAID}", "return {card: HOME}"),
    ("first pass", '"pass": Values({1})', '"pass": Values({1, 2})'),
    ("first pass, gone cards", "{card: UNMOVED, later: MOVED}", "{card: NOT_HOME, later: MOVED}"),
    ("moved cards", "== UNMOVED else MOVED", "== UNMOVED else self.start[c]"),
    ("pass limit", "range(1, passes + 1)", "range(1, max(passes, 2))"),
    ("no pass limit", "or len(self.talon) + 1", "or 2"),
    ("propagation", "len(others) == most:", "len(others) >= most - 1:"),
    ("contradiction", "len(others) > most:", "len(others) >= most:"),
    ("from a column home", "(LAID, HOME), ", ""),
    ("take-back", "source == HOME and not self.take_back", "source == HOME"),
    ("King on a floor", 'card[0] == "K" and card in self.floors', "card in self.floors"),
    ("King off a floor", 'card[0] == "K" and card in self.floors', 'card[0] == "K"'),
    ("King going home", "(source, target) == (UNMOVED, LAID) and", "source == UNMOVED and"),
    ("moves that set last", '"last" in fact or "pass" in fact', '"pass" in fact'),
    ("moves that set pass", '"last" in fact or "pass" in fact', '"last" in fact'),
    ("last changes", '(card, "last", "pass")', '(card, "pass")'),
    ("pass changes", '(card, "last", "pass")', '(card, "last")'),
    ("uncovered mover", "append({self.cover[card]: MOVED})", "append({self.cover[card]: HOME})"),
    ("top of a foundation", "near(card, 1, card[1]), NOT_HOME", "near(card, 1, card[1]), UNMOVED"),
    ("next at home", "near(card, -1, card[1]), HOME", "near(card, -1, 'CDHS'), HOME"),
    ("waste going home", 'elif move.from_waste or card[0] == "A"', 'elif card[0] == "A"'),
    ("going home", "with_room(ready, kind(card, -1)[0])", "with_room(ready, card)"),
    ("one open place", "n in range(1, len(rivals(card)) + 1)", "n in range(2, 5)"),
    ("all open places", "n in range(1, len(rivals(card)) + 1)", "n in range(1, len(rivals(card)))"),
    ("rivals away", "dict.fromkeys(away, NOT_LAID)", "dict.fromkeys(away, UNMOVED)"),
    ("later in the pass", "yield from self.given(stepped, same, self.waste_ends(gap))", "pass"),
    ("next pass", "if gap == 0:", "if gap < 0:"),
    ("counting passes", "int(n) - 1 for", "int(n) - 2 for"),
    ("by ones", "cards % self.draw == 0", "cards % 3 == 0"),
    ("by threes", "cards % self.draw == 0", "cards in (self.draw, 3)"),
    ("past gone cards", "{self.talon[gap - 1]: MOVED}", "{self.talon[gap - 1]: HOME}"),
    ("last of all", "yield case\n            return", "return"),
    ("back down the waste", "yield from self.given(case, self.waste_ends(gap))", "pass"),
    ("back past gone cards", "{self.talon[gap]: MOVED}", "{self.talon[gap]: LAID}"),
    ("first tap", "gap == self.turned", "gap == 0"),
]
# Each leaves out a step of the induction: (step, its text, another, what is then accepted).
TOO_LAX = [
    ("win", "any(game.given(always, dict.fromkeys(DECK, HOME)))", "False", []),
    ("moves", "any(game.before(always, move, fact))", "False", [{"KC": "home"}]),
]


def altered(text, other):
    assert SOURCE.count(text) == 1
    names = {"__name__": "altered"}
    exec(SOURCE.replace(text, other), names)
    return SimpleNamespace(**names)


@cache
def real_moves():
    """Positions, each with the values before and after some real moves that change a card."""
    rng, games = random.Random(18), []
    for rules in samples.RULE_SETS * 4 * EFFORT:
        start = samples.any_position(rng, rules)
        play = samples.winning_game(start) if rng.random() < 0.4 else ()
        openings = [samples.random_game(rng, start, 8) for _ in range(3)]
        steps = [
            (before.values, after.values, after.move.card)
            for game in (play, *openings, samples.random_game(rng, start, 150))
            for before, after in pairwise(game)
            if before.values != after.values
        ]
        games.append((start, steps))
    return games


def as_fact(values):
    return {name: frozenset({value}) for name, value in values.items()}


def refused_moves(module):
    for position, steps in real_moves():
        game = module.Game(position.to_dict())
        for before, after, card in steps:
            facts = [as_fact({name: after[name]}) for name in after if after[name] != before[name]]
            case = next(game.given(game.anything, as_fact(before)), None)
            for fact in facts if case else [None]:
                moves = [
                    move
                    for move in (game.moves_into(fact) if fact else ())
                    if move[:3] == (card, {before[card]}, {after[card]})
                ]
                if not any(any(game.before(case, move, fact)) for move in moves):
                    yield position, card, fact


@pytest.mark.slow
def test_every_real_move_is_allowed():
    assert not list(refused_moves(checker))
    assert sum(len(steps) for _, steps in real_moves()) > 800


@pytest.mark.slow
@pytest.mark.parametrize(("law", "text", "other"), TOO_STRONG, ids=[row[0] for row in TOO_STRONG])
def test_a_stronger_law_refuses_a_real_move(law, text, other):
    assert next(refused_moves(altered(text, other)), None)


@pytest.mark.parametrize(("step", "text", "other", "facts"), TOO_LAX, ids=[r[0] for r in TOO_LAX])
def test_each_step_of_the_induction_is_needed(step, text, other, facts):
    position, certificate = Klondike.deal(24).play("AC-F"), {"version": 1, "never": facts}
    assert is_winnable(position)
    assert checker.objection(position.to_dict(), certificate)
    assert altered(text, other).objection(position.to_dict(), certificate) is None


@pytest.mark.slow
@pytest.mark.parametrize("rules", samples.RULE_SETS, ids=str)
def test_no_winnable_neighbour_is_proved_lost(rules):
    rng, refused = random.Random(str(rules)), 0
    while refused < 20 * EFFORT:
        lost = explain(samples.lost_position(rng, rules), max_nodes=30_000)
        for _ in range(12 if lost.certificate else 0):
            if is_winnable(position := samples.neighbour(rng, lost.position, lost.cards)):
                for certificate in lost.certificate, samples.mutant(rng, lost.certificate):
                    assert checker.objection(position.to_dict(), certificate), position
                    refused += 1


@pytest.mark.parametrize("draw", [1, 3])
def test_a_proof_does_not_hold_one_move_earlier(draw):
    rng, deals = random.Random(draw), samples.deals_from(10**12, draw=draw)
    for _ in range(3 * EFFORT):
        winnable, lost = samples.brink(rng, deals)
        assert checker.objection(winnable.to_dict(), explain(lost).certificate)


def test_the_file_runs_alone(tmp_path):
    (tmp_path / "checker.py").write_text(SOURCE, encoding="utf-8")
    answer = json.loads((DATA / "why-v1.json").read_text(encoding="utf-8"))

    def run():
        (tmp_path / "why.json").write_text(json.dumps(answer), encoding="utf-8")
        command = [sys.executable, "-I", "-S", "checker.py", "why.json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert run() == (0, "The position is lost.\n")
    answer["position"] = Klondike.deal(24).to_dict()
    status, said = run()
    assert status == 1
    assert said.startswith("Not proved: a move of ")

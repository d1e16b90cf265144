import json
import pickle
import random
import threading
from dataclasses import FrozenInstanceError

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, Verdict, check_loss, explain, solve
from fastsolve._core import engine
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.losses import explanation
from fastsolve.losses.certificates import certificate_of
from fastsolve.moves import move_of
from tests import reference
from tests.core.klondike_samples import EFFORT
from tests.corpus import rows
from tests.losses import samples
from tests.playing import is_winnable

GAME_12 = Klondike.deal(12)
HARD = Klondike.deal(99, draw=3)


def test_a_loss_has_a_certificate():
    found = explain(GAME_12)
    assert found.verdict is Verdict.UNWINNABLE
    assert found.certificate == {"version": 1, "never": [{"QD": "moved"}]}
    assert found.cards == ("QD",)
    assert found.stopped is None


def test_it_is_a_plain_frozen_value():
    found = explain(GAME_12)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), copy.full_text) == (found, hash(found), found.full_text)
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()
    with pytest.raises(FrozenInstanceError):
        found.text = ""


def test_a_winnable_position_has_none():
    found = explain(Klondike.deal(24))
    assert (found.verdict, found.certificate, found.cards) == (Verdict.WINNABLE, None, ())
    assert found.text == found.full_text == "This position can be won."


def test_only_klondike_is_explained():
    with pytest.raises(TypeError, match="must be a Klondike, not Jungle"):
        explain(Jungle.deal(24))


@pytest.mark.slow
@pytest.mark.parametrize("draw", [1, 3])
def test_the_known_losses_are_proved(draw):
    numbers = [int(row["number"]) for row in rows(f"klondike-draw{draw}")[:90]]
    lost = [deal for n in numbers if not is_winnable(deal := Klondike.deal(n, draw=draw))]
    assert len(lost) > 5
    for deal in lost:
        check_loss(deal, explain(deal).certificate)


@pytest.mark.slow
@pytest.mark.parametrize("rules", samples.RULE_SETS, ids=str)
def test_the_checker_accepts_all_that_the_finder_offers(rules):
    rng, solver, offered = random.Random(str(rules)), engine.Solver(move_of), 0
    limits = check_limits(30_000, None, DEFAULT_MEMORY, None)
    while offered < 10 * EFFORT:
        position = samples.lost_position(rng, rules)
        for proof in engine.diagnose_klondike(solver, position._packed, limits)[1]:
            check_loss(position, certificate_of(position, proof))
            offered += 1


def test_a_certificate_that_the_checker_refuses_is_withheld(monkeypatch):
    untrue = {"version": 1, "never": [{"QH": "moved"}]}
    monkeypatch.setattr(explanation, "certificate_of", lambda *_: untrue)
    found = explain(GAME_12)
    assert (found.verdict, found.certificate, found.cards) == (Verdict.UNWINNABLE, None, ())
    assert "Queen" not in found.text


def test_facts_count_passes():
    deal = Klondike.deal(10**12 + 12, passes=1)
    found = explain(deal)
    assert found.text.endswith("It can be won with a second pass.")
    check_loss(deal, found.certificate)
    for passes in 2, None:
        with pytest.raises(FastsolveError, match="does not prove"):
            check_loss(deal.replace(passes=passes), found.certificate)


@pytest.mark.parametrize(
    ("number", "rules", "remedy", "enough"),
    [
        (12, {"draw": 3, "passes": 3}, "with a fourth pass", {"passes": 4}),
        (28, {"draw": 3, "passes": 3}, "with 3 more passes, and no fewer", {"passes": 6}),
        (121, {"draw": 3}, "if a tap turns one card instead of three", {"draw": 1}),
    ],
)
def test_it_says_which_rule_loses(number, rules, remedy, enough):
    deal = Klondike.deal(10**12 + number, **rules)
    assert explain(deal, max_nodes=50_000).text.endswith(f"It can be won {remedy}.")
    easier = deal.replace(**enough)
    reference.replay(easier, solve(easier).line)
    if "passes" in enough:
        assert not is_winnable(deal.replace(passes=enough["passes"] - 1))


def test_a_loss_by_the_ban_on_take_backs_is_proved_under_that_ban_alone():
    deal = Klondike.deal(610, take_back=False)
    found = explain(deal)
    assert found.text.endswith("It can be won if cards may come back from home.")
    check_loss(deal, found.certificate)
    with pytest.raises(FastsolveError, match="to a column may make fact"):
        check_loss(deal.replace(take_back=True), found.certificate)


@pytest.mark.parametrize(
    ("limits", "stopped"),
    [({"max_nodes": 0}, "nodes"), ({"max_memory": 0}, "memory"), ({"max_memory": 1000}, "memory")],
)
def test_a_limit_can_leave_the_verdict_unknown(limits, stopped):
    found = explain(HARD, **limits)
    assert (found.verdict, found.certificate, found.stopped) == (Verdict.UNKNOWN, None, stopped)


def test_a_limit_can_leave_a_loss_without_a_proof():
    found = explain(HARD, max_nodes=2 * solve(HARD).nodes)
    assert (found.verdict, found.certificate, found.stopped) == (Verdict.UNWINNABLE, None, "nodes")
    assert found.text.startswith("Every line of play loses, but a limit ended the search")


def test_any_limit_gives_a_sound_answer():
    deal, certified = Klondike.deal(1208), set()
    for size in range(5, 23):
        for limits in {"max_nodes": 2**size // 64}, {"max_memory": 2**size * 1.3}:
            found = explain(deal, **limits)
            assert found.certificate or found.stopped
            certified.add(found.certificate is not None)
    assert certified == {False, True}


def test_it_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    assert explain(HARD, cancel=cancel).stopped == "cancelled"


def test_changing_its_dict_leaves_an_explanation_as_it_was():
    found = explain(Klondike.deal(12))
    found.to_dict()["certificate"]["never"].clear()
    assert found == explain(Klondike.deal(12))

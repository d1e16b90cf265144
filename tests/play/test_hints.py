from statistics import mean

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, Verdict, hint
from tests import corpus, reference
from tests.playing import follow_hints, half_played, is_winnable, wander

OTHER_RULES = [
    {"draw": draw, "passes": passes, "take_back": take_back}
    for draw in (1, 3)
    for passes in (None, 1, 3)
    for take_back in (True, False)
][1:]


@pytest.mark.slow
@pytest.mark.parametrize("rules", OTHER_RULES, ids=str)
def test_hints_win_under_other_rules(rules):
    deals = (Klondike.deal(number, **rules) for number in range(1, 1000))
    winnable = filter(is_winnable, deals)
    for seed, deal in zip(range(3), winnable, strict=False):
        for start in (deal, half_played(deal, seed)):
            reference.replay(start, follow_hints(start))


@pytest.mark.slow
def test_hints_win_jungle_in_few_moves():
    numbers = range(1, 201 if corpus.FULL else 11)
    deals = {number: Jungle.deal(number) for number in numbers}
    lengths = [reference.replay(deal, follow_hints(deal), number=n) for n, deal in deals.items()]
    assert mean(lengths) <= 90


def test_the_redeal_is_a_hint():
    _, moves = wander(Jungle.deal(1), seed=1, steps=17)
    dead_end, _ = wander(Jungle.deal(1), seed=1, steps=16)
    assert str(moves[-1]) == "redeal"
    line = follow_hints(dead_end)
    assert line[0] == moves[-1]
    reference.replay(dead_end, line, number=1)


@pytest.mark.parametrize("position", [Klondike.deal(24, draw=3), Jungle.deal(24)])
def test_a_plan_is_followed_without_a_search(position):
    first = hint(position)
    reference.replay(position, (first.move, *first.plan), number=24)
    tokens = [str(move) for move in first.plan]
    for plan in (first.plan, tokens, iter(tokens), " ".join(tokens), [*tokens, "turn"]):
        second = hint(position.play(first.move), plan=plan, max_nodes=0)
        assert (second.move, *second.plan) == first.plan


def test_a_stale_or_foreign_plan_is_ignored():
    position = Klondike.deal(24, draw=3)
    fresh = hint(position)
    unfinished = (fresh.move, *fresh.plan[:-1])
    for plan in (fresh.plan, unfinished, ["7H-b5", "redeal"], ["turn"] * 50, ["no move"]):
        assert hint(position, plan=plan) == fresh


@pytest.mark.parametrize("rules", [{}, {"draw": 3}])
def test_a_plan_does_not_hide_a_loss(rules):
    found = hint(Klondike.deal(12, **rules), plan=hint(Klondike.deal(24, draw=3)).plan)
    assert (found.verdict, found.move, found.plan) == (Verdict.UNWINNABLE, None, ())


@pytest.mark.parametrize(
    "position", [Klondike.deal(24), Klondike.deal(24, draw=3), Jungle.deal(24)]
)
def test_out_of_budget_is_unknown_and_a_won_game_has_no_move(position):
    found = hint(position, max_nodes=0)
    assert (found.verdict, found.move, found.plan) == (Verdict.UNKNOWN, None, ())
    for move in follow_hints(position):
        position = position.play(move)
    found = hint(position)
    assert (found.verdict, found.move, found.plan) == (Verdict.WINNABLE, None, ())


def test_bad_arguments():
    with pytest.raises(TypeError, match="position"):
        hint("klondike 24")
    with pytest.raises(TypeError, match="plan"):
        hint(Jungle.deal(1), plan=7)
    with pytest.raises(FastsolveError, match="max_seconds"):
        hint(Klondike.deal(1), max_seconds=-1)

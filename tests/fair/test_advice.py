import json
import pickle
import random
import threading
from collections import deque
from statistics import fmean

import pytest

from fastsolve import (
    Advice,
    FastsolveError,
    Game,
    Jungle,
    Klondike,
    Move,
    View,
    advise,
    win_rate,
)
from tests.fair.players import last_position, placed, plans_along
from tests.playing import LONGEST_GAME, is_winnable, wander

RULES = [
    pytest.param({"draw": draw, "take_back": back}, id=f"draw{draw}-{back}")
    for draw in (1, 3)
    for back in (True, False)
]


def line_of(advice):
    return (advice.move, *advice.plan)


def some_plans(suits, effort="quick", **rules):
    """The positions and advice of the first games, where the position and the line suit a test."""
    for number in range(1, 100):
        for position, advice in plans_along(Klondike.deal(number, **rules), effort):
            if advice.move and suits(position, line_of(advice)):
                yield position, advice


@pytest.mark.parametrize("rules", RULES)
def test_hidden_cards_never_change_the_advice(rules):
    shuffler = random.Random(1)
    plans = list(plans_along(Klondike.deal(24, **rules), "normal"))
    assert len(plans) > 5
    for position, advice in plans:
        view = position.view()
        other = placed(view, shuffler.sample(view.unknown, len(view.unknown)))
        assert advise(other) == advice


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_a_plan_ends_with_the_first_card_that_turns_up(rules):
    for number in range(1, 13):
        *plans, (end, last) = plans_along(Klondike.deal(number, **rules))
        for position, advice in plans:
            *quiet, turning = line_of(advice)
            before = position.play(*quiet)
            assert before.face_down == position.face_down
            assert before.describe(turning).reveals or before.play(turning).is_won
            assert 0 <= advice.chance <= 1
        assert last == Advice(chance=float(end.is_won))


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_rate_counts_the_games_that_the_advice_wins(rules):
    for number in range(20, 32):
        rate = win_rate(Klondike, range(number, number + 1), fair=True, effort="quick", **rules)
        won = last_position(Klondike.deal(number, **rules)).is_won
        assert (rate.won, rate.lost, rate.unknown) == (won, not won, 0), number


@pytest.mark.slow
@pytest.mark.parametrize(("draw", "least", "most"), [(1, 0.70, 0.83), (3, 0.47, 0.62)])
def test_the_player_is_strong_but_no_seer(draw, least, most):
    """With every card known, 90% and 82% can be won."""
    rate = win_rate(Klondike, range(1, 401), fair=True, effort="quick", draw=draw, workers=1)
    assert least < rate.won / 400 < most
    chances = [advise(Klondike.deal(n, draw=draw), effort="quick").chance for n in range(1, 101)]
    assert fmean(chances) == pytest.approx(rate.won / 400, abs=0.07)


def fewest_moves(start, goal, most):
    """Breadth first over every legal move, to the cards of the goal in any order of columns."""

    def cards(position):
        return sorted(position.columns), position.waste, position.stock

    seen, queue = {start}, deque([(start, 0)])
    while queue:
        position, moves = queue.popleft()
        if cards(position) == cards(goal):
            return moves
        if moves < most and position.face_down == start.face_down:
            following = {position.play(move) for move in position.moves()} - seen
            seen |= following
            queue += [(later, moves + 1) for later in following]
    return None


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_no_shorter_line_carries_a_plan_out(rules):
    # Later in a game, and for longer lines, there are too many moves to try them all.
    plans = some_plans(lambda at, line: 3 <= len(line) <= 8 and sum(at.face_down) > 8, **rules)
    for _ in range(8):
        position, advice = next(plans)
        line = line_of(advice)
        assert fewest_moves(position, position.play(*line), len(line)) == len(line)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_advice_ends_a_game_that_was_played_at_random(rules):
    for seed in range(4):
        game = Game(wander(Klondike.deal(seed + 1, **rules), seed, 120)[0])
        while advice := game.advise(effort="quick").move:
            game.play(advice)
            assert len(game.history) < LONGEST_GAME
        assert game.advise().chance == game.position.is_won


@pytest.mark.slow
@pytest.mark.parametrize("draw", [1, 3])
def test_an_unknown_stock_is_turned_until_it_is_seen(draw):
    deal = Klondike.deal(24, draw=draw)
    plans = list(plans_along(deal, stock=False))
    assert {line_of(advice) for _, advice in plans[: 24 // draw]} == {(Move("turn"),)}
    assert all(0 < advice.chance < 1 for _, advice in plans[: 24 // draw])
    position, advice = plans[24 // draw]
    assert advice == advise(position, effort="quick")


def test_a_plan_whose_cards_go_home_only_after_it_is_written_out():
    view = View.parse(
        """Rules: draw 3
        Foundations: 9C 8D AH 4S
        Stock: JH 9D
        Waste: TS 3H
        1: KC QD JC TH
        2: KS QH JS
        3: KH QC JD TC 9H 8S 7H 6S 5H
        4: 4H
        5: ?? 5S
        6: KD QS
        7: ?? 9S 8H 7S 6H"""
    )
    for effort in "quick", "normal":
        assert advise(view, effort=effort).move


def test_an_unknown_card_in_the_waste_is_seen_in_the_next_pass():
    piles = Klondike.deal(24, draw=3).play("turn").view().to_dict()
    piles["waste"][0] = None
    assert line_of(advise(View(**piles))) == (Move("turn"),) * 9


def test_a_plan_goes_on_past_a_face_down_card_that_is_known():
    deal = Klondike.deal(24)
    piles = deal.to_dict()
    piles["columns"][6][:2] = None, None
    *quiet, last = line_of(advise(View(**piles)))
    assert deal.play(*quiet).describe(last).reveals == deal.columns[6][1]


def test_known_face_down_cards_save_a_game_that_the_player_would_lose():
    deals = (Klondike.deal(number, draw=3) for number in range(1, 50))
    deal = next(each for each in deals if is_winnable(each) and not last_position(each).is_won)
    piles = deal.to_dict()
    piles["columns"][6][:2] = None, None
    assert advise(View(**piles), effort="quick").move


def test_with_every_card_known_the_advice_is_exact():
    won, lost = (View(**Klondike.deal(number).to_dict()) for number in (24, 12))
    advice = advise(won)
    assert advice.chance == 1
    assert Klondike.deal(24).play(*line_of(advice)).is_won
    assert advise(lost) == Advice(chance=0.0)


def test_a_limit_does_not_drop_the_plan_to_the_last_unknown_card():
    deal = Klondike.deal(24, draw=3)
    piles = deal.to_dict()
    piles["columns"][6][5] = None
    view = View(**piles)
    advice = advise(view)
    assert not deal.play(*line_of(advice)).is_won
    assert advise(view, plan=line_of(advice), max_nodes=0) == advice


def test_a_plan_is_followed_without_a_search_unless_it_leads_nowhere():
    position, advice = next(some_plans(lambda _, line: len(line) > 3, draw=3))
    later = position.play(advice.move)
    for plan in advice.plan, " ".join(map(str, advice.plan)):
        following = advise(later, plan=plan, effort="quick", max_nodes=0)
        assert (line_of(following), following.chance) == (advice.plan, advice.chance)
    for plan in advice.plan[:-1], ["KS-F"], ["nonsense"], iter(lambda: "turn", None):
        assert advise(later, plan=plan) == advise(later)


def test_a_game_forgets_the_plan_when_the_player_goes_another_way():
    position, advice = next(some_plans(lambda _, line: line[1:] and line[0].card, "normal"))
    game = Game(position)
    assert game.advise() == advice
    game.play(advice.move)
    assert line_of(game.advise(max_nodes=0)) == advice.plan
    game.undo()
    game.play("turn")
    assert game.advise(max_nodes=0).move is None


def test_a_limit_is_named_and_leaves_the_best_plan_so_far():
    deal, cancel = Klondike.deal(24, draw=3), threading.Event()
    cancel.set()
    assert advise(deal, max_nodes=0) == Advice(stopped="nodes")
    assert advise(deal, max_memory=1000) == Advice(stopped="memory")
    assert advise(deal, cancel=cancel) == Advice(stopped="cancelled")
    advices = [advise(Klondike.deal(n, draw=3), effort="best", max_nodes=50) for n in range(1, 9)]
    assert any(advice.stopped == "nodes" and advice.move for advice in advices)
    assert win_rate(Klondike, range(1, 4), fair=True, max_nodes=0).unknown == 3


def test_advice_is_plain_data():
    advice = advise(Klondike.deal(3, draw=3), effort="best")
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert json.loads(json.dumps(advice.to_dict()))["move"] == str(advice.move)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: advise(Klondike.deal(1, passes=3)), FastsolveError, "no pass limit"),
        (lambda: advise(Klondike.deal(1), effort="hard"), FastsolveError, "quick, normal, best"),
        (lambda: advise(Klondike.deal(1), plan=3), TypeError, "plan must be"),
        (lambda: advise(Jungle.deal(1)), TypeError, "a View or a Klondike"),
        (lambda: Game(Jungle.deal(1)).advise(), FastsolveError, "Klondike"),
        (lambda: win_rate(Jungle, range(1, 2), fair=True), FastsolveError, "Klondike"),
        (lambda: win_rate(Klondike, range(0), fair=True, passes=1), FastsolveError, "pass limit"),
        (lambda: win_rate(Klondike, range(1, 2), effort="best"), FastsolveError, "fair=True"),
        (lambda: win_rate(Klondike, range(1, 2), fair="yes"), TypeError, "True or False"),
    ],
)
def test_what_the_player_cannot_do_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()

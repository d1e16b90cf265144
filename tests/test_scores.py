"""`best_score` as a caller sees it. tests/core has the tests of the search."""

import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, replace

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, best_score, solve
from tests.core.score_samples import home_after

DEALS = [
    pytest.param(Klondike.deal(12), id="lost"),
    pytest.param(Klondike.deal(271, draw=3), id="lost-at-draw-three"),
    pytest.param(Klondike.deal(2, passes=1, take_back=False), id="lost-in-one-pass"),
    pytest.param(Klondike.deal(24), id="winnable"),
]


def timeless(score):
    return replace(score, seconds=0)


def assert_claims_nothing_false(deal, score, most):
    assert home_after(deal, score.line) == score.home <= most <= score.upper_bound
    assert score.is_best == (score.home == score.upper_bound)
    assert score.is_best or score.stopped


def test_a_winnable_deal_scores_52_with_a_short_line():
    deal = Klondike.deal(24)
    score = best_score(deal)
    assert (score.home, score.upper_bound, score.is_best, score.stopped) == (52, 52, True, None)
    assert score.line == solve(deal, line="short").line


def test_cards_that_are_home_already_count():
    for deal in Klondike.deal(24), Klondike.deal(12, passes=1):
        score = best_score(deal)
        again = best_score(deal.play(*score.line))
        assert (again.home, again.is_best, again.line) == (score.home, True, ())


@pytest.mark.slow
@pytest.mark.parametrize("deal", DEALS)
def test_nodes_may_run_out_at_any_point(deal):
    whole = best_score(deal)
    for nodes in [0, *(2**step for step in range(40) if 2**step < whole.nodes)]:
        score = best_score(deal, max_nodes=nodes)
        assert score.stopped == "nodes"
        assert score.nodes <= nodes
        assert_claims_nothing_false(deal, score, whole.home)
    assert timeless(best_score(deal, max_nodes=whole.nodes)) == timeless(whole)


@pytest.mark.slow
@pytest.mark.parametrize("deal", DEALS)
def test_memory_may_run_out_at_any_point(deal):
    whole, reasons = best_score(deal), set()
    for memory in [0, *(int(500 * 1.15**step) for step in range(100))]:
        score = best_score(deal, max_memory=memory)
        assert_claims_nothing_false(deal, score, whole.home)
        reasons.add(score.stopped)
        if not score.stopped:
            break
    assert reasons == {"memory", None}


def test_a_search_that_is_cancelled_at_once_still_has_a_bound():
    cancel = threading.Event()
    cancel.set()
    deal = Klondike.deal(12, passes=1)
    score = best_score(deal, cancel=cancel)
    assert (score.stopped, score.nodes, score.is_best) == ("cancelled", 0, False)
    assert_claims_nothing_false(deal, score, 4)


def test_threads_give_the_scores_of_one():
    deals = [Klondike.deal(number, passes=1) for number in range(1, 13)]
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(best_score, deals))
    assert list(map(timeless, scores)) == [timeless(best_score(deal)) for deal in deals]


def test_a_score_is_a_plain_value():
    score = best_score(Klondike.deal(12, passes=1))
    assert pickle.loads(pickle.dumps(score)) == score
    plain = json.loads(json.dumps(score.to_dict()))
    assert plain.keys() == vars(score).keys()
    assert (plain["home"], plain["line"]) == (4, [str(move) for move in score.line])
    assert repr(score).startswith("<Score: home=4, upper_bound=4, is_best=True, nodes=")
    with pytest.raises(FrozenInstanceError):
        score.home = 52


def test_bad_arguments():
    for other in Jungle.deal(1), 24:
        with pytest.raises(TypeError, match="position must be a Klondike"):
            best_score(other)
    with pytest.raises(FastsolveError, match="max_nodes must be 0 or more"):
        best_score(Klondike.deal(12), max_nodes=-1)

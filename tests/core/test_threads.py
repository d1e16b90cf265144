"""Calls from several threads at once, which share the idle solvers and the fair player."""

import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastsolve import Jungle, Klondike, advise, best_score, explain, grade, hint, solve
from fastsolve.fair.player import player_of

THREADS = 8
CALLS = {
    "klondike": lambda number: solve(Klondike.deal(number, draw=3), max_nodes=5000).line,
    "jungle": lambda number: solve(Jungle.deal(number), max_nodes=5000).line,
    "hint": lambda number: hint(Klondike.deal(number), max_nodes=5000).move,
    "grade": lambda number: grade(Klondike.deal(number)),
    "advice": lambda number: advise(Klondike.deal(number), effort="quick"),
    "score": lambda number: best_score(Klondike.deal(12), max_nodes=1000 * number).line,
    "loss": lambda _: str(explain(Klondike.deal(12))),
}


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="Python has a GIL")
def test_the_core_does_not_bring_the_gil_back():
    assert not sys._is_gil_enabled()


@pytest.mark.slow
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_threads_give_the_answers_of_one(call):
    numbers = range(1, 2 * THREADS + 1)
    alone = list(map(call, numbers))
    player_of.cache_clear()  # So that the threads race to load it.
    with ThreadPoolExecutor(THREADS) as pool:
        assert list(pool.map(call, numbers)) == alone


@pytest.mark.slow
def test_no_solver_is_lent_to_two_threads():
    """Solves of microseconds, so that much of the time goes on borrowing and returning."""
    deals = [Klondike.deal(number) for number in range(1, 201)]
    deals = [deal for deal in deals if solve(deal, line="none").nodes < 20] * 20

    def nodes(_):
        return [solve(deal, line="none").nodes for deal in deals]

    assert len(deals) > 1000
    with ThreadPoolExecutor(THREADS) as pool:
        assert list(pool.map(nodes, range(THREADS))) == [nodes(0)] * THREADS

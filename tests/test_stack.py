"""Every search fits a small stack. An overflow kills the process, so each gets one of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs so small a stack")

STACK = 96 << 10  # As docs/solving.md promises.
PROGRAM = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from fastsolve import *

def deals(total, **rules):
    return [Klondike.deal(number, **rules) for number in range(1, total + 1)]

threading.stack_size(int(sys.argv[1]))
with ThreadPoolExecutor(1) as thread:
    print(len(thread.submit(eval, sys.argv[2], globals()).result()))
"""
SEARCHES = {
    "verdicts": "[solve(deal) for deal in deals(500, draw=3)]",
    "one-way verdicts": "[solve(deal) for deal in deals(500, draw=3, take_back=False)]",
    "one-way passes": "[solve(deal) for deal in deals(200, passes=3, take_back=False)]",
    "shortest": "[solve(deal, line='shortest', max_nodes=10**6) for deal in deals(2)]",
    "shortest by two": "[solve(Klondike.deal(15), line='shortest', workers=2, max_nodes=10**6)]",
    "hints and grades": "[(hint(deal), grade(deal)) for deal in deals(5, draw=3)]",
    "proofs": "[explain(deal, max_nodes=10**5).text for deal in deals(30, draw=3)]",
    "scores": "[best_score(deal) for deal in deals(100, draw=3, passes=3, take_back=False)]",
    "advice": "[advise(deal, effort='best') for deal in deals(2) + deals(2, draw=3)]",
    "odds": "[odds(deal.view(), samples=100) for deal in deals(2, draw=3)]",
    "Jungle verdicts": "[solve(Jungle.deal(368201), max_nodes=2 * 10**6)]",
    "Jungle shortest": "[solve(Jungle.deal(1), line='shortest', max_nodes=3 * 10**6)]",
}


@pytest.mark.slow
@pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)
def test_a_small_stack_is_enough(search):
    assert int(subprocess.check_output([sys.executable, "-c", PROGRAM, str(STACK), search])) > 0

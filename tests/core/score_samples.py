"""Lost Klondike positions that are small enough for unpruned search, and their true scores."""

import atexit
import ctypes
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

from fastsolve import Klondike, Verdict, solve
from fastsolve._core import engine
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.moves import move_of
from fastsolve.result import result_of
from tests import reference
from tests.core.klondike_samples import small_position, wander
from tests.reference import SUITS, TooBig, rank


def lost_position(random, **rules):
    """A small position or a half-played deal. Small ones are seldom lost, so many are drawn."""
    is_small = random.random() < 0.6
    while True:
        if is_small:
            position = small_position(random, random.choice((16, 20, 24, 28, 36)), **rules)
        else:
            deal = Klondike.deal(10**12 + random.randrange(10**9), **rules)
            position = wander(random, deal, random.randrange(120))
        if solve(position, line="none", max_nodes=2000).verdict == Verdict.UNWINNABLE:
            return position


def home_after(position, line):
    """Assert that the line is legal, and return the cards home at its end."""
    state = reference.state_of(position)
    for move in line:
        state = state.successors()[str(move)]
    return sum(state.heights)


def searched_alone(position, allowance=10**6, widest=-1):
    """The score and line of branch and bound, with this first dive and this relaxed game."""
    limits = check_limits(10**6, None, DEFAULT_MEMORY, None)
    home, upper_bound, answer = engine.klondike_score_alone(
        engine.Solver(move_of), position._packed, limits, allowance, widest
    )
    assert home == upper_bound
    return home, result_of(answer, position.rules).line


@cache
def _oracle():
    compiler = shutil.which("cc")
    if not compiler:
        pytest.skip("the unpruned search needs a C compiler named cc")
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    source, library = Path(__file__).with_name("score_oracle.c"), Path(folder, "oracle.so")
    subprocess.run([compiler, "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return ctypes.CDLL(str(library)).most_home


def true_score(position, cap=20_000):
    """The most cards home at once, by unpruned search. Raises TooBig past the cap."""

    def pile(cards, room):
        return bytes(4 * rank(card) + SUITS.index(card[1]) for card in cards).ljust(room, b"\0")

    rules, talon = position.rules, position.waste + position.stock
    heights = [rank(top) if top else 0 for top in position.foundations]
    columns = zip(position.columns, position.face_down, strict=True)
    state = b"".join(bytes([len(cards), hidden]) + pile(cards, 20) for cards, hidden in columns)
    state += pile(talon, 24) + bytes([len(talon), len(position.waste), rules.passes or 0, *heights])
    floor = min(heights) + 1 if rules.take_back else 14
    answer = _oracle()(state, rules.draw, floor, cap)
    if answer == -2:
        raise TooBig
    return answer

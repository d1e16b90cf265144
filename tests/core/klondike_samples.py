"""Small Klondike positions, and their true distances to a win."""

import atexit
import ctypes
import itertools
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

from fastsolve import Klondike
from fastsolve._core import engine
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.moves import move_of
from fastsolve.result import result_of
from fastsolve.solver import check_options
from tests.reference import RANKS, SUITS, TooBig, rank


def _rule_sets(*pass_limits):
    return [
        pytest.param(
            {"draw": draw, "passes": passes, "take_back": take_back},
            id=f"draw{draw}-passes{passes}-{'back' if take_back else 'oneway'}",
        )
        for draw, passes, take_back in itertools.product((1, 3), pass_limits, (True, False))
    ]


EVERY_RULE_SET = _rule_sets(None, 1, 2)
THREE_PASSES = _rule_sets(3)  # Here alone a turnover does not lead to the last pass.
ZERO_WEIGHTS = bytes(294)  # The size of `Weights` in weights.pxd.
EFFORT = int(os.environ.get("FASTSOLVE_EFFORT", "1"))  # Multiplies the number of samples.


def small_position(random, cards_left, **rules):
    """A deal of the highest cards, the others being home, and often some random moves later."""
    heights = [13 - cards_left // 4] * 4
    for _ in range(random.randrange(6)):
        higher, lower = random.sample(range(4), 2)
        if heights[higher] < 13 and heights[lower] > 0:
            heights[higher] += 1
            heights[lower] -= 1
    suits = list(zip(SUITS, heights, strict=True))
    cards = [name + suit for suit, height in suits for name in RANKS[height:]]
    random.shuffle(cards)
    talon_size = random.randint(max(len(cards) - 28, len(cards) // 8), min(24, len(cards) // 2))
    talon, cards = cards[:talon_size], cards[talon_size:]
    columns = [[] for _ in range(7)]
    evenness = random.choice((0, 0.5, 1))
    for card in cards:
        free = [column for index, column in enumerate(columns) if len(column) <= index]
        (random.choice(free) if random.random() < evenness else free[-1]).append(card)
    random.shuffle(columns)
    position = Klondike(
        columns=columns,
        face_down=[max(len(column) - 1, 0) for column in columns],
        stock=talon,
        foundations=[RANKS[height - 1] + suit if height else None for suit, height in suits],
        **rules,
    )
    return wander(random, position, random.choice((0, random.randrange(20))))


def wander(random, position, moves):
    """The position after so many random moves."""
    for _ in range(moves):
        if legal := position.moves():
            position = position.play(random.choice(legal))
    return position


def solve_with(position, *, line, width, count="actions", weights=None, max_memory=DEFAULT_MEMORY):
    """Solve in fresh memory, with a beam of this width or none, and perhaps with other weights."""
    options, limits = check_options(line, count), check_limits(10**6, None, max_memory, None)
    answer = engine.Solver(move_of).try_klondike(position._packed, *options, limits, weights, width)
    return result_of(answer, position.rules)


@cache
def oracle(name):
    """The unpruned search in the C file of this name."""
    compiler = shutil.which("cc")
    if not compiler:
        pytest.skip("the unpruned search needs a C compiler named cc")
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    source, library = Path(__file__).with_name(name), Path(folder, "oracle.so")
    subprocess.run([compiler, "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return ctypes.CDLL(str(library))


def oracle_arguments(position):
    """The state, draw and floor, as klondike_oracle.c takes them."""

    def pile(cards, room):
        return bytes(4 * rank(card) + SUITS.index(card[1]) for card in cards).ljust(room, b"\0")

    rules, talon = position.rules, position.waste + position.stock
    heights = [rank(top) if top else 0 for top in position.foundations]
    columns = zip(position.columns, position.face_down, strict=True)
    state = b"".join(bytes([len(cards), hidden]) + pile(cards, 20) for cards, hidden in columns)
    state += pile(talon, 24) + bytes([len(talon), len(position.waste), rules.passes or 0, *heights])
    floor = min(heights) + 1 if rules.take_back else 14
    return state, rules.draw, floor


def true_distance(position, count="actions", cap=20_000):
    """The length of the shortest win or None, by unpruned search. Raises TooBig past the cap."""
    costs = count != "cards", count == "actions"
    answer = oracle("klondike_oracle.c").distance(*oracle_arguments(position), *costs, cap)
    if answer == -2:
        raise TooBig
    return None if answer == -1 else answer

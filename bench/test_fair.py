"""Fair advice and the odds. The rates are measured by `fastsolve rate --fair` and measure_fair.py.

pytest bench/test_fair.py -s
"""

import random
from time import thread_time

import pytest

from bench.test_play import Stopwatch
from bench.timing import note
from fastsolve import Game, Klondike, odds, solve
from tests.fair.players import placed


@pytest.mark.parametrize("effort", ["quick", "normal"])
@pytest.mark.parametrize("draw", [1, 3])
def test_advice(benchmark, draw, effort):
    """Every call of whole games, most of which only follow a plan; and the moves of a win."""
    advise, wins = Stopwatch(Game.advise), []

    def play():
        for number in range(1, 41):
            game = Game(Klondike.deal(number, draw=draw))
            while move := advise(game, effort=effort).move:
                game.play(move)
            if game.position.is_won:
                wins.append(len(game.history))

    benchmark.pedantic(play, rounds=1)
    advise.report(benchmark, moves_of_a_win=round(sum(wins) / len(wins)))


def test_odds_beside_verdicts(benchmark):
    """1,000 samples of each of 20 fresh views, and as many verdicts on placings of the same."""
    shuffler, seconds = random.Random(0), {"odds": 0.0, "solve": 0.0}

    def measure():
        for number in range(1, 21):
            view = Klondike.deal(number).view()
            positions = [placed(view, shuffler.sample(view.unknown, 21)) for _ in range(1000)]
            started = thread_time()
            odds(view)
            between = thread_time()
            for position in positions:
                solve(position, line="none")
            seconds["odds"] += between - started
            seconds["solve"] += thread_time() - between

    benchmark.pedantic(measure, rounds=1)
    note(
        benchmark,
        odds_ms=round(1000 * seconds["odds"] / 20, 1),
        ratio=round(seconds["odds"] / seconds["solve"], 2),
    )

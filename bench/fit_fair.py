"""Train the fair player by self-play, and calibrate its chances.

    python bench/fit_fair.py train 3        writes src/fastsolve/fair/draw3.weights
    python bench/fit_fair.py calibrate 3    writes src/fastsolve/fair/draw3.json

It needs Cython, GCC or Clang, and NumPy. Training takes about twelve minutes at draw three,
and five at draw one. Calibrate after it, and after any change to the efforts. The games are
fixed, and none is a benchmark deal.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean
from types import ModuleType

import numpy as np
from compiling import ROOT, compile_module

from fastsolve.fair.player import CORE_EFFORTS, Effort, calibration_terms

# Whether a game was won, and for each decision the hidden cards, the rating and the luck.
Record = tuple[bool, list[tuple[int, float, float]]]

FOLDER = ROOT / "src" / "fastsolve" / "fair"
FIRST_GAME = 10**12
SEED = 1
ROUND = 1000  # Games.
ROUNDS = {1: 620, 3: 500}  # By draw.
STEP = 4e-4  # Of Adam.
COOLING = 0.45  # Over this last share of the rounds, the step falls to zero.
# Short plans teach most for their time; the last rounds show the longer ones of real play.
POSITIONS, LATE_POSITIONS, LATE = 80, 200, 0.1
FIRST_CALIBRATION_GAME = 2 * 10**12
CALIBRATION_GAMES: dict[Effort, int] = {"quick": 8000, "normal": 4000}
# These let the floating-point loops be vectorised, and leave every result as IEEE 754 has it.
FLAGS = "-O3 -DNDEBUG -fwrapv -march=native -ffp-contract=off -fno-math-errno -fno-trapping-math"


def schedule(done: int, rounds: int) -> tuple[float, int]:
    """The step and the positions for a decision, after so many rounds."""
    left = 1 - done / rounds
    return STEP * min(1, left / COOLING), POSITIONS if left > LATE else LATE_POSITIONS


def train(self_play: ModuleType, draw: int) -> None:
    trainer = self_play.Trainer(draw, FIRST_GAME, SEED)
    won = []
    for done in range(ROUNDS[draw]):
        won.append(trainer.train(ROUND, *schedule(done, ROUNDS[draw])))
        if len(won) % 50 == 0:
            print(f"won {fmean(won[-50:]):.2%} after {time.process_time():.0f} s", flush=True)
    (FOLDER / f"draw{draw}.weights").write_bytes(trainer.network())


def record(
    self_play: ModuleType, draw: int, effort: Effort, first: int, games: int
) -> list[Record]:
    weights = (FOLDER / f"draw{draw}.weights").read_bytes()
    return list(self_play.record_games(weights, CORE_EFFORTS[draw, effort], draw, first, games))


def results_less_luck(records: list[Record]) -> Iterator[tuple[int, float, float]]:
    """Each decision's hidden cards and rating, and the game's result less the luck from then on.

    Luck has a mean of zero, so taking it off leaves the truth and removes most of the noise.
    """
    for won, decisions in records:
        result = float(won)
        for hidden, rating, luck in reversed(decisions):
            result -= luck
            yield hidden, rating, result


def logistic_regression(records: list[Record]) -> list[float]:
    """By Newton's method. With two cards hidden the rating is exact, and needs no calibration."""
    rows = [row for row in results_less_luck(records) if row[0] > 2 and 0 < row[1] < 1]
    terms = np.array([calibration_terms(rating, hidden) for hidden, rating, _ in rows])
    results = np.array([result for _, _, result in rows])
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = terms.T * (chances * (1 - chances)) @ terms
        weights += np.linalg.solve(curvature, terms.T @ (results - chances))
    return [round(weight, 4) for weight in weights.tolist()]


def calibrate(self_play: ModuleType, draw: int) -> None:
    fitted = {
        effort: logistic_regression(record(self_play, draw, effort, FIRST_CALIBRATION_GAME, games))
        for effort, games in CALIBRATION_GAMES.items()
    }
    (FOLDER / f"draw{draw}.json").write_text(json.dumps(fitted) + "\n", encoding="ascii")


@contextmanager
def compiled() -> Iterator[ModuleType]:
    os.environ["CFLAGS"] = FLAGS
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield compile_module("fair_self_play", folder)


if __name__ == "__main__":
    jobs = {"train": train, "calibrate": calibrate}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("draw", type=int, choices=ROUNDS)
    arguments = parser.parse_args()
    with compiled() as module:
        jobs[arguments.job](module, arguments.draw)

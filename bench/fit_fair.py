"""Train the fair player's network by self-play, and write src/fastsolve/fair/drawN.weights.

    python bench/fit_fair.py train 3
    python bench/fit_fair.py train 1

The weights are written after each tenth of the games. The first game is number 10**12.
"""

import argparse
import os
import tempfile
import time
from types import ModuleType

from compiling import ROOT, compile_module

FOLDER = ROOT / "src" / "fastsolve" / "fair"
FIRST_GAME = 10**12
SEED = 1
GAMES = {1: 800_000, 3: 1_100_000}
ROUNDS = 1000
FIRST_STEP = 5e-4  # Of Adam. It falls to zero in a straight line.
# Short plans teach most for their time; the last rounds show the longer ones of real play.
POSITIONS, LATE_POSITIONS, LATE_ROUNDS = 80, 200, 150
# These let the floating-point loops be vectorised, and leave every result as IEEE 754 has it.
FLAGS = "-O3 -DNDEBUG -fwrapv -march=native -ffp-contract=off -fno-math-errno -fno-trapping-math"


def train(self_play: ModuleType, draw: int) -> None:
    trainer = self_play.Trainer(draw, FIRST_GAME, SEED)
    won = []
    for done in range(ROUNDS):
        positions = POSITIONS if done < ROUNDS - LATE_ROUNDS else LATE_POSITIONS
        won.append(trainer.train(GAMES[draw] // ROUNDS, FIRST_STEP * (1 - done / ROUNDS), positions))
        if len(won) == ROUNDS // 10:
            (FOLDER / f"draw{draw}.weights").write_bytes(trainer.network())
            print(f"won {sum(won) / len(won):.2%} after {time.process_time():.0f} s", flush=True)
            won.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train"])
    parser.add_argument("draw", type=int, choices=[1, 3])
    arguments = parser.parse_args()
    os.environ["CFLAGS"] = FLAGS
    with tempfile.TemporaryDirectory() as folder:
        train(compile_module("fair_self_play", folder), arguments.draw)


if __name__ == "__main__":
    main()

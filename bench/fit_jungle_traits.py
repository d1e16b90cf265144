"""Fit the weights that order the beam for short Jungle lines, and write include/jungle_traits.h.

    python bench/fit_jungle_traits.py

It needs Cython and a C compiler, and takes about two minutes. Each game is played twice, with the
weights shaken in opposite directions, and they move toward the better side (SPSA). The games are
fixed, and none is a benchmark deal.
"""

import random
import tempfile
from statistics import mean
from types import ModuleType

from compiling import ROOT, compile_module

from fastsolve import Jungle

HEADER = ROOT / "include" / "jungle_traits.h"

FIRST_GAME, GAMES = 10**12, 9000
WIDTH = 20
NO_LINE = 20  # What a beam that dies out is charged, in moves above the bound.
GUESS = [-64, 8, 16, 0, -8, -6, 20, -20, 35, -12, -42, -9, 0, 12, 16, -10, -16, 10]
SHAKE = 12
RATE = 0.003


def fit(trial: ModuleType) -> list[int]:
    weights, losses, choose = [float(weight) for weight in GUESS], [], random.Random(0).choice
    for game in range(GAMES):
        packed = Jungle.deal(FIRST_GAME + game)._packed
        pairs = [(weight, choose((-SHAKE, SHAKE))) for weight in weights]
        up, down = (
            trial.excess(packed, [round(w + side * shake) for w, shake in pairs], WIDTH, NO_LINE)
            for side in (1, -1)
        )
        step = RATE * (1 - game / GAMES) * (down - up)
        weights = [weight + step * shake for weight, shake in pairs]
        losses += up, down
        if game % 1000 == 999:
            print(f"{mean(losses[-2000:]):.2f} above the bound", *map(round, weights), flush=True)
    return [round(weight) for weight in weights]


def header(weights: list[int]) -> str:
    return (
        "/* Written by bench/fit_jungle_traits.py; jungle/lines/estimate.pxd explains it. */\n"
        "#include <stdint.h>\n\n"
        f"static const int16_t FS_JUNGLE_TRAITS[] = {{{', '.join(map(str, weights))}}};\n"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        HEADER.write_text(header(fit(compile_module("jungle_trial", folder))), encoding="ascii")

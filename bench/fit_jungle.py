"""Fit the weights that order Jungle's moves, and write include/jungle_weights.h.

    python bench/fit_jungle.py

It needs Cython, NumPy and a C compiler, and takes about a minute. A greedy player starts from
"cards belong in their rank's column" and learns its own chance of winning by temporal differences.
The games are fixed, and none is a benchmark deal.
"""

import sys
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np
from compiling import ROOT, compile_module
from numpy.typing import NDArray

Vector = NDArray[np.float64]

HEADER = ROOT / "include" / "jungle_weights.h"
PAIRS, FRONTS = (15, 14, 14), (14, 14)
FIRST_FRONT = np.prod(PAIRS)
SHIPPED = FIRST_FRONT + np.prod(FRONTS)
SIZE = SHIPPED + 2  # A constant and the worth of a wrong suit are learned too.

FIRST_GAME = 10**12
BATCHES, GAMES_PER_BATCH = 12_000, 64
DISCOUNT = 0.93  # For each move. Nearer to 1, the player learns to dawdle.
TRACE = 0.93
EMPHASIS = 0.25
RATE = 0.3


class Group:
    """Weights that learn together, by RMSProp: those with the same label take the same step."""

    def __init__(self, where: slice, labels: NDArray[np.int64], pace: float) -> None:
        self.where, self.labels, self.pace = where, labels, pace
        self.squares = np.zeros(labels.max() + 1)
        self.steps = 0

    def learn(self, weights: Vector, gradient: Vector, rate: float) -> None:
        slope = np.bincount(self.labels, gradient[self.where])
        self.steps += 1
        self.squares += (slope**2 - self.squares) / min(self.steps, 100)
        step = rate * self.pace * slope / (np.sqrt(self.squares) + 0.1)
        weights[self.where] += step[self.labels]


def groups() -> list[Group]:
    """A pair learns mostly with those like it, because few games show any one pair."""
    column, left, rank = np.indices(PAIRS).reshape(3, -1)
    kind = np.where(rank == 0, left % 13, 13 + ((rank == left + 1) & (left > 0)))
    pairs = slice(FIRST_FRONT)
    return [
        Group(pairs, 14 * column + rank, 1),
        Group(pairs, 14 * left + rank, 1),
        Group(pairs, 15 * column + kind, 1),  # A dead gap, a gap after each rank, unlinked, linked.
        Group(pairs, np.arange(FIRST_FRONT), 0.3),
        Group(slice(FIRST_FRONT, SHIPPED), np.arange(np.prod(FRONTS)), 1),
        Group(slice(SHIPPED, SIZE), np.arange(2), 5),
    ]


def fit(self_play: ModuleType) -> Vector:
    weights = np.zeros(SIZE)
    column, _, rank = np.indices(PAIRS).reshape(3, -1)
    weights[:FIRST_FRONT][rank == column + 1] = 20
    weights[SHIPPED:] = -20 * 48, -20
    learners, wins = groups(), 0
    for batch in range(BATCHES):
        gradient = np.zeros(SIZE)
        first = FIRST_GAME + batch * GAMES_PER_BATCH
        wins += self_play.teach(
            first, GAMES_PER_BATCH, weights, gradient, DISCOUNT, TRACE, EMPHASIS
        )
        for group in learners:
            group.learn(weights, gradient, RATE * min(1, 1.5 * (1 - batch / BATCHES)))
        if batch % 1000 == 999:
            print(f"batch {batch + 1}: {wins / 1000 / GAMES_PER_BATCH:.1%} won", file=sys.stderr)
            wins = 0
    return weights


def initializer(table: NDArray[np.int64], indent: str = "") -> str:
    if table.ndim == 1:
        return indent + "{" + ",".join(f"{weight:4}" for weight in table) + "}"
    rows = "".join(initializer(row, indent + "  ") + ",\n" for row in table)
    return f"{indent}{{\n{rows}{indent}}}"


def header(weights: Vector) -> str:
    whole = weights.round().astype(np.int64)
    tables = {
        "PAIRS": whole[:FIRST_FRONT].reshape(PAIRS),
        "FRONTS": whole[FIRST_FRONT:SHIPPED].reshape(FRONTS),
    }
    tables["PAIRS"][[0, -1]] = 0  # No pair ends in the Aces' column, or beyond the last.
    text = "/* Written by bench/fit_jungle.py; jungle/evaluation.pxd explains it. */\n"
    text += "#include <stdint.h>\n"
    for name, table in tables.items():
        shape = "".join(f"[{size}]" for size in table.shape)
        text += f"\nstatic const int16_t FS_JUNGLE_{name}{shape} = {initializer(table)};\n"
    return text


def compile_self_play(folder: str) -> ModuleType:
    """The player is the solver's own beam, compiled with tables that can be written to."""
    (Path(folder) / HEADER.name).write_text(header(np.zeros(SIZE)).replace("const ", ""))
    return compile_module("jungle_self_play", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        HEADER.write_text(header(fit(compile_self_play(folder))), encoding="ascii")

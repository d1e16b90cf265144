"""A fast, exact solver for Klondike and Jungle solitaire.

The names listed here are the public API. Every submodule is private.
"""

from fastsolve.batch.many import solve_many
from fastsolve.batch.rate import win_rate
from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.result import Result, Verdict
from fastsolve.solver import solve

__all__ = [
    "FastsolveError",
    "Jungle",
    "Klondike",
    "Move",
    "Result",
    "Verdict",
    "solve",
    "solve_many",
    "win_rate",
]

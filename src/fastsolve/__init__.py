"""A fast, exact solver for Klondike and Jungle solitaire.

The names listed here are the public API. Every submodule is private.
"""

from fastsolve.batch.many import solve_many
from fastsolve.batch.rate import win_rate
from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.parsing import parse
from fastsolve.play.dailies import daily
from fastsolve.play.game import Game
from fastsolve.play.grades import grade
from fastsolve.play.hints import hint
from fastsolve.play.reviews import review
from fastsolve.result import Result, Verdict
from fastsolve.solver import solve

__all__ = [
    "FastsolveError",
    "Game",
    "Jungle",
    "Klondike",
    "Move",
    "Result",
    "Verdict",
    "daily",
    "grade",
    "hint",
    "parse",
    "review",
    "solve",
    "solve_many",
    "win_rate",
]

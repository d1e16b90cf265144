"""A fast, exact solver for Klondike and Jungle solitaire.

The names listed here are the public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.parsing import parse
from fastsolve.result import Result, Verdict
from fastsolve.solver import solve

# These load at first use, which takes a quarter off the import.
_LATER = {
    "solve_many": "batch.many",
    "win_rate": "batch.rate",
    "daily": "play.dailies",
    "Game": "play.game",
    "grade": "play.grades",
    "hint": "play.hints",
    "review": "play.reviews",
}

if TYPE_CHECKING:
    from fastsolve.batch.many import solve_many
    from fastsolve.batch.rate import win_rate
    from fastsolve.play.dailies import daily
    from fastsolve.play.game import Game
    from fastsolve.play.grades import grade
    from fastsolve.play.hints import hint
    from fastsolve.play.reviews import review
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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

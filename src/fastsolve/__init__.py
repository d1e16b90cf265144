"""A fast, exact solver for Klondike and Jungle solitaire.

The names listed here are the public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.parsing import parse
from fastsolve.result import Result, Verdict
from fastsolve.rules import JungleRules, KlondikeRules
from fastsolve.solver import solve

__version__ = "0.2.0"

# These load at first use, which takes a quarter off the import.
_LATER = {
    "solve_array": "batch.arrays",
    "solve_many": "batch.many",
    "win_rate": "batch.rate",
    "daily": "play.dailies",
    "Game": "play.game",
    "grade": "play.grades",
    "hint": "play.hints",
    "review": "play.reviews",
    "WinRate": "batch.rate",
    "Daily": "play.dailies",
    "Grade": "play.grades",
    "Hint": "play.hints",
    "Review": "play.reviews",
    "Step": "steps",
    "find_deals": "pools",
    "FoundDeal": "pools",
    "best_score": "scores",
    "Score": "scores",
    "advise": "fair.advice",
    "Advice": "fair.advice",
    "odds": "fair.odds",
    "Odds": "fair.odds",
    "View": "view",
    "check_loss": "losses.certificates",
    "explain": "losses.explanation",
    "Explanation": "losses.explanation",
}

if TYPE_CHECKING:
    from fastsolve.batch.arrays import solve_array
    from fastsolve.batch.many import solve_many
    from fastsolve.batch.rate import WinRate, win_rate
    from fastsolve.fair.advice import Advice, advise
    from fastsolve.fair.odds import Odds, odds
    from fastsolve.losses.certificates import check_loss
    from fastsolve.losses.explanation import Explanation, explain
    from fastsolve.play.dailies import Daily, daily
    from fastsolve.play.game import Game
    from fastsolve.play.grades import Grade, grade
    from fastsolve.play.hints import Hint, hint
    from fastsolve.play.reviews import Review, review
    from fastsolve.pools import FoundDeal, find_deals
    from fastsolve.scores import Score, best_score
    from fastsolve.steps import Step
    from fastsolve.view import View
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "DECK",
    "Advice",
    "Daily",
    "Explanation",
    "FastsolveError",
    "FoundDeal",
    "Game",
    "Grade",
    "Hint",
    "Jungle",
    "JungleRules",
    "Klondike",
    "KlondikeRules",
    "Move",
    "Odds",
    "Result",
    "Review",
    "Score",
    "Step",
    "Verdict",
    "View",
    "WinRate",
    "advise",
    "best_score",
    "check_loss",
    "daily",
    "explain",
    "find_deals",
    "grade",
    "hint",
    "odds",
    "parse",
    "review",
    "solve",
    "solve_array",
    "solve_many",
    "win_rate",
]

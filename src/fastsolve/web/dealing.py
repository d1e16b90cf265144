"""The requests that start a game."""

import random
from typing import Final

from starlette.exceptions import HTTPException

from fastsolve import FastsolveError, Game, Jungle, Klondike, Verdict, daily, grade, parse, solve
from fastsolve.web.boards import Reply, state_of
from fastsolve.web.budget import Budget
from fastsolve.web.fields import Fields

KINDS: dict[str, type[Klondike | Jungle]] = {"klondike": Klondike, "jungle": Jungle}
LEVELS: Final = ("easy", "medium", "hard", "expert")
NUMBERS = range(1, 10**9)


def new_game(fields: Fields, budget: Budget) -> Reply:
    """A random deal that the solver has won; in Klondike, of the level asked for."""
    kind = KINDS[fields.choice("kind", KINDS)]
    level = fields.choice("level", LEVELS) if kind is Klondike else None
    while not budget.is_spent:
        number = random.choice(NUMBERS)
        deal = kind.deal(number)
        # Another deal is cheaper than a long search of this one.
        if solve(deal, line="none", **budget.limits(0.1)).verdict is not Verdict.WINNABLE:
            continue
        if isinstance(deal, Jungle) or grade(deal).level == level:
            return state_of(Game(deal)) | {"number": str(number)}
    raise HTTPException(503, "no such deal turned up in time; please try again")


def daily_game(fields: Fields, budget: Budget) -> Reply:
    deal = daily(fields.day("date"), fields.choice("level", LEVELS))
    return state_of(Game(deal.position)) | {"number": str(deal.number)}


def numbered_game(fields: Fields, budget: Budget) -> Reply:
    kind, number = KINDS[fields.choice("kind", KINDS)], fields.text("number")
    if "draw" not in fields:
        return _judged(kind.deal(number), budget)
    if kind is Jungle:
        raise FastsolveError("draw is a rule of Klondike, not of Jungle")
    return _judged(Klondike.deal(number, draw=fields.integer("draw")), budget)


def pasted_game(fields: Fields, budget: Budget) -> Reply:
    """The text tells its own game, and its own rules unless `draw` is given."""
    draw = fields.integer("draw") if "draw" in fields else None
    text = fields.text("text")
    return _judged(parse(text) if draw is None else parse(text, draw=draw), budget)


def _judged(deal: Klondike | Jungle, budget: Budget) -> Reply:
    verdict = solve(deal, line="none", **budget.limits()).verdict
    return state_of(Game(deal)) | {"verdict": verdict}

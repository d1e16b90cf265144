"""The requests that start a game."""

from contextlib import closing
from typing import Literal, get_args

from starlette.exceptions import HTTPException

from fastsolve import FastsolveError, Game, Jungle, Klondike, daily, find_deals, parse, solve
from fastsolve.web.boards import Reply, state_of
from fastsolve.web.budget import Budget
from fastsolve.web.fields import Fields

Level = Literal["easy", "medium", "hard", "expert"]

KINDS: dict[str, type[Klondike | Jungle]] = {"klondike": Klondike, "jungle": Jungle}
LEVELS: tuple[Level, ...] = get_args(Level)


def new_game(fields: Fields, budget: Budget) -> Reply:
    """A random deal that the solver has won; in Klondike, of the level asked for."""
    kind = KINDS[fields.choice("kind", KINDS)]
    level = fields.choice("level", LEVELS) if kind is Klondike else None
    draw = _draw(fields)
    with closing(find_deals(kind, level=level, draw=draw, workers=1, cancel=budget)) as deals:
        for deal in deals:
            return state_of(Game(deal.position)) | {"number": str(deal.number)}
    raise HTTPException(503, "no such deal turned up in time; please try again")


def daily_game(fields: Fields, budget: Budget) -> Reply:
    date, level, draw = fields.day("date"), fields.choice("level", LEVELS), _draw(fields)
    deal = daily(date, level, draw=1 if draw is None else draw)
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
    text, draw = fields.text("text"), _draw(fields)
    return _judged(parse(text) if draw is None else parse(text, draw=draw), budget)


def _draw(fields: Fields) -> int | None:
    return fields.integer("draw") if "draw" in fields else None


def _judged(deal: Klondike | Jungle, budget: Budget) -> Reply:
    verdict = solve(deal, line="none", **budget.limits()).verdict
    return state_of(Game(deal)) | {"verdict": verdict}

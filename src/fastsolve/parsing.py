"""Positions of either game, from texts and game numbers.

The readers themselves are loaded at first use, to keep the import quick.
"""

from typing import TYPE_CHECKING

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.rules import UNSTATED, Unstated, stated

if TYPE_CHECKING:
    from fastsolve.formats import Request

GAMES: dict[str, type[Klondike] | type[Jungle]] = {kind._game: kind for kind in (Klondike, Jungle)}


def parse(
    text: str,
    *,
    format: str | None = None,
    draw: int | Unstated = UNSTATED,
    passes: int | Unstated | None = UNSTATED,
    take_back: bool | Unstated = UNSTATED,
    redeals: int | Unstated = UNSTATED,
    number: int | str | None = None,
) -> Klondike | Jungle:
    """A fresh or half-played position of either game, from its text.

    Args:
        text: A deal in any format. A number needs its game, as in `klondike 24`.
        format: `board`, `deck`, `solvitaire`, `digits`, `diagram`, `pysol`, `minimalklondike`,
            `exact` or `integers`. All but the last three are recognised without it.
        draw, passes, take_back: The rules of Klondike.
        redeals, number: The rules of Jungle; a grid has a redeal only with its game number.

    A rule that the text states too must agree with it.
    """
    rules = stated(draw=draw, passes=passes, take_back=take_back)
    if redeals is not UNSTATED or number is not None:
        rules |= stated(redeals=redeals, number=UNSTATED if number is None else number)
    elif deal := Klondike._from_clean_line(text, format, rules):
        return deal
    from fastsolve.formats import Request

    return read_position(text, Request(format=format, rules=rules))


def read_position(text: str, request: "Request") -> Klondike | Jungle:
    return read_numbered(text, request)[0]


def read_numbered(text: str, request: "Request") -> tuple[Klondike | Jungle, str | None]:
    """A position, and its number as typed if that is how the text gives it."""
    from fastsolve.formats import read

    value, typed = read(text, request)
    return GAMES[value.game]._built(value), typed


def deal_numbered(request: "Request", game: str, number: int | str) -> Klondike | Jungle:
    """The game of that number, under the rules and the numbering of a request."""
    deal = request.numbered(game, number)
    return GAMES[game].deal(deal.number, **deal.options)

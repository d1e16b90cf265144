"""`parse`. The readers themselves are loaded on its first call, to keep the import quick."""

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.rules import UNSTATED, Unstated, stated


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
        format: `board`, `deck`, `solvitaire`, `digits`, `diagram`, `pysol`, `minimalklondike` or
            `exact`. All but the last two are recognised without it.
        draw, passes, take_back: The rules of Klondike.
        redeals, number: The rules of Jungle; a grid has a redeal only with its game number.

    A rule that the text states too must agree with it.
    """
    from fastsolve.formats import Request, read

    rules = stated(
        draw=draw,
        passes=passes,
        take_back=take_back,
        redeals=redeals,
        number=UNSTATED if number is None else number,
    )
    return read(text, Request(format=format, rules=rules))

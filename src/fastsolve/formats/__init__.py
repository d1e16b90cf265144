"""Positions as text: one module a format, and here the choice between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fastsolve.errors import FastsolveError, bad_choice
from fastsolve.formats import board, deck, diagram, digits, number, pysol, solvitaire
from fastsolve.formats.request import FORMATS, Request
from fastsolve.formats.text import Line, lines_of, plain
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.rules import UNSTATED, Unstated, stated

__all__ = ["Request", "parse", "read", "read_numbered", "write"]


class _Format(NamedTuple):
    read: Callable[[Sequence[Line], Request], Klondike | Jungle]
    write: Callable[[Klondike], str]
    recognises: Callable[[Sequence[Line]], bool] | None = None


_FORMATS = {  # In the order in which they are tried.
    "solvitaire": _Format(solvitaire.read, solvitaire.write, solvitaire.recognises),
    "board": _Format(board.read, board.write, board.recognises),
    "diagram": _Format(diagram.read, diagram.write, diagram.recognises),
    "pysol": _Format(pysol.read, pysol.write, pysol.recognises),
    "digits": _Format(digits.read, digits.write, digits.recognises),
    "exact": _Format(number.read, number.write_exact),
    "minimalklondike": _Format(deck.read, deck.write_minimalklondike),
    "deck": _Format(deck.read, deck.write),
}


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
    rules = stated(
        draw=draw,
        passes=passes,
        take_back=take_back,
        redeals=redeals,
        number=UNSTATED if number is None else number,
    )
    return read(text, Request(format=format, rules=rules))


def read(text: str, request: Request) -> Klondike | Jungle:
    return read_numbered(text, request)[0]


def read_numbered(text: str, request: Request) -> tuple[Klondike | Jungle, str | None]:
    """A position, and its number as typed if that is how the text gives it."""
    text = plain(text)
    lines = lines_of(text)
    if not any(character.isdigit() for line in lines for character in line.text):
        lines = number.lines_with_number(text)
    if not lines:
        raise FastsolveError("the text is empty" + (", but for comments" if "#" in text else ""))
    name = request.format or _recognise(lines)
    if name == "exact" or (name is None and number.recognises(lines)):
        game, typed = number.game_and_number(lines, request)
        return request.deal(game, typed), typed
    if request.numbering is not None:
        raise FastsolveError("numbering is for game numbers, and this text gives cards")
    return _FORMATS[name or "deck"].read(lines, request), None


def _recognise(lines: Sequence[Line]) -> str | None:
    return next(
        (name for name, f in _FORMATS.items() if f.recognises and f.recognises(lines)), None
    )


def write(position: Klondike | Jungle, format: str) -> str:
    if format not in FORMATS:
        raise bad_choice("format", format, FORMATS)
    if isinstance(position, Klondike):
        return _FORMATS[format].write(position)
    Request("jungle", format)  # It refuses the formats of Klondike.
    return board.write(position) if format == "board" else deck.write(position)

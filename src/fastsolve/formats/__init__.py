"""Positions as text: one module a format, and here the choice between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fastsolve._core import engine
from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError, bad_choice
from fastsolve.formats import board, deck, diagram, digits, integers, number, pysol, solvitaire
from fastsolve.formats.request import FORMATS, Request
from fastsolve.formats.text import TextLine, lines_of, normalise
from fastsolve.formats.values import DeckLine, JungleTable, Value
from fastsolve.rules import KlondikeTable

__all__ = ["Request", "read", "write_jungle", "write_klondike"]


class _Format(NamedTuple):
    read: Callable[[Sequence[TextLine], Request], Value]
    write: Callable[[KlondikeTable], str]
    recognises: Callable[[Sequence[TextLine]], bool] | None = None


_FORMATS = {  # In the order in which they are tried.
    "solvitaire": _Format(solvitaire.read, solvitaire.write, solvitaire.recognises),
    "board": _Format(board.read, board.write_klondike, board.recognises),
    "diagram": _Format(diagram.read, diagram.write, diagram.recognises),
    "pysol": _Format(pysol.read, pysol.write, pysol.recognises),
    "integers": _Format(integers.read, integers.write, integers.recognises),
    "digits": _Format(digits.read, digits.write, digits.recognises),
    "exact": _Format(number.read, number.write_exact),
    "minimalklondike": _Format(deck.read, deck.write_minimalklondike),
    "deck": _Format(deck.read, deck.write_klondike),
}


def read(text: str, request: Request) -> tuple[Value, str | None]:
    """What a text says, and its game number as typed if that is how it gives the deal."""
    text = normalise(text)
    if request.format is request.numbering is None and (cards := engine.clean_deck(text)):
        return DeckLine([DECK[card] for card in cards], request.klondike_rules()), None
    may_be_board = request.format in (None, "board") and request.numbering is None
    if may_be_board and (value := board.read_as_written(text, request)):
        return value, None
    lines = lines_of(text)
    name = request.format or _recognise(lines)
    # A number is a game number whatever format is named, unless that format is itself digits.
    takes_number = name == request.format and name not in ("digits", "integers")
    if takes_number and (numbered := number.find(text, lines)):
        game, typed = number.game_and_number(numbered, request)
        return request.numbered(game, typed), typed
    if not lines:
        raise FastsolveError("the text is empty" + (", but for comments" if "#" in text else ""))
    if request.numbering is not None and name != "exact":
        raise FastsolveError("numbering is for game numbers, and this text gives cards")
    if name != "board":
        board.check_no_rules(lines)
    return _FORMATS[name or "deck"].read(lines, request), None


def _recognise(lines: Sequence[TextLine]) -> str | None:
    for name, (_, _, recognises) in _FORMATS.items():
        if recognises and recognises(lines):
            return name
    return None


def write_klondike(position: KlondikeTable, format: str) -> str:
    _check_format(format)
    return _FORMATS[format].write(position)


def write_jungle(position: JungleTable, format: str) -> str:
    _check_format(format)
    Request("jungle", format)  # It refuses the formats of Klondike.
    return board.write_jungle(position) if format == "board" else deck.write_jungle(position)


def _check_format(format: str) -> None:
    if format not in FORMATS:
        raise bad_choice("format", format, FORMATS)

"""A deal given by its number: `24`, `#24`, `klondike 24`, or lonelybot's exact number."""

import re
from collections.abc import Sequence

from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import digits
from fastsolve.formats.piles import deck_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import TextLine, is_prose, lines_of, without_title
from fastsolve.formats.values import (
    NumberedDeal,
)
from fastsolve.numbering.others import exact_number
from fastsolve.rules import KlondikeTable

_NUMBERED = re.compile(
    r"(?:(?P<game>klondike|jungle)\s*+)?(?P<word>(?:game|deal)\s*+:?\s*+)?"
    r"(?P<number>(?:ms\s*+)?-?[0-9][-0-9\s._,]*+)",
    re.IGNORECASE,
)
_NUMBER_SIGN = re.compile(r"#(?=[ \t]*+(?:ms)?[0-9][-0-9 \t._,]*+\r?$)", re.IGNORECASE | re.M)


def find(text: str, lines: Sequence[TextLine]) -> Sequence[TextLine] | None:
    """The lines of a text that is a number under any title; otherwise None."""
    if not all(map(is_prose, lines)):
        return None
    if not (lines and _match(lines[-1])):  # Then `#24` is no comment, but how PySolFC shows it.
        lines = lines_of(_NUMBER_SIGN.sub(" ", text))
    return lines if lines and _match(lines[-1]) else None


def read(lines: Sequence[TextLine], request: Request) -> NumberedDeal:
    game, number = game_and_number(lines, request)
    return request.numbered(game, number)


def game_and_number(lines: Sequence[TextLine], request: Request) -> tuple[str, str]:
    lines = without_title(lines, lambda line: not _match(line))
    if request.format == "exact":  # It is long enough to be wrapped.
        lines = [TextLine(lines[0].number, "".join(line.text for line in lines))]
    if len(lines) > 1:
        raise lines[1].error("a second number; a text holds one deal")
    match = _match(lines[0])
    if match is None:
        raise lines[0].error(f"{quote(lines[0].text.strip())} is not a number")
    if digits.recognises([TextLine(lines[0].number, match["number"])]):
        raise lines[0].error("these digits are cards, not a number; their format is digits")
    if ":" in (match["word"] or "") and request.numbering is None:
        raise lines[0].error(
            "'Game:' is how Klondike-Solver numbers its own deals; name the numbering "
            "(klondike-solver, or pysol)"
        )
    game = match["game"] or request.game or ("klondike" if request.format == "exact" else None)
    if game is None:
        raise FastsolveError(
            "a number alone does not tell the game: name klondike or jungle, "
            "or format exact for a number of lonelybot's"
        )
    return game.lower(), match["number"]


def write_exact(position: KlondikeTable) -> str:
    return str(exact_number(deck_of(position, "exact")))


def _match(line: TextLine) -> re.Match[str] | None:
    return _NUMBERED.fullmatch(line.text.strip(" \t,;\"'"))

"""Which lines of a file are deals, and which of their cells: titles, header rows and comments."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, Self

from fastsolve.batch.lines import GAME_NUMBER, entry_of
from fastsolve.cards import card_named
from fastsolve.errors import FastsolveError
from fastsolve.formats import Request, read
from fastsolve.formats.text import MAX_DEAL_LENGTH, Line, is_prose, lines_of, plain

_MOST_HEADINGS = 10
_LONGEST_NUMBERS = 150  # A shorter row, such as `1,234` or `17,`, may need its header to be read.
_DEAL_SIGNS = re.compile(r"\{|[0-9]{24}|^[^a-zA-Z]*[0-9][^a-zA-Z]*$")
# The names of columns, the likeliest first.
_DEAL_NAMES = ("cards", "deck", "deal")
_ID_NAMES = ("id", "name", "number", "game", "deal")
_ONE_CARD = re.compile(r"(?:card|cell|c)?[ _]?([0-9]{1,2})")


def deal_lines(
    lines: Iterable[str], request: Request, on_heading: Callable[[Line], object]
) -> Iterator[Line]:
    """All but blanks, comments, and the headings at the top, which a header row ends."""
    deals = headings = 0
    header = None
    for number, text in enumerate(lines, 1):
        line = Line(number, text)
        if not text[:1].isalnum() and _is_blank(text, request):
            continue
        if not (deals or header) and headings < _MOST_HEADINGS and _is_heading(line, request):
            headings += 1
            header = _Header.of(text)
            on_heading(line)
        else:
            deals += 1
            yield Line(number, header.arrange(text)) if header else line
    if not deals:
        raise FastsolveError("no line holds a deal" if headings else "the file is empty")


def _is_blank(text: str, request: Request) -> bool:
    if request.game and GAME_NUMBER.fullmatch(text.strip()):  # As in #24, which is no comment.
        return False
    try:
        return not lines_of(plain(text))
    except FastsolveError:
        return False


def _is_heading(line: Line, request: Request) -> bool:
    words = line.words
    if _DEAL_SIGNS.search(line.text) or not words or card_named(words[-1]):
        return False
    with suppress(FastsolveError):
        read(entry_of(line).text, request)
        return False
    return (len(words) == 1 or is_prose(line)) and not GAME_NUMBER.fullmatch(line.text.strip())


class _Header(NamedTuple):
    """A row that names the columns, so that they may be in any order and among others."""

    delimiter: str
    width: int
    id: int | None
    deal: list[int]

    @classmethod
    def of(cls, text: str) -> Self | None:
        delimiter = max(",;\t", key=text.count)
        names = [name.strip().lower() for name in _cells(text, delimiter)]
        cards = {at: int(m[1]) for at, name in enumerate(names) if (m := _ONE_CARD.fullmatch(name))}
        named = [names.index(name) for name in _DEAL_NAMES if name in names]
        deal = sorted(cards, key=cards.__getitem__) if len(cards) >= 52 else named[:1]
        ids = (names.index(name) for name in _ID_NAMES if name in names)
        others = [at for at in range(deal[0] if deal else 0) if at not in deal]
        id = next((at for at in (*ids, *others) if at not in deal), None)
        return cls(delimiter, len(names), id, deal) if deal else None

    def arrange(self, text: str) -> str:
        """A row as its id and then its deal. One of another width is left to speak for itself."""
        is_in_order = [self.id, *self.deal] == list(range(self.width))
        if is_in_order and '"' not in text and len(text) > _LONGEST_NUMBERS:
            return text
        cells = _cells(text, self.delimiter)
        if len(cells) != self.width:
            return text
        deal = ",".join(cells[at] for at in self.deal).strip() or "(empty)"
        id = "" if self.id is None else cells[self.id].strip().replace('"', '""')
        return f'"{id}",{deal}' if id else deal


def _cells(text: str, delimiter: str) -> list[str]:
    if len(text) <= MAX_DEAL_LENGTH:
        with suppress(csv.Error):
            return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return []

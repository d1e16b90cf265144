"""Which lines of a file are deals, and which of their cells: titles, header rows and comments."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, Self

from fastsolve.cards import card_named
from fastsolve.errors import FastsolveError
from fastsolve.formats import Request, board
from fastsolve.formats.text import MAX_DEAL_LENGTH, TextLine, is_prose, lines_of, normalise
from fastsolve.parsing import GAMES, read_position
from fastsolve.records.deal_line import GAME_NUMBER, entry_of
from fastsolve.rules import ALL_RULE_NAMES

_MOST_HEADINGS = 10
_LONGEST_NUMBERS = 150  # A shorter row, such as `1,234` or `17,`, may need its header to be read.
_LONGEST_NAME = 20
_CODED_CARDS = re.compile(r"\{|[0-9]{24}")  # JSON, or digits.
_DEAL_SIGNS = re.compile(rf"{_CODED_CARDS.pattern}|^[^a-zA-Z]*[0-9][^a-zA-Z]*$")
# The names of columns, the likeliest first.
_DEAL_NAMES = ("cards", "deck", "deal")
_ID_NAMES = ("id", "name", "number", "game", "deal")
_HASH_ID = re.compile(r"#[0-9]+[\s,;:]+(\w.*)")
_ONE_CARD = re.compile(r"(?:card|cell|c)?[ _]?([0-9]{1,2})")


def deal_lines(
    lines: Iterable[str], request: Request, on_heading: Callable[[TextLine], object]
) -> Iterator[TextLine]:
    """All but blanks, comments, and the headings at the top, which a header row ends."""
    deals = headings = comments = 0
    header = None
    for number, text in enumerate(lines, 1):
        line = TextLine(number, text)
        if not text[:1].isalnum() and _is_blank(text, request):
            comments += bool(line.words)
            continue
        if not deals and (text.strip() == "{" or board.recognises([line])):
            raise line.error(
                "this deal takes several lines, and a batch reads one deal a line; "
                "`fastsolve solve` reads it"
            )
        if not (deals or header) and headings < _MOST_HEADINGS and _is_heading(line, request):
            headings += 1
            if header := _Header.of(text):
                header.check_rules(line, request)
            on_heading(line)
        else:
            deals += 1
            yield TextLine(number, header.arrange(text)) if header else line
    if not deals:
        raise FastsolveError(
            "no line holds a deal" if headings or comments else "the file is empty"
        )


def _is_blank(text: str, request: Request) -> bool:
    if request.game and GAME_NUMBER.fullmatch(text.strip()):  # As in #24, which is no comment.
        return False
    if (match := _HASH_ID.match(text)) and not is_prose(
        TextLine(0, match[1])
    ):  # Nor is #24 5C 7H...
        return False
    try:
        return not lines_of(normalise(text))
    except FastsolveError:
        return False


def _is_heading(line: TextLine, request: Request) -> bool:
    words = line.words
    if _DEAL_SIGNS.search(line.text) or not words or card_named(words[-1]):
        return False
    deal = entry_of(line).text
    if GAME_NUMBER.fullmatch(deal) and deal.lower().startswith(tuple(GAMES)):
        return False  # Even one that these rules refuse, which must get its error record.
    with suppress(FastsolveError):
        read_position(deal, request)
        return False
    return (len(words) == 1 or is_prose(line)) and not GAME_NUMBER.fullmatch(line.text.strip())


class _Header(NamedTuple):
    """A row that names the columns, so that they may be in any order and among others."""

    delimiter: str
    names: list[str]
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
        return cls(delimiter, names, id, deal) if deal else None

    def check_rules(self, line: TextLine, request: Request) -> None:
        """Rules come from the options alone, so a column of them would be lost in silence."""
        for name in self.names:
            rule = re.sub("[- ]", "_", name)
            if rule in ALL_RULE_NAMES and rule not in request.rules:
                option = rule.replace("_", "-")
                raise line.error(f"the column {name!r} is not read; give --{option} for all deals")

    def arrange(self, text: str) -> str:
        """A row as its id and then its deal. One of another width is left to speak for itself."""
        is_in_order = [self.id, *self.deal] == list(range(len(self.names)))
        if is_in_order and '"' not in text and len(text) > _LONGEST_NUMBERS:
            return text
        cells = _cells(text, self.delimiter)
        if len(cells) != len(self.names):
            return text
        deal = ",".join(cells[at] for at in self.deal).strip() or "(empty)"
        if number := GAME_NUMBER.fullmatch(deal):
            if any(_holds_cards(cell) for at, cell in enumerate(cells) if at not in self.deal):
                return text  # The number only names the deal that stands beside it.
            game = cells[self.names.index("game")].strip() if "game" in self.names else ""
            if game.lower() in GAMES and number[1] == deal.removeprefix("#"):
                deal = f"{game} {number[1]}"
        id = "" if self.id is None else cells[self.id].strip().replace('"', '""')
        return f'"{id}",{deal}' if id else deal


def _holds_cards(cell: str) -> bool:
    """Whether a cell was meant as a deal, even a faulty one."""
    line = TextLine(0, cell)
    if len(cell) <= _LONGEST_NAME or not line.words:
        return False
    return bool(_CODED_CARDS.search(cell)) or not is_prose(line)


def _cells(text: str, delimiter: str) -> list[str]:
    if len(text) <= MAX_DEAL_LENGTH:
        with suppress(csv.Error):
            return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return []

"""A file of deals. Its first lines decide what it is: a table, JSON Lines or a list."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from fastsolve.cards import CODES, card_named
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request, board, integers
from fastsolve.formats.text import TextLine, is_prose, words_of
from fastsolve.parsing import GAMES
from fastsolve.records.bare_decks import list_shortcut, table_shortcut
from fastsolve.records.cells import Line, object_in, row_from
from fastsolve.records.columns import Columns
from fastsolve.records.deal_list import (
    LONGEST_NUMBER,
    holds_cards,
    is_comment,
    is_number,
    list_entry,
)
from fastsolve.records.entry import BareDeck, Entry
from fastsolve.records.headings import RULE, heading_of_numbers, other_rule

_LONGEST_HEAD = 100  # In lines.
_TELLING_LINES = 3  # A title such as `Week 12` reads as a deal, until a header follows it.
_OTHER_NUMBER = re.compile(r"\s*+game\s*+:\s*+-?[0-9]++\s*+", re.IGNORECASE)


class _Header(NamedTuple):
    columns: Columns
    delimiter: str


class DealFile:
    """Gives an entry for each row that is no blank, comment or heading, as the lines arrive."""

    def __init__(
        self,
        texts: Iterable[str],
        request: Request,
        note: Callable[[str], object],
        bare: bool = False,
    ) -> None:
        """`note` is told of the lines and the columns that are left out.

        With `bare`, a clean deck may come as its cards and rules alone, in place of an entry.
        """
        self._lines: Iterator[Line] = enumerate(texts, 1)
        self._request, self._note = request, lru_cache(maxsize=None)(note)
        self._bare = bare
        self._is_empty = True
        self._titles: list[Line] = []

    def __iter__(self) -> Iterator[Entry | BareDeck]:
        entries = self._decide()
        if first := next(entries, None):
            return chain([first], entries)
        raise FastsolveError("the file is empty" if self._is_empty else "no line holds a deal")

    def _decide(self) -> Iterator[Entry | BareDeck]:
        head: list[Line] = []  # From the first line that may be a deal.
        separators: list[str] = []  # Those after the ids of the deals that leave no doubt.
        only_column = None  # A single name, which may be a title too.
        for number, text in self._top_lines():
            if not head and (text.strip() == "{" or board.recognises([TextLine(number, text)])):
                raise FastsolveError(
                    f"line {number}: this deal takes several lines, and a batch reads one deal a "
                    "line; `fastsolve solve` reads it"
                )
            header = _header_in(text)
            if header and header.columns.width > 1:
                self._skip(*head, (number, text))
                self._titles += head
                return self._table(*self._last_header(header))
            if not (head or only_column or number > _LONGEST_HEAD or self._may_be_deal(text)):
                self._skip((number, text))
                self._titles.append((number, text))
                only_column = header
                continue
            head.append((number, text))
            entry, separator = list_entry(number, text)
            separators += [] if entry.fault else [separator]
            is_enough = len(separators) == _TELLING_LINES or len(head) == _LONGEST_HEAD
            if is_enough or holds_cards(text) or text.lstrip().startswith("{"):
                break
        self._lines = chain(head, self._lines)
        opening = head[0][1].lstrip()[0] if head else ""
        if opening == "{":
            return self._objects()
        if only_column and opening == '"':
            return self._table(*only_column)
        used = set(separators) - {""}
        return self._list(used.pop() if len(used) == 1 else "")

    def _top_lines(self) -> Iterator[Line]:
        """Those that are no comments. A header may name its first column `#`."""
        for number, text in self._lines:
            self._is_empty &= not words_of(text)
            if text.startswith(("#,", "#;", "#\t")) or not is_comment(text, self._request):
                yield number, text

    def _last_header(self, header: _Header) -> _Header:
        """A title such as `Deal,,` looks like a header, until the real one follows."""
        for number, text in self._lines:
            if words_of(text):
                if not (later := _sure_header_in(text)):
                    self._lines = chain([(number, text)], self._lines)
                    break
                self._skip((number, text))
                header = later
        return header

    def _skip(self, *headings: Line) -> None:
        for number, text in headings:
            self._note(f"line {number} is taken as a heading: {quote(text)}")

    def _check_rules(self, *headings: Line) -> None:
        for number, text in headings:
            if fault := other_rule(text, self._request):
                raise FastsolveError(f"line {number}: {fault}")

    def _skips_rules(self, number: int, text: str) -> bool:
        """Whether a line among the deals is a heading such as `Draw 3`, and not game 3."""
        if not RULE.search(text) or self._may_be_deal(text):
            return False
        self._check_rules((number, text))
        self._skip((number, text))
        return True

    def _may_be_deal(self, text: str) -> bool:
        """Even a faulty one, which must get its error record. Any other line is a title."""
        if not words_of(text := RULE.sub("", text)):
            return False
        line, deal = TextLine(0, text), list_entry(0, text)[0].text
        if holds_cards(deal) or card_named(line.words[-1]) or integers.recognises([line]):
            return True
        if "{" in text or text.count('"') % 2:  # JSON, or a cell that goes on in the next line.
            return True
        if not any(map(str.isalpha, text)):
            return any(map(str.isdigit, text))
        if is_number(deal) or is_number(re.split("[,;\t]", deal)[-1].strip()):
            names_game = any(game in deal.lower() for game in GAMES)
            if names_game or self._request.game or self._request.format == "exact":
                return True
        return len(line.words) > 1 and not is_prose(line)

    def _list(self, separator: str) -> Iterator[Entry | BareDeck]:
        self._check_rules(*self._titles)
        bare_deck = list_shortcut(self._request)
        doubts = {each: heading_of_numbers(self._titles, each) for each in ",;\t| "}
        for number, text in self._lines:
            if self._bare and (deck := bare_deck(text)):
                yield deck
                continue
            if is_comment(text, self._request):
                continue
            if text[0] == '"' and text.count('"') % 2:  # An id with a line break in it.
                text, _ = row_from(text, self._lines, ",")
            if self._request.numbering is None and _OTHER_NUMBER.fullmatch(text):
                yield Entry(number, str(number), text)  # `Game:` is no id, but Klondike-Solver's.
                continue
            entry, found = list_entry(number, text, separator)
            if not _is_cards(entry.text) and RULE.search(text):
                if self._skips_rules(number, text):
                    continue
                entry = entry._replace(fault=other_rule(text, self._request) or entry.fault)
            if doubts.get(found) and _is_two_numbers(entry, text):
                fault = f"either number may be the game; in line {doubts[found]}, name its column"
                entry = entry._replace(fault=f"{fault} number")
            if _is_no_deal(entry):
                _check_header(number, text, ["id", "cards"])
            yield entry

    def _table(self, columns: Columns, delimiter: str) -> Iterator[Entry | BareDeck]:
        self._note_unread(columns)
        if not columns.rules:
            self._check_rules(*self._titles)
        bare_deck = table_shortcut(self._request, columns)
        for number, line in self._lines:
            text, cells = row_from(line, self._lines, delimiter)
            if not line[:1].isalnum() and is_comment(line, self._request):
                is_row = len(cells) == columns.width > 1 and not line.startswith("// ")
                if cells and not (is_row and any(map(words_of, cells))):
                    continue
            row = (self._bare and bare_deck(text, cells)) or columns.row_entry(number, text, cells)
            if isinstance(row, Entry) and _is_no_deal(row):
                _check_header(number, text, columns.names)
                if not columns.rules and self._skips_rules(number, text):
                    continue
            yield row

    def _objects(self) -> Iterator[Entry]:
        self._check_rules(*self._titles)
        columns_of = lru_cache(maxsize=100)(Columns)
        for number, text in self._lines:
            if is_comment(text, self._request):
                continue
            keys, cells = object_in(text)
            if not keys and self._skips_rules(number, text):
                continue
            if not keys or "tableau piles" in map(str.lower, keys):
                yield list_entry(number, text)[0]
            else:
                self._note_unread(columns := columns_of(keys))
                yield columns.entry(number, cells)

    def _note_unread(self, columns: Columns) -> None:
        if columns.unread:
            self._note(f"these columns are not read: {columns.unread}")


def _is_cards(text: str) -> bool:
    return text[:2] in CODES or holds_cards(text)  # The first test is the quick one.


def _is_two_numbers(entry: Entry, text: str) -> bool:
    """Whether the id that a line gives could be a game number as well as its deal. No date can."""
    is_bare = not entry.text.lstrip('"')[:1].isalpha() and len(entry.text) <= LONGEST_NUMBER
    has_id = text.lstrip('" ').startswith(entry.id) and "-" not in entry.id
    return is_bare and has_id and is_number(entry.id) and is_number(entry.text)


def _is_no_deal(entry: Entry) -> bool:
    return bool(entry.fault) or not (_is_cards(entry.text) or is_number(entry.text))


def _check_header(number: int, text: str, names: list[str]) -> None:
    """Below a header with other names, the rows would be read from the wrong columns."""
    if (header := _sure_header_in(text)) and header.columns.names != names:
        raise FastsolveError(
            f"line {number}: {quote(text)} names other columns than the rows above have; "
            "give each table its own file"
        )


def _sure_header_in(text: str) -> _Header | None:
    header = _header_in(text)
    return header if header and header.columns.deal and header.columns.are_words else None


def _header_in(text: str) -> _Header | None:
    """A line is a header if it names a column of deals or of rules."""
    if text.lstrip().startswith("{"):
        return None
    for delimiter in sorted(",;\t", key=text.count, reverse=True):
        cells = row_from(text, iter(()), delimiter)[1]
        columns = Columns(cells)
        is_data = any(map(holds_cards, cells)) or (len(cells) == 2 and is_number(cells[1]))
        if (columns.deal or (columns.rules and len(cells) > 1)) and not is_data:
            return _Header(columns, delimiter)
    return None

"""A file of deals. Its first lines decide whether it is a table, or has a deal on each line."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, tee

from fastsolve.cards import CODES
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request, board
from fastsolve.formats.text import TextLine, words_of
from fastsolve.records.bare_decks import list_shortcut, table_shortcut
from fastsolve.records.cells import DELIMITERS, Line, object_in, opens_cell, row_from
from fastsolve.records.columns import Columns
from fastsolve.records.deal_list import holds_cards, is_comment, is_number, list_entry, names_game
from fastsolve.records.entry import BareDeck, Entry
from fastsolve.records.headings import (
    RULE,
    header_in,
    header_in_comment,
    is_sure_header,
    is_title,
    may_head_list,
    number_doubt,
    other_rule,
)

_LONGEST_HEAD = 100  # In lines.
_TELLING_LINES = 3  # A title such as `Week 12` reads as a deal, until a header follows it.
_NO_HEADER = Columns(["id", "cards"], ",")
_OTHER_NUMBER = re.compile(r"\s*+game\s*+:\s*+-?[0-9]++\s*+", re.IGNORECASE)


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
        self._header = _NO_HEADER

    def __iter__(self) -> Iterator[Entry | BareDeck]:
        entries = self._decide()
        if first := next(entries, None):
            return chain([first], entries)
        raise FastsolveError("the file is empty" if self._is_empty else "no line holds a deal")

    def _decide(self) -> Iterator[Entry | BareDeck]:
        head: list[Line] = []  # From the first line that may be a deal.
        separators: list[str] = []  # Those after the ids of the deals that leave no doubt.
        for number, text in self._top_lines():
            if not head and (text.strip() == "{" or board.recognises([TextLine(number, text)])):
                raise FastsolveError(
                    f"line {number}: this deal takes several lines, and a batch reads one deal a "
                    "line; `fastsolve solve` reads it"
                )
            is_json = text.lstrip().startswith("{")
            columns = None if is_json else header_in(text)
            if columns and columns.is_table:
                self._skip_titles(*head, (number, text))
                return self._table(self._last_header(columns))
            is_top = not head and self._header.width > 1 and number <= _LONGEST_HEAD
            if is_top and is_title(text, self._request):
                self._skip_titles((number, text))
                if columns and may_head_list(columns, text, self._header is _NO_HEADER):
                    self._header = columns
                continue
            head.append((number, text))
            entry, separator = list_entry(number, text)
            separators += [] if entry.fault else [separator]
            is_enough = len(separators) == _TELLING_LINES or len(head) == _LONGEST_HEAD
            if is_enough or is_json or holds_cards(text):
                break
        self._lines = chain(head, self._lines)
        return self._list("".join(sorted(set(separators))))

    def _top_lines(self) -> Iterator[Line]:
        """Those that are no comments. A header may name its first column `#`, or be a comment."""
        while line := next(self._lines, None):
            number, text = self._with_rest_of_cell(*line)
            self._is_empty &= not words_of(text)
            if text.startswith(("#,", "#;", "#\t")) or not is_comment(text, self._request):
                yield number, text
            else:
                self._header = header_in_comment(text) or self._header

    def _with_rest_of_cell(self, number: int, text: str) -> Line:
        """The line, with those that a quoted first cell runs into. A stray quote takes none."""
        if number > _LONGEST_HEAD or not opens_cell(text):
            return number, text
        for delimiter in DELIMITERS:
            ahead, self._lines = tee(self._lines)
            row, cells = row_from(text, ahead, delimiter)
            if cells:
                self._lines = ahead
                return number, row
        return number, text

    def _last_header(self, columns: Columns) -> Columns:
        """A title such as `Deal,,` looks like a header, until the real one follows."""
        for number, text in self._lines:
            if (later := header_in(text)) and later.is_table and is_sure_header(later):
                self._skip_titles((number, text))
                columns = later
            elif words_of(text) or opens_cell(text):
                self._lines = chain([(number, text)], self._lines)
                break
        return columns

    def _skip_titles(self, *titles: Line) -> None:
        self._titles += titles
        for number, text in titles:
            self._note(f"line {number} is taken as a heading: {quote(text)}")

    def _table(self, columns: Columns) -> Iterator[Entry | BareDeck]:
        self._header = columns
        self._note_unread(columns)
        if not columns.rules:
            self._check_rules(*self._titles[:-1])
        bare_deck = table_shortcut(self._request, columns)
        for number, line in self._lines:
            text, cells = row_from(line, self._lines, columns.delimiter)
            if not line[:1].isalnum() and is_comment(line, self._request):
                is_row = len(cells) == columns.width and not line.startswith("// ")
                if cells and not (is_row and any(map(words_of, cells))):
                    continue
            row = (self._bare and bare_deck(text, cells)) or columns.row_entry(number, text, cells)
            if isinstance(row, Entry) and _is_no_deal(row):
                self._check_header(number, text, header_in(text))
                if not columns.rules and self._skips_rule(number, text):
                    continue
            yield row

    def _list(self, separator: str) -> Iterator[Entry | BareDeck]:
        """A list, or JSON Lines."""
        self._check_rules(*self._titles)
        bare_deck, columns_of = list_shortcut(self._request), lru_cache(maxsize=100)(Columns)
        for number, text in self._lines:
            if self._bare and (deck := bare_deck(text)):
                yield deck
            elif pairs := object_in(text):
                keys, values = zip(*pairs, strict=True)
                self._note_unread(columns := columns_of(keys))
                yield columns.entry(number, values)
            elif not opens_cell(text) and is_comment(text, self._request):
                self._check_header(number, text, header_in_comment(text))
            else:
                if text[0] == '"':  # The cell may go on in the next line.
                    text, cells = row_from(text, self._lines, ",")
                    if len(cells) == self._header.width == 1:
                        yield self._header.row_entry(number, text, cells)
                        continue
                if entry := self._checked(list_entry(number, text, separator)[0], text):
                    yield entry

    def _checked(self, entry: Entry, text: str) -> Entry | None:
        """The entry of a line of a list, with any doubt that headings cast. None if it is one."""
        if _is_cards(entry.text):
            return entry
        if self._request.numbering is None and _OTHER_NUMBER.fullmatch(text):
            return Entry(entry.line, str(entry.line), text)  # `Game:` is Klondike-Solver's, no id.
        if self._skips_rule(entry.line, text):
            return None
        if _is_no_deal(entry):
            self._check_header(entry.line, text, header_in(text))
        elif self._header is not _NO_HEADER and not names_game(entry.text):
            entry = entry._replace(fault=number_doubt(self._header, text))
        fault = RULE.search(text) and other_rule(text, self._request)
        return entry._replace(fault=fault) if fault else entry

    def _skips_rule(self, number: int, text: str) -> bool:
        """Whether a line among the deals is a heading such as `Draw 3`, and not game 3."""
        if not (RULE.search(text) and is_title(text, self._request)):
            return False
        self._check_rules((number, text))
        self._skip_titles((number, text))
        return True

    def _check_rules(self, *headings: Line) -> None:
        for number, text in headings:
            if fault := other_rule(text, self._request):
                raise FastsolveError(f"line {number}: {fault}")

    def _check_header(self, number: int, text: str, found: Columns | None) -> None:
        """Below a header with other names, the rows would be read from the wrong columns."""
        if found and is_sure_header(found) and found.layout != self._header.layout:
            raise FastsolveError(
                f"line {number}: {quote(text)} names other columns than the rows above have; "
                "give each table its own file"
            )

    def _note_unread(self, columns: Columns) -> None:
        if columns.unread:
            self._note(f"these columns are not read: {columns.unread}")


def _is_cards(text: str) -> bool:
    return text[:2] in CODES or holds_cards(text)  # The first test is the quick one.


def _is_no_deal(entry: Entry) -> bool:
    return bool(entry.fault) or not (_is_cards(entry.text) or is_number(entry.text))

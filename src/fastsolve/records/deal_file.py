"""A file of deals. Its first lines decide what it is: a table, JSON Lines or a list."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from fastsolve.cards import card_named
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request, board, integers
from fastsolve.formats.text import MAX_DEAL_LENGTH, TextLine, is_prose, words_of
from fastsolve.parsing import GAMES
from fastsolve.records.bare_decks import list_shortcut, table_shortcut
from fastsolve.records.columns import Columns
from fastsolve.records.deal_list import holds_cards, is_ambiguous, is_comment, is_number, list_entry
from fastsolve.records.encoders import as_words
from fastsolve.records.entry import BareDeck, Entry

Line = tuple[int, str]  # Its number and its text.

_LONGEST_HEAD = 100  # In lines.
_TELLING_LINES = 3  # A title such as `Week 12` reads as a deal, until a header follows it.
_OTHER_NUMBER = re.compile(r"\s*+game\s*+:\s*+-?[0-9]++\s*+", re.IGNORECASE)
_load_object = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str).decode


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

    def __iter__(self) -> Iterator[Entry | BareDeck]:
        entries = self._decide()
        if first := next(entries, None):
            return chain([first], entries)
        raise FastsolveError("the file is empty" if self._is_empty else "no line holds a deal")

    def _decide(self) -> Iterator[Entry | BareDeck]:
        head: list[Line] = []  # From the first line that may be a deal.
        separators: list[str] = []  # Those after the ids of the deals that leave no doubt.
        header = None
        for number, text in self._lines:
            self._is_empty &= not words_of(text)
            if is_comment(text, self._request) and not text.startswith(("#,", "#;", "#\t")):
                continue
            if not head and (text.strip() == "{" or board.recognises([TextLine(number, text)])):
                raise FastsolveError(
                    f"line {number}: this deal takes several lines, and a batch reads one deal a "
                    "line; `fastsolve solve` reads it"
                )
            found = _header_in(text)
            is_table = found and found[0].width > 1  # A single name may be a title.
            if is_table or not (
                head or header or number > _LONGEST_HEAD or self._may_be_deal(text)
            ):
                for place, title in *head, (number, text):
                    self._note(f"line {place} is taken as a heading: {quote(title)}")
                head, header = [], found or header
            else:
                head.append((number, text))
                separators += [] if is_ambiguous(text) else [list_entry(number, text)[1]]
            if is_table or holds_cards(text) or len(separators) == _TELLING_LINES:
                break
            if len(head) == _LONGEST_HEAD or (head and text.lstrip().startswith("{")):
                break
        self._lines = chain(head, self._lines)
        if header and (header[0].width > 1 or (head and head[0][1].startswith('"'))):
            return self._table(*header)
        if head and head[0][1].lstrip().startswith("{"):
            return self._objects()
        used = set(separators) - {""}
        return self._list(used.pop() if len(used) == 1 else "")

    def _may_be_deal(self, text: str) -> bool:
        """Even a faulty one, which must get its error record."""
        words, deal = words_of(text), list_entry(0, text)[0].text
        if holds_cards(deal) or card_named(words[-1]) or text.count('"') % 2 or "{" in text:
            return True
        if not any(map(str.isalpha, text)):
            return any(map(str.isdigit, text))
        is_named = self._request.game or any(game in deal.lower() for game in GAMES)
        last_cell = re.split("[,;\t]", deal)[-1].strip()
        if (is_number(deal) or is_number(last_cell)) and (
            is_named or self._request.format == "exact"
        ):
            return True
        line = TextLine(0, text)
        return integers.recognises([line]) or not (len(words) == 1 or is_prose(line))

    def _list(self, separator: str) -> Iterator[Entry | BareDeck]:
        bare_deck = list_shortcut(self._request)
        for number, text in self._lines:
            if self._bare and (deck := bare_deck(text)):
                yield deck
                continue
            if is_comment(text, self._request):
                continue
            if text[0] == '"' and text.count('"') % 2:  # An id with a line break in it.
                text, _ = _row(text, self._lines, ",")
            if self._request.numbering is None and _OTHER_NUMBER.fullmatch(text):
                yield Entry(number, str(number), text)  # `Game:` is no id, but Klondike-Solver's.
            else:
                yield list_entry(number, text, separator)[0]

    def _table(self, columns: Columns, delimiter: str) -> Iterator[Entry | BareDeck]:
        self._note_unread(columns)
        bare_deck = table_shortcut(self._request, columns)
        for number, line in self._lines:
            text, cells = _row(line, self._lines, delimiter)
            if not line[:1].isalnum() and is_comment(line, self._request):
                is_row = len(cells) == columns.width > 1 and not line.startswith("// ")
                if cells and not (is_row and any(map(words_of, cells))):
                    continue
            yield (self._bare and bare_deck(text, cells)) or columns.row_entry(number, text, cells)

    def _objects(self) -> Iterator[Entry]:
        columns_of = lru_cache(maxsize=100)(Columns)
        for number, text in self._lines:
            if is_comment(text, self._request):
                continue
            keys, cells = _object_in(text)
            if not keys or "tableau piles" in map(str.lower, keys):
                yield list_entry(number, text)[0]
            else:
                self._note_unread(columns := columns_of(keys))
                yield columns.entry(number, cells)

    def _note_unread(self, columns: Columns) -> None:
        if columns.unread:
            self._note(f"these columns are not read: {columns.unread}")


def _header_in(text: str) -> tuple[Columns, str] | None:
    """The columns and the delimiter, if the line names a column of deals or of rules."""
    if text.lstrip().startswith("{"):
        return None
    for delimiter in sorted(",;\t", key=text.count, reverse=True):
        cells = _row(text, iter(()), delimiter)[1]
        columns = Columns(cells)
        is_data = any(map(holds_cards, cells)) or (len(cells) == 2 and is_number(cells[1]))
        if (columns.deal or (columns.rules and len(cells) > 1)) and not is_data:
            return columns, delimiter
    return None


def _row(line: str, lines: Iterator[Line], delimiter: str) -> tuple[str, list[str]]:
    """The text and the cells of the row that starts with a line. A broken row has no cells."""
    if '"' not in line:
        return line, line.split(delimiter)
    taken = [line + "\n"]

    def take() -> Iterator[str]:
        size = len(line)
        yield taken[0]
        while size <= MAX_DEAL_LENGTH and (more := next(lines, None)):
            taken.append(more[1] + "\n")
            size += len(taken[-1])
            yield taken[-1]

    try:
        cells = next(csv.reader(take(), delimiter=delimiter, skipinitialspace=True))
        if len(taken) > 1:  # A stray quotation mark must not swallow rows in silence.
            next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = []
    return "".join(taken)[:-1], cells


def _object_in(text: str) -> tuple[tuple[str, ...], list[str]]:
    """The keys of a JSON object, and its values as the cells of a table would have them."""
    with suppress(ValueError, RecursionError):
        if isinstance(pairs := _load_object(text), tuple):
            pairs = [pair for pair in pairs if pair[1] is not None or pair[0].lower() == "passes"]
            return tuple(key for key, _ in pairs), [_cell_of(*pair) for pair in pairs]
    return (), []


def _cell_of(key: str, value: object) -> str:
    if isinstance(value, list):  # Of cards, with null for a gap. No number is read across bars.
        return "|".join(_cell_of("", each) for each in value)
    if isinstance(value, tuple):
        if key.lower() == "rules":
            return " ".join(f"{name} {_cell_of(name, each)}" for name, each in value)
        return json.dumps(dict(value))  # A deal of Solvitaire's.
    if value is None:
        return "unlimited" if key.lower() == "passes" else "--"
    return as_words(value)

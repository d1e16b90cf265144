"""What the names in a table's header, or the keys of an object, make of a row."""

import re
from collections.abc import Sequence

from fastsolve.errors import quote
from fastsolve.formats.text import MAX_DEAL_LENGTH, words_of
from fastsolve.parsing import GAMES
from fastsolve.records.deal_list import (
    EMPTY_CELL,
    LONGEST_NUMBER,
    holds_cards,
    is_number,
    list_entry,
    number_fault,
    plain,
)
from fastsolve.records.entry import Entry
from fastsolve.rules import ALL_RULE_NAMES

# The names of columns, the likeliest first.
_DEAL_NAMES = ("cards", "deck", "deal", "number", "seed")
_NAMES_OF_DEALS = " or ".join(_DEAL_NAMES)
_ID_NAMES = ("id", "name", "number", "game", "deal")
_RULE_NAMES = (*ALL_RULE_NAMES, "rules")
_ALIASES = {"game_number": "number", "deal_number": "number", "takeback": "take_back"}
_ONE_CARD = re.compile(r"(?:card|cell|c)?_?([0-9]{1,2})")
_DIGITS = re.compile(r"#?(?:ms)?[0-9]{1,100}", re.IGNORECASE)
_ADORNMENTS = re.compile("|".join(["#", *GAMES]), re.IGNORECASE)
_MOST_NAMED = 20
_LONG_ROW = 150  # For the checksums of version 1, a longer row may count as a line of a list.
# The name of a column that may well hold game numbers, whether or not it is read.
NUMBER_NAME = re.compile(
    r"(?:klondike_|jungle_|pysol(?:fc)?_|game_|deal_)?(?:cards|deck|deal|game|number|seed|layout)"
    r"_?(?:#|no\.?|id)?"
)


class Columns:
    """Which cells of a row hold its id, its deal and its rules."""

    def __init__(self, header: Sequence[str], delimiter: str = "") -> None:
        names = [re.sub("[- ]", "_", plain(name).lstrip("# ").lower()) for name in header]
        names = [_ALIASES.get(name, name) for name in names]
        place = {name: at for at, name in reversed(list(enumerate(names)))}
        cards = {at: int(m[1]) for at, name in enumerate(names) if (m := _ONE_CARD.fullmatch(name))}
        named = [place[name] for name in _DEAL_NAMES if name in place]
        # Bare numbers in no order are no names, but a deck of integers.
        numbers = [int(name) for at, name in enumerate(names) if at in cards and name.isdigit()]
        is_spread = len(cards) >= 52 and numbers in (sorted(numbers), sorted(numbers)[::-1])
        self.names, self.width, self.delimiter = names, len(names), delimiter
        self.layout = names, delimiter
        self.deal = sorted(cards, key=cards.__getitem__) if is_spread else named[:1]
        self.rules = [(name, at) for at, name in enumerate(names) if name in _RULE_NAMES]
        self.is_table = self.width > 1 and delimiter != " " and bool(self.deal or self.rules)
        self._game, self._number = place.get("game"), place.get("number")
        self._numbers = [at for at, name in enumerate(names) if NUMBER_NAME.fullmatch(name)]
        # The places of the cells that bear on a row's rules.
        self.stating = [at for at, name in enumerate(names) if name in (*_RULE_NAMES, "game")]
        self.is_by_number = self.deal in ([self._number], [place.get("seed")])
        taken = {*self.deal, *(at for _, at in self.rules)}
        id_names = _ID_NAMES[:2] if self.is_by_number else _ID_NAMES
        ids = [*(place[name] for name in id_names if name in place), *range(min(self.deal or [0]))]
        self._id = next((at for at in ids if at not in taken), None)
        taken |= {at for at in (self._id, self._game, self._number) if at is not None}
        unread = [name.strip() for at, name in enumerate(header) if at not in taken and names[at]]
        self.unread = ", ".join(map(quote, unread[:_MOST_NAMED]))
        self._lack = EMPTY_CELL if self.deal else f"no deal: nothing is named {_NAMES_OF_DEALS}"
        self._is_in_order = [self._id, *self.deal] == list(range(self.width))

    def row_entry(self, line: int, text: str, cells: list[str]) -> Entry:
        """The entry of a table's row. Empty cells at its end may be too few or too many."""
        if len(text) > MAX_DEAL_LENGTH or not cells:
            fault = "the text is too long" if cells else "a quotation mark is not closed"
            last = line + text.count("\n")
            return Entry(line, str(line), text, fault=f"{fault}; this row ends on line {last}")
        if len(cells) <= max(self.deal or [0]) or "".join(cells[self.width :]).strip():
            entry = list_entry(line, text)[0]  # Such as cards with commas between them.
            is_bare = is_number(entry.text) and not entry.text[0].isalpha()
            fault = f"the row has {len(cells)} cells, not {self.width}"
            return entry._replace(fault=fault) if self.rules or is_bare else entry
        entry = self.entry(line, (cells + [""] * self.width)[: self.width])
        is_long = self._is_in_order and len(text) > _LONG_ROW and '"' not in text
        is_usual = self.width == 2 and cells[0].strip()  # An id and a deal read alike either way.
        if len(cells) != self.width or self.is_by_number or (is_long and not is_usual):
            return _as_listed(entry, text)
        return entry

    def entry(self, line: int, cells: Sequence[str]) -> Entry:
        """The entry of as many cells as there are columns."""
        cells = [cell.strip() if cell.isascii() else plain(cell) for cell in cells]
        id = "" if self._id is None else cells[self._id].replace("\n", " ").replace("\r", " ")
        text = ",".join([cells[at] for at in self.deal])
        rules = ""
        for name, at in self.rules:
            if cells[at]:
                rules += f" {cells[at]}" if name == "rules" else f" {name} {cells[at]}"
        game = "" if self._game is None else cells[self._game]
        known = game.lower() if game.lower() in GAMES else ""
        number = "" if self._number is None else cells[self._number]
        if not text or self.is_by_number or is_number(text):
            # A number only names the cards that stand beside it, under whatever heading.
            others = (cell for at, cell in enumerate(cells) if at not in self.deal)
            if beside := next(filter(holds_cards, others), None):
                id, text = ("" if id == beside else id) or text, beside
            elif text:
                fault = self._doubt(text, cells) or number_fault(text, id, cells[0])
                if known and _DIGITS.fullmatch(text):
                    id = "" if self.is_by_number and self._id == self._game else id
                    text = f"{game} {text.removeprefix('#')}"
                entry = Entry(line, id or str(line), text, known, rules, fault=fault)
                return entry if id else _as_listed(entry, text)
            else:
                return Entry(line, id or str(line), "(empty)", fault=self._lack)
        return Entry(line, id or str(line), text, known, rules, number)

    def _doubt(self, number: str, cells: Sequence[str]) -> str:
        """Why the other cells of a row leave it open which game its number stands for."""
        for at in self._numbers:
            cell = cells[at]
            if is_number(cell):
                if cell.lstrip("#") != number.lstrip("#") and len(number) <= LONGEST_NUMBER:
                    return (
                        f"the game number may be {quote(number)} or {quote(cell)}; "
                        "name its column number, and the other one id"
                    )
            elif at == self._game and cell and cell.lower() not in GAMES:
                return (
                    f"the games are klondike and jungle, not {quote(cell)}; "
                    "name a column of ids id, and one of rules rules"
                )
        return ""


def _as_listed(entry: Entry, text: str) -> Entry:
    """The entry with the checksum that records of version 1 have: that of `text` in a list.

    If the text is the deal alone, they have its id in a list too.
    """
    listed = list_entry(entry.line, text)[0]
    summed = listed.summed or listed.text
    if words_of(text) == words_of(entry.text) and not listed.fault:
        return entry._replace(id=listed.id, summed=summed)
    is_same = words_of(_ADORNMENTS.sub("", summed)) == words_of(_ADORNMENTS.sub("", entry.text))
    return entry._replace(summed=summed) if is_same else entry

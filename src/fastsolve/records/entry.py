"""One deal of a file, as its row gives it, and the position that it stands for."""

import re
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fastsolve._core import engine
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request
from fastsolve.formats.rule_words import read_rules
from fastsolve.formats.text import TextLine
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.numbering.pysol import game_number
from fastsolve.parsing import read_numbered
from fastsolve.rules import ALL_RULE_NAMES, FULL_WIDTH, KlondikeRules

# Digits alone, in thousands, or a long number of PySolFC's in groups. PySolFC itself would join
# any digits, and take 24.0 for game 240.
_ONE_NUMBER = re.compile(
    r"(?:ms *)?-?(?:[0-9]+|[0-9]{1,3}(?!\.[0-9]+$)([,._ ])[0-9]{3}(?:\1[0-9]{3})*"
    r"|(?=.{20})[0-9]{1,5}(?:-[0-9]{4,5}){3,4})",
    re.IGNORECASE,
)

BareDeck = tuple[bytes, KlondikeRules]  # A deal of Klondike: the integers of its deck line.


class Entry(NamedTuple):
    line: int
    id: str
    text: str  # The deal.
    game: str = ""  # This and the next two are what the other cells of a row state.
    rules: str = ""  # As words, such as `draw 3`.
    number: str = ""  # Beside cards. It fixes the redeal of a Jungle grid.
    fault: str = ""  # Why the row cannot be read, if that is known already.
    summed: str = ""  # What the checksum covers in place of `text`, such as the deal in quotes.

    def checksum(self, position: Klondike | Jungle | None = None) -> str:
        """Of the text, and of a number beside it that fixes a redeal. Records of version 1 hold it.

        It begins with a letter, or a spreadsheet might take it for a number.
        """
        text = self.summed or self.text
        if self.number and isinstance(position, Jungle) and position._number:
            text += f" {position._number}"
        return f"c{zlib.crc32(text.encode(errors='replace')):08x}"


class Reader:
    """Turns entries into positions, under the options of a batch."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._deck_rules: dict[tuple[str, str], KlondikeRules] = {}

    def clean_deck(self, entry: Entry) -> BareDeck | None:
        """The cards and rules of a deck line as we write it: the usual case, and the quick one."""
        cards = engine.clean_deck(entry.text.replace("\t", " "))
        if not cards or entry.fault or self._request.format not in (None, "deck"):
            return None
        stated = entry.game, entry.rules
        if stated not in self._deck_rules and not self._request.numbering:
            with suppress(FastsolveError):
                self._deck_rules[stated] = self._request_for(entry).klondike_rules()
        rules = self._deck_rules.get(stated)
        return (cards, rules) if rules else None

    def read(self, entry: Entry) -> Klondike | Jungle:
        if deck := self.clean_deck(entry):
            return Klondike._dealt(*deck)
        if entry.fault:
            raise FastsolveError(entry.fault)
        request = self._request_for(entry)
        if entry.number and _is_full_grid(entry.text):
            _check_number(entry.number.lstrip("# "))
            number = {"number": str(game_number(entry.number))}
            request = replace(request, rules=request.agreed(number))
        position, typed = read_numbered(entry.text, request)
        if typed is not None:
            _check_number(typed.strip())
        return position

    def _request_for(self, entry: Entry) -> Request:
        request = self._request
        if entry.game:
            request.rules_for(entry.game)
        elif not entry.rules:
            return request
        rules = request.agreed(read_rules([TextLine(1, entry.rules)], ALL_RULE_NAMES))
        return replace(request, game=entry.game or request.game, rules=rules)


def _is_full_grid(text: str) -> bool:
    """Beside any other cards, a number is an id."""
    try:
        return len(Jungle.parse(text).rows[0]) == FULL_WIDTH
    except FastsolveError:
        return False


def _check_number(typed: str) -> None:
    if _ONE_NUMBER.fullmatch(typed):
        return
    if re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", typed):
        reading = "may be one game number, or a fraction"
    elif re.fullmatch(r"[0-9]+[-.][0-9]+", typed):
        reading = "looks like a fraction or a range"
    else:
        reading = "has several numbers"
    raise FastsolveError(f"{quote(typed)} {reading}; write one game number, in digits alone")

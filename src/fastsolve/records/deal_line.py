"""One line of a file of deals: an optional id, and then the deal."""

import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from fastsolve.cards import card_named
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request
from fastsolve.formats.deck import clean_cards
from fastsolve.formats.text import TextLine, lines_of, normalise, words_of
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.parsing import GAMES, read_position

_CLEAN_LINE = re.compile(r"(?:([\w.-]+)[ ,\t]+)?((?:[A2-9TJQK][CDHS][ ,]){51}..)", re.ASCII)
# Ways to tell an id from the cards after it, in the order in which they are tried.
_IDS_BEFORE_CARDS = (
    re.compile(r'"((?:[^"]|"")*)"\s*[,;|\s]'),  # Quoted, as a spreadsheet saves it.
    re.compile(r"([^,;\t]+)[,;\t]"),  # A first cell, which may hold spaces.
    re.compile(r"(\S+?)[,;:]?\s"),  # A first word, which may hold commas.
)
_FIRST_WORD = re.compile(r'"?([^\s,;|"{]+?)[":]?(?:\s*[,;|]|\s)')
_SPACED_DIGITS = re.compile(r"(?:[0-9]{3}[\s,;]*){52}")
GAME_NUMBER = re.compile(rf"(?:(?:{'|'.join(GAMES)})[\s,;]+)?#?((?:ms)?[0-9]{{1,100}})", re.I)
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[, ][0-9]{3}){1,30}")
_TWO_PARTS = re.compile(r"[a-z\s#]*[0-9]{1,20}[-. ][0-9]{1,20}", re.IGNORECASE)


class Entry(NamedTuple):
    id: str
    text: str  # The deal.

    @property
    def checksum(self) -> str:
        """It begins with a letter, or a spreadsheet might take it for a number."""
        return f"c{zlib.crc32(self.text.encode(errors='replace')):08x}"


def entry_of(line: TextLine) -> Entry:
    """A line as its id and its deal. With no id, it has its game number or else its line number."""
    if (clean := _CLEAN_LINE.fullmatch(line.text)) and not card_named(clean[1] or ""):
        return Entry(clean[1] or str(line.number), clean[2])
    try:
        text = normalise(line.text).strip()
    except FastsolveError:  # Reading the deal will say so.
        return Entry(str(line.number), line.text)
    bare = "".join(part.text for part in lines_of(text)).strip(' \t,;"') or text
    if numbered := GAME_NUMBER.fullmatch(bare):
        return Entry(numbered[1], " ".join(words_of(bare.replace("#", ""))))
    for pattern in _IDS_BEFORE_CARDS:
        match = pattern.match(text)
        if match and _is_id(match[1]) and _starts_with_card(text[match.end() :]):
            id = match[1].replace('""', '"') if text[0] == '"' else match[1]
            return Entry(id.strip() or str(line.number), text[match.end() :].strip())
    match = _FIRST_WORD.match(text)
    has_id = not (_SPACED_DIGITS.fullmatch(bare) or len(words_of(bare)) == 1)
    if match and has_id and _is_id(match[1]):
        return Entry(match[1], text[match.end() :].strip())
    return Entry(str(line.number), text)


def _is_id(text: str) -> bool:
    """Cards are no id, though a name may have a word such as `as` in it."""
    cards = [card_named(word) is not None for word in words_of(text)]
    return not (any(cards[:1]) or any(cards[-1:]) or text.startswith("{"))


def _starts_with_card(text: str) -> bool:
    return any(map(card_named, words_of(text)[:1]))


class Reader:
    """Reads the deals of a file. A clean deck line, the usual case, skips the general parser."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._deck_rules = None  # What a deck line gets, if this request reads deck lines.
        if request.format in (None, "deck") and request.numbering is None:
            with suppress(FastsolveError):
                self._deck_rules = request.klondike_rules()

    def read(self, line: TextLine, entry: Entry) -> Klondike | Jungle:
        spaced = entry.text.replace(",", " ").replace("\t", " ")
        if self._deck_rules and (cards := clean_cards(spaced)):
            return Klondike._dealt(cards, self._deck_rules)
        if _THOUSANDS.fullmatch(line.text.strip(' "')):
            raise FastsolveError(
                f"{quote(line.text.strip())} may be one game number, or an id and a number; "
                "write the number in digits alone, after any id and a tab"
            )
        if _TWO_PARTS.fullmatch(entry.text.strip(' ",;')):  # PySolFC's game 24.0 is its game 240.
            raise FastsolveError(
                f"{quote(entry.text)} looks like a fraction or a range; "
                "write one game number, in digits alone"
            )
        return read_position(entry.text, self._request)

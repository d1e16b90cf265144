"""Text as people save and type it, reduced to numbered lines of words."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fastsolve.cards import CODES, card_named
from fastsolve.errors import FastsolveError, quote, wrong_type

MAX_DEAL_LENGTH = 100_000  # In characters.
NOTHING = "--"  # A gap, or an empty pile.

_LOOKALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D, 0x201E], '"'),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF], ""),
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # Full-width forms.
}
_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))(?:#|//).*|^\s*(?:\"#|```).*")
_WORD = re.compile(r"[^\s,;|\"']+")
_BLANK = re.compile(r"[-_.*]+|\[\]|gap|empty|none", re.IGNORECASE)
_JOINED_CARD = re.compile(r"(?:10|.).")
_PICKLE = re.compile(r"\x80[\x02-\x05]|(?:X.\0\0\0|U[\x05\x07]|V|S')PySol")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")  # As in saved terminal output.
_CARD_LIKE = re.compile(r"(?![0-9]+$)(?:(?:10|[0-9ATJQK]).?|.[CDHS])", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


class TextLine(NamedTuple):
    """A line, or a part of one, that can say where it stands."""

    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return words_of(self.text)

    def error(self, message: str) -> FastsolveError:
        return FastsolveError(f"line {self.number}: {message}")

    def card(self, word: str) -> str:
        card = word if word in CODES else card_named(word)
        if card is None and is_unknown(word):
            raise self.error(
                f"{quote(word)} is an unknown card, which only a Klondike view has, face down or "
                "in the stock and waste. View.parse reads one, and advise and odds take it"
            )
        if card is None:
            raise self.error(f"{quote(word)} is not a card")
        return card


def words_of(text: str) -> list[str]:
    """Split at white space, commas, semicolons, bars and quotation marks."""
    return _WORD.findall(text)


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise FastsolveError(f"the text is too long: the limit is {limit:,} characters")


def check_not_binary(text: str) -> None:
    if _PICKLE.match(text):
        raise FastsolveError(
            "this is a pickle, such as a saved game of PySolFC. Loading one can run code, so it is "
            "not read; give the game's number instead"
        )
    if _CONTROL.search(text):
        raise FastsolveError("this is binary data, not text")


def normalise(text: str, limit: int = MAX_DEAL_LENGTH) -> str:
    """The text with ordinary spaces, dashes and quotation marks, and nothing invisible."""
    if not isinstance(text, str):
        raise wrong_type("text", "a string", text)
    check_length(text, limit)
    check_not_binary(text)
    if not text.isascii():
        text = text.translate(_LOOKALIKES)
    return _COLOUR.sub("", text).rstrip("\x1a")  # DOS ends a file with that.


def lines_of(text: str) -> list[TextLine]:
    """The lines of a normalised text that have a word outside their comments."""
    bare = (_COMMENT.sub("", line) for line in text.splitlines())
    return [TextLine(number, line) for number, line in enumerate(bare, 1) if _WORD.search(line)]


def is_blank(word: str) -> bool:
    """Whether a word stands for a gap or an empty pile."""
    return _BLANK.fullmatch(word) is not None


def is_unknown(word: str) -> bool:
    """Whether a word stands for a card that the player has not seen."""
    return word.upper() in ("??", "?", "XX")


def cells_of(line: TextLine) -> list[str | None]:
    """The cards of a line, which may be run together, with None for each blank."""
    cells: list[str | None] = []
    for word in line.words:
        if word in CODES:
            cells.append(word)
        elif is_blank(word):
            cells.append(None)
        else:
            cells += _cards_spelt(word) or [line.card(word)]
    return cells


def cards_of(lines: Iterable[TextLine]) -> list[str]:
    return [card for line in lines for card in cells_of(line) if card]


def _cards_spelt(word: str) -> list[str]:
    parts = _JOINED_CARD.findall(word)
    cards = [card for part in parts if (card := card_named(part))]
    return cards if len(cards) == len(parts) and "".join(parts) == word else []


def is_prose(line: TextLine) -> bool:
    """Whether a line could be a title: it is not mostly cards, nor one mistyped card."""
    words = line.words
    if words[0] in CODES or (len(words) == 1 and _CARD_LIKE.fullmatch(words[0])):
        return False
    cards = sum(bool(_cards_spelt(word.strip("<>"))) for word in words)
    return 2 * cards <= len(words) and cards < 4


def without_title(
    lines: Sequence[TextLine], is_title: Callable[[TextLine], bool] = is_prose
) -> Sequence[TextLine]:
    """The lines from the first that is no title; all of them if there is no such line.

    A deal must hold every card once, so a line of it that is taken for a title is soon missed.
    """
    return lines[next((i for i, line in enumerate(lines) if not is_title(line)), 0) :]


def label_of(line: TextLine) -> tuple[str | None, TextLine]:
    """What stands before a colon, in lower case, and the rest of the line."""
    label, colon, rest = line.text.partition(":")
    if not colon:
        return None, line
    return " ".join(words_of(label)).lower(), TextLine(line.number, rest)


def sections_of(lines: Iterable[TextLine], labels: Sequence[str]) -> dict[str, list[TextLine]]:
    """What follows each `label:`, over as many lines as it was wrapped to."""
    sections: dict[str, list[TextLine]] = {}
    section = None
    for line in lines:
        label, rest = label_of(line)
        if label in sections:
            raise line.error(f"a second {quote(f'{label}:')}; a text holds one deal")
        if label is not None and label in labels:
            section = sections[label] = []
        elif label is not None or section is None:
            expected = ", ".join(f"{name}:" for name in labels)
            raise line.error(f"{quote(line.text.strip())} starts with none of {expected}")
        section.append(rest)
    return sections

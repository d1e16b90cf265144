"""Board text with unknown cards."""

from collections.abc import Sequence
from typing import Any

from fastsolve.cards import SUITS
from fastsolve.errors import FastsolveError
from fastsolve.formats import board
from fastsolve.formats.piles import cards_under
from fastsolve.formats.request import Request
from fastsolve.formats.text import (
    MAX_DEAL_LENGTH,
    TextLine,
    cards_of,
    is_blank,
    is_unknown,
    label_of,
    lines_of,
    normalise,
    words_of,
)
from fastsolve.rules import COLUMNS


def has_unknown_cards(text: str) -> bool:
    """Whether a text is a board that only a view can hold."""
    if len(text) > MAX_DEAL_LENGTH:  # A saved game may be.
        return False
    lines = lines_of(normalise(text))
    words = (word for line in lines for word in _words(label_of(line)[1]))
    return board.recognises(lines) and any(is_unknown(word.strip("<>")) for word in words)


def read(text: str, request: Request) -> dict[str, Any]:
    """The arguments of View's constructor, which checks them."""
    lines = lines_of(normalise(text))
    if request.format not in (None, "board") or request.numbering or not board.recognises(lines):
        raise FastsolveError(
            "a view is read from board text alone, with lines that start with 'Stock:' and '1:'; "
            "for any other deal, take the view of its position"
        )
    _, sections, rules = board.read_sections(lines, request)
    columns = [_column(sections[str(number)]) for number in range(1, COLUMNS + 1)]
    tops = {card[1]: card for card in cards_under(sections.get("foundations", []))}
    return {
        "columns": [cards for cards, _ in columns],
        "face_down": [face_down for _, face_down in columns],
        "stock": _pile(sections.get("stock", [])),
        "waste": _pile(sections.get("waste", [])),
        "foundations": [tops.get(suit) for suit in SUITS],
        **rules,
    }


def _words(line: TextLine) -> list[str]:
    return words_of(line.text.replace("<", " <").replace(">", "> "))


def _column(lines: Sequence[TextLine]) -> tuple[list[str | None], int]:
    """Its cards, and how many are face down. An unknown card is, with or without brackets."""
    cards: list[str | None] = []
    face_down = 0
    for line in lines:
        for word in _words(line):
            if is_blank(word):
                continue
            bracketed = word[0] == "<" and word[-1] == ">"
            name = word[1:-1] if bracketed else word
            cards.append(None if is_unknown(name) else line.card(name))
            if bracketed or cards[-1] is None:
                face_down += 1
                if face_down < len(cards):
                    raise line.error(f"{name} is face down or unknown, but lies on a face-up card")
    return cards, face_down


def _pile(lines: Sequence[TextLine]) -> list[str | None]:
    cards: list[str | None] = []
    for line in lines:
        for word in line.words:
            cards += [None] if is_unknown(word) else cards_of([TextLine(line.number, word)])
    return cards

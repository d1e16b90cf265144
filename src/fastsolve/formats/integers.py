"""A deck line as 52 integers: 13 x suit + rank from 0, with the suits C, D, H, S."""

import re
from collections.abc import Sequence

from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats.piles import deck_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import TextLine, without_title
from fastsolve.formats.values import DeckLine
from fastsolve.rules import KlondikeTable

_CARDS = {f"{index:0{width}}": card for index, card in enumerate(DECK) for width in (1, 2)}
_TELLING_COUNT = 26  # No game number is typed in this many groups of one or two digits.


def recognises(lines: Sequence[TextLine]) -> bool:
    """Only to refuse them by name: programs number their cards in too many ways to guess."""
    words = (word for line in lines for word in _words(line))
    return sum(len(word) <= 2 and word.isdigit() for word in words) >= _TELLING_COUNT


def read(lines: Sequence[TextLine], request: Request) -> DeckLine:
    if request.format != "integers":
        raise FastsolveError(
            "these look like cards as integers, which are never guessed; if each is 13 x suit + "
            "rank from 0, with the suits C, D, H, S, give --format integers"
        )
    cards = []
    for line in without_title(lines, lambda line: not "".join(_words(line)).isdigit()):
        for word in _words(line):
            if word not in _CARDS:
                raise line.error(f"{quote(word)} is not a card; their integers run from 0 to 51")
            cards.append(_CARDS[word])
    return DeckLine(cards, request.klondike_rules())


def write(position: KlondikeTable) -> str:
    return " ".join(str(DECK.index(card)) for card in deck_of(position, "integers"))


def _words(line: TextLine) -> list[str]:
    """A program prints its list in brackets."""
    return re.findall(r"""[^][()\s,;|"']+""", line.text)

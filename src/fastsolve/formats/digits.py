"""ShootMe's 156 digits: three for each card, in the order of dealing."""

import re
from collections.abc import Sequence

from fastsolve.cards import DECK, SUITS, rank_of
from fastsolve.formats.piles import deck_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import TextLine, without_title
from fastsolve.formats.values import (
    DeckLine,
)
from fastsolve.numbering.others import DEALING_ORDER, deal_in_rows
from fastsolve.rules import KlondikeTable

_DIGITS_OF = {card: f"{rank_of(card):02}{SUITS.index(card[1]) + 1}" for card in DECK}
_CARDS = {digits: card for card, digits in _DIGITS_OF.items()}
_LENGTH = 3 * len(DECK)
_LABEL = re.compile(r"^\s*+deal\s*+:", re.IGNORECASE)
_TELLING_LENGTH = 3 * 8
_TELLING_RUN = re.compile(r"(?:(?:0[1-9]|1[0-3])[1-4]){8}")


def recognises(lines: Sequence[TextLine]) -> bool:
    """Eight different cards in a row tell even a damaged string from a game number."""
    digits = "".join(map(_joined, _body(lines)))
    if not digits[:_TELLING_LENGTH].isdigit():
        return False
    return len(digits) == _LENGTH or any(
        len(set(_triples(run))) == 8 for run in _TELLING_RUN.findall(digits)
    )


def read(lines: Sequence[TextLine], request: Request) -> DeckLine:
    lines = _body(lines)
    digits = [(line, digit) for line in lines for digit in _joined(line)]
    text = "".join(digit for _, digit in digits)
    if len(text) == _LENGTH - 1 and all(triple in _CARDS for triple in _triples(f"0{text}")):
        text = f"0{text}"  # It was kept as a number, and lost its leading zero.
    elif len(text) != _LENGTH:
        raise lines[-1].error(
            f"expected {_LENGTH} digits for {len(DECK)} cards, found {len(text)} "
            f"({len(text) // 3} cards)"
        )
    triples = _triples(text)
    for index, triple in enumerate(triples):
        if triple not in _CARDS:
            raise digits[3 * index][0].error(
                f"card {index + 1} is {triple!r}, not a rank from 01 to 13 and a suit from 1 to 4"
            )
    cards = deal_in_rows([_CARDS[triple] for triple in triples])
    return DeckLine(cards, request.klondike_rules())


def write(position: KlondikeTable) -> str:
    deck = deck_of(position, "digits")
    return "".join(_DIGITS_OF[deck[place]] for place in DEALING_ORDER)


def _body(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """MinimalKlondike prints the digits after the label `Deal:`."""
    lines = [TextLine(line.number, _LABEL.sub("", line.text)) for line in lines]
    return without_title(lines, lambda line: not _joined(line)[:_TELLING_LENGTH].isdigit())


def _joined(line: TextLine) -> str:
    return "".join(line.words)


def _triples(digits: str) -> list[str]:
    return [digits[start : start + 3] for start in range(0, len(digits), 3)]

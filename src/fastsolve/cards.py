"""Cards: their names, the ways people spell them, and their codes in the core."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from fastsolve.errors import FastsolveError, quote, whole_number, wrong_type

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)  # A card's integer is its index.

Card = str | SupportsIndex  # As a caller may give one: its name or its integer.

# As in _core/notation.pxd.
CODES = {card: 16 * "CDSH".index(card[1]) + RANKS.index(card[0]) + 1 for card in DECK}
NAMES = {code: card for card, code in CODES.items()}

# Filled and outlined suit symbols, less the selectors that choose their emoji or text form.
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def card_named(word: str) -> str | None:
    """The card that a word spells, as in `10h` or `T♥`, or None."""
    if len(word) > len("10H") and word.isascii():
        return None
    card = word.translate(_SUIT_SYMBOLS).replace("10", "T", 1)
    return card.upper() if card.isascii() and card.upper() in CODES else None


def read_card(word: Card) -> str:
    """The name of a card that is given in any spelling, or as its integer."""
    if not isinstance(word, str):
        return _card_numbered(word)
    card = word if word in CODES else card_named(word)
    if card is None:
        raise FastsolveError(f"{quote(word)} is not a card")
    return card


def _card_numbered(value: SupportsIndex) -> str:
    try:
        index = whole_number("a card", value)
    except TypeError:
        raise wrong_type("a card", "a string or an integer", value) from None
    if not 0 <= index < len(DECK):
        raise FastsolveError(f"{quote(index)} is not a card; their integers run from 0 to 51")
    return DECK[index]


def rank_of(card: str) -> int:
    """1 for an Ace, up to 13 for a King."""
    return CODES[card] % 16


def is_red(card: str) -> bool:
    return card[1] in "DH"


def up_to(top: str | None) -> list[str]:
    """The cards of the foundation that has this top card."""
    return [rank + top[1] for rank in RANKS[: rank_of(top)]] if top else []


def decode(codes: bytes) -> tuple[str, ...]:
    return tuple(map(NAMES.__getitem__, codes))


def check_deck(cards: Iterable[str], ranks: int = len(RANKS)) -> None:
    """Refuse anything but each card of the lowest `ranks` ranks exactly once."""
    cards = list(cards)
    wanted = {card for card in DECK if card[0] in RANKS[:ranks]}
    if len(cards) != len(wanted) or set(cards) != wanted:
        raise deck_error(cards, ranks)


def deck_error(cards: Sequence[str], ranks: int) -> FastsolveError:
    """Names what keeps these cards from being a whole deck of the lowest `ranks` ranks."""
    counts = Counter(cards)
    faults = {
        "missing": [card for card in DECK if rank_of(card) <= ranks and not counts[card]],
        "doubled": [card for card in DECK if counts[card] > 1],
        "too high": [card for card in DECK if rank_of(card) > ranks and counts[card]],
    }
    named = "; ".join(f"{fault}: {' '.join(found)}" for fault, found in faults.items() if found)
    expected = len(SUITS) * ranks
    if len(counts) != expected:
        return FastsolveError(f"expected {expected} different cards, found {len(counts)} ({named})")
    if len(cards) != expected:
        return FastsolveError(f"expected {expected} cards, found {len(cards)} ({named})")
    return FastsolveError(f"expected the cards of the lowest {ranks} ranks ({named})")

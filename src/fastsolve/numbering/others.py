"""The Klondike numbers of programs other than PySolFC.

Those that fit 32 bits are dealt in _core/klondike/numberings.pxd, and the long ones here.
"""

import math
from collections.abc import Sequence

from fastsolve.cards import DECK, RANKS
from fastsolve.errors import FastsolveError, bad_choice, quote
from fastsolve.numbering.pysol import plain_number

_WORD = 2**32
_SIGN = 2**31


def _place(column: int, row: int) -> int:
    """Of a column's card in the deck line."""
    return column * (column + 1) // 2 + row


# The place in the deck line of each card dealt in rows from left to right, and then of the stock.
DEALING_ORDER = (*(_place(c, row) for row in range(7) for c in range(row, 7)), *range(28, 52))


def deal_in_rows(pack: Sequence[str]) -> list[str]:
    return [card for _, card in sorted(zip(DEALING_ORDER, pack, strict=True))]


def _by_suit(suits: str) -> list[str]:
    return [rank + suit for suit in suits for rank in RANKS]


def _by_rank(suits: str) -> list[str]:
    return [rank + suit for rank in RANKS for suit in suits]


def _swap(pack: list[str], one: int, other: int) -> None:
    pack[one], pack[other] = pack[other], pack[one]


def _microsoft_collection(number: int) -> list[str]:
    """As lonelybot reproduces it."""
    pack = _by_suit("SHCD")
    for place in range(len(pack) - 1, 0, -1):
        number, other = divmod(number, place + 1)
        _swap(pack, place, other)
    return deal_in_rows(pack[::-1])


def _exact(number: int) -> list[str]:
    pack = _by_rank("HDCS")
    for place in range(1, len(pack)):
        number, other = divmod(number, place + 1)
        _swap(pack, place, other)
    return pack


def exact_number(deck: Sequence[str]) -> int:
    """lonelybot's number of a deck line. Its swaps are undone, last first."""
    pack, ordered = list(deck), _by_rank("HDCS")
    number = 0
    for place in range(len(pack) - 1, 0, -1):
        other = pack.index(ordered[place])
        _swap(pack, place, other)
        number = number * (place + 1) + other
    return number


_LONG_NUMBERINGS = {"microsoft-collection": _microsoft_collection, "exact": _exact}
# As in _core/dealer.pxd. `ms` stands for PySolFC's numbers with that prefix.
CORE_NUMBERINGS = {"pysol": 0, "ms": 1, "greenfelt": 2, "solvitaire": 3, "klondike-solver": 4}

_NUMBERS = {
    "greenfelt": range(_WORD),
    "solvitaire": range(-_SIGN, _SIGN),
    "klondike-solver": range(-_SIGN, _SIGN),
    **dict.fromkeys(_LONG_NUMBERINGS, range(math.factorial(len(DECK)))),
}
_MINUS_ONE = {
    "solvitaire": "to Solvitaire it means no seed",
    "klondike-solver": "it asks Klondike-Solver to pick one",
}
NUMBERINGS = ("pysol", *_NUMBERS)


def foreign_number(numbering: str, number: int | str) -> int:
    """The number, if it is a deal in that numbering."""
    if numbering not in NUMBERINGS:
        raise bad_choice("numbering", numbering, NUMBERINGS)
    numbers, value = _NUMBERS[numbering], plain_number(number)
    if value not in numbers:
        last = "52! - 1" if numbering in _LONG_NUMBERINGS else numbers[-1]
        raise FastsolveError(
            f"{numbering} numbers run from {numbers[0]} to {last}, not {quote(value)}"
        )
    if value == -1:
        raise FastsolveError(f"-1 is not a deal: {_MINUS_ONE[numbering]}")
    return value


def long_deck(numbering: str, number: int) -> list[str]:
    """The deck line of a checked number, in a numbering that the core does not deal."""
    return _LONG_NUMBERINGS[numbering](number)

"""How programs other than PySolFC turn a number into a Klondike deal, given as a deck line."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from fastsolve.cards import DECK, RANKS
from fastsolve.errors import FastsolveError, quote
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


def _greenfelt(state: int) -> list[str]:
    pack = _by_suit("CDHS")
    for _ in range(7):
        for place in range(len(pack)):
            state = state * 16807 % (_SIGN - 1)
            _swap(pack, place, state % len(pack))
    return deal_in_rows(pack[::-1])


def _signed(value: int) -> int:
    return (value + _SIGN) % _WORD - _SIGN


def _klondike_solver_draws(seed: int) -> Iterator[int]:
    value, mix, twist = seed, 51651237, 895213268
    for step in range(1000 + 2 * 269):
        if step == 50:
            value = _signed(0x9417B3AF ^ seed ^ seed >> 15)
        blend = (twist - mix) ^ twist ^ value ^ mix
        mix = _signed(mix ^ twist ^ value)
        value ^= twist - mix
        twist = _signed(twist ^ value ^ blend)
        value = _signed(value ^ twist << 7 ^ mix >> 16 ^ blend << 8)
        yield value % _SIGN


def _klondike_solver(seed: int) -> list[str]:
    if seed == -1:
        raise FastsolveError("-1 is not a deal: it asks Klondike-Solver to pick one")
    pack = _by_suit("CDSH")
    draws = islice(_klondike_solver_draws(seed), 1000, None)
    for one, other in zip(draws, draws, strict=True):
        _swap(pack, one % len(pack), other % len(pack))
    return deal_in_rows(pack)


def _solvitaire(seed: int) -> list[str]:
    import random

    if seed == -1:
        raise FastsolveError("-1 is not a deal: to Solvitaire it means no seed")
    # Python has the Mersenne Twister, but does not seed it as C++ does.
    state = [seed % _WORD]
    for index in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) % _WORD)
    twister = random.Random(0)
    twister.setstate((3, (*state, len(state)), None))
    pack = _by_rank("CHSD")
    for size in range(len(pack), 1, -1):
        while (drawn := twister.getrandbits(32) // (_WORD // size)) >= size:
            pass
        _swap(pack, size - 1, drawn)
    # Its rows run from right to left, and it deals them from place 27 down.
    places = [_place(column, row) for row in range(7) for column in range(6, row - 1, -1)]
    return [card for _, card in sorted(zip(places, pack[27::-1], strict=True))] + pack[28:]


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


class _Numbering(NamedTuple):
    shuffle: Callable[[int], list[str]]
    first: int
    last: int


_FOREIGN = {
    "greenfelt": _Numbering(_greenfelt, 0, _WORD - 1),
    "solvitaire": _Numbering(_solvitaire, -_SIGN, _SIGN - 1),
    "klondike-solver": _Numbering(_klondike_solver, -_SIGN, _SIGN - 1),
    "exact": _Numbering(_exact, 0, math.factorial(len(DECK)) - 1),
}
NUMBERINGS = ("pysol", *_FOREIGN)


def foreign_deck(numbering: str, number: int | str) -> list[str]:
    shuffle, first, last = _FOREIGN[numbering]
    value = plain_number(number)
    if not first <= value <= last:
        end = "52! - 1" if numbering == "exact" else last
        raise FastsolveError(f"{numbering} numbers run from {first} to {end}, not {quote(value)}")
    return shuffle(value)

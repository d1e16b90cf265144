"""The arrays that `solve_array` takes: checked a block at a time, and never copied whole."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsolve._core import engine
from fastsolve.batch.chunks import Dealer
from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError, bad_choice, wrong_type
from fastsolve.formats import Request
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike, Order

_BLOCK = 4096  # Rows. Ctrl-C is seen between two blocks.


class DeckDealer:
    """Turns rows of integers into the deals of one game under one set of rules."""

    def __init__(
        self, game: type[Klondike] | type[Jungle], request: Request, order: Order | None
    ) -> None:
        if request.numbering is not None:
            raise FastsolveError("numbering is for game numbers, and these are decks")
        self._in_rows = order == "rows"
        self._sample: Klondike | Jungle
        if game is Klondike:
            order = "columns" if order is None else order
            self._sample = Klondike.from_deck(DECK, order=order, **request.rules)
        elif order is None or self._in_rows:
            self._sample = Jungle.from_deck(DECK).replace(**request.rules)
        else:
            raise bad_choice("in Jungle, order", order, ["rows"])

    def solve(self, decks: NDArray[Any], chunk: engine.Chunk) -> None:
        is_jungle = isinstance(self._sample, Jungle)
        for _, block in _blocks(decks):
            if not chunk.is_over:
                chunk.solve_decks(_as_bytes(block), self._sample._packed, is_jungle, self._in_rows)


def checked_decks(decks: ArrayLike) -> NDArray[Any]:
    try:
        array = _array("decks", decks)
    except ValueError:  # Such as rows that differ in length.
        if isinstance(decks, list | tuple):
            _check_rows(decks, Klondike.from_deck)
        raise
    if array.shape == (0,):
        return array
    if array.shape[1:] != (len(DECK),):
        raise FastsolveError(f"decks must have the shape (N, 52), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"decks must hold integers, each an index of DECK; not {array.dtype}")
    for start, block in _blocks(array):
        whole = engine.count_whole_decks(_as_bytes(block))
        _check_rows(block[whole : whole + 1], Klondike.from_deck, start + whole)
    return array


def checked_numbers(numbers: range | ArrayLike, dealer: Dealer) -> range | NDArray[Any]:
    if isinstance(numbers, range):
        dealer.check(numbers)
        if numbers[sys.maxsize :]:
            raise FastsolveError("the range has more numbers than an array can have rows")
        return numbers
    # Left to itself, NumPy rounds some lists of large integers to floats.
    array = _array("numbers", numbers, object if isinstance(numbers, list | tuple) else None)
    if array.ndim != 1:
        raise FastsolveError(f"numbers must have the shape (N,), not {array.shape}")
    for start, block in _blocks(array):
        try:
            dealer.check_each(block.tolist())
        except (FastsolveError, TypeError):
            _check_rows(block, lambda number: dealer.check_each([number]), start)
            raise
    return array


def _array(name: str, values: ArrayLike, dtype: type | None = None) -> NDArray[Any]:
    array = np.asarray(values, dtype)
    if array.ndim == 0:
        raise wrong_type(name, "an array", values)
    if np.ma.is_masked(values):  # What lies under the mask is not what the caller means.
        raise FastsolveError(f"{name} has masked values")
    return array


def _blocks(array: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    for start in range(0, len(array), _BLOCK):
        yield start, array[start : start + _BLOCK]


def _as_bytes(decks: NDArray[Any]) -> bytes:
    """A byte for each card. An integer that is no card must not wrap round and become one."""
    if decks.min() < 0 or decks.max() >= len(DECK):
        decks = np.where((decks < 0) | (decks >= len(DECK)), len(DECK), decks)
    return decks.astype(np.uint8).tobytes()


def _check_rows(rows: Iterable[Any], check: Callable[[Any], object], start: int = 0) -> None:
    """Raise the error of the first bad row, with its index."""
    for index, row in enumerate(rows, start):
        try:
            check(row)
        except (FastsolveError, TypeError) as error:
            raise type(error)(f"row {index}: {error}") from None

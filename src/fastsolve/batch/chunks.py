"""The work that a batch hands out: runs of deals, solved in the core without the GIL."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from fastsolve._core import engine
from fastsolve.errors import FastsolveError, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import Cancel, Limits
from fastsolve.moves import move_of
from fastsolve.result import Answer

# A task that has run this many seconds hands back the deals that it has not begun.
PATIENCE = 0.5
# Python deals or reads this many positions between two looks at the clock and at `cancel`.
_PORTION = 128
_CORE_NUMBERS = range(1, 2**64)

T = TypeVar("T")


class Search(NamedTuple):
    """How each deal is solved, in the core's terms."""

    goal: int
    counting: int
    limits: Limits

    def new_chunk(self, stop: Cancel, spell: Callable[[int], object] = move_of) -> engine.Chunk:
        limits = self.limits._replace(cancel=stop)
        return engine.Chunk(spell, self.goal, self.counting, limits, PATIENCE)


class Dealer:
    """Turns game numbers into the deals of one game under one set of rules."""

    def __init__(self, game: type[Klondike | Jungle], options: Mapping[str, Any]) -> None:
        if game not in (Klondike, Jungle):
            if isinstance(game, type):
                raise TypeError(f"game must be Klondike or Jungle, not {game.__name__}")
            raise wrong_type("game", "the class Klondike or Jungle", game)
        for name in options:
            if (name == "redeals") != (game is Jungle):
                raise FastsolveError(f"{name} is not an option of {game.__name__}")
        self.game = game
        self.options = dict(options)
        self.sample = self.deal(1)

    def deal(self, number: int) -> Klondike | Jungle:
        return self.game.deal(number, **self.options)

    def check(self, numbers: range) -> None:
        """Refuse a range unless every number in it is a game."""
        if not isinstance(numbers, range):
            raise wrong_type("numbers", "a range", numbers)
        if numbers:
            self.deal(numbers[0])
            self.deal(numbers[-1])

    def solve(self, numbers: range, chunk: engine.Chunk) -> None:
        if self._core_can_deal(numbers):
            chunk.solve_numbers(numbers, self.sample._packed, self.game is Jungle)
        else:
            for portion in portions(numbers, chunk):
                solve_positions([self.deal(number) for number in portion], chunk)

    def _core_can_deal(self, numbers: range) -> bool:
        is_pysol = self.options.get("numbering", "pysol") == "pysol"
        return is_pysol and numbers[0] in _CORE_NUMBERS and numbers[-1] in _CORE_NUMBERS


def solve_positions(
    positions: Sequence[Klondike | Jungle],
    chunk: engine.Chunk,
    progress: Callable[[Answer], object] | None = None,
) -> None:
    packed = [(position._packed, isinstance(position, Jungle)) for position in positions]
    chunk.solve_positions(packed, progress)


def portions(
    deals: Sequence[T], chunk: engine.Chunk, size: int = _PORTION
) -> Iterator[Sequence[T]]:
    """The deals, a few at a time, until the chunk is over."""
    for start in range(0, len(deals), size):
        if chunk.is_over:
            return
        yield deals[start : start + size]

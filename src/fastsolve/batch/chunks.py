"""The work that a batch hands out: runs of deals, solved in the core without the GIL."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar, cast

from fastsolve._core import engine
from fastsolve.errors import quote, whole_number, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import Cancel, Limits
from fastsolve.moves import move_of
from fastsolve.numbering.others import CORE_NUMBERINGS
from fastsolve.numbering.pysol import FIRST_TWISTER_GAME
from fastsolve.parsing import GAMES, deal_numbered
from fastsolve.result import Answer
from fastsolve.solver import check_options

if TYPE_CHECKING:
    from fastsolve.formats import Request

# A task that has run this many seconds hands back the deals that it has not begun.
PATIENCE = 0.5
# Python deals or reads this many positions between two looks at the clock and at `cancel`.
PORTION = 32
_CORE_PORTION = 4096  # Numbers that are handed to the core at once, which holds the GIL.

S = TypeVar("S", bound=Sequence[object])


class Search(NamedTuple):
    """How each deal is solved, in the core's terms."""

    goal: int
    counting: int
    limits: Limits

    @classmethod
    def of(cls, line: str, count: str, limits: Limits) -> Self:
        """It leaves `cancel` behind, which no other process could see."""
        return cls(*check_options(line, count), limits._replace(cancel=None))

    def new_chunk(self, stop: Cancel, spell: Callable[[int], object] = move_of) -> engine.Chunk:
        limits = self.limits._replace(cancel=stop)
        return engine.Chunk(spell, self.goal, self.counting, limits, PATIENCE)


def name_of(game: object) -> str:
    name = next((name for name, kind in GAMES.items() if kind is game), None)
    if name is None:
        raise TypeError(f"game must be the class Klondike or Jungle, not {quote(game)}")
    return name


class Dealer:
    """Turns game numbers into the deals of one game under one set of rules."""

    def __init__(self, game: str, request: "Request", microsoft: bool = False) -> None:
        """With `microsoft`, number N stands for PySolFC's `msN`."""
        self.game, self._request, self.microsoft = game, request, microsoft
        self.sample = self.deal(1)
        numbering = request.numbered(game, 1).options.get("numbering", "pysol")
        self._core_numbering = CORE_NUMBERINGS.get("ms" if microsoft else numbering)

    def id_of(self, number: int) -> str:
        return f"ms{number}" if self.microsoft and number >= FIRST_TWISTER_GAME else str(number)

    def deal(self, number: int) -> Klondike | Jungle:
        return deal_numbered(self._request, self.game, f"ms{number}" if self.microsoft else number)

    def check(self, numbers: range) -> None:
        """Refuse a range unless every number in it is a game."""
        if not isinstance(numbers, range):
            raise wrong_type("numbers", "a range", numbers)
        holes = [-1] if -1 in numbers else []
        self.check_each([*numbers[:1], *numbers[-1:], *holes])

    def check_each(self, numbers: Iterable[int]) -> None:
        """Refuse any that is not a game. A numbering has no hole but -1, so a few tell for all."""
        values = [whole_number("a game number", number) for number in numbers]
        if values:
            self.deal(min(values))
            self.deal(max(values))
        if -1 in values:
            self.deal(-1)

    def solve(self, numbers: Sequence[int], chunk: engine.Chunk) -> None:
        for portion in portions(numbers, chunk, _CORE_PORTION):
            if self._core_numbering is not None and max(portion) < 2**64:
                is_jungle = self.game == "jungle"
                chunk.solve_numbers(portion, self.sample._packed, is_jungle, self._core_numbering)
            else:
                for few in portions(portion, chunk):
                    solve_positions([self.deal(number) for number in few], chunk)


def solve_positions(
    positions: Sequence[Klondike | Jungle],
    chunk: engine.Chunk,
    progress: Callable[[Answer], object] | None = None,
) -> None:
    packed = [(position._packed, position._game == "jungle") for position in positions]
    chunk.solve_positions(packed, progress)


def portions(deals: S, chunk: engine.Chunk, size: int = PORTION) -> Iterator[S]:
    """The deals, a few at a time, until the chunk is over."""
    for start in range(0, len(deals), size):
        if chunk.is_over:
            return
        yield cast(S, deals[start : start + size])

"""What the readers return and the writers take, so that no format needs a position's class.

A value is what a text says. Whether a game can reach it is checked by the class that builds it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from fastsolve.numbering.pysol import GameNumber
from fastsolve.rules import KlondikeRules


class Piles(NamedTuple):
    """A Klondike position, as its attributes of the same names give it."""

    columns: Sequence[Sequence[str]]
    face_down: Sequence[int]
    stock: Sequence[str]
    waste: Sequence[str]
    foundations: Sequence[str | None]
    rules: Mapping[str, Any]  # Only those that were stated.

    @property
    def game(self) -> str:
        return "klondike"


class DeckLine(NamedTuple):
    """A fresh Klondike deal: the columns, each deepest card first, and then the stock."""

    cards: Sequence[str]
    rules: KlondikeRules

    @property
    def game(self) -> str:
        return "klondike"


class Rows(NamedTuple):
    """A Jungle position, with None for a gap."""

    rows: Sequence[Sequence[str | None]]
    number: str | None  # Of the game, if a redeal is in hand.

    @property
    def game(self) -> str:
        return "jungle"


class NumberedDeal(NamedTuple):
    """A fresh deal of either game, by its number."""

    game: str
    number: int | str
    options: Mapping[str, Any]  # The keyword arguments of the game's `deal`.


Value = Piles | DeckLine | Rows | NumberedDeal


class JungleTable(Protocol):
    """What the writers read of a Jungle position."""

    @property
    def rows(self) -> tuple[tuple[str | None, ...], ...]: ...

    @property
    def _number(self) -> GameNumber | None: ...

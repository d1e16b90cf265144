"""Jungle positions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from fastsolve._core import engine
from fastsolve.cards import NAMES, Card, rank_of
from fastsolve.errors import FastsolveError
from fastsolve.moves import REDEAL, ROW_NAMES, Move
from fastsolve.numbering.pysol import GameNumber, game_number
from fastsolve.position import Position
from fastsolve.rules import UNSTATED, JungleRules, Unstated

if TYPE_CHECKING:
    from fastsolve.formats.values import Value
    from fastsolve.steps import Step


_WITH_REDEAL, _WITHOUT_REDEAL = JungleRules(1), JungleRules(0)


class Jungle(Position):
    """A Jungle position, with or without its redeal."""

    __slots__ = ("_number", "_rules")
    _game = "jungle"
    _number: GameNumber | None  # It fixes the redeal, and is dropped with it.
    _rules: JungleRules

    def __new__(
        cls,
        *,
        rows: Iterable[Iterable[Card | None]],
        number: int | str | None = None,
        redeals: int | Unstated = UNSTATED,
    ) -> Self:
        """A position from its rows, with None for a gap. A card is its name or its integer.

        It has a redeal in hand if the `number` of its game is given, which fixes the shuffle, and
        `redeals` is not 0. What no game can reach raises a FastsolveError.
        """
        checked = None if number is None else game_number(number)
        if redeals is not UNSTATED:
            if not JungleRules(redeals).redeals:
                checked = None
            elif checked is None:
                raise FastsolveError("a redeal needs the game's number, which fixes the shuffle")
        return cls._of(engine.jungle_pack(rows, checked), checked)

    @classmethod
    def _of(cls, packed: bytes, number: GameNumber | None) -> Self:
        position = object.__new__(cls)
        position._packed, position._number = packed, number
        position._rules = _WITH_REDEAL if number else _WITHOUT_REDEAL
        return position

    @classmethod
    def deal(cls, number: int | str, *, redeals: int = 1) -> Self:
        """PySolFC's game of that number. `redeals=0` asks about the first pass alone."""
        redeals = JungleRules(redeals).redeals
        checked = game_number(number)
        return cls._of(engine.jungle_deal(*checked, redeals), checked if redeals else None)

    @classmethod
    def from_deck(cls, cards: Iterable[Card]) -> Self:
        """52 cards or their integers, dealt row by row, with the Aces moved. It has no redeal."""
        return cls._of(engine.jungle_from_deck(cards), None)

    @classmethod
    def parse(cls, text: str, *, number: int | str | None = None) -> Self:
        """A position from a board, a grid or a game number.

        A grid has a redeal in hand only with the `number` of its game, which fixes the shuffle.
        """
        from fastsolve.formats import Request, read

        rules = {} if number is None else {"number": number}
        value, _ = read(text, Request("jungle", rules=rules))
        return cls._built(value)

    @classmethod
    def _built(cls, value: "Value") -> Self:
        from fastsolve.formats.values import NumberedDeal, Rows

        if isinstance(value, NumberedDeal):
            return cls.deal(value.number, **value.options)
        assert isinstance(value, Rows)
        return cls(rows=value.rows, number=value.number)

    def replace(
        self,
        *,
        number: int | str | Unstated | None = UNSTATED,
        redeals: int | Unstated = UNSTATED,
    ) -> Self:
        """The same cards with the redeal of another game `number`, or with none."""
        if number is UNSTATED:
            number = self._number_text
        return type(self)(rows=self.rows, number=number, redeals=redeals)

    def to_dict(self) -> dict[str, Any]:
        rows = [list(row) for row in self.rows]
        return {"rows": rows, "number": self._number_text, **self._rules.to_dict()}

    def _arguments(self) -> dict[str, Any]:
        return {"rows": self.rows, "number": self._number_text}

    @property
    def _number_text(self) -> str | None:
        return str(self._number) if self._number else None

    def to_svg(self) -> str:
        from fastsolve.formats.svg import draw_jungle

        return draw_jungle(self.rows)

    def to_text(self, format: str = "board") -> str:
        from fastsolve.formats import write_jungle

        return write_jungle(self, format)

    @property
    def rules(self) -> JungleRules:
        return self._rules

    @property
    def rows(self) -> tuple[tuple[str | None, ...], ...]:
        """The four rows, with None for a gap."""
        return tuple(tuple(map(NAMES.get, row)) for row in engine.jungle_rows(self._packed))

    @property
    def seated(self) -> tuple[int, ...]:
        """The length of each row's same-suit run from its Ace."""
        return tuple(engine.jungle_seated(self._packed))

    @property
    def is_won(self) -> bool:
        return engine.jungle_is_won(self._packed)

    def _move_codes(self) -> list[int]:
        return engine.jungle_moves(self._packed)

    def _after(self, move: Move) -> Self:
        number = None if move == REDEAL else self._number
        return self._of(engine.jungle_play(self._packed, move._code), number)

    def _step(self, move: Move) -> "Step":
        from fastsolve.steps import jungle_step

        return jungle_step(self.rows, move)

    def _objection(self, move: Move) -> str:
        card, target = move.card, move.target
        if self.is_won:
            return "the game is won"
        if move == REDEAL:
            return "a card can still move" if self._number else "no redeal is in hand"
        if card is None or target is None or len(target) == 1:
            return "it is a Klondike move"
        row, column = self.rows[ROW_NAMES.index(target[0])], int(target[1:]) - 1
        if column >= len(row) or rank_of(card) >= len(row):
            return f"this miniature has only {len(row) - 1} ranks"
        if row[column]:
            return f"{target} is not a gap"
        left = row[column - 1]
        return f"{card} is not one rank above {left}" if left else f"{target} follows a gap"

"""What the positions of both games have in common."""

import copyreg
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Self

from fastsolve.errors import FastsolveError
from fastsolve.moves import Move, as_move, move_of
from fastsolve.rules import UNSTATED, Unstated

if TYPE_CHECKING:
    from fastsolve.formats.values import Value
    from fastsolve.steps import Step


class Position(ABC):
    """An immutable position, held as the bytes of the core's struct.

    The core trusts those bytes. They come only from a constructor that has checked the piles,
    from a game number, or from a legal move; even a pickle holds piles, which are checked again.
    """

    __slots__ = ("_packed",)
    _game: ClassVar[str]  # Its name in commands and records.
    _packed: bytes

    def moves(self) -> tuple[Move, ...]:
        """Every legal move."""
        return tuple(map(move_of, self._move_codes()))

    def is_legal(self, move: Move | str) -> bool:
        """Whether a move can be played here. A token that is no move at all is an error."""
        return as_move(move)._code in self._move_codes()

    def play(self, *moves: Move | str, move: Move | str | Unstated = UNSTATED) -> Self:
        """The position after the moves. A FastsolveError says which one is illegal, and why."""
        if move is not UNSTATED:
            if moves:
                raise TypeError("play takes several moves or move=, not both")
            moves = (move,)
        position = self
        for number, each in enumerate(moves, 1):
            try:
                position = position._after(position._legal(each))
            except FastsolveError as error:
                if len(moves) == 1:
                    raise
                raise FastsolveError(f"move {number}: {error}") from None
        return position

    def describe(self, move: Move | str) -> "Step":
        """What a legal move does: which cards go from where to where, and what turns up."""
        return self._step(self._legal(move))

    def _legal(self, move: Move | str) -> Move:
        move = as_move(move)
        if move._code not in self._move_codes():
            raise FastsolveError(f"{move} is not legal: {self._objection(move)}")
        return move

    @abstractmethod
    def to_text(self, format: str = "board") -> str:
        """The position in a format that `parse` reads back. Only `board` holds the rules too."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments as plain JSON values. Every later release takes them."""

    @abstractmethod
    def _arguments(self) -> dict[str, Any]:
        """The same arguments, in whatever form is the quickest to make and to read."""

    @abstractmethod
    def to_svg(self) -> str:
        """A picture that stands alone."""

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @classmethod
    @abstractmethod
    def parse(cls, text: str) -> Self: ...

    @classmethod
    @abstractmethod
    def _built(cls, value: "Value") -> Self:
        """The checked position of a value that a reader returned for this game."""

    @property
    @abstractmethod
    def is_won(self) -> bool: ...

    @abstractmethod
    def _move_codes(self) -> list[int]: ...

    @abstractmethod
    def _after(self, move: Move) -> Self: ...

    @abstractmethod
    def _step(self, move: Move) -> "Step": ...

    @abstractmethod
    def _objection(self, move: Move) -> str:
        """Why an illegal move is illegal."""

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle calls the public constructor, so every later release can load it."""
        return copyreg.__newobj_ex__, (type(self), (), self._arguments())  # type: ignore[attr-defined]

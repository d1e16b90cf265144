"""Moves of both games, and their tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from fastsolve.cards import CODES, NAMES, card_named
from fastsolve.errors import FastsolveError, quote, wrong_type

ROW_NAMES = "abcd"

# As in _core/notation.pxd.
_CARDLESS = {"turn": 0, "redeal": 64}
_TARGETS = {name: target for target, name in enumerate("1234567F")} | {
    f"{name}{column + 1}": 64 + 16 * row + column
    for row, name in enumerate(ROW_NAMES)
    for column in range(14)
}
_TARGET_NAMES = {target: name for name, target in _TARGETS.items()}


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Move:
    """One action of a player. `str(move)` is its token, and `Move(token)` reads one.

    Klondike has `turn`, `7H-3` and `7H-F`; Jungle has `7H-b5` and `redeal`.
    """

    _code: int

    def __init__(self, token: str) -> None:
        object.__setattr__(self, "_code", _read_token(token))

    @property
    def card(self) -> str | None:
        """The card that moves; None for `turn` and `redeal`."""
        return NAMES.get(self._code % 64)

    @property
    def target(self) -> str | None:
        """Where it goes: `1` to `7`, `F`, or a cell such as `b5`; None for `turn` and `redeal`."""
        return _TARGET_NAMES[self._code // 64] if self._code % 64 else None

    def __str__(self) -> str:
        return token_of(self._code)

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


Moves = Iterable[Move | str]  # Or one string of tokens.


@cache
def token_of(code: int) -> str:
    target, card = divmod(code, 64)
    if card:
        return f"{NAMES[card]}-{_TARGET_NAMES[target]}"
    return "redeal" if target else "turn"


@cache
def move_of(code: int) -> Move:
    return Move(token_of(code))


def as_move(move: Move | str) -> Move:
    return move if isinstance(move, Move) else Move(move)


def each_move(name: str, moves: Moves) -> Moves:
    """The moves of a line, still unread. A set of several has no order, so it is refused."""
    if isinstance(moves, str):
        return moves.split()
    unordered = isinstance(moves, set | frozenset) and len(moves) > 1
    if unordered or not isinstance(moves, Iterable):
        raise wrong_type(name, "a sequence of moves", moves)
    return moves


def _read_token(token: str) -> int:
    if not isinstance(token, str):
        raise wrong_type("a move", "a Move or its token", token)
    lowered = token.strip().lower()
    if lowered in _CARDLESS:
        return _CARDLESS[lowered]
    word, _, place = lowered.partition("-")
    card, target = card_named(word), _TARGETS.get("F" if place == "f" else place)
    if card is None or target is None:
        raise FastsolveError(
            f"{quote(token)} is not a move; moves look like turn, 7H-3, 7H-F, 7H-b5 or redeal"
        )
    return 64 * target + CODES[card]


TURN = Move("turn")
REDEAL = Move("redeal")

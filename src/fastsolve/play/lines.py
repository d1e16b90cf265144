"""Lines of play that come from outside."""

from collections.abc import Iterable

from fastsolve.errors import FastsolveError, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move

Moves = Iterable[Move | str]  # Or one string of tokens.


def each_move(name: str, moves: Moves) -> Moves:
    if isinstance(moves, str):
        return moves.split()
    if not isinstance(moves, Iterable):
        raise wrong_type(name, "a sequence of moves", moves)
    return moves


def positions_along(start: Klondike | Jungle, moves: Moves) -> list[Klondike | Jungle]:
    """The start, and the position after each move. An error names the first bad move."""
    positions = [start]
    for number, move in enumerate(each_move("moves", moves), 1):
        try:
            positions.append(positions[-1].play(move))
        except FastsolveError as error:
            raise FastsolveError(f"move {number}: {error}") from None
    return positions

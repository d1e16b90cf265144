"""Lines of play that come from outside."""

from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Moves, each_move


def positions_along(start: Klondike | Jungle, moves: Moves) -> list[Klondike | Jungle]:
    """The start, and the position after each move. An error names the first bad move."""
    positions = [start]
    for number, move in enumerate(each_move("moves", moves), 1):
        try:
            positions.append(positions[-1].play(move))
        except FastsolveError as error:
            raise FastsolveError(f"move {number}: {error}") from None
    return positions

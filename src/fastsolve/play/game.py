"""A game in play."""

from typing import Self

from fastsolve.cards import Card, rank_of, read_card
from fastsolve.errors import FastsolveError
from fastsolve.fair.advice import Advice, advise
from fastsolve.fair.player import Effort
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel
from fastsolve.moves import ROW_NAMES, Move, as_move
from fastsolve.play.hints import Hint, hint
from fastsolve.play.lines import positions_along
from fastsolve.solver import not_a_position


class Game:
    """A game of Klondike or Jungle, changed in place. A call that fails changes nothing."""

    __slots__ = ("_advised", "_moves", "_plans", "_positions")

    def __init__(self, position: Klondike | Jungle) -> None:
        if not isinstance(position, (Klondike, Jungle)):
            raise not_a_position(position)
        self._positions = [position]
        self._moves: list[Move] = []
        # The line that hints follow from a position, by how many moves lead to it.
        self._plans: dict[int, tuple[Move, ...]] = {}
        self._advised: dict[int, tuple[Move, ...]] = {}  # Likewise for fair advice.

    @property
    def position(self) -> Klondike | Jungle:
        return self._positions[-1]

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played so far, less those undone."""
        return tuple(self._moves)

    @property
    def _plan(self) -> tuple[Move, ...]:
        return self._plans.get(len(self._moves), ())

    def play(self, move: Move | str) -> None:
        """Make a move. An illegal one raises a FastsolveError that says why."""
        move, played = as_move(move), len(self._moves)
        self._positions.append(self.position.play(move))
        self._moves.append(move)
        for plans in self._plans, self._advised:
            if plans.get(played, ())[:1] == (move,):
                plans[played + 1] = plans[played][1:]

    def quick_play(self, card: Card) -> Move:
        """Move a card to its best place, and return that move.

        In Klondike that is its foundation, else the first column that takes it; in Jungle, the gap
        after its own suit, else the first gap that takes it.
        """
        card, position = read_card(card), self.position
        moves = [move for move in position.moves() if move.card == card]
        if not moves:
            raise FastsolveError(f"{card} has no legal move")
        best = min(moves, key=lambda move: (not _builds_suit(position, move), move._code))
        self.play(best)
        return best

    def undo(self) -> Move:
        """Take the last move back, be it a tap or the redeal, and return it."""
        if not self._moves:
            raise FastsolveError("there is no move to undo")
        for plans in self._plans, self._advised:
            plans.pop(len(self._moves), None)
        self._positions.pop()
        return self._moves.pop()

    def hint(
        self,
        *,
        max_nodes: float | None = None,
        max_seconds: float | None = None,
        max_memory: float = DEFAULT_MEMORY,
        cancel: Cancel | None = None,
    ) -> Hint:
        """The next good move. The game carries the plan, so following hints ends in a win."""
        found = hint(
            self.position,
            plan=self._plan,
            max_nodes=max_nodes,
            max_seconds=max_seconds,
            max_memory=max_memory,
            cancel=cancel,
        )
        if found.move and found.plan:
            self._plans[len(self._moves)] = (found.move, *found.plan)
        return found

    def advise(
        self,
        *,
        effort: Effort = "normal",
        max_nodes: float | None = None,
        max_seconds: float | None = None,
        max_memory: float = DEFAULT_MEMORY,
        cancel: Cancel | None = None,
    ) -> Advice:
        """Advice that sees no face-down card, for Klondike. The game carries the plan."""
        if not isinstance(position := self.position, Klondike):
            raise FastsolveError("fair advice is for Klondike; in Jungle, every card is face up")
        advice = advise(
            position,
            plan=self._advised.get(len(self._moves), ()),
            effort=effort,
            max_nodes=max_nodes,
            max_seconds=max_seconds,
            max_memory=max_memory,
            cancel=cancel,
        )
        if advice.move:
            self._advised[len(self._moves)] = (advice.move, *advice.plan)
        return advice

    def finish(self) -> tuple[Move, ...]:
        """Send the rest home, and return those moves.

        Every Klondike card must be face up, and the stock and waste empty. A won game of either
        kind stays as it is.
        """
        position, played = self.position, len(self._moves)
        if position.is_won:
            return ()
        if isinstance(position, Jungle):
            raise FastsolveError("a Jungle game has to be played to its end")
        if any(position.face_down):
            raise FastsolveError("the game cannot finish while a card is face down")
        if position.stock or position.waste:
            raise FastsolveError("the game cannot finish while the stock or the waste holds a card")
        # Columns fall in rank, so the lowest card left is always uncovered.
        for card in sorted((card for column in position.columns for card in column), key=rank_of):
            self.play(f"{card}-F")
        return tuple(self._moves[played:])

    def dumps(self) -> str:
        """The game as versioned JSON: its start, its moves, and the plan of its hints."""
        from fastsolve.play.saved import SavedGame, write_game

        return write_game(SavedGame(self._positions[0], self.history, self._plan))

    @classmethod
    def loads(cls, text: str) -> Self:
        """The game that `dumps` wrote. Its moves are replayed, and an illegal one is refused."""
        from fastsolve.play.saved import read_game

        start, moves, plan = read_game(text)
        game = cls(start)
        game._positions, game._moves = positions_along(start, moves), list(moves)
        game._plans[len(moves)] = plan
        return game

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        """An older pickle has no `_advised`."""
        for name, value in ({"_advised": {}} | state[1]).items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return f"<Game of {type(self.position).__name__} after {len(self._moves)} moves>"


def _builds_suit(position: Klondike | Jungle, move: Move) -> bool:
    """Whether the card goes to its foundation, or into the gap after its own suit."""
    card, target = move.card, move.target
    if isinstance(position, Klondike) or card is None or target is None:
        return target == "F"
    left = position.rows[ROW_NAMES.index(target[0])][int(target[1:]) - 2]
    return left is not None and left[1] == card[1]

"""What a move does on the table, for programs that show it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from fastsolve.moves import ROW_NAMES, TURN, Move
from fastsolve.rules import KlondikeTable

_PILES = {"F": "the foundation", "waste": "the waste"}


@dataclass(frozen=True, slots=True)
class Step:
    """A move in full. `str(step)` is a sentence.

    A place is `1` to `7`, `F`, `stock`, `waste`, or a cell such as `b5`. A redeal has none.
    """

    kind: Literal["move", "turn", "turnover", "redeal"]
    cards: tuple[str, ...] = ()  # A run deepest first; those of the stock in turning order.
    source: str | None = None
    target: str | None = None
    reveals: str | None = None  # The column's card that turns up.

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON values."""
        return asdict(self) | {"cards": list(self.cards)}

    def __str__(self) -> str:
        cards = " ".join(self.cards)
        if self.source is None or self.target is None:
            return "Redeal the cards that are not in place."
        if self.kind == "turnover":
            return "Turn the waste over."
        if self.kind == "turn":
            return f"Turn {cards} from the stock."
        ending = f", turning up {self.reveals}" if self.reveals else ""
        return f"Move {cards} from {_in_words(self.source)} to {_in_words(self.target)}{ending}."


def _in_words(place: str) -> str:
    return f"column {place}" if place.isdigit() else _PILES.get(place, place)


def klondike_step(position: KlondikeTable, move: Move) -> Step:
    """The step of a legal move."""
    card = move.card
    if card is None:
        if position.stock:
            return Step("turn", position.stock[: position.rules.draw], "stock", "waste")
        return Step("turnover", position.waste, "waste", "stock")
    for index, column in enumerate(position.columns):
        if card in column:
            row = column.index(card)
            reveals = column[row - 1] if 0 < row == position.face_down[index] else None
            return Step("move", column[row:], str(index + 1), move.target, reveals)
    return Step("move", (card,), "waste" if card in position.waste else "F", move.target)


def klondike_objection(position: KlondikeTable, move: Move) -> str:
    """Why an illegal move is illegal."""
    card, target = move.card, move.target
    if move == TURN:
        return "no pass remains" if position.waste else "the stock and the waste are empty"
    if card is None or target is None or len(target) > 1:
        return "it is a Jungle move"
    if card in position.foundations:
        if target == "F":
            return f"{card} is there already"
        if not position.rules.take_back:
            return "these rules allow no card back from a foundation"
    elif card not in position.waste[-1:]:
        piles = zip(position.columns, position.face_down, strict=True)
        run = next((pile[hidden:] for pile, hidden in piles if card in pile[hidden:]), None)
        if run is None:
            return f"{card} is not face up in a column, nor on top of the waste or a foundation"
        if target == "F" and card != run[-1]:
            return f"{card} is covered"
    if target == "F":
        return f"{card} is not next on its foundation"
    column = position.columns[int(target) - 1]
    return f"{card} does not go on {column[-1]}" if column else "only a King enters there"


def jungle_step(rows: Sequence[Sequence[str | None]], move: Move) -> Step:
    """The step of a legal move."""
    if (card := move.card) is None:
        return Step("redeal")
    row = next(index for index, cells in enumerate(rows) if card in cells)
    return Step("move", (card,), f"{ROW_NAMES[row]}{rows[row].index(card) + 1}", move.target)

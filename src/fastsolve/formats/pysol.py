"""The board that pysol_cards and make_pysol_freecell_board.py print for a fresh Klondike deal."""

from collections.abc import Sequence

from fastsolve.errors import FastsolveError
from fastsolve.formats.piles import Column, assemble, bracketed, column_of, deck_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import TextLine, label_of, sections_of, without_title
from fastsolve.formats.values import (
    Piles,
)
from fastsolve.rules import COLUMNS, TALON_SIZE, KlondikeTable


def recognises(lines: Sequence[TextLine]) -> bool:
    return any(map(_is_talon, lines))


def read(lines: Sequence[TextLine], request: Request) -> Piles:
    body = without_title(lines, lambda line: not _is_talon(line))
    cards = column_of(sections_of(body, ["talon"])["talon"])
    # Lines may be wrapped, so it is the face-up card that ends a column.
    columns: list[Column] = [[]]
    for card, hidden in cards[TALON_SIZE:]:
        columns[-1].append((card, hidden))
        if not hidden:
            columns.append([])
    stock = [card for card, _ in cards[:TALON_SIZE]]
    if len(cards) != TALON_SIZE + sum(range(COLUMNS + 1)):
        columns = [cards[TALON_SIZE:]]  # So that the cards at fault are named.
    elif [len(column) for column in columns] != [*range(1, COLUMNS + 1), 0]:
        raise FastsolveError(
            f"a PySol board has {TALON_SIZE} cards after 'Talon:', then columns of 1 to {COLUMNS} "
            "cards, with all but the last of each in <>"
        )
    return assemble(columns[:COLUMNS], stock, [], [], request.rules_for("klondike"))


def write(position: KlondikeTable) -> str:
    stock = deck_of(position, "pysol")[-TALON_SIZE:]
    return "\n".join([f"Talon: {' '.join(stock)}", *bracketed(position)])


def _is_talon(line: TextLine) -> bool:
    return label_of(line)[0] == "talon"

"""What the formats that list Klondike's piles have in common."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from fastsolve.cards import SUITS, check_deck, rank_of, up_to
from fastsolve.errors import FastsolveError
from fastsolve.formats.text import TextLine, cells_of, is_blank
from fastsolve.formats.values import (
    Piles,
)
from fastsolve.rules import KlondikeTable, is_fresh

Column = list[tuple[str, bool]]  # Deepest first: each card, and whether it is face down.


def column_of(lines: Iterable[TextLine]) -> Column:
    """A column whose face-down cards are in angle brackets."""
    return [
        (line.card(word[1:-1] if hidden else word), hidden)
        for line in lines
        for word in TextLine(line.number, line.text.replace("<", " <").replace(">", "> ")).words
        if not is_blank(word)
        for hidden in [word[0] == "<" and word[-1] == ">"]
    ]


def bracketed(position: KlondikeTable) -> list[str]:
    """The columns as `column_of` reads them."""
    return [
        " ".join(f"<{card}>" if hidden else card for card, hidden in column)
        for column in columns_of(position)
    ]


def columns_of(position: KlondikeTable) -> list[Column]:
    return [
        [(card, row < hidden) for row, card in enumerate(column)]
        for column, hidden in zip(position.columns, position.face_down, strict=True)
    ]


def cards_under(lines: Iterable[TextLine]) -> list[str]:
    """Every card that is home, from the top cards of the foundations."""
    home: list[str] = []
    for line in lines:
        for top in filter(None, cells_of(line)):
            if f"A{top[1]}" in home:
                raise line.error(f"{top} is a second top card for its foundation")
            home += up_to(top)
    return home


def assemble(
    columns: Sequence[Column],
    stock: Sequence[str],
    waste: Sequence[str],
    home: Sequence[str],
    rules: dict[str, Any],
) -> Piles:
    """A position from its piles, with every card that is home listed in any order."""
    cards = [[card for card, _ in column] for column in columns]
    check_deck(chain(*cards, stock, waste, home))
    tops = [max((c for c in home if c[1] == suit), key=rank_of, default=None) for suit in SUITS]
    for top in tops:
        if lacking := [card for card in up_to(top) if card not in home]:
            raise FastsolveError(f"a foundation has {top} but not {' '.join(lacking)}")
    face_down = [sum(hidden for _, hidden in column) for column in columns]
    for number, (column, count) in enumerate(zip(columns, face_down, strict=True), 1):
        for card, hidden in column[count:]:
            if hidden:
                raise FastsolveError(f"column {number} has {card} face down on a face-up card")
    return Piles(cards, face_down, stock, waste, tops, rules)


def deck_of(position: KlondikeTable, format: str) -> list[str]:
    """The deck line of a fresh deal, for a format that can hold nothing else."""
    if not is_fresh(position):
        raise FastsolveError(
            f"format {format} holds only a fresh deal; board, solvitaire and diagram hold any"
        )
    return list(chain(*position.columns, position.stock))

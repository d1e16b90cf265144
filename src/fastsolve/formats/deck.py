"""Bare lists of cards: our deck line, the Jungle grid, and MinimalKlondike's list."""

from collections.abc import Sequence
from itertools import chain

from fastsolve.cards import DECK, card_named
from fastsolve.errors import FastsolveError
from fastsolve.formats import grid
from fastsolve.formats.piles import deck_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import TextLine, label_of, without_title
from fastsolve.formats.values import (
    DeckLine,
    JungleTable,
    Rows,
)
from fastsolve.moves import ROW_NAMES
from fastsolve.rules import COLUMNS, TALON_SIZE, KlondikeTable

_RISING = list(range(1, COLUMNS + 1))


def read(lines: Sequence[TextLine], request: Request) -> DeckLine | Rows:
    lines = _without_labels(without_title(lines))
    rows = grid.rows_of([[line] for line in lines])
    if len(rows) > 1 and min(len(rows[0]), len(rows[1])) >= len(DECK):
        raise lines[1].error("a second deal; a text holds one, and `fastsolve batch` reads many")
    if grid.recognises(rows) or request.game == "jungle":
        if request.game == "klondike" or request.format == "minimalklondike":
            raise FastsolveError(
                "this looks like a Jungle grid, not a Klondike deal; "
                "a deck line has no gaps, and is never in four rows"
            )
        return grid.assemble(rows, request.rules_for("jungle"))
    _check_order([len(row) for row in rows])
    cards = list(filter(None, chain(*rows)))
    if request.format == "minimalklondike":
        cards = _with_stock_reversed(cards)
    return DeckLine(cards, request.klondike_rules())


def write_jungle(position: JungleTable) -> str:
    return grid.write_cells(chain(*position.rows))


def write_klondike(position: KlondikeTable) -> str:
    return " ".join(deck_of(position, "deck"))


def write_minimalklondike(position: KlondikeTable) -> str:
    return " ".join(_with_stock_reversed(deck_of(position, "minimalklondike")))


def _with_stock_reversed(cards: list[str]) -> list[str]:
    return cards[:-TALON_SIZE] + cards[-TALON_SIZE:][::-1]


def _without_labels(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """Drop the names of four rows, or a name and a colon before the first card."""
    if tuple(line.words[0].lower() for line in lines) in (tuple(ROW_NAMES), tuple("1234")):
        return [TextLine(line.number, line.text.partition(line.words[0])[2]) for line in lines]
    label, rest = label_of(lines[0])
    if label is None or label in ("stock", "talon") or any(map(card_named, label.split())):
        return lines
    return [rest, *lines[1:]]


def _check_order(lengths: list[int]) -> None:
    """A deal typed stock first, or in rows as on the screen, would read as a different deal."""
    for start in range(len(lengths)):
        seven = lengths[start : start + COLUMNS]
        if seven == _RISING[::-1] or (start and seven == _RISING):
            raise FastsolveError(
                "these lines are not in the order of a deck line: the columns from the shortest "
                "to the longest, each deepest card first, then the stock"
            )

"""The Jungle grid: typed with a mark for each gap, or saved from a spreadsheet with empty cells."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from fastsolve.cards import DECK, RANKS, check_deck, rank_of
from fastsolve.errors import FastsolveError
from fastsolve.formats.text import NOTHING, TextLine, cells_of
from fastsolve.formats.values import (
    Rows,
)
from fastsolve.moves import ROW_NAMES
from fastsolve.rules import FULL_WIDTH, LEAST_WIDTH, JungleRules

Row = list[str | None]

_ROWS = len(ROW_NAMES)  # As many as the suits, and as the gaps.
_DELIMITERS = ",;\t|"


def write_cells(cells: Iterable[str | None]) -> str:
    return " ".join(cell or NOTHING for cell in cells)


def rows_of(wrapped_rows: Sequence[Sequence[TextLine]]) -> list[Row]:
    """The cells of each group of lines. Empty cells count only where the marks are too few."""
    rows = [list(chain(*map(cells_of, lines))) for lines in wrapped_rows]
    if sum(row.count(None) for row in rows) >= _ROWS:
        return rows
    lines = list(chain(*wrapped_rows))
    if len(lines) == len(rows) and len(rows) in (1, _ROWS):
        for delimiter in _DELIMITERS:
            if all(delimiter in line.text for line in lines):
                return _spreadsheet_rows(lines, delimiter) or rows
    return rows


def _spreadsheet_rows(lines: Sequence[TextLine], delimiter: str) -> list[Row] | None:
    """The rows less their empty margins, or None if their empty cells are not a grid's gaps."""
    rows = [_spreadsheet_row(line, delimiter) for line in lines]
    width = (sum(map(bool, chain(*rows))) + _ROWS) // len(rows)
    margin = min(next((i for i, cell in enumerate(row) if cell), len(row)) for row in rows)
    rows = [row[margin:] for row in rows]
    keeps_gaps = any(None in row and any(row[row.index(None) :]) for row in rows)
    if keeps_gaps:
        # Editors trim the empty cells that end every line, or the tabs that end the text. Any
        # other short row may have lost a gap from anywhere, and is left to be refused.
        all_trimmed = all(row and row[-1] for row in rows)
        for row in rows if all_trimmed else rows[-1:] if delimiter == "\t" else []:
            row += [None] * (width - len(row))
    rows = [row if any(row[width:]) else row[:width] for row in rows]
    cells, is_grid = list(chain(*rows)), keeps_gaps and len(rows) == _ROWS
    return rows if None in cells and (is_grid or _starts_with_aces(cells)) else None


def _spreadsheet_row(line: TextLine, delimiter: str) -> Row:
    fields = (cells_of(TextLine(line.number, text)) for text in line.text.split(delimiter))
    return [cell for cells in fields for cell in cells or [None]]


def _quarters(cells: Row) -> list[Row]:
    width = len(cells) // _ROWS
    return [cells[width * row : width * (row + 1)] for row in range(_ROWS)]


def _is_ace(cell: str | None) -> bool:
    return cell is not None and rank_of(cell) == 1


def _starts_with_aces(cells: Row) -> bool:
    return bool(cells) and not len(cells) % _ROWS and all(_is_ace(r[0]) for r in _quarters(cells))


def recognises(rows: Sequence[Row]) -> bool:
    """Whether lines of cells were meant as a grid, even a faulty one, and not as a deck line."""
    if len(rows) == _ROWS and (
        all(len(row) in (FULL_WIDTH - 1, FULL_WIDTH) for row in rows)
        or all(row and _is_ace(row[0]) for row in rows)
    ):
        return True
    return any(None in row for row in rows)


def assemble(rows: Sequence[Row], rules: dict[str, Any]) -> Rows:
    """A position from its four rows, or from its cells on any other number of lines."""
    cells = list(chain(*rows))
    _check_kind(cells)
    if len(rows) != _ROWS or (_starts_with_aces(cells) and cells.count(None) == _ROWS):
        if len(cells) % _ROWS:
            cards = list(filter(None, cells))
            ranks = round(len(cards) / _ROWS)
            check_deck(cards, ranks if LEAST_WIDTH <= ranks + 1 <= FULL_WIDTH else len(RANKS))
            raise FastsolveError(f"expected {_ROWS} gaps, found {cells.count(None)}")
        rows = _quarters(cells)
    number, redeals = rules.get("number"), rules.get("redeals")
    if redeals is not None and JungleRules(redeals).redeals and number is None:
        raise FastsolveError("redeals=1 needs a number, since the game number fixes the shuffle")
    return Rows(rows, None if redeals == 0 else number)


def _check_kind(cells: Row) -> None:
    cards = list(filter(None, cells))
    if len(cards) == len(DECK) - _ROWS and not any(map(_is_ace, cards)):
        raise FastsolveError(
            "this looks like a board of Gaps (Montana), which has no Aces; "
            "Jungle has four rows of 14 cells, each starting with an Ace"
        )
    if None not in cells:
        raise FastsolveError(
            f"this grid has no gaps: mark the four gaps of Jungle with {NOTHING}. "
            "(If it is a Klondike deck line, put it on one line.)"
        )

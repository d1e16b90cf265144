"""The two diagrams that Klondike-Solver prints: numbered piles, and its PySol-like board."""

import re
from collections.abc import Sequence

from fastsolve.cards import up_to
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats.piles import Column, assemble, column_of, columns_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import (
    TextLine,
    cards_of,
    is_prose,
    label_of,
    sections_of,
    without_title,
)
from fastsolve.formats.values import (
    Piles,
)
from fastsolve.rules import COLUMNS, KlondikeTable

# The waste, seven columns, the stock, and four foundations; each is listed top first.
_PILES = [str(number) for number in range(13)]


def recognises(lines: Sequence[TextLine]) -> bool:
    labels = {label_of(line)[0] for line in lines}
    return labels >= {"7", "8"} or labels >= {"talon", ""}


def read(lines: Sequence[TextLine], request: Request) -> Piles:
    lines = _without_solution(without_title(lines, lambda line: not _starts_pile(line)))
    if any(label_of(line)[0] == "talon" for line in lines):
        return _read_board(lines, request)
    sections = sections_of(lines, _PILES)
    waste, *columns, stock = (_pile(sections.get(label, [])) for label in _PILES[:9])
    home = [card for label in _PILES[9:] for card, _ in _pile(sections.get(label, []))]
    return assemble(
        columns,
        [card for card, _ in reversed(stock)],
        [card for card, _ in waste],
        home,
        request.rules_for("klondike"),
    )


def write(position: KlondikeTable) -> str:
    clubs, diamonds, hearts, spades = (up_to(top)[::-1] for top in position.foundations)
    piles = [
        " ".join(position.waste[::-1]),
        *(
            "".join(f"-{card}" if hidden else f"{card} " for card, hidden in reversed(column))
            for column in columns_of(position)
        ),
        *map(" ".join, (position.stock, clubs, diamonds, spades, hearts)),
    ]
    return "\n".join(f"{number:2}: {pile}".rstrip() for number, pile in enumerate(piles))


def _starts_pile(line: TextLine) -> bool:
    return label_of(line)[0] in ("foundations", "talon", "", *_PILES)


def _without_solution(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """After the last pile, the program goes on with a sentence and then its moves."""
    last = max((index for index, line in enumerate(lines) if _starts_pile(line)), default=0)
    for index, line in enumerate(lines[last + 1 :], last + 1):
        if is_prose(line) and re.search(r"[a-zA-Z]{4}", line.text):
            return lines[:index]
    return lines


def _pile(lines: Sequence[TextLine]) -> Column:
    return [
        (line.card(word.removeprefix("-")), word.startswith("-"))
        for line in reversed(lines)
        for word in reversed(TextLine(line.number, line.text.replace("-", " -")).words)
    ]


def _read_board(lines: Sequence[TextLine], request: Request) -> Piles:
    starts = [index for index, line in enumerate(lines) if label_of(line)[0] == ""]
    if len(starts) != COLUMNS:
        raise FastsolveError(f"expected {COLUMNS} columns that start with ':', found {len(starts)}")
    numbered = list(lines)
    for column, index in enumerate(starts, 1):
        numbered[index] = TextLine(lines[index].number, f"{column}{lines[index].text}")
    sections = sections_of(numbered, ("foundations", "talon", *_PILES[1:8]))
    waste, stock = _split_talon(sections["talon"])
    return assemble(
        [column_of(sections.get(label, [])) for label in _PILES[1:8]],
        cards_of(stock),
        cards_of(waste)[::-1],
        [card for line in sections.get("foundations", []) for card in _home(line)],
        request.rules_for("klondike"),
    )


def _split_talon(lines: Sequence[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The waste stands before `==>`, and the stock after it."""
    lines = [TextLine(line.number, line.text.replace("<==", " ")) for line in lines]
    for index, line in enumerate(lines):
        waste, arrow, stock = line.text.partition("==>")
        if arrow:
            before, after = lines[:index], lines[index + 1 :]
            return [*before, TextLine(line.number, waste)], [TextLine(line.number, stock), *after]
    return [], lines


def _home(line: TextLine) -> list[str]:
    home = []
    for word in line.words:
        suit, dash, rank = word.partition("-")
        if not dash or len(suit) != 1:
            raise line.error(f"{quote(word)} is not a foundation such as H-0 or S-K")
        home += up_to(None if rank == "0" else line.card(rank + suit))
    return home

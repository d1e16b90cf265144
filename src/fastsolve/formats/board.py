"""Our own board text, which holds a whole position of either game with its rules."""

import re
from collections.abc import Sequence
from typing import Any

from fastsolve.cards import SUITS
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import grid
from fastsolve.formats.piles import assemble, bracketed, cards_under, column_of
from fastsolve.formats.request import RULES, Request
from fastsolve.formats.rule_words import read_rules
from fastsolve.formats.text import NOTHING, TextLine, cards_of, label_of, sections_of, without_title
from fastsolve.formats.values import (
    JungleTable,
    Piles,
    Rows,
)
from fastsolve.moves import ROW_NAMES
from fastsolve.numbering.pysol import game_number
from fastsolve.rules import FULL_WIDTH, KlondikeTable

VERSION = 1

_HEADING = re.compile(r"(klondike|jungle) board v(\d+)")
_COLUMN_LABELS = tuple("1234567")
_KLONDIKE_LABELS = ("rules", "foundations", "stock", "waste", *_COLUMN_LABELS)
_JUNGLE_LABELS = ("rules", "cell", *ROW_NAMES)

# A board exactly as it is written below, which is how programs exchange positions.
_CARD = "[A2-9TJQK][CDHS]"
_PILE = rf"(?:{NOTHING}|({_CARD}(?: {_CARD})*))"
_COLUMN = rf"(?:{NOTHING}|((?:<{_CARD}> )*{_CARD}(?: {_CARD})*))"
_TOPS = " ".join(rf"(?:{NOTHING}|([A2-9TJQK]{suit}))" for suit in SUITS)
_KLONDIKE_AS_WRITTEN = re.compile(
    rf"Klondike board v{VERSION}\n"
    r"Rules: draw ([13]), passes (?:unlimited|([0-9]{1,3})), take-back (yes|no)\n"
    rf"Foundations: {_TOPS}\nStock: {_PILE}\nWaste: {_PILE}"
    + "".join(rf"\n{label}: {_COLUMN}" for label in _COLUMN_LABELS)
    + r"\n?"
)
_JUNGLE_AS_WRITTEN = re.compile(
    rf"Jungle board v{VERSION}\n"
    r"Rules: redeals (?:0|1, number ((?:ms)?[0-9]+))\nCell:[ 0-9]+"
    + "".join(rf"\n   {name}:((?: (?:{_CARD}|{NOTHING})){{{FULL_WIDTH}}})" for name in ROW_NAMES)
    + r"\n?"
)


def write_klondike(position: KlondikeTable) -> str:
    rules = position.rules
    lines = [
        f"Klondike board v{VERSION}",
        f"Rules: draw {rules.draw}, passes {rules.passes or 'unlimited'}, "
        f"take-back {'yes' if rules.take_back else 'no'}",
        f"Foundations: {grid.write_cells(position.foundations)}",
        f"Stock: {' '.join(position.stock) or NOTHING}",
        f"Waste: {' '.join(position.waste) or NOTHING}",
        *(f"{n}: {column or NOTHING}" for n, column in enumerate(bracketed(position), 1)),
    ]
    return "\n".join(lines)


def write_jungle(position: JungleTable) -> str:
    rows, number = position.rows, position._number
    lines = [
        f"Jungle board v{VERSION}",
        f"Rules: redeals 1, number {number}" if number else "Rules: redeals 0",
        "Cell: " + " ".join(f"{cell + 1:2}" for cell in range(len(rows[0]))),
        *(f"   {n}: {grid.write_cells(row)}" for n, row in zip(ROW_NAMES, rows, strict=True)),
    ]
    return "\n".join(lines)


def recognises(lines: Sequence[TextLine]) -> bool:
    """The heading may have been left out of a typed board."""
    labels = {label_of(line)[0] for line in lines}
    return labels >= {"stock", "1"} or labels >= {"a", "b"} or any(map(_heading, lines))


def read_as_written(text: str, request: Request) -> Piles | Rows | None:
    """What `read` gives, several times as fast; None unless the board is just as we write it."""
    if match := _KLONDIKE_AS_WRITTEN.fullmatch(text):
        draw, passes, take_back, *tops = match.groups()[:7]
        stock, waste, *columns = match.groups("")[7:]
        rules = {
            "draw": int(draw),
            "passes": passes and int(passes),
            "take_back": take_back == "yes",
        }
        return Piles(
            [column.replace("<", "").replace(">", "").split() for column in columns],
            [column.count("<") for column in columns],
            stock.split(),
            waste.split(),
            tops,
            request.rules_for("klondike", rules),
        )
    if match := _JUNGLE_AS_WRITTEN.fullmatch(text):
        number, *rows = match.groups()
        stated = {"redeals": 1, "number": str(game_number(number))} if number else {"redeals": 0}
        cells = [[None if cell == NOTHING else cell for cell in row.split()] for row in rows]
        return grid.assemble(cells, _agreed_rules(request, "jungle", stated))
    return None


def read_sections(
    lines: Sequence[TextLine], request: Request
) -> tuple[str, dict[str, list[TextLine]], dict[str, Any]]:
    """The game, what follows each label, and the rules."""
    game, body = _game_and_body(lines)
    sections = sections_of(body, _KLONDIKE_LABELS if game == "klondike" else _JUNGLE_LABELS)
    rules = _agreed_rules(request, game, read_rules(sections.get("rules", []), RULES[game]))
    for label in _COLUMN_LABELS if game == "klondike" else ROW_NAMES:
        if label not in sections:
            raise FastsolveError(f"the board has no line that starts with '{label}:'")
    return game, sections, rules


def read(lines: Sequence[TextLine], request: Request) -> Piles | Rows:
    game, sections, rules = read_sections(lines, request)
    if game == "jungle":
        return grid.assemble(grid.rows_of([sections[name] for name in ROW_NAMES]), rules)
    return assemble(
        [column_of(sections[label]) for label in _COLUMN_LABELS],
        cards_of(sections.get("stock", [])),
        cards_of(sections.get("waste", [])),
        cards_under(sections.get("foundations", [])),
        rules,
    )


def _agreed_rules(request: Request, game: str, stated: dict[str, Any]) -> dict[str, Any]:
    rules = request.rules_for(game, stated)
    if rules.get("redeals") == 0 and "number" in rules and "redeals" not in request.rules:
        raise FastsolveError("a number gives the grid a redeal, but this board has redeals=0")
    return rules


def check_no_rules(lines: Sequence[TextLine]) -> None:
    """Above another format, a line of rules would be taken for a title and lost."""
    for line in lines:
        if label_of(line)[0] == "rules":
            raise line.error("only a board states its rules; give them as options")


def _heading(line: TextLine) -> re.Match[str] | None:
    lowered = line.text.lower()
    return _HEADING.fullmatch(" ".join(line.words).lower()) if "board" in lowered else None


def _game_and_body(lines: Sequence[TextLine]) -> tuple[str, Sequence[TextLine]]:
    headings = [(i, match) for i, match in enumerate(map(_heading, lines)) if match]
    if not headings:
        labels = (*_KLONDIKE_LABELS, *_JUNGLE_LABELS)
        body = without_title(lines, lambda line: label_of(line)[0] not in labels)
        return "jungle" if any(label_of(line)[0] == "a" for line in body) else "klondike", body
    if len(headings) > 1:
        raise lines[headings[1][0]].error("a second board; a text holds one deal")
    index, match = headings[0]
    if match[2] != str(VERSION):
        raise lines[index].error(
            f"this board has version {quote(match[2])}; this release reads version {VERSION}"
        )
    check_no_rules(lines[:index])
    return match[1], lines[index + 1 :]

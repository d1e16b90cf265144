"""What a heading says about the rows below it, and which must not be lost in silence."""

import re
from collections.abc import Iterable
from contextlib import suppress

from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request
from fastsolve.formats.rule_words import read_rules
from fastsolve.formats.text import TextLine, lines_of
from fastsolve.records.cells import Line
from fastsolve.records.columns import NUMBER_NAME
from fastsolve.rules import ALL_RULE_NAMES, DEFAULT_RULES, JungleRules

RULE = re.compile(
    r"\b(draw(?=[\s=:-]*+(?:[13]|one|three)\b)|passes|redeals|take[-_ ]?back)[\s=:-]*+"
    r"([0-9]{1,3}|one|three|unlimited|yes|no|true|false)\b",
    re.IGNORECASE | re.ASCII,
)
_DEFAULTS = DEFAULT_RULES.to_dict() | JungleRules().to_dict()
_DIGITS = {"one": "1", "three": "3"}


def other_rule(text: str, request: Request) -> str:
    """The fault of a line that states, outside a comment, a rule that the batch does not have."""
    for rule in (rule for line in lines_of(text) for rule in RULE.finditer(line.text)):
        name = "take_back" if rule[1][0] in "tT" else rule[1].lower()
        words = TextLine(1, f"{name} {_DIGITS.get(rule[2].lower(), rule[2])}")
        with suppress(FastsolveError):
            if read_rules([words], ALL_RULE_NAMES)[name] == request.rules.get(
                name, _DEFAULTS[name]
            ):
                continue
        return (
            f"{quote(rule[0])} is not a rule of this batch; give it as an option, or in a table's "
            f"column named {name}"
        )
    return ""


def heading_of_numbers(headings: Iterable[Line], separator: str) -> int:
    """The line, or 0, of a heading such as `Game,Moves`, under which `24,130` may be game 24."""
    for number, text in headings:
        cells = text.rsplit(maxsplit=1) if separator == " " else text.split(separator)
        match [bool(NUMBER_NAME.fullmatch(cell.strip(' "'))) for cell in cells[:2]]:
            case [first, second] if first or not (second or separator == " "):
                return number
    return 0

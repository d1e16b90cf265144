"""Titles and headers, and what they say about the rows below, which must not be lost in silence."""

import re
from contextlib import suppress

from fastsolve.cards import card_named
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request, integers
from fastsolve.formats.rule_words import read_rules
from fastsolve.formats.text import TextLine, is_prose, lines_of, words_of
from fastsolve.records.cells import DELIMITERS, cells_in
from fastsolve.records.columns import NUMBER_NAME, Columns
from fastsolve.records.deal_list import holds_cards, is_number, list_entry, names_game, plain
from fastsolve.rules import ALL_RULE_NAMES, DEFAULT_RULES, JungleRules

RULE = re.compile(
    r"\b(draw(?=[\s=:-]*+(?:[13]|one|three)\b)|passes|redeals|take[-_ ]?back)[\s=:-]*+"
    r"([0-9]{1,3}|one|three|unlimited|yes|no|true|false)\b",
    re.IGNORECASE | re.ASCII,
)
_DEFAULTS = DEFAULT_RULES.to_dict() | JungleRules().to_dict()
_DIGITS = {"one": "1", "three": "3"}
_DATED_TITLE = re.compile(r"[^\d\s]++ \D+ (?:19|20)[0-9]{2}[\s,;\"]*+")  # `Club night, 2026`
_USUAL_NAME = re.compile(
    rf"{NUMBER_NAME.pattern}|id|name|player|date|day|round|score|points|moves|time|result|won"
)


def header_in(text: str) -> Columns | None:
    """The columns that a line would name as a header. Spaces divide only the usual names."""
    delimiter = max(DELIMITERS, key=lambda each: len(cells_in(text, each)))
    cells = cells_in(text, delimiter)
    if any(map(holds_cards, cells)) or (len(cells) == 2 and is_number(cells[1])):
        return None
    columns = Columns(cells, delimiter)
    if columns.width == 1 and not columns.deal and _has_usual_names(text):
        return Columns(words_of(text.lstrip("#")), " ")
    return columns


def header_in_comment(text: str) -> Columns | None:
    """NumPy saves a header as a comment, such as `# number,score`."""
    columns = header_in(text) if _has_usual_names(text) else None
    return columns if columns and columns.width > 1 else None


def _has_usual_names(text: str) -> bool:
    words = words_of(text.lstrip("#").lower())
    return bool(words) and all(map(_USUAL_NAME.fullmatch, words))


def is_sure_header(columns: Columns) -> bool:
    """Whether its names tell it from a title, and from a row whose deal is a word."""
    usual = [bool(_USUAL_NAME.fullmatch(name)) for name in columns.names if name]
    if columns.width < 2 or not usual or any(map(is_number, columns.names)):
        return False
    return columns.is_table or usual[0] or 2 * sum(usual) > len(usual)


def may_head_list(columns: Columns, text: str, is_first: bool) -> bool:
    """Whether a title may name the columns of a list. One like `Deals, June` is a sentence."""
    has_cells = is_first and any(columns.names[1:]) and ", " not in text
    return bool(columns.deal) or has_cells or is_sure_header(columns)


def number_doubt(columns: Columns, text: str) -> str:
    """Why the last number in a line of a list may be no game, as under `Name,Score`."""
    cells = words_of(text) if columns.delimiter == " " else cells_in(text, columns.delimiter)
    pairs = zip(columns.names, map(plain, cells), strict=False)
    numbers = [(name, cell) for name, cell in pairs if is_number(cell)]
    games = [(name, cell) for name, cell in numbers if NUMBER_NAME.fullmatch(name)]
    if len(cells) < 2 or games == numbers[-1:]:
        return ""
    name, cell = numbers[-1]
    return (
        f"{quote(cell)} may be a game number, or only the row's {quote(name)}; "
        "in the header, name the column of games number"
    )


def is_title(text: str, request: Request) -> bool:
    """No line that was meant as a deal is one: even a faulty deal must get its error record."""
    if not words_of(text := RULE.sub("", text)) or _DATED_TITLE.fullmatch(text):
        return True
    line, deal = TextLine(0, text), list_entry(0, text)[0].text
    if holds_cards(deal) or card_named(line.words[-1]) or integers.recognises([line]):
        return False
    if "{" in text or text.count('"') % 2:  # JSON, or a cell that goes on in the next line.
        return False
    if not any(map(str.isalpha, text)):
        return not any(map(str.isdigit, text))
    ends_in_number = is_number(deal) or is_number(re.split("[,;\t]", deal)[-1].strip())
    if ends_in_number and (request.game or request.format == "exact" or names_game(deal)):
        return False
    return len(line.words) == 1 or is_prose(line)


def other_rule(text: str, request: Request) -> str:
    """The fault of a line that states, outside a comment, a rule that the batch does not have."""
    rules = {**_DEFAULTS, **request.rules}
    for rule in (rule for line in lines_of(text) for rule in RULE.finditer(line.text)):
        name = "take_back" if rule[1][0] in "tT" else rule[1].lower()
        words = TextLine(1, f"{name} {_DIGITS.get(rule[2].lower(), rule[2])}")
        with suppress(FastsolveError):
            if read_rules([words], ALL_RULE_NAMES)[name] == rules[name]:
                continue
        return (
            f"{quote(rule[0])} is not a rule of this batch; give it as an option, or in a table's "
            f"column named {name}"
        )
    return ""

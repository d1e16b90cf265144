"""The cells of a table's row, and those of a line of JSON."""

import csv
import json
from collections.abc import Iterator
from contextlib import suppress

from fastsolve.formats.text import MAX_DEAL_LENGTH
from fastsolve.records.encoders import as_words

Line = tuple[int, str]  # Its number and its text.
DELIMITERS = "\t;,"

# Objects come as tuples of pairs, and numbers as they are written.
_load_object = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str).decode


def row_from(line: str, lines: Iterator[Line], delimiter: str) -> tuple[str, list[str]]:
    """The text and the cells of the row that starts with a line. A broken row has no cells."""
    if '"' not in line:
        return line, line.split(delimiter)
    taken = [line + "\n"]

    def take() -> Iterator[str]:
        size = len(line)
        yield taken[0]
        while size <= MAX_DEAL_LENGTH and (more := next(lines, None)):
            taken.append(more[1] + "\n")
            size += len(taken[-1])
            yield taken[-1]

    try:
        cells = next(csv.reader(take(), delimiter=delimiter, skipinitialspace=True))
        if len(taken) > 1:  # A stray quotation mark must not swallow rows in silence.
            next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = []
    return "".join(taken)[:-1], cells


def opens_cell(line: str) -> bool:
    """Whether the line leaves a quotation mark open, so that its row may go on in the next."""
    return line.count('"') % 2 == 1


def cells_in(line: str, delimiter: str) -> list[str]:
    return row_from(line, iter(()), delimiter)[1]


def object_in(text: str) -> list[tuple[str, str]]:
    """The keys of a JSON object, each with its value as a cell. A deal of Solvitaire's has none."""
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            pairs = _load_object(text)
            if not any(key.lower() == "tableau piles" for key, _ in pairs):
                given = (
                    pair for pair in pairs if pair[1] is not None or pair[0].lower() == "passes"
                )
                return [(key, _cell_of(key, value)) for key, value in given]
    return []


def _cell_of(key: str, value: object) -> str:
    if isinstance(value, list):  # Of cards, with null for a gap. No number is read across bars.
        return "|".join(_cell_of("", each) for each in value)
    if isinstance(value, tuple):
        if key.lower() == "rules":
            return " ".join(f"{name} {_cell_of(name, each)}" for name, each in value)
        return json.dumps(dict(value))  # A deal of Solvitaire's.
    if value is None:
        return "unlimited" if key.lower() == "passes" else "--"
    return as_words(value)

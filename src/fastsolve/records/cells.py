"""The cells of a table's row, and those of a line of JSON."""

import csv
import json
from collections.abc import Iterator
from contextlib import suppress

from fastsolve.formats.text import MAX_DEAL_LENGTH
from fastsolve.records.encoders import as_words

Line = tuple[int, str]  # Its number and its text.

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


def object_in(text: str) -> tuple[tuple[str, ...], list[str]]:
    """The keys of a JSON object, and its values as the cells of a table would have them."""
    with suppress(ValueError, RecursionError):
        if isinstance(pairs := _load_object(text), tuple):
            pairs = [pair for pair in pairs if pair[1] is not None or pair[0].lower() == "passes"]
            return tuple(key for key, _ in pairs), [_cell_of(*pair) for pair in pairs]
    return (), []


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

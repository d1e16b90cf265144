"""Records as lines of text: JSON Lines or CSV."""

import csv
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import token_of
from fastsolve.records.record import VERSION, Record, record_of
from fastsolve.result import Answer, result_of

_COLUMNS = (
    "version,id,game,rules,verdict,nodes,seconds,length,lower_bound,is_shortest,stopped,line,"
    "{}options,checksum,error"
)
_FORMULA_SIGNS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")  # The last four are full width.
_encode_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
_NEEDS_QUOTES = re.compile('[",;\t\r\n]')


class RecordFormat(ABC):
    """A way to write records, one a line, and to read them back."""

    header = ""
    between_moves: str

    @abstractmethod
    def cell(self, value: object) -> str: ...

    @abstractmethod
    def join(self, cells: Mapping[str, str]) -> str: ...

    @abstractmethod
    def line_cell(self, moves: str) -> str: ...

    @abstractmethod
    def read(self, row: str) -> Record:
        """The record of a row, with its values `as_read`. A ValueError if it is not one."""

    @abstractmethod
    def as_read(self, value: object) -> object:
        """What a value is once it has been written and read back."""

    @abstractmethod
    def opening(self, id: str) -> str:
        """How the record with this id begins."""

    def nested(self, value: object) -> object:
        """A value with parts, such as a certificate, in the form that a record can hold."""
        return value

    def row(self, record: Record) -> bytes:
        return _encoded(self.join({key: self.cell(value) for key, value in record.items()}))

    def spell(self, move_code: int) -> str:
        return self.cell(token_of(move_code))


class JsonLines(RecordFormat):
    between_moves = ","

    def cell(self, value: object) -> str:
        return _encode_json(value)

    def join(self, cells: Mapping[str, str]) -> str:
        return "{" + ",".join(f'"{key}":{cell}' for key, cell in cells.items()) + "}\n"

    def line_cell(self, moves: str) -> str:
        return f"[{moves}]"

    def read(self, row: str) -> Record:
        try:
            record = json.loads(row)
        except RecursionError:
            record = None
        if not isinstance(record, dict):
            raise ValueError("not a JSON object")
        return record

    def as_read(self, value: object) -> object:
        return value

    def opening(self, id: str) -> str:
        return f'{{"version":{VERSION},"id":{self.cell(id)},'


class Csv(RecordFormat):
    between_moves = " "

    def __init__(self, extra_keys: Iterable[str] = ()) -> None:
        self.columns = _COLUMNS.format("".join(f"{key}," for key in extra_keys)).split(",")
        self.header = ",".join(self.columns) + "\n"

    def cell(self, value: object) -> str:
        text = self.as_read(value)
        return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text

    def join(self, cells: Mapping[str, str]) -> str:
        return ",".join(cells.get(column, "") for column in self.columns) + "\n"

    def line_cell(self, moves: str) -> str:
        return moves

    def nested(self, value: object) -> object:
        return _encode_json(value) if isinstance(value, dict) else value

    def read(self, row: str) -> Record:
        if len(row) > csv.field_size_limit():  # A long certificate.
            csv.field_size_limit(len(row))
        try:
            cells = next(csv.reader([row], strict=True)) if '"' in row else row.split(",")
        except csv.Error as error:
            raise ValueError(error) from None
        return dict(zip(self.columns, cells, strict=True))

    def as_read(self, value: object) -> str:
        if isinstance(value, str):
            # A spreadsheet would run it. After an apostrophe it is text.
            return f"'{value}" if value.startswith(_FORMULA_SIGNS) else value
        return as_words(value)

    def opening(self, id: str) -> str:
        return f"{VERSION},{self.cell(id)},"


def as_words(value: object) -> str:
    """A value as words, such as `draw=3 take_back=true`. What is None is left out."""
    if isinstance(value, dict):
        return " ".join(
            f"{key}={as_words(each)}" for key, each in value.items() if each is not None
        )
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


class RowEncoder:
    """Writes the records of deals that share a game and rules, far faster than `json` does.

    Such records come in a few shapes. Each shape is made once, from `record_of`, as a template
    with holes for what differs from deal to deal.
    """

    def __init__(
        self, record_format: RecordFormat, sample: Klondike | Jungle, extra: Record
    ) -> None:
        self._format, self._sample, self._extra = record_format, sample, extra
        self._templates: dict[tuple[int, int | None, int | None, int], str] = {}

    def write(self, id_cells: Iterable[str], answers: Iterable[Any], checksum_cell: str) -> bytes:
        """The answers are the core's, with the moves of their lines spelt by the format."""
        templates, join_moves = self._templates, self._format.between_moves.join
        rows = []
        for id_cell, answer in zip(id_cells, answers, strict=False):
            verdict, line, length, lower_bound, nodes, seconds, stopped = answer
            shape = verdict, length, lower_bound, stopped
            template = templates.get(shape) or templates.setdefault(shape, self._template(answer))
            rows.append(template % (id_cell, nodes, seconds, join_moves(line), checksum_cell))
        return _encoded("".join(rows))

    def _template(self, answer: Answer) -> str:
        record_format, sample = self._format, self._sample
        record = record_of("", result_of(answer, sample.rules)) | self._extra
        cells = {key: record_format.cell(value).replace("%", "%%") for key, value in record.items()}
        holes = {
            "id": "%s",
            "nodes": "%d",
            "seconds": "%.6f",
            "line": record_format.line_cell("%s"),
        }
        return record_format.join(cells | holes | {"checksum": "%s"})

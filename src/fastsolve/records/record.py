"""The record of one deal, as `batch` and `solve --json` write it."""

from typing import Any

from fastsolve.result import Result

VERSION = 1

Record = dict[str, Any]


def record_of(id: str, result: Result) -> Record:
    """Plain values, ready for JSON. The id is text, since game numbers pass 64 bits."""
    return {"version": VERSION, "id": id} | result.to_dict()

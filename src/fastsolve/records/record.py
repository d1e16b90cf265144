"""The record of one deal, as `batch` and `solve --json` write it."""

from dataclasses import asdict
from typing import Any

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.result import Result

VERSION = 1

Record = dict[str, Any]


def record_of(id: str, position: Klondike | Jungle, result: Result) -> Record:
    """Plain values, ready for JSON. The id is text, since game numbers pass 64 bits."""
    return {
        "version": VERSION,
        "id": id,
        "game": position._game,
        "rules": asdict(result.rules),
        "verdict": result.verdict.value,
        "nodes": result.nodes,
        "seconds": round(result.seconds, 6),
        "length": result.length,
        "lower_bound": result.lower_bound,
        "is_shortest": result.is_shortest,
        "stopped": result.stopped,
        "line": [str(move) for move in result.line],
    }

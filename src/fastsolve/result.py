"""What a solve returns."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from fastsolve._core import engine
from fastsolve.moves import Move
from fastsolve.rules import JungleRules, Rules

Stopped = Literal["nodes", "seconds", "memory", "cancelled"]
# The core's answer: verdict, line, length, lower bound, nodes, seconds and stop. Read it through
# `result_of`. Only `RowEncoder` takes it apart itself, for speed.
Answer = tuple[int, tuple[Move, ...], int | None, int | None, int, float, int]
Report = Callable[[Answer], object] | None  # What the core calls with its answer so far.


class Verdict(StrEnum):
    WINNABLE = "winnable"  # The search reached a win.
    UNWINNABLE = "unwinnable"  # The search ran out of positions.
    UNKNOWN = "unknown"  # The search ran out of budget.


# In the order of the core's enums.
_VERDICTS = (Verdict.UNKNOWN, Verdict.WINNABLE, Verdict.UNWINNABLE)
_STOPS: tuple[Stopped | None, ...] = (None, "nodes", "seconds", "memory", "cancelled")


@dataclass(frozen=True, repr=False)
class Result:
    """The answer about one position. It never claims more than the search proved."""

    verdict: Verdict
    rules: Rules
    line: tuple[Move, ...]  # It replays to a win; empty if there is none.
    length: int | None  # Of the line, as `count` counts; None without a line.
    lower_bound: int | None  # No win is shorter; None unless a short line was sought and found.
    is_shortest: bool  # True only when proved.
    nodes: int
    seconds: float
    stopped: Stopped | None  # The limit that ended the search, if one did.

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, under the keys that a record of `batch` gives them."""
        return {
            "game": "jungle" if isinstance(self.rules, JungleRules) else "klondike",
            "rules": self.rules.to_dict(),
            "verdict": self.verdict.value,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "length": self.length,
            "lower_bound": self.lower_bound,
            "is_shortest": self.is_shortest,
            "stopped": self.stopped,
            "line": [str(move) for move in self.line],
        }

    def __repr__(self) -> str:
        """What was found, without the moves of the line."""
        facts = {
            "length": self.length,
            "lower_bound": self.lower_bound,
            "is_shortest": self.is_shortest or None,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "stopped": self.stopped,
        }
        known = ", ".join(f"{name}={fact!r}" for name, fact in facts.items() if fact is not None)
        return f"<Result {self.verdict}: {known}>"


result_of = engine.ResultMaker(Result, _VERDICTS, _STOPS)

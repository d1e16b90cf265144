"""Exit statuses, and the wording that commands share."""

import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from typing import TYPE_CHECKING

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.result import Stopped, Verdict

if TYPE_CHECKING:
    from fastsolve.view import View

JSON_VERSION = 1

_RED_CARD = re.compile(r"\b[A2-9TJQK][DH]\b")


class Status(IntEnum):
    ANSWERED = 0
    FAILED = 1  # A line did not verify, or a batch had unreadable deals.
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERRUPTED = 130  # These two are what a shell reports for SIGINT and SIGPIPE.
    PIPE_CLOSED = 141


def status_of(verdict: Verdict) -> Status:
    return Status.UNKNOWN if verdict is Verdict.UNKNOWN else Status.ANSWERED


def say(message: str) -> None:
    """Tell the user something that is no part of the result."""
    if sys.stderr:
        with suppress(OSError):
            print(message, file=sys.stderr, flush=True)


def show(text: str) -> None:
    """Print a text. On a terminal its red cards are red, and the black ones keep its colour."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if sys.stdout and sys.stdout.isatty() and not is_plain:
        text = _RED_CARD.sub("\x1b[31m\\g<0>\x1b[0m", text)
    print(text, flush=True)


def print_json(answer: Mapping[str, object]) -> None:
    print(json.dumps({"version": JSON_VERSION, **answer}), flush=True)


def about(id: str, position: "Klondike | Jungle | View") -> dict[str, object]:
    """The keys that open the JSON of an answer about one deal."""
    return {"id": id, "game": position._game, "rules": position.rules.to_dict()}


def show_board(position: "Klondike | Jungle | View") -> None:
    """Show the board as it was read, before a search that may take a while."""
    show(f"{position}\n")


def verdict_text(verdict: Verdict, position: Klondike | Jungle) -> str:
    if isinstance(position, Jungle) and not position.rules.redeals:
        return f"{verdict} without a redeal"
    return str(verdict)


def limit_text(stopped: Stopped) -> str:
    return "Ctrl-C" if stopped == "cancelled" else f"--max-{stopped}"


def percent(share: float, decimals: int = 0) -> str:
    """Only all and nothing are rounded to 100% and 0%."""
    least = 10 ** -(decimals + 2)
    shown = share if share in (0, 1) else min(max(share, least), 1 - least)
    return f"{shown:.{decimals}%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

"""Exit statuses, and the wording that commands share."""

import sys
from contextlib import suppress
from enum import IntEnum

from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.result import Stopped, Verdict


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


def show_board(position: Klondike | Jungle) -> None:
    """Show the board as it was read, before a search that may take a while."""
    print(f"{position}\n", flush=True)


def verdict_text(verdict: Verdict, position: Klondike | Jungle) -> str:
    if isinstance(position, Jungle) and not position.rules.redeals:
        return f"{verdict} without a redeal"
    return str(verdict)


def limit_text(stopped: Stopped) -> str:
    return "Ctrl-C" if stopped == "cancelled" else f"--max-{stopped}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

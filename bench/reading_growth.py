"""Whether every reader takes linear time, up to the limit of a deal's length.

    python bench/reading_growth.py

Each reader gets texts that repeat one awkward piece, at the limit and at an eighth of it. Linear
time is a ratio of about 8, and quadratic time one of 64.
"""

from collections.abc import Callable
from contextlib import suppress
from time import process_time

from fastsolve import FastsolveError, parse
from fastsolve.formats import Request
from fastsolve.formats.move_list import read_line
from fastsolve.formats.text import MAX_DEAL_LENGTH
from fastsolve.records.deal_file import DealFile
from fastsolve.records.entry import Entry, Reader

PIECES = (
    "1 ",
    "1",
    "111,",
    "1-",
    " ",
    ",",
    '"',
    '",',
    "#",
    "{",
    "[",
    ":",
    "5C ",
    "a",
    "deal ",
    "\n",
)
NOTICEABLE = 0.01  # In seconds. The ratio of shorter times is noise.


def read_batch(text: str) -> None:
    request = Request("klondike")
    for entry in DealFile(text.split("\n"), request, lambda note: None):
        assert isinstance(entry, Entry)
        with suppress(FastsolveError):
            Reader(request).read(entry)


READERS: dict[str, Callable[[str], object]] = {
    "A deal": parse,
    "Moves": read_line,
    "A list": read_batch,
    "A table": lambda text: read_batch(f"id,deal\nx,{text}"),
    "JSON Lines": lambda text: read_batch(f'{{"deal": "{text}"}}'),
}


def seconds(read: Callable[[str], object], piece: str, length: int) -> float:
    started = process_time()
    with suppress(FastsolveError):
        read(piece * (length // len(piece)) + "x")
    return process_time() - started


def main() -> None:
    longest = MAX_DEAL_LENGTH - 20
    for name, read in READERS.items():
        seconds(read, "1 ", 100)  # Modules load at first use.
        times = [(seconds(read, p, longest), seconds(read, p, longest // 8)) for p in PIECES]
        ratio = max((long / short for long, short in times if long > NOTICEABLE), default=0)
        print(f"| {name} | {max(times)[0]:.2f} s | {ratio:.0f} |")


if __name__ == "__main__":
    main()

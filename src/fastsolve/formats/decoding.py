"""Bytes to text, in whichever encoding an editor or a spreadsheet saved them.

A detector of encodings would have to see the whole file, and so could not read a pipe as it comes.
Given only the head, it would lose a late accent of Windows-1252.
"""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

from fastsolve.errors import FastsolveError
from fastsolve.formats.text import MAX_DEAL_LENGTH, check_length, check_not_binary

_HEAD_SIZE = 32
_OR_WINDOWS_1252 = "fastsolve.windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What Excel saves as CSV looks like UTF-8 up to its first accent."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def read_text(file: BinaryIO, limit: int = MAX_DEAL_LENGTH) -> str:
    """The whole of a file, which is refused as soon as it passes `limit` characters."""
    text = _decoded(file).read(limit + 1)
    check_length(text, limit)
    return text


def read_lines(file: BinaryIO) -> Iterator[str]:
    """The lines of a file of any size, without their endings, in bounded memory.

    A line too long for a deal is cut one character past the limit, so reading it as a deal fails.
    """
    decoded = _decoded(file)
    while line := decoded.readline(MAX_DEAL_LENGTH + 1):
        yield line.removesuffix("\n").removeprefix("\ufeff")  # Joined files have several marks.
        while line and line[-1] != "\n":
            line = decoded.readline(MAX_DEAL_LENGTH)


def _decoded(file: BinaryIO) -> io.TextIOWrapper:
    """Looking at the head takes nothing from the file, and does not wait for a pipe to fill."""
    buffered: Any = file if hasattr(file, "peek") else io.BufferedReader(cast(io.RawIOBase, file))
    head = buffered.peek(_HEAD_SIZE)[:_HEAD_SIZE]
    encoding = json.detect_encoding(head)  # UTF-8, -16 or -32, with or without a mark.
    if head.startswith(b"PK\x03\x04"):
        raise FastsolveError("this is a workbook or an archive, not text; save the cards as CSV")
    check_not_binary(head.decode("latin-1" if encoding == "utf-8" else encoding, "replace"))
    return _Borrowing(buffered, encoding, _OR_WINDOWS_1252)


class _Borrowing(io.TextIOWrapper):
    def close(self) -> None:
        """The file is its owner's to close."""

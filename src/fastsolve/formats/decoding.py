"""Bytes to text, in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from fastsolve.errors import FastsolveError
from fastsolve.formats.text import MAX_DEAL_LENGTH, check_length, check_not_binary

_HEAD_SIZE = 32
_BYTE_ORDER_MARKS = {  # UTF-32's begins with UTF-16's, so it comes first.
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# A byte that is not UTF-8 is taken as Windows-1252: a no-break space, a dash, a title's accent.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def read_text(file: BinaryIO, limit: int = MAX_DEAL_LENGTH) -> str:
    """The whole of a file, which is refused as soon as it passes `limit` characters."""
    text = _decoded(file).read(limit + 1)
    check_length(text, limit)
    return _mended(text)


def read_lines(file: BinaryIO) -> Iterator[str]:
    """The lines of a file of any size, without their endings, in bounded memory.

    A line too long for a deal is cut one character past the limit, so reading it as a deal fails.
    """
    decoded = _decoded(file)
    while line := decoded.readline(MAX_DEAL_LENGTH + 1):
        whole = line.removesuffix("\n")
        yield whole if len(whole) > MAX_DEAL_LENGTH else _mended(whole)
        while line and not line.endswith("\n"):
            line = decoded.readline(MAX_DEAL_LENGTH)


def _mended(text: str) -> str:
    return text if text.isascii() else text.translate(_STRAY_BYTES).removeprefix("\ufeff")


def _decoded(file: BinaryIO) -> io.TextIOWrapper:
    head = file.read(_HEAD_SIZE)
    encoding = _encoding_of(head)
    if head.startswith(b"PK\x03\x04"):
        raise FastsolveError("this is a workbook or an archive, not text; save the cards as CSV")
    check_not_binary(head.decode("latin-1" if encoding == "utf-8" else encoding, "replace"))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return io.TextIOWrapper(io.BufferedReader(_Rewound(head, file)), encoding, errors)


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero bytes of its ASCII characters.
    pairs = re.findall(rb"..", head, re.DOTALL)
    for encoding, high in ("utf-16-le", 1), ("utf-16-be", 0):
        if 2 * sum(not pair[high] and pair[1 - high] > 8 for pair in pairs) > len(pairs):
            return encoding
    return "utf-8"


class _Rewound(io.RawIOBase):
    """A file with its first bytes put back, which works on a pipe too. It leaves the file open."""

    def __init__(self, head: bytes, file: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._ended = len(head) < _HEAD_SIZE  # A terminal would wait for a second end.
        self._read = getattr(file, "read1", file.read)  # Do not wait for a pipe to fill a buffer.

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        chunk = self._head.read(len(buffer)) or (b"" if self._ended else self._read(len(buffer)))
        buffer[: len(chunk)] = chunk
        return len(chunk)

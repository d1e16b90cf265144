"""A line of moves, bare or numbered."""

import re
from collections.abc import Sequence

from fastsolve.errors import FastsolveError
from fastsolve.formats.text import TextLine, lines_of, normalise, without_title, words_of
from fastsolve.moves import Move

MAX_LINE_LENGTH = 1_000_000  # In characters.

_MOVES_A_ROW = 6
_NO_MOVE = re.compile(r"(?<![\w-])[0-9]++[.):]|[][]|^Plan:")  # Numbers, brackets, a hint's label.
_NUMBERED = re.compile(r"\s*+[0-9]++[.)]")
_MOVE_LIKE = re.compile(r"\bturn\b|^\W*+redeal\b|(?<![\w-])\w[^\s-]{1,2}-\w{1,3}\b", re.IGNORECASE)
_HEADINGS = ("line", "move", "moves", "solution")


def read_line(text: str) -> tuple[Move, ...]:
    """The moves of a text, without their numbers, comments or a title. There may be none."""
    lines = without_title(lines_of(normalise(text, MAX_LINE_LENGTH)), _is_title)
    return tuple(move for line in lines for move in _moves_of(line))


def _moves_of(line: TextLine) -> list[Move]:
    words = words_of(_NO_MOVE.sub(" ", line.text))
    # Bare numbers, as a spreadsheet has them, must alternate with moves: `turn 3` is refused.
    if not len(words) % 2 and all(word.isdigit() for word in words[::2]):
        words = words[1::2]
    try:
        return [Move(word) for word in words]
    except FastsolveError as error:
        raise line.error(str(error)) from None


def write_line(moves: Sequence[Move]) -> str:
    """The moves numbered from 1, in rows."""
    width = len(str(len(moves)))
    numbered = [f"{number:{width}}. {move!s:6}" for number, move in enumerate(moves, 1)]
    rows = (numbered[i : i + _MOVES_A_ROW] for i in range(0, len(numbered), _MOVES_A_ROW))
    return "\n".join(" ".join(row).rstrip() for row in rows)


def _is_title(line: TextLine) -> bool:
    """Whether nothing in a line could be a move, even a mistyped one."""
    if _MOVE_LIKE.search(line.text) or _NUMBERED.match(line.text):
        return False
    first, *others = line.words
    return bool(others) or first.endswith(":") or first.lower() in _HEADINGS

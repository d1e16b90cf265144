"""PySolFC game numbers, as programs pass them and as people type them."""

from typing import NamedTuple

from fastsolve.errors import FastsolveError, quote, whole_number

MAX_DIGITS = 4000
FIRST_TWISTER_GAME = 32000
_TOO_LARGE = 10**MAX_DIGITS
_LAST_MICROSOFT_GAME = 2**33 - 1
_SEPARATORS = str.maketrans("", "", "#-_.,")


class GameNumber(NamedTuple):
    value: int
    microsoft: bool  # Which generator shuffles: Microsoft's, or the Mersenne Twister.

    def __str__(self) -> str:
        prefix = "ms" if self.microsoft and self.value >= FIRST_TWISTER_GAME else ""
        return f"{prefix}{self.value}"


def game_number(number: int | str) -> GameNumber:
    """Check a number. Text may hold spaces and `# - _ . ,`, and start with `ms`."""
    if isinstance(number, str):
        value, microsoft = _read(number)
    else:
        value, microsoft = whole_number("a game number", number), False
    if value < 1:
        raise FastsolveError(f"game numbers start at 1, not {quote(value)}")
    if value >= _TOO_LARGE:
        raise FastsolveError(f"a game number has at most {MAX_DIGITS} digits")
    if microsoft and value > _LAST_MICROSOFT_GAME:
        raise FastsolveError(f"ms game numbers end at {_LAST_MICROSOFT_GAME}, not {quote(value)}")
    return GameNumber(value, microsoft or value < FIRST_TWISTER_GAME)


def plain_number(number: int | str) -> int:
    """A number of another program, which has no `ms` prefix but may be zero or negative."""
    if not isinstance(number, str):
        return whole_number("a game number", number)
    unsigned = number.lstrip().removeprefix("-")
    value, microsoft = _read(unsigned)
    if microsoft:
        raise FastsolveError(f"only PySolFC's numbers start with ms, as {quote(number)} does")
    return value if unsigned == number.lstrip() else -value


def _read(text: str) -> tuple[int, bool]:
    bare = "".join(text.translate(_SEPARATORS).split()).lower()
    digits = bare.removeprefix("ms")
    if not (digits.isascii() and digits.isdigit()) or text.lstrip().startswith("-"):
        raise FastsolveError(f"{quote(text)} is not a game number")
    if len(digits) > MAX_DIGITS:
        raise FastsolveError(f"a game number has at most {MAX_DIGITS} digits")
    return int(digits), digits != bare

"""Rules as words: `draw 3, take-back no` on a board, or `draw=3 take_back=false` in a table."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from fastsolve.errors import quote
from fastsolve.formats.text import TextLine, words_of
from fastsolve.numbering.pysol import game_number

_WORDED_VALUES: dict[str, dict[str, bool | None]] = {
    "passes": dict.fromkeys(["unlimited", "none", "null", "inf"]),
    "take_back": dict.fromkeys(["yes", "true", "1"], True)
    | dict.fromkeys(["no", "false", "0"], False),
}
_COUNT = re.compile(r"([0-9]{1,9})(?:\.0)?")  # pandas writes 3.0 in a column that has empty cells.


def read_rules(lines: Iterable[TextLine], names: Collection[str]) -> dict[str, Any]:
    """Pairs of one of these names and a value. A rule that is left out is the caller's to give."""
    words = [(line, word) for line in lines for word in words_of(re.sub("[=:]", " ", line.text))]
    rules: dict[str, Any] = {}
    for index in range(0, len(words), 2):
        line, word = words[index]
        name = word.lower().replace("-", "_")
        if name not in names:
            known = ", ".join(names).replace("_", "-")
            raise line.error(f"{quote(word.lower())} is none of the rules {known}")
        values = [
            _read_value(line, name, value.lower()) for _, value in words[index + 1 : index + 2]
        ]
        if not values or rules.setdefault(name, values[0]) != values[0]:
            raise line.error(f"{word.lower()} must have one value")
    return rules


def _read_value(line: TextLine, name: str, word: str) -> object:
    if name == "number":
        return str(game_number(word))
    if word in (worded := _WORDED_VALUES.get(name, {})):
        return worded[word]
    if name == "take_back" or not (count := _COUNT.fullmatch(word)):
        raise line.error(f"{quote(word)} is not a value for {name.replace('_', '-')}")
    return int(count[1])

"""The fields of a request, each checked as it is read."""

import json
from collections.abc import Collection
from datetime import date
from typing import TypeVar

from fastsolve import FastsolveError, Game

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

MAX_LINE = 2000  # Moves in one field. The reply can hold a board for each.


class Fields:
    """A JSON object from the page. Whatever is wrong with it raises a FastsolveError."""

    def __init__(self, body: bytes) -> None:
        try:
            values = json.loads(body)
        except (ValueError, RecursionError):
            raise FastsolveError("the request is not JSON") from None
        if not isinstance(values, dict):
            raise FastsolveError("the request is not a JSON object")
        self._values: dict[str, object] = values

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str) -> str:
        return self._get(name, str, "a string")

    def integer(self, name: str) -> int:
        return self._get(name, int, "an integer")

    def choice(self, name: str, choices: Collection[Word]) -> Word:
        for choice in choices:
            if self.text(name) == choice:
                return choice
        raise FastsolveError(f"{name} must be one of {', '.join(choices)}")

    def day(self, name: str) -> date:
        text = self.text(name)
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise FastsolveError(f"{name} must be a date such as 2030-01-31") from None

    def line(self, name: str) -> list[str]:
        moves = self._get(name, list, "a list of moves")
        if len(moves) > MAX_LINE or not all(isinstance(move, str) for move in moves):
            raise FastsolveError(f"{name} must be a list of at most {MAX_LINE} moves")
        return moves

    def game(self) -> Game:
        return Game.loads(self.text("game"))

    def _get(self, name: str, kind: type[T], described: str) -> T:
        if name not in self:
            raise FastsolveError(f"the request has no {name}")
        value = self._values[name]
        if not isinstance(value, kind) or isinstance(value, bool):
            raise FastsolveError(f"{name} must be {described}")
        return value

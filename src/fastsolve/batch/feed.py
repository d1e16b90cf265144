"""Sources of deals: each is asked for up to so many, and gives none at its end."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

# A slow source is waited on for this many seconds before what it has given is sent off.
_LONGEST_WAIT = 0.1

T = TypeVar("T")
Feed = Callable[[int], Sequence[T]]


class RangeFeed:
    """Cuts a range into ranges, which cost nothing to hold or to send."""

    def __init__(self, numbers: range) -> None:
        self._rest = numbers

    def __call__(self, size: int) -> range:
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken


class IteratorFeed(Generic[T]):
    """Cuts any iterable into lists. If it fails, what it gave before is handed out first."""

    def __init__(self, deals: Iterable[T]) -> None:
        self._deals = iter(deals)
        self._failure: Exception | None = None

    def __call__(self, size: int) -> list[T]:
        if self._failure:
            raise self._failure
        taken: list[T] = []
        deadline = time.monotonic() + _LONGEST_WAIT
        try:
            for deal in islice(self._deals, size):
                taken.append(deal)
                if time.monotonic() > deadline:
                    break
        except Exception as error:
            if not taken:
                raise
            self._failure = error
        return taken

"""Sources of deals, from which a batch takes chunks of the size that suits it."""

import time
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Generic, Protocol, TypeVar

# A slow source is waited on for this many seconds before what it has given is sent off.
_LONGEST_WAIT = 0.1

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Feed(Protocol[T_co]):
    def take(self, size: int) -> Sequence[T_co]:
        """The next deals: at most `size`, and none only at the end."""

    def peek(self) -> Sequence[T_co]:
        """The next deal, if there is one, without taking it."""


class RangeFeed:
    """Cuts a range into ranges, which cost nothing to hold or to send; or an array into views."""

    def __init__(self, numbers: range) -> None:
        self._rest = numbers

    def take(self, size: int) -> range:
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken

    def peek(self) -> range:
        return self._rest[:1]


class IteratorFeed(Generic[T]):
    """Cuts any iterable into lists. If it fails, what it gave before is handed out first."""

    def __init__(self, deals: Iterable[T]) -> None:
        self._deals = iter(deals)
        self._peeked: list[T] = []
        self._failure: Exception | None = None

    def take(self, size: int) -> list[T]:
        if self._failure:
            raise self._failure
        taken, self._peeked = self._peeked, []
        deadline = time.monotonic() + _LONGEST_WAIT
        try:
            for deal in islice(self._deals, size - len(taken)):
                taken.append(deal)
                if time.monotonic() > deadline:
                    break
        except Exception as error:
            if not taken:
                raise
            self._failure = error
        return taken

    def peek(self) -> list[T]:
        self._peeked = self._peeked or self.take(1)
        return self._peeked.copy()

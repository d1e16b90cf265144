"""The time and memory that all the searches of one request share."""

from time import monotonic
from typing import TypedDict

MAX_SECONDS = 5.0
MAX_MEMORY = 256 * 2**20


class Limits(TypedDict):
    max_seconds: float
    max_memory: int


class Budget:
    def __init__(self, seconds: float) -> None:
        self._deadline = monotonic() + seconds

    def is_set(self) -> bool:
        """Whether the time is spent. By this name a budget serves as a search's `cancel`."""
        return monotonic() >= self._deadline

    def limits(self, share: float = 1.0) -> Limits:
        """The limits for a search that may use this share of the time that is left."""
        seconds = max(share * (self._deadline - monotonic()), 0.0)
        return {"max_seconds": seconds, "max_memory": MAX_MEMORY}

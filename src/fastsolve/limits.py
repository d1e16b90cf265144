"""The limits that every search takes."""

import math
import sys
from typing import NamedTuple, Protocol

from fastsolve.errors import FastsolveError, plain_scalar, quote, whole_number, wrong_type

DEFAULT_NODES = 100_000_000
DEFAULT_MEMORY = 2**30
_NO_LIMIT = sys.maxsize
_MOST_WORKERS = 4096


class Cancel(Protocol):
    """A `threading.Event`, or anything else that can be asked whether it is set."""

    def is_set(self) -> bool: ...


class Limits(NamedTuple):
    """Checked limits, as the core reads them."""

    nodes: int
    seconds: float
    memory: int
    cancel: Cancel | None


DEFAULT_LIMITS = Limits(DEFAULT_NODES, math.inf, DEFAULT_MEMORY, None)


def check_limits(
    max_nodes: float | None, max_seconds: float | None, max_memory: float, cancel: Cancel | None
) -> Limits:
    if max_nodes is max_seconds is None and cancel is None and max_memory is DEFAULT_MEMORY:
        return DEFAULT_LIMITS
    if max_nodes is None:
        max_nodes = DEFAULT_NODES if max_seconds is None else _NO_LIMIT
    check_cancel(cancel)
    return Limits(
        int(_amount("max_nodes", max_nodes)),
        math.inf if max_seconds is None else float(_amount("max_seconds", max_seconds)),
        int(_amount("max_memory", max_memory)),
        cancel,
    )


def check_cancel(cancel: Cancel | None) -> None:
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise wrong_type("cancel", "a threading.Event", cancel)


def check_worker_count(workers: int) -> int:
    workers = whole_number("workers", workers)
    if not 1 <= workers <= _MOST_WORKERS:
        raise FastsolveError(f"workers must be from 1 to {_MOST_WORKERS}, not {quote(workers)}")
    return workers


def _amount(name: str, value: float) -> float:
    if type(value) in (int, float) and 0 <= value <= _NO_LIMIT:
        return value
    value = plain_scalar(value)
    if not isinstance(value, float):
        try:
            value = whole_number(name, value)
        except TypeError:
            raise wrong_type(name, "a number", value) from None
    if not value >= 0:  # NaN too.
        raise FastsolveError(f"{name} must be 0 or more, not {quote(value)}")
    return min(value, _NO_LIMIT)

"""The error for bad input, and the checks that every kind of argument shares."""

import operator
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import islice
from typing import SupportsIndex, TypeVar, cast

_LONGEST_QUOTE = 40
_LONGEST_LIST = 1000

T = TypeVar("T")


class FastsolveError(ValueError):
    """A card, move, position, text or option is wrong. The message names the cause."""


def quote(value: object) -> str:
    """The user's value as it appears in a message: escaped, and never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large" if value > 0 else "a negative number"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def whole_number(name: str, value: object) -> int:
    """An int, or anything that stands for one (as NumPy's do), but not a bool."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, "an integer", value)
    return operator.index(value)


def plain_scalar(value: T) -> T:
    """Python's own value for a scalar of NumPy, or an array of no dimensions."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return cast(T, value.item())
    return value


def true_or_false(name: str, value: object) -> bool:
    """A bool, or one of NumPy's, as a row of a DataFrame has it."""
    if not isinstance(truth := plain_scalar(value), bool):
        raise wrong_type(name, "True or False", value)
    return truth


def listed(name: str, values: Iterable[T]) -> list[T]:
    """The items of a short sequence, array or iterator. A set has no order, so it is refused."""
    if hasattr(values, "__array__") and not hasattr(values, "tolist"):
        values = values.__array__()  # A DataFrame would give its column labels, 0 to 51 for a deck.
    if hasattr(values, "tolist") and getattr(values, "size", 0) <= _LONGEST_LIST:
        values = values.tolist()  # An array's own integers are slow to read.
    if type(values) is not list and (
        isinstance(values, str | Set | Mapping) or not isinstance(values, Iterable)
    ):
        raise wrong_type(name, "a sequence", values)
    items = list(islice(values, _LONGEST_LIST + 1))
    if len(items) > _LONGEST_LIST:
        raise FastsolveError(f"{name} is far too long: it has more than {_LONGEST_LIST} items")
    return items


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)


def bad_choice(name: str, value: object, choices: Collection[str]) -> TypeError | FastsolveError:
    """The error for an option that is none of its `choices`."""
    if not isinstance(value, str):
        return wrong_type(name, "a string", value)
    return FastsolveError(f"{name} must be one of {', '.join(choices)}; not {quote(value)}")

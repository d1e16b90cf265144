"""The deal of the day, at each level."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from fastsolve.errors import bad_choice, wrong_type
from fastsolve.klondike import Klondike
from fastsolve.play.grades import LEVELS, Level

if TYPE_CHECKING:
    import datetime

CATALOGUE = "catalogue.tsv"  # A column of game numbers for each level; catalogue.py writes it.
DAYS = 400


@dataclass(frozen=True, slots=True)
class Daily:
    number: int
    position: Klondike


def daily(date: "datetime.date", level: Level) -> Daily:
    """The winnable Klondike deal of any date, at a level: easy, medium, hard or expert.

    No deal comes back within 400 days, and no release will change the deal of a date and level.
    """
    import datetime

    if not isinstance(date, datetime.date):
        raise wrong_type("date", "a datetime.date", date)
    if not isinstance(level, str) or level not in LEVELS:
        raise bad_choice("level", level, LEVELS)
    number = read_catalogue()[level][date.toordinal() % DAYS]
    return Daily(number, Klondike.deal(number))


@cache
def read_catalogue() -> dict[str, tuple[int, ...]]:
    from importlib.resources import files

    text = files("fastsolve.play").joinpath(CATALOGUE).read_text(encoding="ascii")
    columns = zip(*map(str.split, text.splitlines()), strict=True)
    return {level: tuple(map(int, numbers)) for level, *numbers in columns}

"""The deal of the day, at each level."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from fastsolve.errors import wrong_type
from fastsolve.klondike import Klondike
from fastsolve.play.grades import Level, check_level
from fastsolve.rules import KlondikeRules

if TYPE_CHECKING:
    import datetime

# By the draw. Each has a column of game numbers for each level; catalogue.py writes them.
CATALOGUES = {1: "catalogue.tsv", 3: "catalogue-draw3.tsv"}
DAYS = 400


@dataclass(frozen=True, slots=True)
class Daily:
    number: int
    position: Klondike

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. The game number is text."""
        return {"number": str(self.number), "position": self.position.to_dict()}


def daily(date: "datetime.date", level: Level, *, draw: int = 1) -> Daily:
    """The winnable Klondike deal of any date, at a level: easy, medium, hard or expert.

    No deal comes back within 400 days, and no release will change the deal of a date, a level and
    a draw.
    """
    import datetime

    if not isinstance(date, datetime.date):
        raise wrong_type("date", "a datetime.date", date)
    check_level(level)
    draw = KlondikeRules(draw).draw
    number = read_catalogue(draw)[level][date.toordinal() % DAYS]
    return Daily(number, Klondike.deal(number, draw=draw))


@cache
def read_catalogue(draw: int = 1) -> dict[str, tuple[int, ...]]:
    from importlib.resources import files

    text = files("fastsolve.play").joinpath(CATALOGUES[draw]).read_text(encoding="ascii")
    columns = zip(*map(str.split, text.splitlines()), strict=True)
    return {level: tuple(map(int, numbers)) for level, *numbers in columns}

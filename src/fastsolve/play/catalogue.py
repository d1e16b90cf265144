"""`python -m fastsolve.play.catalogue` prints the catalogue of daily deals, built afresh."""

from itertools import count

from fastsolve.klondike import Klondike
from fastsolve.play.dailies import DAYS
from fastsolve.play.grades import LEVELS, Level, grade


def build_catalogue(days: int = DAYS) -> dict[Level, list[int]]:
    """The lowest game numbers of each level."""
    catalogue: dict[Level, list[int]] = {level: [] for level in LEVELS}
    numbers = count(1)
    while any(len(found) < days for found in catalogue.values()):
        number = next(numbers)
        level = grade(Klondike.deal(number)).level
        if level and len(catalogue[level]) < days:
            catalogue[level].append(number)
    return catalogue


def print_catalogue(days: int = DAYS) -> None:
    catalogue = build_catalogue(days)
    for row in (catalogue.keys(), *zip(*catalogue.values(), strict=True)):
        print(*row, sep="\t")


if __name__ == "__main__":
    print_catalogue()

"""`python -m fastsolve.play.catalogue` prints a catalogue of daily deals, built afresh."""

import argparse
from itertools import count

from fastsolve.klondike import Klondike
from fastsolve.play.dailies import CATALOGUES, DAYS
from fastsolve.play.grades import LEVELS, Level, grade


def build_catalogue(days: int = DAYS, draw: int = 1) -> dict[Level, list[int]]:
    """The lowest game numbers of each level."""
    catalogue: dict[Level, list[int]] = {level: [] for level in LEVELS}
    numbers = count(1)
    while any(len(found) < days for found in catalogue.values()):
        number = next(numbers)
        level = grade(Klondike.deal(number, draw=draw)).level
        if level and len(catalogue[level]) < days:
            catalogue[level].append(number)
    return catalogue


def print_catalogue(days: int = DAYS, draw: int = 1) -> None:
    catalogue = build_catalogue(days, draw)
    for row in (catalogue.keys(), *zip(*catalogue.values(), strict=True)):
        print(*row, sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=CATALOGUES, default=1)
    print_catalogue(draw=parser.parse_args().draw)

"""How often simulated players win the Klondike deals of each level.

    python bench/levels.py [--deals N] [--rules NAME ...] [--fair EFFORT]

It needs Cython and a C compiler. The casual player, casual_player.pyx, plays each deal many times.
With `--fair`, the player is `advise`, which plays each once. The bounds of the levels were chosen
on games from 10**12, and these are others.
"""

import argparse
import tempfile
from collections.abc import Callable
from itertools import count, islice
from math import sqrt
from statistics import mean, stdev
from typing import Any

from compiling import compile_module

from fastsolve import Klondike, grade
from fastsolve.fair.player import EFFORTS, Effort, play_fairly
from fastsolve.limits import DEFAULT_LIMITS
from fastsolve.play.grades import LEVELS

FIRST_GAME = 1_000_001
GAMES_OF_EACH_DEAL = 50
RULES: dict[str, dict[str, Any]] = {
    "Draw one": {},
    "Draw one, no take-backs": {"take_back": False},
    "Draw one, three passes": {"passes": 3},
    "Draw one, two passes": {"passes": 2},
    "Draw one, one pass": {"passes": 1},
    "Draw three": {"draw": 3},
    "Draw three, no take-backs": {"draw": 3, "take_back": False},
    "Draw three, three passes": {"draw": 3, "passes": 3},
    "Draw three, two passes": {"draw": 3, "passes": 2},
    "Draw three, one pass": {"draw": 3, "passes": 1},
}

Player = Callable[[Klondike, int], float]  # The share of its games that it wins, given a seed.


def casual_player() -> Player:
    with tempfile.TemporaryDirectory() as folder:
        wins = compile_module("casual_player", folder).wins
    return lambda deal, seed: wins(deal._packed, GAMES_OF_EACH_DEAL, seed) / GAMES_OF_EACH_DEAL


def fair_player(effort: Effort) -> Player:
    return lambda deal, seed: play_fairly(deal, effort, DEFAULT_LIMITS) == "winnable"


def row_of(name: str, deals: int, player: Player) -> str:
    """Each level's share of the winnable deals, and the win rate with its standard error."""
    rates: dict[str, list[float]] = {level: [] for level in LEVELS}
    dealt = ((Klondike.deal(number, **RULES[name]), number) for number in count(FIRST_GAME))
    graded = ((level, deal, number) for deal, number in dealt if (level := grade(deal).level))
    for level, deal, number in islice(graded, deals):
        rates[level].append(player(deal, number))
    cells = (f"{len(each) / deals:.0%}: {_percent(each)}" for each in rates.values())
    return f"| {name} | {' | '.join(cells)} |"


def _percent(rates: list[float]) -> str:
    return f"{100 * mean(rates):.2f} ± {100 * stdev(rates) / sqrt(len(rates)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="winnable deals for each row")
    parser.add_argument("--rules", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--fair", choices=EFFORTS, help="follow `advise` at this effort instead")
    args = parser.parse_args()
    player = fair_player(args.fair) if args.fair else casual_player()
    for name in args.rules:
        if not (args.fair and "passes" in RULES[name]):  # It takes no pass limit.
            print(row_of(name, args.deals, player), flush=True)


if __name__ == "__main__":
    main()

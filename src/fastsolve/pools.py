"""Endless streams of winnable deals, of one level if that is asked for."""

import math
import secrets
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from fastsolve.batch.chunks import PATIENCE, Dealer, name_of
from fastsolve.batch.feed import RangeFeed
from fastsolve.batch.scheduler import in_order
from fastsolve.batch.workers import Workers, check_workers
from fastsolve.errors import FastsolveError, whole_number
from fastsolve.formats.request import Request
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import Cancel, check_cancel
from fastsolve.play.grades import Level, check_level, grade_winnable
from fastsolve.result import Verdict
from fastsolve.solver import solve

# A Jungle verdict can take hours, and another deal is cheaper. No Klondike deal is skipped.
_MOST_NODES = {"klondike": math.inf, "jungle": 1_000_000}


@dataclass(frozen=True, slots=True)
class FoundDeal:
    number: int  # PySolFC's.
    position: Klondike | Jungle

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. The game number is text."""
        return {"number": str(self.number), "position": self.position.to_dict()}


def find_deals(
    game: type[Klondike] | type[Jungle],
    *,
    level: Level | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cancel: Cancel | None = None,
    draw: int | None = None,
    passes: int | None = None,
    take_back: bool | None = None,
    redeals: int | None = None,
) -> Generator[FoundDeal, None, None]:
    """A lazy, endless stream of different winnable deals.

    Args:
        game: `Klondike` or `Jungle`.
        level: `easy`, `medium`, `hard` or `expert`, as `grade` gives it. Jungle has no levels.
        seed: The same seed gives the same deals on any number of workers, and in Klondike in any
            release. Without one they are random.
        workers: How many threads to use, all cores by default.
        cancel: A `threading.Event`. Once it is set, the stream ends. So does closing it.
        draw, passes, take_back, redeals: As for the game's `deal`; None for its default.
    """
    name = name_of(game)
    if level is not None:
        check_level(level)
        if game is Jungle:
            raise FastsolveError("only Klondike deals have a level, not Jungle")
    given = {"draw": draw, "passes": passes, "take_back": take_back, "redeals": redeals}
    rules = {rule: value for rule, value in given.items() if value is not None}
    dealer = Dealer(name, Request(name, rules=rules))
    check_cancel(cancel)
    return _stream(dealer, level, numbers_of(seed), check_workers(workers, None, cancel))


def numbers_of(seed: int | None) -> range:
    """The game numbers that a seed stands for. Frozen.

    Neighbouring numbers give unrelated deals, so any steps will do. The first 50 million numbers
    have at most 11 digits, which a spreadsheet shows in full.
    """
    seed = secrets.randbits(128) if seed is None else whole_number("seed", seed)
    digest = int.from_bytes(sha256(hex(seed).encode()).digest())
    rest, start = divmod(digest, 49 * 10**9)
    return range(10**9 + start, 2**63, 501 + rest % 500)


def _stream(
    dealer: Dealer, level: Level | None, numbers: range, workers: Workers
) -> Generator[FoundDeal, None, None]:
    with closing(in_order(partial(_sift, dealer, level), RangeFeed(numbers), workers)) as run:
        for _, deals in run:
            for deal in deals:
                if workers.cancel is not None and workers.cancel.is_set():
                    return
                yield deal


def _sift(
    dealer: Dealer, level: Level | None, numbers: range, stop: Cancel
) -> tuple[int, list[FoundDeal]]:
    """How many of the first numbers it has tried, and the deals among them that are wanted."""
    found: list[FoundDeal] = []
    deadline = time.monotonic() + PATIENCE
    for tried, number in enumerate(numbers):
        if tried and time.monotonic() > deadline:
            return tried, found
        deal = dealer.deal(number)
        result = solve(deal, line="none", max_nodes=_MOST_NODES[dealer.game], cancel=stop)
        if result.stopped == "cancelled":
            return tried, found
        if result.verdict is Verdict.WINNABLE:
            if level is None or grade_winnable(deal).level == level:
                found.append(FoundDeal(number, deal))
        elif result.verdict is Verdict.UNKNOWN and isinstance(deal, Klondike):
            raise MemoryError(f"no room to decide game {number}")
    return len(numbers), found

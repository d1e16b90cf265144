"""Solving a NumPy array of decks or game numbers into a table."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from fastsolve.batch.chunks import Dealer, Search, name_of
from fastsolve.batch.feed import RangeFeed
from fastsolve.batch.workers import check_workers
from fastsolve.errors import FastsolveError, check_progress
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike, Order
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.rules import ALL_RULE_NAMES
from fastsolve.solver import Count, LineKind

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import ArrayLike, NDArray

# As `Row` in _core/chunk.pxi.
_COLUMNS = {"winnable": "?", "unwinnable": "?", "nodes": "i8", "seconds": "f8", "length": "i4"}


def solve_array(
    game: type[Klondike] | type[Jungle],
    *,
    decks: "ArrayLike | None" = None,
    numbers: "range | ArrayLike | None" = None,
    order: Order | None = None,
    numbering: str | None = None,
    line: LineKind = "none",
    count: Count = "actions",
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: Callable[[int], object] | None = None,
    draw: int | None = None,
    passes: int | None = None,
    take_back: bool | None = None,
    redeals: int | None = None,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> "NDArray[Any]":
    """What `solve` finds for each deck or game number, as a structured array in the same order.

    Its columns are `winnable` and `unwinnable` (both false for unknown), `nodes`, `seconds`, and
    `length` (-1 without a line). A bad row is refused before anything is solved.

    Args:
        game: `Klondike` or `Jungle`.
        decks: N rows of 52 integers, each a card's index in `DECK`. Give this or `numbers`.
        numbers: Game numbers, as a range or an array of integers.
        order: As for `Klondike.from_deck`. Jungle's decks are always dealt in rows.
        draw, passes, take_back, numbering, redeals: As for the game's `deal`; None for its default.
        line, count, max_nodes, max_seconds, max_memory: As for `solve`. They hold for each deal.
        workers, executor: As for `solve_many`.
        progress: Called with the number of rows that are done, which are always the first ones.
        cancel: A `threading.Event`. Once it is set, the table is returned with the rows that are
            not done left unknown, with no nodes.
    """
    try:
        import numpy as np
    except ImportError:
        raise FastsolveError("solve_array needs NumPy: pip install 'fastsolve[numpy]'") from None
    from fastsolve.batch.array_input import DeckDealer, checked_decks, checked_numbers
    from fastsolve.batch.scheduler import in_order
    from fastsolve.formats.request import Request

    given = locals()  # Each rule is an argument of the same name.
    rules = {rule: given[rule] for rule in ALL_RULE_NAMES if given[rule] is not None}
    name = name_of(game)
    request = Request(name, numbering=numbering, rules=rules)
    search = Search.of(line, count, check_limits(max_nodes, max_seconds, max_memory, cancel))
    pool = check_workers(workers, executor, cancel)
    check_progress(progress)

    dealer: Dealer | DeckDealer
    if decks is not None and numbers is None:
        dealer = DeckDealer(game, request, order)
        deals: Any = checked_decks(decks)
    elif numbers is not None and decks is None:
        if order is not None:
            raise FastsolveError("order is for decks, and these are game numbers")
        dealer = Dealer(name, request)
        deals = checked_numbers(numbers, dealer)
    else:
        raise TypeError("solve_array takes either decks= or numbers=")

    table = np.zeros(len(deals), list(_COLUMNS.items()))
    table["length"] = -1
    done = 0
    with closing(in_order(partial(_rows, dealer.solve, search), RangeFeed(deals), pool)) as run:
        for solved, rows in run:
            table[done : done + len(solved)] = np.frombuffer(rows, table.dtype)
            done += len(solved)
            if progress is not None:
                progress(done)
    return table


def _rows(
    solve: Callable[..., None], search: Search, deals: Sequence[Any], stop: Cancel
) -> tuple[int, bytes]:
    chunk = search.new_chunk(stop)
    solve(deals, chunk)
    return sum(chunk.tally()), chunk.rows()

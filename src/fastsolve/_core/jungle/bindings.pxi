# Jungle positions for Python. jungle.py has checked whatever arrives here.

from libc.math cimport INFINITY
from libc.string cimport memset

cimport fastsolve._core.jungle.verdict.exhaustive as jungle_census
cimport fastsolve._core.jungle.rules as jungle_rules
from fastsolve._core.boundary cimport draws_of, pack, unpack
from fastsolve._core.jungle.lines.heuristic cimport Bounder, open_bounder, settle
from fastsolve._core.jungle.lines.node cimport JungleNode, move_card, start_node
from fastsolve._core.jungle.rules cimport CELLS, ROWS, Grid
from fastsolve._core.notation cimport Card, Move
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport free_blocks
from fastsolve._core.runtime.outcome cimport NEVER
from fastsolve._core.shuffle cimport Draws


cdef Grid grid_of(bytes packed) except *:
    cdef Grid grid
    unpack(packed, &grid, sizeof(Grid))
    return grid


def jungle_pack(rows, number):
    """A grid from its rows; with a game number, it has a redeal in hand."""
    cdef Card[CELLS] cards
    cdef Draws draws
    cdef Grid grid
    unpack(b"".join([row.ljust(16, b"\0") for row in rows]), cards, CELLS)
    jungle_rules.lay_out(&grid, cards, len(rows[0]) - 1)
    if number is not None:
        draws_of(number.value, number.microsoft, &draws)
        jungle_rules.grant_redeal(&grid, &draws)
    return pack(&grid, sizeof(Grid))


def jungle_deal(number, bint microsoft, int redeals):
    cdef Draws draws
    cdef Grid grid
    draws_of(number, microsoft, &draws)
    jungle_rules.deal(&grid, &draws)
    if redeals:
        jungle_rules.grant_redeal(&grid, &draws)
    return pack(&grid, sizeof(Grid))


def jungle_rows(bytes packed):
    cdef Grid grid = grid_of(packed)
    cdef Card[CELLS] cards
    cdef int cell, row
    for cell in range(CELLS):
        cards[cell] = jungle_rules.card_at(&grid, &grid.board, cell)
    return [pack(&cards[16 * row], grid.ranks + 1) for row in range(ROWS)]


def jungle_seated(bytes packed):
    cdef Grid grid = grid_of(packed)
    return [jungle_rules.seated(&grid.board, row) for row in range(ROWS)]


def jungle_is_won(bytes packed):
    cdef Grid grid = grid_of(packed)
    return jungle_rules.is_won(&grid.board, grid.ranks)


def jungle_moves(bytes packed):
    cdef Grid grid = grid_of(packed)
    cdef Move[jungle_rules.MAX_MOVES] moves
    return [moves[i] for i in range(jungle_rules.legal_moves(&grid, moves))]


def jungle_play(bytes packed, Move move):
    """The position after a legal move."""
    cdef Grid grid = grid_of(packed)
    jungle_rules.play(&grid, move)
    return pack(&grid, sizeof(Grid))


def jungle_perft(bytes packed, int depth):
    cdef Grid grid = grid_of(packed)
    return jungle_rules.perft(&grid.board, grid.ranks, depth)


def jungle_bounds(bytes packed, steps, int margin=NEVER):
    """For tests: the quick and the full bound of a position, and after each legal (source, gap).

    The full one is cut short, as in a search, once it passes the quick one by more than `margin`.
    """
    cdef Grid grid = grid_of(packed)
    cdef JungleNode node
    cdef Bounder bounder
    cdef Budget budget
    memset(&budget, 0, sizeof(Budget))
    budget.max_memory = 1 << 20
    bounds = []
    try:
        if not open_bounder(&budget, &bounder, grid.ranks):
            raise MemoryError
        start_node(&node, &grid)
        for step in [None, *steps]:
            if step:
                move_card(&node, step[0], step[1])
            quick = node.bound
            settle(&bounder, &node, quick + margin)
            bounds.append((quick, node.bound))
        return bounds
    finally:
        free_blocks(&budget)


def jungle_census_wins(bytes packed, int scope, max_nodes):
    """For tests: whether the census alone reaches a win in this Scope. None if it is cut short."""
    cdef Grid grid = grid_of(packed)
    cdef jungle_census.Census census
    cdef jungle_census.Finding finding = jungle_census.FOUND_DEAD_END
    cdef Budget budget
    memset(&budget, 0, sizeof(Budget))
    budget.max_nodes = budget.max_memory = 1 << 30
    budget.max_seconds = budget.next_watch = INFINITY
    try:
        if not jungle_census.open_census(&census, &budget, &grid, <jungle_census.Scope>scope):
            raise MemoryError
        while finding == jungle_census.FOUND_DEAD_END:
            finding = jungle_census.resume(&census, max_nodes)
    finally:
        free_blocks(&budget)
    if finding in (jungle_census.FOUND_WIN, jungle_census.EXHAUSTED):
        return finding == jungle_census.FOUND_WIN

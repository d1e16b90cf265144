# Parts of the searches on their own, for tests and benchmarks.

from libc.string cimport memset

cimport fastsolve._core.jungle.rules as jungle_rules
cimport fastsolve._core.klondike.rules as klondike_rules
from fastsolve._core.boundary cimport grid_of, layout_of
from fastsolve._core.jungle.lines.heuristic cimport Bounder, full_bound, open_bounder
from fastsolve._core.jungle.lines.node cimport JungleNode, move_card, start_node
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport free_blocks
from fastsolve._core.runtime.outcome cimport NEVER


def klondike_perft(bytes packed, int depth):
    cdef Layout layout = layout_of(packed)
    return klondike_rules.perft(&layout, depth)


def jungle_perft(bytes packed, int depth):
    cdef Grid grid = grid_of(packed)
    return jungle_rules.perft(&grid.board, grid.ranks, depth)


def jungle_bounds(bytes packed, steps, int margin=NEVER):
    """The quick and the full bound of a position, and after each legal (source, gap).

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
            full_bound(&bounder, &node, quick + margin)
            bounds.append((quick, node.bound))
        return bounds
    finally:
        free_blocks(&budget)

# What the beam notices about a position, beyond its bound. Each trait has a fitted weight, and they
# only order moves. A miniature is read as a full game whose low ranks are already seated.

from libc.stdint cimport int16_t, uint16_t

from fastsolve._core.bits cimport count, pop_index
from fastsolve._core.jungle.evaluation cimport evaluate, run_length
from fastsolve._core.jungle.node cimport JungleNode, approach, waits_for
from fastsolve._core.jungle.rules cimport FIRST_COLUMN, GAP, ROWS, Cells, rank_at
from fastsolve._core.notation cimport KING
from fastsolve._core.search.outcome cimport UNIT

cdef enum:  # Where each table of traits starts. A rank may be that of a gap.
    SIDE = KING + 1
    GAP_PLACES = 0  # [column][rank on its left] of a gap,
    GAP_DEPTHS = GAP_PLACES + SIDE * SIDE  # and [column][cards in its approach].
    FRONTS = GAP_DEPTHS + SIDE * SIDE  # [length of a row's run][rank after the run]
    BLOCKERS = FRONTS + SIDE * SIDE  # [column][cards that it waits for] of a card after one at home
    LAST_CARDS = BLOCKERS + SIDE * SIDE  # [rank][cards that it waits for] in the last column
    DETOURS = LAST_CARDS + SIDE * SIDE  # [cards that must move twice]
    LOOPS = DETOURS + 4 * KING  # [looped cards]
    STRANGERS = LOOPS + 4 * KING  # [cards at home in the wrong row]
    TRAITS = STRANGERS + 4 * KING

    MAX_TRAITS = 80  # Of one position.
    POINTS_PER_UNIT = 3  # Of evaluation.pxd.

cdef extern from "jungle_traits.h":
    const int16_t* WEIGHTS "FS_JUNGLE_TRAITS"  # In UNITs.


cdef inline int rough_length(const JungleNode* node, int ranks) noexcept nogil:
    """In UNITs: the bound, less something for a good chance to win at all."""
    return UNIT * node.bound - evaluate(&node.board, ranks) // POINTS_PER_UNIT


cdef inline int list_traits(const JungleNode* node, int ranks, uint16_t* traits) noexcept nogil:
    """Write the position's traits, and return how many there are."""
    cdef Cells gaps = node.board.where[GAP], cells
    cdef int row, cell, column, run, lift = KING - ranks, size = 3
    traits[0] = DETOURS + node.detours.size
    traits[1] = LOOPS + count(node.looped)
    traits[2] = STRANGERS + count(node.misplaced & node.home)
    for row in range(ROWS):
        run = run_length(node.home, row)
        traits[size] = FRONTS + SIDE * (run + lift) + _rank(node, 16 * row + run, lift)
        size += 1
    while gaps:
        cell = pop_index(&gaps)
        column = (cell & 15) + lift
        traits[size] = GAP_PLACES + SIDE * column + _rank(node, cell - 1, lift)
        traits[size + 1] = GAP_DEPTHS + SIDE * column + count(approach(node, cell) & node.misplaced)
        size += 2
    cells = node.misplaced & node.home << 1
    while cells:
        cell = pop_index(&cells)
        traits[size] = BLOCKERS + SIDE * ((cell & 15) + lift) + _delay(node, cell)
        size += 1
    cells = node.misplaced & FIRST_COLUMN << ranks
    while cells:
        cell = pop_index(&cells)
        traits[size] = LAST_CARDS + SIDE * _rank(node, cell, lift) + _delay(node, cell)
        size += 1
    return size


cdef inline int weigh_traits(const JungleNode* node, int ranks) noexcept nogil:
    cdef uint16_t[MAX_TRAITS] traits
    cdef int i, total = 0
    for i in range(list_traits(node, ranks, traits)):
        total += WEIGHTS[traits[i]]
    return total


cdef inline int _rank(const JungleNode* node, int cell, int lift) noexcept nogil:
    cdef int rank = rank_at(&node.board, cell)
    return rank + (lift if rank else 0)


cdef inline int _delay(const JungleNode* node, int cell) noexcept nogil:
    return count(waits_for(node, cell) & node.misplaced)

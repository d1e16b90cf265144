# The beam's guess at how far a win lies beyond the bound, and at the risk that there is none.
# Each trait is a count with a fitted weight. They only order moves.

from libc.stdint cimport int16_t

from fastsolve._core.bits cimport count
from fastsolve._core.jungle.evaluation cimport evaluate, run_length
from fastsolve._core.jungle.lines.node cimport JungleNode
from fastsolve._core.jungle.rules cimport FIRST_COLUMN, GAP, ROWS, Cells, live_gaps, rank_at

cdef enum:
    PROMISE  # The evaluation by ranks.
    DETOURS  # Cards that must move twice.
    STRANGERS  # Cards at home in the wrong row.
    ISLANDS  # Stretches of cards at home.
    RUNS  # Their lengths from the Aces, squared.
    LIVE_GAPS
    FRONT_GAPS  # Gaps after a card at home,
    SECOND_GAPS  # and gaps after those.
    KING_GAPS  # Gaps after a King.
    LAST_GAPS  # In the last column: gaps,
    LAST_KINGS  # Kings,
    LAST_LOWNESS  # and how far its cards are below a King.
    TRAITS

cdef extern from "jungle_traits.h":
    const int16_t* FITTED_WEIGHTS "FS_JUNGLE_TRAITS"


cdef inline int weigh(const int16_t* weights, const JungleNode* node, int ranks) noexcept nogil:
    """In UNITs. The divisors give the traits a like spread, so one step size fits them all."""
    cdef Cells last = FIRST_COLUMN << ranks, kings = node.board.where[ranks]
    cdef Cells gaps = node.board.where[GAP], front_gaps = gaps & node.home << 1 & ~last
    cdef int row, rank, runs = 0, lowness = 0
    for row in range(ROWS):
        runs += run_length(node.home, row) * run_length(node.home, row)
        rank = rank_at(&node.board, 16 * row + ranks)
        lowness += ranks - rank if rank else 0
    return (
        weights[<int>PROMISE] * evaluate(&node.board, ranks) // 128
        + weights[<int>DETOURS] * node.detours.size
        + weights[<int>STRANGERS] * count(node.home & node.misplaced)
        + weights[<int>ISLANDS] * count(node.home & ~(node.home << 1))
        + weights[<int>RUNS] * runs // 32
        + weights[<int>LIVE_GAPS] * count(live_gaps(&node.board, ranks))
        + weights[<int>FRONT_GAPS] * count(front_gaps)
        + weights[<int>SECOND_GAPS] * count(gaps & front_gaps << 1)
        + weights[<int>KING_GAPS] * count(gaps & kings << 1 & ~last)
        + weights[<int>LAST_GAPS] * count(gaps & last)
        + weights[<int>LAST_KINGS] * count(kings & last)
        + weights[<int>LAST_LOWNESS] * lowness // 8
    )

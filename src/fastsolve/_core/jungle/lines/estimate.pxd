# The beam's guess at how far a win lies beyond the bound, and at the risk that there is none.
# Each trait is a count with a fitted weight. They only order moves.

from libc.stdint cimport int16_t

from fastsolve._core.bits cimport bit, count, pop_index
from fastsolve._core.jungle.evaluation cimport front_score, run_length
from fastsolve._core.jungle.lines.node cimport JungleNode
from fastsolve._core.jungle.rules cimport (
    FIRST_COLUMN, GAP, ROWS, Cells, live_gaps, rank_at, wanted_rank
)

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
    LOOPED  # Cards that wait for themselves.
    # The rest make up a node's *outlook*, and need what tight_line.pxd finds:
    NO_TIGHT_WIN
    OUT_OF_REACH  # Final cells.
    SPARE_PARKERS  # Cards that may park, beyond those that must.
    PARKING_GAPS  # Gaps in which one of them can park now.
    GAP_WAITS  # Cells that the gaps' own cards wait for.
    TRAITS

cdef extern from "jungle_traits.h":
    const int16_t* FITTED_WEIGHTS "FS_JUNGLE_TRAITS"


cdef inline int weigh(const int16_t* weights, const JungleNode* node, int ranks) noexcept nogil:
    """In UNITs. The divisors give the traits a like spread, so one step size fits them all."""
    cdef Cells last = FIRST_COLUMN << ranks, kings = node.board.where[ranks]
    cdef Cells gaps = node.board.where[GAP], front_gaps = gaps & node.home << 1 & ~last
    cdef int row, rank, runs = 0, lowness = 0, promise = node.pair_score
    for row in range(ROWS):
        promise += front_score(&node.board, row, run_length(node.home, row))
        runs += run_length(node.home, row) * run_length(node.home, row)
        rank = rank_at(&node.board, 16 * row + ranks)
        lowness += ranks - rank if rank else 0
    return (
        weights[<int>PROMISE] * promise // 128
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
        + weights[<int>LOOPED] * count(node.looped)
        + node.outlook
    )


cdef inline int outlook(
    const int16_t* weights, const JungleNode* node, int ranks, Cells unreached, const Cells* waits
) noexcept nogil:
    """In UNITs, from what `out_of_reach` returned and wrote."""
    cdef Cells cards, parkers = node.detours.among & node.misplaced
    cdef Cells gaps = live_gaps(&node.board, ranks), parking = 0
    cdef int gap, gap_waits = 0
    while gaps:
        gap = pop_index(&gaps)
        cards = node.board.where[wanted_rank(&node.board, gap)] & parkers
        while cards:
            parking |= bit(gap) & ~waits[pop_index(&cards)]
    gaps = node.board.where[GAP] & node.unfilled
    while gaps:
        gap_waits += count(waits[node.owner[pop_index(&gaps)]])
    return (
        weights[<int>NO_TIGHT_WIN] * (unreached != 0)
        + weights[<int>OUT_OF_REACH] * count(unreached) // 16
        + weights[<int>SPARE_PARKERS] * (count(parkers) - node.detours.size) // 2
        + weights[<int>PARKING_GAPS] * count(parking)
        + weights[<int>GAP_WAITS] * gap_waits // 16
    )

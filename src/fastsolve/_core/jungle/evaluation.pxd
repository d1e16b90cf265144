# How promising a position looks, by its ranks alone: up to a constant, 100 times the logit of a
# greedy player's chance to win soon. It only orders moves.

from libc.stdint cimport int16_t

from fastsolve._core.bits cimport lowest
from fastsolve._core.jungle.deadlock cimport at_home
from fastsolve._core.jungle.rules cimport GAP, ROWS, Board, Cells, rank_at

cdef extern from "jungle_weights.h":
    const int16_t PAIRS "FS_JUNGLE_PAIRS" [15][14][14]  # [column][rank on its left][rank in it]
    const int16_t FRONTS "FS_JUNGLE_FRONTS" [14][14]  # [length of a row's run][rank after the run]


cdef inline int run_length(Cells home, int row) noexcept nogil:
    """How many cards from the row's Ace on are in the columns of their ranks."""
    return lowest(~(home >> 16 * row))


cdef inline int front_score(const Board* board, int row, int run) noexcept nogil:
    return FRONTS[run][rank_at(board, 16 * row + run)]


cdef inline int card_score(const Board* board, int cell, int rank) noexcept nogil:
    """What the two pairs of a cell gain by holding this rank and not a gap."""
    cdef int column = cell & 15, left = rank_at(board, cell - 1), right = rank_at(board, cell + 1)
    return (
        PAIRS[column][left][rank] - PAIRS[column][left][<int>GAP]
        + PAIRS[column + 1][rank][right] - PAIRS[column + 1][<int>GAP][right]
    )


cdef inline int evaluate(const Board* board, int ranks) noexcept nogil:
    """The whole score; higher is better."""
    cdef Cells home = at_home(board, ranks)
    cdef int row, cell, score = 0
    for row in range(ROWS):
        score += front_score(board, row, run_length(home, row))
        for cell in range(16 * row + 1, 16 * row + ranks + 2):
            score += PAIRS[cell & 15][rank_at(board, cell - 1)][rank_at(board, cell)]
    return score

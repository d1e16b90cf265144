# A quick proof that some card can never move, though it must.

from libc.string cimport memcpy

from fastsolve._core.bits cimport bit
from fastsolve._core.jungle.rules cimport CELLS, FIRST_COLUMN, GAP, Board, Cells, final_piece
from fastsolve._core.notation cimport KING


cdef inline Cells home_column(int rank) noexcept nogil:
    return FIRST_COLUMN << (rank - 1)


cdef inline Cells at_home(const Board* board, int ranks) noexcept nogil:
    """The cards that lie in the column of their rank, whatever their suit."""
    cdef Cells home = 0
    cdef int rank
    for rank in range(1, ranks + 1):
        home |= board.where[rank] & home_column(rank)
    return home


cdef inline Cells misplaced(const Board* board) noexcept nogil:
    """The cards that are not in their final cell."""
    cdef Cells found = 0
    cdef int cell
    for cell in range(CELLS):
        if board.cells[cell] != GAP and board.cells[cell] != final_piece(cell):
            found |= bit(cell)
    return found


cdef inline bint deadlocked(const Board* board, int ranks, Cells must_leave) noexcept nogil:
    """Whether one of these cards stays where it is in every line without a redeal.

    Pretend that a cell, once open, stays open, and that a rank stays wherever it has been. By
    induction over its moves, a real line opens no other cell and brings no rank anywhere else.
    """
    cdef Cells[KING + 2] reach
    cdef Cells targets, before = 0, opened = board.where[GAP]
    cdef int rank
    memcpy(reach, board.where, sizeof(reach))
    while must_leave & ~opened:
        if opened == before:
            return True
        before = opened
        for rank in range(2, ranks + 1):
            targets = reach[rank - 1] << 1 & opened
            reach[rank] |= targets
            opened |= board.where[rank] if targets else 0
    return False

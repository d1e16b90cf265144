# Two quick proofs that a position cannot be won without a redeal.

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
    """True proves that no line can win; false proves nothing. Any win moves `must_leave`."""
    return _starved(board, ranks, must_leave) or _stuck(board, ranks, must_leave)


cdef inline bint _starved(const Board* board, int ranks, Cells must_leave) noexcept nogil:
    """Whether some rank has nowhere to wait for the last cell of its column.

    A row is *clean* up to a column if each cell so far holds its own rank or a gap; it then stays
    so. An *island* is a card in its own column where its row is not clean. A new one can only land
    directly right of another. So with no island left of a column, only a clean row can move the
    column's rank into it.

    Let the column be *unfinished*: some cell lacks its rank, or holds a card that must leave. Let
    any island in it have to leave too. At the last move into it, all four rows are then clean up to
    it, so the card comes from its right. `waiting` holds the cells there where this rank lies now,
    or could land: one right of where the rank below could wait. With none, the position is lost.
    """
    cdef Cells column = FIRST_COLUMN, clean = FIRST_COLUMN
    cdef Cells right = FIRST_COLUMN * (bit(ranks + 1) - 2)
    cdef Cells home, waiting = 0
    cdef int rank
    for rank in range(2, ranks + 1):
        column <<= 1
        right ^= column
        home = board.where[rank] & column
        clean = clean << 1 & (home | board.where[GAP])
        waiting = (waiting << 1 | board.where[rank]) & right
        if home & ~clean & ~must_leave:  # An island that may stay: its row need never move in.
            break
        if not waiting and home & ~must_leave != column:
            return True
        if home & ~clean:  # It can seed other islands, so the argument ends at this column.
            break
    return False


cdef inline bint _stuck(const Board* board, int ranks, Cells must_leave) noexcept nogil:
    """True proves that one of these cards stays where it is in every line.

    Pretend that a cell, once open, stays open, and that a rank stays wherever it has been. By
    induction over its moves, a real line opens no other cell and brings no rank anywhere else.
    """
    cdef Cells[KING + 2] reach
    cdef Cells targets, before = 0, opened = board.where[GAP]
    cdef int rank
    memcpy(reach, board.where, sizeof(reach))
    while must_leave & ~opened:
        if opened == before:  # Ranks go upwards, so one pass has completed `reach` for these.
            return True
        before = opened
        for rank in range(2, ranks + 1):
            targets = reach[rank - 1] << 1 & opened
            reach[rank] |= targets
            opened |= board.where[rank] if targets else 0
    return False

# Two quick proofs that a position cannot be won without a redeal: one plays forwards from the
# position, and the other backwards from the goal.
#
# The second rests on *seeds*. Each card of the position is its own seed, and a card that lands
# takes the seed of its left neighbour:
#
#     now     A  7  .  .  4  .        The 8 and the 9 have the 7 as their seed,
#     later   A  .  8  9  4  5        and the 5 has the 4.
#
# So a card lies on the *diagonal* of its seed: in its row, and as many cells to the right as it is
# ranks higher. Seeds never fall along a row, since a new card copies the one just left of it.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastsolve._core.bits cimport bit, highest
from fastsolve._core.jungle.rules cimport CELLS, FIRST_COLUMN, GAP, Board, Cells, final_piece
from fastsolve._core.notation cimport KING

ctypedef uint64_t Columns  # A bit for each.


cdef inline Cells all_cells(int ranks) noexcept nogil:
    return _cells_of(bit(ranks + 1) - 1)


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
    return openable(board, ranks, must_leave) != must_leave or walled_in(board, ranks, must_leave)


cdef inline Cells openable(const Board* board, int ranks, Cells wanted) noexcept nogil:
    """Those of the wanted cells that may ever hold a gap. The others always keep their cards.

    Pretend that a cell, once open, stays open, and that a rank stays wherever it has been. By
    induction over its moves, a real line opens no other cell and brings no rank anywhere else.
    """
    cdef Cells[KING + 2] reach
    cdef Cells targets, before = 0, opened = board.where[GAP]
    cdef int rank
    memcpy(reach, board.where, sizeof(reach))
    # Ranks go upwards, so a pass that opens nothing has completed `reach`.
    while wanted & ~opened and opened != before:
        before = opened
        for rank in range(2, ranks + 1):
            targets = reach[rank - 1] << 1 & opened
            reach[rank] |= targets
            opened |= board.where[rank] if targets else 0
    return wanted & opened


cdef inline bint walled_in(const Board* board, int ranks, Cells must_leave) noexcept nogil:
    """True proves that no win, taken back move by move from the goal, arrives at this board.

    A column is *closed* while it still holds its four final cards; only the last starts open. The
    first card to leave a closed column goes back to a gap, which is in an open column. So a column
    can open only if its rank has a *place* in an open one: a cell on the diagonal of a seed.

    Not every seed will do. The *wall* of a place is the next closed column on its right. Seeds
    never fall along a row, so the place's seed is at or left of the seed of the wall's final card.
    If the card that goes back is that very card, it had landed with the seed of its left neighbour,
    which lies right of the place, so the same holds.

    Once no further column can open, no win changes a closed one, by induction over the moves
    taken back. The position is lost if such a column is unfinished now.
    """
    cdef Cells home = at_home(board, ranks), may_stay = home & ~must_leave, seeds
    cdef Columns unfinished = _columns_of(all_cells(ranks) & ~may_stay)
    cdef Columns column, wall, stretch, found, opened = bit(ranks), fresh = opened
    while unfinished & ~opened:
        if not fresh:
            return True
        column = bit(highest(fresh))  # Its stretch of open columns has grown since it was tried.
        wall = (opened + column) & ~opened
        stretch = wall - bit(highest(~opened & (column - 1)) + 1)
        seeds = all_cells(ranks)
        if wall < bit(ranks):
            # A final card's seed is at home: left of the wall, or the card itself, unmoved.
            seeds = _at_or_left_of(home & _cells_of(wall - 1) | may_stay & _cells_of(wall))
        found = _ranks_with_place(board, ranks, seeds, _cells_of(stretch))
        fresh = fresh & ~stretch | found & ~opened
        opened |= found
    return False


cdef inline Columns _ranks_with_place(
    const Board* board, int ranks, Cells seeds, Cells places
) noexcept nogil:
    """The home columns of the ranks that these seeds can bring to one of these cells.

    Aces are left out: they bring a rank only to its own column, which is then open already.
    """
    cdef Cells reach = 0
    cdef Columns found = 0
    cdef int rank
    for rank in range(2, ranks + 1):
        reach = reach << 1 & all_cells(ranks) | board.where[rank] & seeds
        found |= <Columns>(reach & places != 0) << (rank - 1)
    return found


cdef inline Cells _cells_of(Columns columns) noexcept nogil:
    return FIRST_COLUMN * columns


cdef inline Columns _columns_of(Cells cells) noexcept nogil:
    cells |= cells >> 32
    return (cells | cells >> 16) & 0xffff


cdef inline Cells _at_or_left_of(Cells cells) noexcept nogil:
    cells |= cells >> 1 & _cells_of(0x7fff)
    cells |= cells >> 2 & _cells_of(0x3fff)
    cells |= cells >> 4 & _cells_of(0x0fff)
    return cells | cells >> 8 & _cells_of(0x00ff)

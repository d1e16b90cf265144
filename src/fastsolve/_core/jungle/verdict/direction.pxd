# What differs between a search forwards from the start and one backwards from the goal: the moves,
# and the test that drops a bundle.
#
# Call a position *good* if it lies on some win from the start. Neither a move between two good
# positions, nor a good position, is ever dropped here.

from fastsolve._core.bits cimport bit, pop_index
from fastsolve._core.jungle.deadlock cimport all_cells, openable, walled_in
from fastsolve._core.jungle.rules cimport (
    CELLS, FIRST_COLUMN, GAP, Board, Cells, Grid, Step, final_piece, index_board
)
from fastsolve._core.jungle.verdict.bundle cimport Bundle, in_place, pin
from fastsolve._core.jungle.verdict.origin cimport Origin, last_sources, may_follow
from fastsolve._core.jungle.verdict.suits cimport linked
from fastsolve._core.notation cimport KING

cdef enum:
    MAX_STEPS = 4 * 48  # Backwards, any linked card may go to any gap.

cdef struct Direction:
    const Origin* origin  # NULL for forwards.
    Board root
    Board far_end
    int ranks

cdef struct Focus:  # Below this rank, only the steps from or to these cells are wanted.
    int rank
    Cells cells


cdef inline void open_direction(
    Direction* direction, const Grid* grid, const Origin* origin
) noexcept nogil:
    """Given the grid's origin, which must outlive it, the direction is backwards."""
    cdef Board goal
    cdef int cell
    for cell in range(CELLS):
        goal.cells[cell] = final_piece(cell) if cell & 15 < grid.ranks else GAP
    index_board(&goal, grid.ranks)
    direction.origin, direction.ranks = origin, grid.ranks
    direction.root = goal if origin else grid.board
    direction.far_end = grid.board if origin else goal


cdef inline bint may_be_good(const Direction* direction, Bundle* bundle) noexcept nogil:
    """False proves that the bundle holds no good position. It may lose some that are not."""
    if direction.origin:
        return may_follow(direction.origin, bundle)
    cdef int ranks = direction.ranks
    cdef Cells cells = all_cells(ranks) & ~FIRST_COLUMN
    cdef Cells stuck = cells & ~openable(&bundle.board, ranks, cells)
    cdef Cells must_leave = cells & ~in_place(bundle, &direction.far_end, ranks)
    if stuck & must_leave or walled_in(&bundle.board, ranks, must_leave):
        return False
    return pin(bundle, &direction.far_end, stuck)


cdef inline int reversible_steps(
    const Direction* direction, const Board* board, Focus focus, Step* found
) noexcept nogil:
    """Write the steps of both directions: a linked card goes to a gap that takes it."""
    cdef int rank, total = 0
    for rank in range(2, direction.ranks + 1):
        total += _pair(rank, linked(board, rank), _taking(board, rank), focus, found + total)
    return total


cdef inline int one_way_steps(
    const Direction* direction, const Board* board, Focus focus, Step* found
) noexcept nogil:
    """Write the others. Forwards, an unlinked card goes to a gap that takes it. Backwards, a linked
    card goes to a gap that does not, but that it may have come from."""
    cdef Cells[KING + 1] sources
    cdef Cells cards, gaps
    cdef int rank, total = 0
    if direction.origin and not last_sources(direction.origin, board, sources):
        return 0
    for rank in range(2, direction.ranks + 1):
        if direction.origin:
            cards, gaps = linked(board, rank), sources[rank] & ~_taking(board, rank)
        else:
            cards, gaps = board.where[rank] & ~linked(board, rank), _taking(board, rank)
        total += _pair(rank, cards, gaps, focus, found + total)
    return total


cdef inline Cells _taking(const Board* board, int rank) noexcept nogil:
    return board.where[GAP] & board.where[rank - 1] << 1


cdef inline int _pair(int rank, Cells cards, Cells gaps, Focus focus, Step* found) noexcept nogil:
    """Write the wanted steps from each of the cards to each of the gaps."""
    cdef Cells sources
    cdef int gap, total = 0
    while gaps:
        gap = pop_index(&gaps)
        sources = cards if rank >= focus.rank or focus.cells & bit(gap) else cards & focus.cells
        while sources:
            found[total] = Step(pop_index(&sources), gap)
            total += 1
    return total

# A *bundle* is a board of ranks with a set of suit assignments for each rank. It stands for every
# position that has those ranks and one assignment from each set.
#
# The tokens of a rank are numbered in the order of their cells, so two bundles with the same ranks
# can be compared and merged set by set.

from libc.stdint cimport uint8_t

from fastsolve._core.bits cimport bit, pop_index
from fastsolve._core.jungle.rules cimport (
    FIRST_COLUMN, ROWS, Board, Cells, Step, live_gaps, rank_at, slide, wanted_rank
)
from fastsolve._core.jungle.verdict.suits cimport (
    ANY_SUITS, AS_DEALT, GIVES, Assignments, linked, permuted, renamed, tokens_in
)
from fastsolve._core.notation cimport KING

cdef struct Bundle:
    Board board
    Assignments[KING + 1] possible


cdef inline void bundle_of(Bundle* bundle, const Board* board, int ranks) noexcept nogil:
    """The bundle of one position alone."""
    cdef int rank
    bundle.board = board[0]
    for rank in range(KING + 1):
        bundle.possible[rank] = AS_DEALT
    for rank in range(2, ranks + 1):
        renumber(bundle, rank)


cdef inline void renumber(Bundle* bundle, int rank) noexcept nogil:
    """Put the tokens of a rank into the order of their cells, by a bubble sort."""
    cdef uint8_t[ROWS] cell_of
    cdef Cells cards = bundle.board.where[rank]
    cdef int cell, token, unsorted
    for token in range(ROWS):
        cell = pop_index(&cards)
        cell_of[bundle.board.cells[cell] & 3] = cell
        bundle.board.cells[cell] = 4 * rank + token
    if bundle.possible[rank] == ANY_SUITS:
        return
    for unsorted in range(ROWS - 1, 0, -1):
        for token in range(unsorted):
            if cell_of[token] > cell_of[token + 1]:
                cell_of[token], cell_of[token + 1] = cell_of[token + 1], cell_of[token]
                bundle.possible[rank] = renamed(bundle.possible[rank], token)


cdef inline bint move_in_bundle(Bundle* bundle, int ranks, Step step) noexcept nogil:
    """Make a move, or take one back, and tell whether new swaps add to the sets."""
    cdef Board* board = &bundle.board
    cdef int rank = rank_at(board, step.source)
    slide(board, step.source, step.gap)
    renumber(bundle, rank)
    # Only this rank and the next have other linked cards than before.
    cdef Cells touched = bit(step.source) | (board.where[rank - 1] | board.where[rank]) << 1
    return widen(bundle, ranks, touched)


cdef inline bint widen(Bundle* bundle, int ranks, Cells cells) noexcept nogil:
    """Add what swaps through the gaps among these cells can arrange, and tell whether that is any.

    A swap can be undone, so this holds in both directions.
    """
    cdef const Board* board = &bundle.board
    cdef Cells gaps = live_gaps(board, ranks) & cells
    cdef Assignments before, added = 0
    cdef int rank
    while gaps:
        rank = wanted_rank(board, pop_index(&gaps))
        before = bundle.possible[rank]
        if before != ANY_SUITS:
            bundle.possible[rank] = permuted(before, tokens_in(board, linked(board, rank)))
            added |= bundle.possible[rank] ^ before
    return added != 0


cdef inline void coarsen(Bundle* bundle) noexcept nogil:
    """Give every assignment to each rank that has more than one."""
    cdef int rank
    for rank in range(2, KING + 1):
        if bundle.possible[rank] & (bundle.possible[rank] - 1):
            bundle.possible[rank] = ANY_SUITS


cdef inline Cells in_place(const Bundle* bundle, const Board* other, int ranks) noexcept nogil:
    """The cells whose card is, in some position of the bundle, the same as on the other board."""
    cdef Cells cards = 0, found = FIRST_COLUMN
    cdef int rank, cell
    for rank in range(2, ranks + 1):
        cards |= bundle.board.where[rank] & other.where[rank]
    while cards:
        cell = pop_index(&cards)
        found |= <Cells>(_matching(bundle, other, cell) != 0) << cell
    return found


cdef inline bint pin(Bundle* bundle, const Board* other, Cells cards) noexcept nogil:
    """Keep only the positions in which these cards, whose ranks are those of the other board, have
    its suits too. False if none is left."""
    cdef int cell, rank
    cards &= ~FIRST_COLUMN
    while cards:
        cell = pop_index(&cards)
        rank = rank_at(other, cell)
        bundle.possible[rank] = _matching(bundle, other, cell)
        if not bundle.possible[rank]:
            return False
    return True


cdef inline Assignments _matching(
    const Bundle* bundle, const Board* other, int cell
) noexcept nogil:
    cdef int piece = bundle.board.cells[cell]
    return bundle.possible[piece >> 2] & GIVES[piece & 3][other.cells[cell] & 3]

# A position of the search for a win: a board of tokens, and the suits that they could have.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, mix, pop_index
from fastsolve._core.jungle.deadlock cimport all_cells, at_home, deadlocked, home_column
from fastsolve._core.jungle.rules cimport (
    CELLS, Board, Cells, Grid, live_gaps, rank_at, slide, wanted_rank
)
from fastsolve._core.jungle.verdict.suits cimport (
    AS_DEALT, GIVES, Assignments, linked, permuted, tokens_in, wrong_suits
)
from fastsolve._core.notation cimport KING

cdef struct RankNode:
    Board board
    Assignments[KING + 1] possible  # For each rank.
    Assignments[KING + 1] best  # Those of `possible` with the fewest wrong suits in its column.
    uint8_t[KING + 1] wrong  # That number.
    int all_wrong
    int score  # The beam's, for the ranks alone.
    Cells home
    uint64_t hash  # Of the ranks, relative to the root.


cdef inline void plant(RankNode* root, const Grid* grid) noexcept nogil:
    cdef int rank
    memset(root, 0, sizeof(RankNode))
    root.board = grid.board
    root.home = at_home(&grid.board, grid.ranks)
    for rank in range(2, grid.ranks + 1):
        root.possible[rank] = AS_DEALT
        _recount(root, rank)
    _widen(root, live_gaps(&root.board, grid.ranks))


cdef inline int placed(const RankNode* node) noexcept nogil:
    """How many cards could be in their final cells now."""
    return count(node.home) - node.all_wrong


cdef inline uint64_t hash_after(const RankNode* node, int source, int gap) noexcept nogil:
    cdef int rank = rank_at(&node.board, source)
    return node.hash ^ mix(CELLS * rank + source) ^ mix(CELLS * rank + gap)


cdef inline int wrong_after(const RankNode* node, int rank, int source, int gap) noexcept nogil:
    """A quick forecast of `all_wrong` after a move."""
    cdef const Assignments* gives = GIVES[node.board.cells[source] & 3]
    cdef bint adds = (gap & 15 == rank - 1) & (node.best[rank] & gives[gap >> 4] == 0)
    cdef bint mends = (source & 15 == rank - 1) & (node.best[rank] & ~gives[source >> 4] != 0)
    return node.all_wrong + adds - mends


cdef inline void move_token(RankNode* node, int ranks, int source, int gap) noexcept nogil:
    cdef Board* board = &node.board
    cdef int rank = rank_at(board, source)
    node.hash = hash_after(node, source, gap)
    node.home ^= (bit(source) | bit(gap)) & home_column(rank)
    slide(board, source, gap)
    _recount(node, rank)
    # Only this rank and the next have other linked cards than before.
    cdef Cells touched = bit(source) | (board.where[rank - 1] | board.where[rank]) << 1
    _widen(node, live_gaps(board, ranks) & touched)


cdef inline bint is_deadlocked(const RankNode* node, int ranks) noexcept nogil:
    return deadlocked(&node.board, ranks, _must_leave(node, ranks))


cdef inline void _widen(RankNode* node, Cells gaps) noexcept nogil:
    """Add the assignments that could be arranged through these live gaps."""
    cdef Cells cards
    cdef int rank
    while gaps:
        rank = wanted_rank(&node.board, pop_index(&gaps))
        cards = linked(&node.board, rank)
        if cards & (cards - 1):
            node.possible[rank] = permuted(node.possible[rank], tokens_in(&node.board, cards))
            _recount(node, rank)


cdef inline void _recount(RankNode* node, int rank) noexcept nogil:
    cdef int wrong = wrong_suits(&node.board, rank, node.possible[rank], &node.best[rank])
    node.all_wrong += wrong - node.wrong[rank]
    node.wrong[rank] = wrong


cdef inline Cells _must_leave(const RankNode* node, int ranks) noexcept nogil:
    """The cells that must open: all but those whose card is home and can have its row's suit."""
    cdef Cells cards, cells = all_cells(ranks) & ~node.home
    cdef int rank, cell
    if node.all_wrong:
        for rank in range(2, KING + 1):
            cards = node.home & node.board.where[rank] if node.wrong[rank] else 0
            while cards:
                cell = pop_index(&cards)
                if not node.possible[rank] & GIVES[node.board.cells[cell] & 3][cell >> 4]:
                    cells |= bit(cell)
    return cells

# A position as the searches for short lines hold it: the board, and what heuristic.pxd knows of it.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, highest, pop_index
from fastsolve._core.jungle.deadlock cimport at_home, misplaced
from fastsolve._core.jungle.evaluation cimport card_score
from fastsolve._core.jungle.lines.feedback_set cimport Feedback
from fastsolve._core.jungle.rules cimport (
    CELLS, FIRST_COLUMN, GAP, ROWS, Board, Cells, Grid, Piece, slide
)

cdef enum:
    PLANES = 6  # The bits of a piece,
    SUIT_PLANES = 2  # which start with those of its suit.
    KEY_WORDS = 5

cdef struct JungleNode:
    Board board
    uint8_t[CELLS] owner  # For each final cell, where its card lies now.
    Cells[PLANES] planes  # For each bit of a piece, the cards that have it.
    uint64_t[KEY_WORDS] key  # The cell of each card in six bits, ten to a word, from bit 12 on.
    Cells misplaced  # The cards that are not in their final cells,
    Cells unfilled  # and those cells.
    Cells home  # The cards in the column of their rank.
    Cells looped  # The misplaced cards that wait for themselves.
    Feedback detours  # The misplaced cards that must move twice.
    bint has_full_bound  # Whether a closer look would add nothing to `detours`.
    int pair_score  # The pairs' part of the evaluation by ranks, up to a constant.
    int outlook  # For estimate.pxd: that of the nearest ancestor, until the beam examines the node.
    uint8_t[ROWS] gaps  # Their cells. A gap keeps its slot here when a card trades places with it.
    uint8_t slot  # Of the gap that the last move used,
    Piece piece  # and the card that it moved.
    uint16_t move
    uint16_t cost
    uint16_t bound


cdef inline int final_cell(Piece piece) noexcept nogil:
    return 16 * (piece & 3) + (piece >> 2) - 1


cdef inline Cells approach(const JungleNode* node, int cell) noexcept nogil:
    """A cell and those to its left, as far as the nearest card at home.

        A 9 3 K - 8 Q 2     The approach to the final cell of a 7.
              ^ ^ ^ ^
    """
    return (2ULL << cell) - (2ULL << highest(node.home & (bit(cell) - 1)))


cdef inline Cells waits_for(const JungleNode* node, int cell) noexcept nogil:
    """The cells that must open before the misplaced card in this one can make its last move."""
    return approach(node, final_cell(node.board.cells[cell]))


cdef inline void start_node(JungleNode* node, const Grid* grid) noexcept nogil:
    cdef Cells cards, gaps = grid.board.where[GAP]
    cdef Piece piece
    cdef int slot, rank, cell
    memset(node, 0, sizeof(JungleNode))
    node.board = grid.board
    for slot in range(ROWS):
        node.gaps[slot] = pop_index(&gaps)
    node.home = at_home(&grid.board, grid.ranks)
    node.misplaced = misplaced(&grid.board)
    node.looped = _looped(node, node.misplaced)
    for rank in range(2, grid.ranks + 1):
        cards = grid.board.where[rank]
        while cards:
            cell = pop_index(&cards)
            piece = grid.board.cells[cell]
            node.owner[final_cell(piece)] = cell
            node.unfilled |= 0 if cell == final_cell(piece) else bit(final_cell(piece))
            _toggle(node, piece, bit(cell), cell)
    node.detours = Feedback(node.misplaced, 0)
    node.bound = count(node.misplaced)


cdef inline void move_card(JungleNode* node, int source, int gap) noexcept nogil:
    """Make a legal move, and keep as much of the bound as is sure to hold.

    No other card stops waiting for a third: a cell gets its rank only beside a card at home, so
    no approach is cut in two. Only cycles through this card can go, and a card that could move to
    its final cell was on none.
    """
    cdef Piece piece = node.board.cells[source]
    cdef int slot, final = final_cell(piece)
    cdef Cells left = bit(source), entered = bit(gap)
    cdef Cells astray = 0 if gap == final else entered
    cdef bint left_home = node.home & left != 0
    node.pair_score -= card_score(&node.board, source, piece >> 2)
    slide(&node.board, source, gap)
    node.pair_score += card_score(&node.board, gap, piece >> 2)
    _toggle(node, piece, left | entered, source ^ gap)
    for slot in range(ROWS):
        node.slot = slot if node.gaps[slot] == gap else node.slot
    node.gaps[node.slot], node.piece = source, piece
    node.owner[final] = gap
    node.misplaced = node.misplaced & ~left | astray
    node.unfilled = node.unfilled | bit(final) if astray else node.unfilled & ~entered
    node.home = node.home & ~left | entered & FIRST_COLUMN << (final & 15)
    node.looped = node.looped & ~left | _looped(node, astray)
    if left_home:  # Two approaches have joined.
        node.looped |= _looped(node, node.misplaced & 0xffffULL << (source & 48))
    if astray:
        if node.detours.size and node.detours.among & left:
            node.detours.size -= 1
        node.detours = Feedback(node.misplaced, node.detours.size + (node.looped & entered != 0))
    node.has_full_bound = node.has_full_bound and not astray and not left_home
    node.bound = count(node.misplaced) + node.detours.size


cdef inline Cells _looped(const JungleNode* node, Cells cards) noexcept nogil:
    cdef Cells found = 0
    cdef int cell
    while cards:
        cell = pop_index(&cards)
        found |= waits_for(node, cell) & bit(cell)
    return found


cdef inline void _toggle(JungleNode* node, Piece piece, Cells cells, int place) noexcept nogil:
    cdef int plane, field = piece - 6
    for plane in range(PLANES):
        node.planes[plane] ^= cells & -<Cells>(piece >> plane & 1)
    node.key[field // 10] ^= <uint64_t>place << 6 * (field % 10)

# The rules of Jungle.
#
# A cell is 16 * row + column, so a set of cells has a lane for each row and "one to the right" is
# a shift. Aces never move, so inside the core a suit is known by the row of its Ace:
# a *piece* is 4 * rank + that row, and 0 is a gap.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, pop_index
from fastsolve._core.notation cimport (
    DECK_SIZE, FIRST_CELL, KING, NO_CARD, REDEAL, Card, Move, card_of, move_of, moved_card, rank_of,
    suit_of, target_of
)
from fastsolve._core.shuffle cimport DEAL_DRAWS, Draws, shuffle, shuffled_pack

ctypedef uint64_t Cells
ctypedef uint8_t Piece

cdef extern from *:
    const Cells FIRST_COLUMN "0x0001000100010001ULL"

cdef enum:
    ROWS = 4
    CELLS = 64
    GAP = 0
    MAX_MOVES = 16  # Four gaps, and four cards for each.

cdef struct Board:
    Piece[CELLS] cells
    Cells[KING + 2] where  # The cells of each rank. [0] holds the gaps; above the top rank, none.

cdef struct Step:
    uint8_t source
    uint8_t gap

cdef struct Grid:  # A whole position. Unused bytes are zero, so equal positions have equal bytes.
    Board board
    Draws draws  # The game number's, while a redeal is in hand.
    uint8_t[ROWS] suits  # Of the Ace of each row.
    uint8_t ranks  # 13, or fewer in a miniature.
    uint8_t redeals


cdef inline int rank_at(const Board* board, int cell) noexcept nogil:
    return board.cells[cell] >> 2


cdef inline int wanted_rank(const Board* board, int gap) noexcept nogil:
    """The rank that a gap takes. After a gap this is 1: the caller must skip it."""
    return rank_at(board, gap - 1) + 1


cdef inline Cells live_gaps(const Board* board, int ranks) noexcept nogil:
    return board.where[GAP] & ~((board.where[GAP] | board.where[ranks]) << 1)


cdef inline Piece final_piece(int cell) noexcept nogil:
    """What lies in this cell when the game is won, the last column aside."""
    return 4 * ((cell & 15) + 1) + (cell >> 4)


cdef inline int seated(const Board* board, int row) noexcept nogil:
    """The length of the same-suit run from the row's Ace."""
    cdef int run = 1
    while board.cells[16 * row + run] == final_piece(16 * row + run):
        run += 1
    return run


cdef inline bint is_won(const Board* board, int ranks) noexcept nogil:
    cdef int row
    for row in range(ROWS):
        if seated(board, row) < ranks:
            return False
    return True


cdef inline int steps(const Board* board, int ranks, Step* found) noexcept nogil:
    """Write every move of a card, and return how many there are."""
    cdef Cells gaps = live_gaps(board, ranks)
    cdef Cells sources
    cdef int gap, total = 0
    while gaps:
        gap = pop_index(&gaps)
        sources = board.where[wanted_rank(board, gap)]
        while sources:
            found[total] = Step(pop_index(&sources), gap)
            total += 1
    return total


cdef inline void slide(Board* board, int source, int gap) noexcept nogil:
    cdef Cells both = bit(source) | bit(gap)
    board.where[rank_at(board, source)] ^= both
    board.where[GAP] ^= both
    board.cells[gap] = board.cells[source]
    board.cells[source] = GAP


cdef inline void index_board(Board* board, int ranks) noexcept nogil:
    """Fill `where` from `cells`."""
    cdef int row, cell
    memset(board.where, 0, sizeof(board.where))
    for row in range(ROWS):
        for cell in range(16 * row, 16 * row + ranks + 1):
            board.where[rank_at(board, cell)] |= bit(cell)


cdef inline void redeal(Board* board, const Draws* draws) noexcept nogil:
    """Keep the seated runs, leave a gap after each, and lay the other cards out shuffled."""
    cdef Piece[DECK_SIZE] loose
    cdef int[ROWS] gaps
    cdef int row, cell, total = 0
    for row in range(ROWS):
        gaps[row] = 16 * row + seated(board, row)
        for cell in range(gaps[row], 16 * row + KING + 1):
            if board.cells[cell]:
                loose[total] = board.cells[cell]
                total += 1
    shuffle(loose, total, draws, DEAL_DRAWS)
    for row in range(ROWS):
        board.cells[gaps[row]] = GAP
        for cell in range(gaps[row] + 1, 16 * row + KING + 1):
            total -= 1
            board.cells[cell] = loose[total]
    index_board(board, KING)


cdef inline Card card_at(const Grid* grid, const Board* board, int cell) noexcept nogil:
    """The card in a cell of any board that arises from the grid."""
    cdef Piece piece = board.cells[cell]
    return card_of(grid.suits[piece & 3], piece >> 2) if piece else NO_CARD


cdef inline Move notate(const Grid* grid, const Board* board, Step step) noexcept nogil:
    return move_of(card_at(grid, board, step.source), FIRST_CELL + step.gap)


cdef inline void lay_out(Grid* grid, const Card* cards, int ranks) noexcept nogil:
    """A grid without a redeal, from CELLS cards whose rows start with the Aces."""
    cdef int[4] row_of_suit
    cdef int row, cell
    memset(grid, 0, sizeof(Grid))
    grid.ranks = ranks
    for row in range(ROWS):
        grid.suits[row] = suit_of(cards[16 * row])
        row_of_suit[grid.suits[row]] = row
    for cell in range(CELLS):
        if cards[cell]:
            grid.board.cells[cell] = 4 * rank_of(cards[cell]) + row_of_suit[suit_of(cards[cell])]
    index_board(&grid.board, ranks)


cdef inline void grant_redeal(Grid* grid, const Draws* draws) noexcept nogil:
    grid.draws = draws[0]
    grid.redeals = 1


cdef inline void deal(Grid* grid, const Draws* draws) noexcept nogil:
    """Deal as PySolFC does, from the end of the pack."""
    cdef Card[DECK_SIZE] pack
    cdef Card[DECK_SIZE] deck
    cdef int dealt
    shuffled_pack(draws, pack)
    for dealt in range(DECK_SIZE):
        deck[dealt] = pack[DECK_SIZE - 1 - dealt]
    deal_deck(grid, deck)


cdef inline void deal_deck(Grid* grid, const Card* deck) noexcept nogil:
    """Deal a whole deck row by row, and move the Aces to the front."""
    cdef Card[CELLS] cards
    cdef Card card
    cdef int dealt, aces = 0
    memset(cards, NO_CARD, CELLS)
    for dealt in range(DECK_SIZE):
        card = deck[dealt]
        if rank_of(card) == 1:
            cards[16 * aces] = card
            aces += 1
        else:
            cards[16 * (dealt // KING) + dealt % KING + 1] = card
    lay_out(grid, cards, KING)


cdef inline int legal_moves(const Grid* grid, Move* moves) noexcept nogil:
    """Write every legal move, and return how many there are."""
    cdef Step[MAX_MOVES] found
    cdef int i, total = steps(&grid.board, grid.ranks, found)
    for i in range(total):
        moves[i] = notate(grid, &grid.board, found[i])
    if total == 0 and grid.redeals and not is_won(&grid.board, grid.ranks):
        moves[0] = REDEAL
        return 1
    return total


cdef inline void play(Grid* grid, Move move) noexcept nogil:
    """Make a legal move."""
    cdef int source = 0
    if move == REDEAL:
        redeal(&grid.board, &grid.draws)
        memset(&grid.draws, 0, sizeof(Draws))
        grid.redeals = 0
        return
    while card_at(grid, &grid.board, source) != moved_card(move):
        source += 1
    slide(&grid.board, source, target_of(move) - FIRST_CELL)


cdef inline uint64_t perft(const Board* board, int ranks, int depth) noexcept nogil:
    """Count the lines of exactly `depth` card moves. No pruning: this checks the rules."""
    cdef Step[MAX_MOVES] found
    cdef Board child
    cdef uint64_t lines = 0
    cdef int i
    if depth == 0:
        return 1
    for i in range(steps(board, ranks, found)):
        child = board[0]
        slide(&child, found[i].source, found[i].gap)
        lines += perft(&child, ranks, depth - 1)
    return lines

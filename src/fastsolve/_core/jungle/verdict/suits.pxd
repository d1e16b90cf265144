# Lazy suits: search on ranks, and settle the suits afterwards.
#
# A card is *linked* if its left neighbour is one rank lower. While a gap takes some rank, the
# linked cards of that rank can be permuted through it, three moves a swap, and nothing else
# changes. So a search may move *tokens*, each named after the suit it starts with, and keep for
# each rank the set of assignments of suits to tokens that it could have arranged on the way.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from fastsolve._core.bits cimport bit, first, highest, lowest, pop_index
from fastsolve._core.jungle.rules cimport (
    ROWS, Board, Cells, Grid, Step, live_gaps, notate, slide, wanted_rank
)
from fastsolve._core.notation cimport KING
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport Line, append

ctypedef uint32_t Assignments  # A bit for each of the 24 permutations.
ctypedef uint64_t Ranks  # A bit for each.

cdef extern from "jungle_suits.h":
    const Assignments GIVES "FS_JUNGLE_GIVES" [4][4]  # [token][suit]

cdef enum:
    AS_DEALT = 1  # The assignment that leaves each token its own suit.
    ANY_SUITS = (1 << 24) - 1
    MAX_CHANCES = 12 * 23  # The set of each rank can grow 23 times at most.

cdef struct Chance:  # A moment at which the set of one rank grew.
    int step
    uint8_t rank
    uint8_t gap
    uint8_t tokens  # The linked ones, a bit each.
    Assignments before
    Assignments chosen  # The one assignment to leave the rank with.

cdef struct Writer:  # Plays real moves into a line, and joins those of one card that follow on.
    Budget* budget
    Line* line
    Grid grid
    Step last


cdef inline Cells linked(const Board* board, int rank) noexcept nogil:
    return board.where[rank] & board.where[rank - 1] << 1


cdef inline int tokens_in(const Board* board, Cells cells) noexcept nogil:
    cdef int tokens = 0
    while cells:
        tokens |= 1 << (board.cells[pop_index(&cells)] & 3)
    return tokens


cdef inline Assignments permuted(Assignments assignments, int tokens) noexcept nogil:
    """All that can be made of the assignments by permuting the suits of up to three tokens."""
    if not tokens & (tokens - 1):
        return assignments
    cdef const Assignments* one = GIVES[lowest(tokens ^ 15)]  # The one or two other tokens.
    cdef const Assignments* other = GIVES[highest(tokens ^ 15)]
    cdef Assignments alike, result = 0
    cdef int i, j
    for i in range(4):
        for j in range(4):
            alike = one[i] & other[j]
            result |= alike if alike & assignments else 0
    return result


cdef inline Assignments renamed(Assignments assignments, int token) noexcept nogil:
    """The same assignments after this token and the next have exchanged their names.

    The permutations are in sorted order, so the pairs that change places are few distances apart.
    """
    if token == 0:
        assignments = _exchange(_exchange(assignments, 0x030303, 6), 0x000c0c, 10)
        return _exchange(assignments, 0x000030, 14)
    if token == 1:
        return _exchange(_exchange(assignments, 0x249249, 2), 0x082082, 3)
    return _exchange(assignments, 0x555555, 1)


cdef inline uint32_t _exchange(uint32_t bits, uint32_t lower, int distance) noexcept nogil:
    """Each bit under the mask changes places with the one so much higher."""
    cdef uint32_t differing = (bits ^ bits >> distance) & lower
    return bits ^ differing ^ differing << distance


cdef inline int wrong_suits(
    const Board* board, int rank, Assignments assignments, Assignments* best
) noexcept nogil:
    """The fewest cards of a wrong suit in the rank's column; `best` gets the ways to that."""
    cdef Assignments none = assignments, one = none, two = none, three = none  # At most so many.
    cdef Assignments right
    cdef int row, piece
    for row in range(ROWS):
        piece = board.cells[16 * row + rank - 1]
        right = GIVES[piece & 3][row] | (0 - <Assignments>(piece >> 2 != rank))
        three = three & right | two
        two = two & right | one
        one = one & right | none
        none &= right
    best[0] = none if none else one if one else two if two else three if three else assignments
    return (none == 0) + (one == 0) + (two == 0) + (three == 0)


cdef inline Ranks realize(
    Budget* budget, const Grid* grid, const Step* steps, int size, Line* line
) noexcept nogil:
    """For steps that bring every rank home, return the ranks whose suits no swaps can put right.

    If there are none, append the real moves to the line, if given: the steps, with swaps between.
    """
    cdef Chance[MAX_CHANCES] chances
    cdef Ranks wrong = 0
    cdef int i, taken = 0, total = _plan(grid, steps, size, chances, &wrong)
    if wrong or not line:
        return wrong
    cdef Board tokens = grid.board
    cdef Writer writer
    writer.budget, writer.line, writer.grid, writer.last = budget, line, grid[0], Step(0, 0)
    for i in range(size):
        while taken < total and chances[taken].step == i:
            _arrange(&writer, &tokens, &chances[taken])
            taken += 1
        _write(&writer, steps[i].source, steps[i].gap)
        slide(&tokens, steps[i].source, steps[i].gap)
    return 0


cdef inline int _plan(
    const Grid* grid, const Step* steps, int size, Chance* chances, Ranks* wrong
) noexcept nogil:
    """List the chances of a line, and choose, from the last one back, what each must arrange."""
    cdef Assignments[KING + 1] sets
    cdef Assignments grown
    cdef Board board = grid.board
    cdef Chance* chance
    cdef Cells gaps
    cdef int i, rank, gap, tokens, total = 0
    for rank in range(KING + 1):
        sets[rank] = AS_DEALT
    for i in range(size):
        gaps = live_gaps(&board, grid.ranks)
        while gaps:
            gap = pop_index(&gaps)
            rank = wanted_rank(&board, gap)
            tokens = tokens_in(&board, linked(&board, rank))
            grown = permuted(sets[rank], tokens)
            if grown != sets[rank]:
                chances[total] = Chance(i, rank, gap, tokens, sets[rank], 0)
                sets[rank] = grown
                total += 1
        slide(&board, steps[i].source, steps[i].gap)
    for rank in range(2, grid.ranks + 1):
        if wrong_suits(&board, rank, sets[rank], &sets[rank]):
            wrong[0] |= bit(rank)
    for i in range(total - 1, -1, -1):
        chance = &chances[i]
        chance.chosen = sets[chance.rank]
        if not chance.chosen & chance.before:
            sets[chance.rank] = first(chance.before & permuted(chance.chosen, chance.tokens))
    return total


cdef inline void _arrange(Writer* writer, const Board* tokens, const Chance* chance) noexcept nogil:
    """Swap real cards through the gap until each token has the suit chosen for it."""
    cdef const Board* real = &writer.grid.board
    cdef Cells others, cells = tokens.where[chance.rank]
    cdef int cell, other
    while cells:
        other = cell = pop_index(&cells)
        others = cells
        while not GIVES[tokens.cells[cell] & 3][real.cells[other] & 3] & chance.chosen:
            other = pop_index(&others)
        if other != cell:
            _write(writer, cell, chance.gap)
            _write(writer, other, cell)
            _write(writer, chance.gap, other)


cdef inline void _write(Writer* writer, int source, int gap) noexcept nogil:
    cdef Board* board = &writer.grid.board
    if writer.budget.stopped:
        slide(board, source, gap)
        return
    if source == writer.last.gap:  # The same card again: take its last move back.
        slide(board, source, writer.last.source)
        source = writer.last.source
        writer.line.size -= 1
    writer.last = Step(0, 0)
    if source != gap:
        writer.last = Step(source, gap)
        append(writer.budget, writer.line, notate(&writer.grid, board, writer.last))
        slide(board, source, gap)

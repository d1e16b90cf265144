# One more move for the bound, when the cards that must move twice have nowhere to go in between.
#
# A win is *tight* if it is no longer than the bound of heuristic.pxd. The cards that it moves twice
# are then a smallest feedback set, so they are all in `detours.among`. Each of them *parks* once,
# and then goes to its final cell. Every other misplaced card goes straight there, and no card
# leaves a final cell. Two facts narrow down where a card can park:
#
# 1. A card that waits for one which goes straight also waits for all that this one waits for. Say
#    that it so waits for a cell which has yet to get its rank. Parked there, away from home, it
#    would have to leave before its own last move: a third move. A card that parks at home does so
#    beside a card at home, in an open cell, so that cell already counts as having had its rank.
# 2. If a card that goes straight waits for its left neighbour, that neighbour is gone by the time
#    the card's cell opens, and nothing can park beside it.
#
# Now pretend that a cell, once open, stays open, that a rank stays wherever it has been, and that
# all of `among` may park as often as they like. By induction over its moves, a tight win opens no
# other cell and brings no rank anywhere else. So if some card never reaches its final cell even
# so, there is no tight win.

from fastsolve._core.bits cimport bit, lowest, pop_index
from fastsolve._core.jungle.lines.node cimport JungleNode
from fastsolve._core.jungle.rules cimport FIRST_COLUMN, GAP, Cells, rank_at
from fastsolve._core.notation cimport KING


cdef inline Cells out_of_reach(const JungleNode* node, Cells* waits) noexcept nogil:
    """Final cells that a tight win could not fill. `waits` is room for CELLS sets of cells."""
    cdef Cells[KING + 2] reach  # Where each rank can be a left neighbour, apart from `ranked`.
    cdef Cells parkers = node.detours.among & node.misplaced
    cdef Cells opened = node.board.where[GAP], unfilled = node.unfilled
    cdef Cells ranked = node.home  # The cells that have had their rank.
    cdef Cells gone, ready, cards, places, neighbours, news = 1
    cdef int rank, cell
    if not _close_waits(node, node.misplaced ^ parkers, waits, &gone):
        return unfilled
    for rank in range(KING + 2):
        reach[rank] = node.board.where[rank] & ~gone
    while news:
        ready = unfilled & opened & ranked << 1
        while ready:
            cell = lowest(ready)
            unfilled ^= bit(cell)
            ranked |= bit(cell)
            opened |= bit(node.owner[cell])
            ready = unfilled & opened & ranked << 1
        news, cards = 0, parkers if unfilled else 0
        while cards:
            cell = pop_index(&cards)
            rank = rank_at(&node.board, cell)
            neighbours = reach[rank - 1] | ranked & FIRST_COLUMN << rank - 2
            places = neighbours << 1 & opened & (ranked | ~waits[cell])  # Fact 1.
            news |= places & ~reach[rank] | <Cells>(places != 0) << cell & ~opened
            reach[rank] |= places
            opened |= <Cells>(places != 0) << cell
    return unfilled


cdef inline bint _close_waits(
    const JungleNode* node, Cells straight, Cells* waits, Cells* gone
) noexcept nogil:
    """Write the cells that each misplaced card waits for by fact 1, and the neighbours of fact 2.

    False if the cards that go straight wait for each other in a cycle.
    """
    cdef Cells ready, cells, unfilled = node.unfilled, waiting = straight
    cdef int cell, card
    gone[0] = 0
    while True:
        ready = unfilled & ~waiting & ~((unfilled & ~node.home) << 1)
        if not ready:
            return not unfilled
        cell = lowest(ready)
        card = node.owner[cell]
        cells = bit(cell) | waits[cell] & -(straight >> cell & 1)
        cells |= waits[node.owner[cell - 1]] & -(~node.home >> cell - 1 & 1)
        waits[card] = cells
        gone[0] |= cells & (straight & bit(card)) >> 1
        unfilled ^= bit(cell)
        waiting &= ~bit(card)

# A lower bound on the moves that win without a redeal: one for each misplaced card, and one more
# for each that must move twice.
#
# A card enters the column of its rank only beside a card at home. So the cells of an approach get
# their ranks from left to right, each after its present card has left, and a misplaced card *waits
# for* every card in the approach to its final cell: their first moves precede its last. In a cycle
# of waits, not every first move can also be a last. So the cards that move twice meet every cycle.
#
# Nothing waits for a card in the last column or in its final cell. If the latter must move after
# all, the line is only longer.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, first, highest, lowest, pop_index
from fastsolve._core.jungle.lines.feedback_set cimport (
    Feedback, Vertex, Workspace, smallest_feedback
)
from fastsolve._core.jungle.lines.node cimport PLANES, JungleNode, waits_for
from fastsolve._core.jungle.rules cimport CELLS, FIRST_COLUMN, Cells
from fastsolve._core.notation cimport DECK_SIZE
from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport claim, claim_data, clear, memory_left

cdef enum:
    MAX_CACHE_SIZE = 4096

# The cards that still wait once all others have left, and their feedback set. Many positions share
# one entry.
cdef struct CacheEntry:
    Cells[PLANES] planes  # Of those cards; with the next field, this fixes their waits.
    Cells unreached  # The cells that have yet to get their ranks.
    Cells among
    uint8_t size
    uint8_t limit  # Under which the feedback set was sought.

cdef struct Bounder:
    Cells last_column
    Workspace* work
    Cells* waits  # For tight_line.pxd.
    CacheEntry* cache
    uint64_t cache_size


cdef inline bint open_bounder(Budget* budget, Bounder* bounder, int ranks) noexcept nogil:
    bounder.last_column = FIRST_COLUMN << ranks
    bounder.work = <Workspace*>claim_data(budget, sizeof(Workspace))
    bounder.waits = <Cells*>claim_data(budget, CELLS * sizeof(Cells))
    cdef size_t affordable = 1 + memory_left(budget) // (16 * sizeof(CacheEntry))
    bounder.cache_size = min(affordable, <size_t>MAX_CACHE_SIZE)
    cdef Block* block = claim(budget, bounder.cache_size * sizeof(CacheEntry))
    if not (bounder.work and bounder.waits and block and clear(budget, block)):
        return False
    memset(bounder.waits, 0, CELLS * sizeof(Cells))
    bounder.cache = <CacheEntry*>block.data
    return True


cdef inline void full_bound(Bounder* bounder, JungleNode* node, int enough) noexcept nogil:
    """Raise the node's bound to its full value, or at least past `enough`."""
    if node.has_full_bound:
        return
    cdef int once = count(node.misplaced), looped = count(node.looped)
    cdef Feedback found = _feedback_set(bounder, node, min(enough - once - looped, <int>DECK_SIZE))
    if looped + found.size >= node.detours.size:
        node.detours = Feedback(node.looped | found.among, looped + found.size)
        node.bound = once + node.detours.size
    node.has_full_bound = node.bound <= enough


cdef inline Feedback _feedback_set(
    Bounder* bounder, const JungleNode* node, int limit
) noexcept nogil:
    """The feedback set of the waits, without the looped cards."""
    cdef Cells ready, unfilled = node.unfilled
    cdef Cells waiting = node.misplaced & ~node.looped & ~bounder.last_column
    while True:  # A card that waits for none is on no cycle.
        ready = unfilled & ~waiting & ~((unfilled & ~node.home) << 1)
        if not ready:
            break
        unfilled ^= first(ready)
        waiting &= ~bit(node.owner[lowest(ready)])
    if not waiting:
        return Feedback(0, 0)
    if limit <= 0:
        return Feedback(waiting, 1)  # Each of them waits for another, so there is a cycle.

    cdef CacheEntry entry
    cdef Feedback found
    cdef int plane
    entry.unreached = unfilled & ~node.home
    for plane in range(PLANES):
        entry.planes[plane] = node.planes[plane] & waiting
    cdef CacheEntry* known = _slot(bounder, &entry)
    if not _is_same(known, &entry) or known.limit < known.size <= limit:
        _draw_waits(bounder.work.graph, node, waiting, unfilled)
        found = smallest_feedback(bounder.work, waiting, limit)
        entry.among, entry.size, entry.limit = found.among, found.size, limit
        known[0] = entry
    return Feedback(known.among, known.size)


cdef inline void _draw_waits(
    Vertex* graph, const JungleNode* node, Cells waiting, Cells unfilled
) noexcept nogil:
    cdef Cells joined = (unfilled >> 1) & ~node.home  # In the same approach as the next cell.
    cdef Cells waiters = 0
    cdef int cell
    while unfilled:
        cell = highest(unfilled)
        unfilled ^= bit(cell)
        waiters = bit(node.owner[cell]) | waiters & -(joined >> cell & 1)
        graph[cell].after = waiters
    while waiting:
        cell = pop_index(&waiting)
        graph[cell].before = waits_for(node, cell)


cdef inline CacheEntry* _slot(const Bounder* bounder, const CacheEntry* entry) noexcept nogil:
    cdef uint64_t hashed = entry.unreached
    cdef int plane
    for plane in range(PLANES):
        hashed = (hashed ^ hashed >> 32 ^ entry.planes[plane]) * 0x9e3779b97f4a7c15ULL
    return &bounder.cache[(hashed >> 32) * bounder.cache_size >> 32]


cdef inline bint _is_same(const CacheEntry* entry, const CacheEntry* other) noexcept nogil:
    cdef Cells difference = entry.unreached ^ other.unreached
    cdef int plane
    for plane in range(PLANES):
        difference |= entry.planes[plane] ^ other.planes[plane]
    return not difference

# The bundles that a merged search has met, under exact keys.
#
# Entries never change their sets. A bundle that grows gets a new entry, which *replaces* the old
# one; the old one stays as a parent, so the parents of an entry always lead to the root. *Twins*
# are entries with the same ranks.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastsolve._core.bits cimport mix, pop_index
from fastsolve._core.jungle.deadlock cimport all_cells
from fastsolve._core.jungle.rules cimport GAP, ROWS, Board, Cells, Step
from fastsolve._core.jungle.verdict.bundle cimport Bundle
from fastsolve._core.jungle.verdict.listing cimport NOBODY, SLOTS_PER_ENTRY, grow_listing
from fastsolve._core.jungle.verdict.suits cimport Assignments, Ranks
from fastsolve._core.notation cimport KING
from fastsolve._core.runtime.budget cimport Block, Budget, in_time
from fastsolve._core.runtime.memory cimport claim, clear

cdef enum:
    RANK_BITS = 4
    SETS = KING - 1  # Aces need none.

cdef enum:  # The flags of an entry.
    REPLACED = 1
    SHIFTED = 2  # Its parent after a reversible step: no swap and no twin has added to the sets.

cdef struct RankKey:  # Plane p is the cells whose rank has bit p set.
    Cells[RANK_BITS] planes

cdef struct BundleEntry:
    RankKey key
    Assignments[SETS] possible  # From the Twos up.
    uint32_t parent
    uint32_t twin  # The next older one that is not replaced.
    uint32_t next  # In its queue.
    Step step  # From the parent.
    uint8_t distance  # From the far end, in cards.
    uint8_t flags

cdef struct BundleTable:
    Block* entries
    Block* slots  # An open-addressed index: for each board of ranks, the first of its twins.
    uint32_t size
    uint32_t capacity


cdef inline void open_bundle_table(BundleTable* table, Budget* budget) noexcept nogil:
    """Claim two empty blocks, which the caller releases."""
    table.entries, table.slots = claim(budget, 0), claim(budget, 0)
    table.size, table.capacity = 1, 0


cdef inline bint empty_bundle_table(BundleTable* table, Budget* budget) noexcept nogil:
    table.size = 1
    return clear(budget, table.slots)


cdef inline bint make_room_for(BundleTable* table, Budget* budget, int more) noexcept nogil:
    """False if the memory is full, or the budget has stopped. Entries may move."""
    cdef const BundleEntry* entry
    cdef uint32_t index, capacity
    if table.size + more <= table.capacity:
        return True
    capacity = grow_listing(budget, table.entries, table.slots, sizeof(BundleEntry), more)
    if not capacity:
        return False
    table.capacity = capacity
    for index in range(1, table.size):  # The newest of the twins is their first.
        if index & 4095 == 0 and not in_time(budget):
            return False
        entry = entry_at(table, index)
        if not entry.flags & REPLACED:
            slot_of(table, &entry.key)[0] = index
    return True


cdef inline BundleEntry* entry_at(const BundleTable* table, uint32_t index) noexcept nogil:
    return <BundleEntry*>table.entries.data + index


cdef inline uint32_t* home_slot(const BundleTable* table, const RankKey* key) noexcept nogil:
    cdef uint64_t hash = 0
    cdef int plane
    for plane in range(RANK_BITS):
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15ULL + key.planes[plane]
    hash = (mix(hash) >> 32) * SLOTS_PER_ENTRY * table.capacity >> 32
    return <uint32_t*>table.slots.data + hash


cdef inline uint32_t* slot_of(const BundleTable* table, const RankKey* key) noexcept nogil:
    """The slot of the entries with these ranks, or the empty one where they belong."""
    cdef uint32_t* slots = <uint32_t*>table.slots.data
    cdef uint32_t* slot = home_slot(table, key)
    while slot[0] != NOBODY and _differ(key, &entry_at(table, slot[0]).key):
        slot = slot + 1 if slot + 1 < slots + SLOTS_PER_ENTRY * table.capacity else slots
    return slot


cdef inline bint is_known(
    const BundleTable* table, uint32_t twin, const Bundle* bundle
) noexcept nogil:
    """Whether this entry or an older twin holds the whole bundle."""
    cdef const BundleEntry* entry
    cdef Assignments extra
    cdef int i
    while twin != NOBODY:
        entry, extra = entry_at(table, twin), 0
        for i in range(SETS):
            extra |= bundle.possible[i + 2] & ~entry.possible[i]
        if not extra:
            return True
        twin = entry.twin
    return False


cdef inline bint absorb_twins(
    const BundleTable* table, uint32_t* slot, Bundle* bundle, Ranks apart
) noexcept nogil:
    """Merge into the bundle each entry of the slot that adds nothing to the ranks held apart, and
    tell whether there was one. The caller must enter the bundle, which replaces them."""
    cdef uint32_t* link = slot
    cdef BundleEntry* entry
    cdef bint merged = False
    cdef int i
    while link[0] != NOBODY:
        entry = entry_at(table, link[0])
        if _adds_to(entry, bundle, apart):
            link = &entry.twin
            continue
        for i in range(SETS):
            bundle.possible[i + 2] |= entry.possible[i]
        entry.flags, link[0], merged = REPLACED, entry.twin, True
    return merged


cdef inline RankKey key_of(const Board* board) noexcept nogil:
    cdef RankKey key
    cdef int rank
    memset(&key, 0, sizeof(RankKey))
    for rank in range(1, KING + 1):
        toggle_rank(&key, rank, board.where[rank])
    return key


cdef inline void toggle_rank(RankKey* key, int rank, Cells cells) noexcept nogil:
    cdef int plane
    for plane in range(RANK_BITS):
        key.planes[plane] ^= cells * (rank >> plane & 1)


cdef inline void unpack(const BundleEntry* entry, int ranks, Bundle* bundle) noexcept nogil:
    cdef Cells cells
    cdef int rank, plane, token
    memset(bundle, 0, sizeof(Bundle))
    memcpy(&bundle.possible[2], entry.possible, sizeof(entry.possible))
    for rank in range(ranks + 1):
        cells = all_cells(ranks)
        for plane in range(RANK_BITS):
            cells &= entry.key.planes[plane] ^ (<Cells>(rank >> plane & 1) - 1)
        bundle.board.where[rank] = cells
        for token in range(ROWS if rank != GAP else 0):
            bundle.board.cells[pop_index(&cells)] = 4 * rank + token


cdef inline bint _adds_to(
    const BundleEntry* entry, const Bundle* bundle, Ranks ranks
) noexcept nogil:
    cdef Assignments extra = 0
    cdef int rank
    while ranks:
        rank = pop_index(&ranks)
        extra |= entry.possible[rank - 2] & ~bundle.possible[rank]
    return extra != 0


cdef inline bint _differ(const RankKey* one, const RankKey* other) noexcept nogil:
    cdef Cells cells = 0
    cdef int plane
    for plane in range(RANK_BITS):
        cells |= one.planes[plane] ^ other.planes[plane]
    return cells != 0

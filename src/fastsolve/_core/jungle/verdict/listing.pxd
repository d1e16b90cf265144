# What the searches that list every position share: their reports, and how their tables grow.

from libc.stdint cimport uint32_t

from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport clear, memory_left, resize

cdef enum Finding:
    PAUSED  # At the node count asked for, or because the budget has stopped.
    OUTGROWN  # The memory is full.
    EXHAUSTED
    FOUND_WIN
    FOUND_DEAD_END

cdef enum:
    NOBODY = 0  # Entries count from 1.
    SLOTS_PER_ENTRY = 2
    LEAST_GROWTH = 128
    MAX_CAPACITY = 1 << 30
    RESERVE = 8192  # Bytes that are always left to a narrow beam.


cdef inline uint32_t grow_listing(
    Budget* budget, Block* entries, Block* slots, size_t entry_size, size_t needed
) noexcept nogil:
    """Double the room, or take what is left but for a part that other searches need.

    Returns the new capacity, with every slot empty; or 0 if `needed` more entries do not fit.
    """
    cdef size_t slots_each = SLOTS_PER_ENTRY * sizeof(uint32_t), had = entries.size // entry_size
    cdef size_t spare = memory_left(budget) - min(memory_left(budget), <size_t>RESERVE)
    cdef size_t affordable = spare // 4 * 3 // (entry_size + slots_each)
    cdef size_t capacity = had + min(max(had, needed + LEAST_GROWTH), affordable)
    if (
        had + had // 4 + needed < capacity <= MAX_CAPACITY
        and resize(budget, entries, capacity * entry_size)
        and resize(budget, slots, capacity * slots_each)
        and clear(budget, slots)
    ):
        return capacity
    return 0

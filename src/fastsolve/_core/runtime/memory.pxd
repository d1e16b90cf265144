# All the memory of a search is claimed from its Budget, as a stack of blocks. A failure stops the
# budget. Whatever is still claimed when the solve ends is released, so no path can leak.
#
# Small blocks stay allocated for the next solve, since a fresh page costs as much as an easy deal.
# They are charged as if new, so that no answer depends on what was solved before.

from libc.stdlib cimport free, realloc
from libc.string cimport memset

from fastsolve._core.bits cimport require
from fastsolve._core.runtime.budget cimport MAX_BLOCKS, OUT_OF_MEMORY, Block, Budget, in_time, stop

cdef extern from "system.h" nogil:
    void prefer_huge_pages "fs_prefer_huge_pages" (void* data, size_t size)

cdef enum:
    LARGEST_KEPT = 512 * 1024
    SMALLEST_HUGE = 8 * 1024 * 1024  # Huge pages are quicker to probe at random, and to free.
    CLEARED_PER_CHECK = 2 * 1024 * 1024


cdef inline size_t memory_left(const Budget* budget) noexcept nogil:
    return budget.max_memory - budget.memory


cdef inline Block* claim(Budget* budget, size_t size) noexcept nogil:
    """A new block of uninitialised memory, or NULL."""
    require(budget.claimed < MAX_BLOCKS)
    if budget.claimed == MAX_BLOCKS:
        stop(budget, OUT_OF_MEMORY)
        return NULL
    cdef Block* block = &budget.blocks[budget.claimed]
    if not resize(budget, block, size):
        return NULL
    budget.claimed += 1
    return block


cdef inline void* claim_data(Budget* budget, size_t size) noexcept nogil:
    """The memory of a new block that will never be resized, or NULL."""
    cdef Block* block = claim(budget, size)
    return block.data if block else NULL


cdef inline bint resize(Budget* budget, Block* block, size_t size) noexcept nogil:
    """Keep the contents, though `block.data` may move. On failure the block is unchanged."""
    cdef void* data
    if size > memory_left(budget) + block.size:
        stop(budget, OUT_OF_MEMORY)
        return False
    if size > block.capacity:
        data = realloc(block.data, size)
        if not data:
            stop(budget, OUT_OF_MEMORY)
            return False
        if size >= SMALLEST_HUGE:
            prefer_huge_pages(data, size)
        block.data, block.capacity = data, size
    budget.memory += size - block.size
    block.size = size
    return True


cdef inline bint reserve(Budget* budget, Block* block, size_t size) noexcept nogil:
    """Have at least this size, for a block that grows little by little."""
    return size <= block.size or resize(budget, block, size + size // 2)


cdef inline bint clear(Budget* budget, Block* block) noexcept nogil:
    """Fill a block with zeros. False if the budget was stopped before that was done."""
    cdef size_t done = 0
    while block.size - done > CLEARED_PER_CHECK:
        memset(<char*>block.data + done, 0, CLEARED_PER_CHECK)
        done += CLEARED_PER_CHECK
        if not in_time(budget):
            return False
    memset(<char*>block.data + done, 0, block.size - done)
    return True


cdef inline void release(Budget* budget, int claimed) noexcept nogil:
    """Give back every block claimed since `budget.claimed` had this value."""
    cdef Block* block
    while budget.claimed > claimed:
        budget.claimed -= 1
        block = &budget.blocks[budget.claimed]
        budget.memory -= block.size
        block.size = 0
        if block.capacity > LARGEST_KEPT:
            free(block.data)
            block.data, block.capacity = NULL, 0


cdef inline void free_blocks(Budget* budget) noexcept nogil:
    """The end of the budget's life."""
    cdef int i
    for i in range(MAX_BLOCKS):
        free(budget.blocks[i].data)

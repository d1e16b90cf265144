# A binary heap of 64-bit words, the least on top.

from libc.stdint cimport uint64_t


cdef inline void sift_down(uint64_t* heap, int size, int place, uint64_t item) noexcept nogil:
    """Put the item in place of `heap[place]`."""
    cdef int child = 2 * place + 1
    while child < size:
        child += child + 1 < size and heap[child + 1] < heap[child]
        if item <= heap[child]:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = item


cdef inline void heapify(uint64_t* heap, int size) noexcept nogil:
    cdef int place
    for place in range(size // 2 - 1, -1, -1):
        sift_down(heap, size, place, heap[place])

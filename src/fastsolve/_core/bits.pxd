# Bit tricks that belong to no game.

from libc.stdint cimport uint32_t, uint64_t

cdef extern from "intrinsics.h" nogil:
    int count "fs_count" (uint64_t bits)
    int lowest "fs_lowest" (uint64_t bits)  # The index of the lowest set bit, which must exist.
    int highest "fs_highest" (uint64_t bits)
    uint32_t deposit "fs_deposit" (uint32_t bits, uint32_t mask)  # Spread low bits over the mask.
    uint32_t extract "fs_extract" (uint32_t bits, uint32_t mask)  # Gather them again.
    void prefetch "fs_prefetch" (const void* address)
    bint rarely "fs_rarely" (bint condition)
    void require "assert" (bint condition)  # Aborts in a debug build; costs nothing otherwise.
    void require_at_compile_time "fs_static_assert" (bint condition)


cdef inline uint64_t bit(int index) noexcept nogil:
    return 1ULL << index


cdef inline uint64_t rotate(uint64_t bits, int places) noexcept nogil:
    """To the right, by 1 to 63 places."""
    return bits >> places | bits << 64 - places


cdef inline uint64_t first(uint64_t bits) noexcept nogil:
    """The lowest set bit alone, or 0."""
    return bits & (0 - bits)


cdef inline uint64_t pop(uint64_t* bits) noexcept nogil:
    """Take the lowest set bit out of `bits` and return it."""
    cdef uint64_t taken = first(bits[0])
    bits[0] &= bits[0] - 1
    return taken


cdef inline int pop_index(uint64_t* bits) noexcept nogil:
    """Take the lowest set bit out of `bits` and return its index."""
    cdef int index = lowest(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    """Scramble bits one-to-one (the finalizer of SplitMix64)."""
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL
    return bits ^ bits >> 31


cdef inline uint32_t random_below(uint64_t* state, uint32_t limit) noexcept nogil:
    """The next number of a cheap, repeatable sequence, for shaking a move order."""
    state[0] = state[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return <uint32_t>((state[0] >> 32) * limit >> 32)

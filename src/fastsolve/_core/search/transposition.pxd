# The transposition table of IDA*: a proved lower bound for each position searched.
#
#   entry   | key ..... : bound |  key  | ...     `words` words; the bound is the first low byte
#
# Keys are whole, so a hit is never false. The table may forget, which costs only time: it grows
# while memory lasts, and then the smallest bound of a bucket, the least work, makes way.

from libc.stdint cimport uint64_t, uintptr_t

from fastsolve._core.runtime.budget cimport Block, Budget, in_time
from fastsolve._core.runtime.memory cimport claim, clear, memory_left, release

cdef enum:
    BUCKET = 4  # Entries.
    FIRST_BUCKETS = 256
    GROWTH = 4
    CACHE_LINE = 64
    LARGEST_BOUND = 255
    SPARE_MEMORY = 1 << 20  # Left for the line, and for the game's own searches.

cdef struct Table:
    Block* block
    uint64_t* entries
    uint64_t buckets
    uint64_t room  # New entries until it is time to grow.


cdef inline uint64_t hash_key(const uint64_t* key, int words) noexcept nogil:
    cdef uint64_t value = key[0] >> 8
    cdef int i
    for i in range(1, words):
        value *= 0x9e3779b97f4a7c15ULL
        value ^= value >> 29 ^ key[i]
    value *= 0xbf58476d1ce4e5b9ULL
    return (value ^ value >> 32) * 0x94d049bb133111ebULL


cdef inline bint open_table(
    Budget* budget, Table* table, uint64_t buckets, int words
) noexcept nogil:
    table.block = claim(budget, buckets * BUCKET * words * sizeof(uint64_t) + CACHE_LINE)
    if not table.block or not clear(budget, table.block):
        return False
    table.entries = <uint64_t*>((<uintptr_t>table.block.data | CACHE_LINE - 1) + 1)
    table.buckets, table.room = buckets, buckets * BUCKET // 2
    return True


cdef inline uint64_t* bucket_of(const Table* table, uint64_t hashed, int words) noexcept nogil:
    return table.entries + ((hashed >> 32) * table.buckets >> 32) * BUCKET * words


cdef inline bint _holds(const uint64_t* entry, const uint64_t* key, int words) noexcept nogil:
    cdef uint64_t difference = (entry[0] ^ key[0]) >> 8
    cdef int i
    for i in range(1, words):
        difference |= entry[i] ^ key[i]
    return not difference


cdef inline int probe(
    const Table* table, const uint64_t* key, uint64_t hashed, int words
) noexcept nogil:
    """The stored bound, or 0."""
    cdef const uint64_t* bucket = bucket_of(table, hashed, words)
    cdef int i, bound = 0
    for i in range(BUCKET):
        bound |= bucket[i * words] & 255 if _holds(bucket + i * words, key, words) else 0
    return bound


cdef inline void store(
    Budget* budget, Table* table, const uint64_t* key, uint64_t hashed, int words, int bound
) noexcept nogil:
    _insert(table, key, hashed, words, min(bound, <int>LARGEST_BOUND))
    if not table.room:
        _grow(budget, table, words)


cdef inline void _insert(
    Table* table, const uint64_t* key, uint64_t hashed, int words, int bound
) noexcept nogil:
    cdef uint64_t* entry = bucket_of(table, hashed, words)
    cdef uint64_t* least = entry
    cdef int i
    for _ in range(BUCKET):
        if _holds(entry, key, words):
            entry[0] = max(entry[0], key[0] >> 8 << 8 | bound)
            return
        least = entry if entry[0] & 255 < least[0] & 255 else least
        entry += words
    least[0] = key[0] >> 8 << 8 | bound
    for i in range(1, words):
        least[i] = key[i]
    table.room -= 1


cdef inline void _grow(Budget* budget, Table* table, int words) noexcept nogil:
    cdef int claimed = budget.claimed
    cdef size_t spare = memory_left(budget) - min(memory_left(budget), <size_t>SPARE_MEMORY)
    cdef uint64_t buckets = min(
        GROWTH * table.buckets, spare // (BUCKET * words * sizeof(uint64_t)), 0xffffffffULL
    )
    cdef const uint64_t* entry
    cdef uint64_t index
    cdef Table larger
    table.room = <uint64_t>-1  # For good, unless a larger table takes this one's place.
    if buckets >= 2 * table.buckets and open_table(budget, &larger, buckets, words):
        for index in range(table.buckets * BUCKET):
            entry = table.entries + index * words
            if entry[0] & 255:
                _insert(&larger, entry, hash_key(entry, words), words, entry[0] & 255)
            if index % 65536 == 0 and not in_time(budget):
                break
        table.block[0], larger.block[0] = larger.block[0], table.block[0]
        table.entries, table.buckets, table.room = larger.entries, larger.buckets, larger.room + 1
    release(budget, claimed)

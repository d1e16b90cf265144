# The transposition table of IDA*: a proved lower bound for each position searched.
#
#   entry   | key ..... : bound |  key  | ...     `words` words; the bound is the first low byte
#
# Keys are whole, so a hit is never false. The table may forget, which costs only time: it grows
# while memory lasts, and then the smallest bound of a bucket, the least work, makes way.
#
# Workers that share the table lock a bucket by swapping its first word for LOCKED, so none reads
# half of an entry. Nobody waits: a locked bucket seems empty, and forgets what is stored in it.

from libc.stdint cimport UINT64_MAX, uint64_t, uintptr_t
from libc.string cimport memcpy, memset

from fastsolve._core.games cimport MAX_KEY_WORDS
from fastsolve._core.runtime.budget cimport CANCELLED, Block, Budget, in_time, stop
from fastsolve._core.runtime.memory cimport claim, clear, memory_left, release
from fastsolve._core.runtime.threads cimport atomic_exchange, atomic_write, run_together

cdef enum:
    BUCKET = 4  # Entries.
    FIRST_BUCKETS = 256
    GROWTH = 4
    CACHE_LINE = 64
    LARGEST_BOUND = 254
    BUSY = 255  # In place of a bound, in a shared table: some worker has begun the position.
    LOCKED = 256  # No entry starts so: an empty one is all zeros, and any other has a bound.
    SPARE_MEMORY = 1 << 20  # Left for the line, and for the game's own searches.
    MOVED_PER_CHECK = 1 << 14  # Buckets that a thread moves between two looks at the clock.

cdef struct Table:
    Block* block
    uint64_t* entries
    uint64_t buckets
    uint64_t room  # New entries until it is time to grow.
    bint shared  # This is one worker's copy of the struct, with its part of the room.
    uint64_t[BUCKET * MAX_KEY_WORDS] locked  # A copy of the bucket that this worker has locked.

cdef struct Growth:  # One stretch of buckets to move into a larger table.
    const Table* table
    const Table* larger
    int words
    uint64_t first


cdef inline uint64_t hash_key(const uint64_t* key, int words) noexcept nogil:
    cdef uint64_t value = key[0] >> 8
    cdef int i
    for i in range(1, words):
        value *= 0x9e3779b97f4a7c15ULL
        value ^= value >> 29 ^ key[i]
    value *= 0xbf58476d1ce4e5b9ULL
    return (value ^ value >> 32) * 0x94d049bb133111ebULL


cdef inline bint open_table(Budget* budget, Table* table, int words) noexcept nogil:
    return _claim_table(budget, table, FIRST_BUCKETS, words) and clear(budget, table.block)


cdef inline bint _claim_table(
    Budget* budget, Table* table, uint64_t buckets, int words
) noexcept nogil:
    table.block = claim(budget, buckets * _bucket_size(words) + CACHE_LINE)
    if not table.block:
        return False
    table.entries = <uint64_t*>((<uintptr_t>table.block.data | CACHE_LINE - 1) + 1)
    table.buckets, table.room, table.shared = buckets, buckets * BUCKET // 2, False
    return True


cdef inline size_t _bucket_size(int words) noexcept nogil:
    return BUCKET * words * sizeof(uint64_t)


cdef inline uint64_t* bucket_of(const Table* table, uint64_t hashed, int words) noexcept nogil:
    return table.entries + ((hashed >> 32) * table.buckets >> 32) * BUCKET * words


cdef inline int probe(Table* table, const uint64_t* key, uint64_t hashed, int words) noexcept nogil:
    """The stored bound, or 0, or BUSY."""
    cdef uint64_t* bucket = bucket_of(table, hashed, words)
    cdef uint64_t* copy = table.locked
    if not table.shared:
        return _find(bucket, key, words)
    if not _lock(bucket, copy, words):
        return 0
    atomic_write(bucket, copy[0])
    return _find(copy, key, words)


cdef inline void store(
    Budget* budget, Table* table, const uint64_t* key, uint64_t hashed, int words, int bound
) noexcept nogil:
    """A shared table cannot grow under its workers. When it should, this one is stopped."""
    cdef uint64_t* bucket = bucket_of(table, hashed, words)
    bound = min(bound, <int>LARGEST_BOUND)
    if table.shared:
        _insert_shared(budget, table, bucket, key, words, bound)
        return
    table.room -= _insert(bucket, key, words, bound)
    if not table.room:
        grow(budget, table, words)


cdef inline void mark_busy(
    Budget* budget, Table* table, const uint64_t* key, uint64_t hashed, int words
) noexcept nogil:
    """Until the position's next bound is stored. Its last one is forgotten."""
    _insert_shared(budget, table, bucket_of(table, hashed, words), key, words, BUSY)


cdef inline bint _holds(const uint64_t* entry, const uint64_t* key, int words) noexcept nogil:
    cdef uint64_t difference = (entry[0] ^ key[0]) >> 8
    cdef int i
    for i in range(1, words):
        difference |= entry[i] ^ key[i]
    return not difference


cdef inline int _find(const uint64_t* bucket, const uint64_t* key, int words) noexcept nogil:
    cdef int i, bound = 0
    for i in range(BUCKET):
        bound |= bucket[i * words] & 255 if _holds(bucket + i * words, key, words) else 0
    return bound


cdef inline bint _insert(
    uint64_t* bucket, const uint64_t* key, int words, int bound
) noexcept nogil:
    """Whether the key is new."""
    cdef uint64_t* entry = bucket
    cdef uint64_t* least = bucket
    cdef uint64_t first_word = key[0] >> 8 << 8 | bound
    cdef int i
    for _ in range(BUCKET):
        if _holds(entry, key, words):
            entry[0] = first_word if entry[0] & 255 == BUSY else max(entry[0], first_word)
            return False
        least = entry if entry[0] & 255 < least[0] & 255 else least
        entry += words
    least[0] = first_word
    for i in range(1, words):
        least[i] = key[i]
    return True


cdef inline bint _lock(uint64_t* bucket, uint64_t* copy, int words) noexcept nogil:
    """Lock the bucket and copy it, unless it is locked. Writing its first word unlocks it."""
    copy[0] = atomic_exchange(bucket, LOCKED)
    if copy[0] == LOCKED:
        return False
    memcpy(copy + 1, bucket + 1, _bucket_size(words) - sizeof(uint64_t))
    return True


cdef inline void _insert_shared(
    Budget* budget, Table* table, uint64_t* bucket, const uint64_t* key, int words, int bound
) noexcept nogil:
    cdef uint64_t* copy = table.locked
    if table.room and _lock(bucket, copy, words):
        table.room -= _insert(copy, key, words, bound)
        memcpy(bucket + 1, copy + 1, _bucket_size(words) - sizeof(uint64_t))
        atomic_write(bucket, copy[0])
    if not table.room:
        stop(budget, CANCELLED)


cdef inline void grow(Budget* budget, Table* table, int words) noexcept nogil:
    """Move to a table that is a whole number of times as large, if there is memory for one."""
    cdef int claimed = budget.claimed
    cdef size_t spare = memory_left(budget) - min(memory_left(budget), <size_t>SPARE_MEMORY)
    cdef uint64_t affordable = min(spare // _bucket_size(words), 0xffffffffULL)
    cdef uint64_t factor = min(<uint64_t>GROWTH, affordable // table.buckets)
    cdef Table larger
    cdef Growth growth = Growth(table, &larger, words, 0)
    cdef int parts, stretches
    table.room = UINT64_MAX  # For good, unless a larger table takes this one's place.
    if factor >= 2 and _claim_table(budget, &larger, factor * table.buckets, words):
        while growth.first < table.buckets and (not growth.first or in_time(budget)):
            stretches = (table.buckets - growth.first) // MOVED_PER_CHECK
            parts = max(1, min(1 + budget.helpers, stretches))
            run_together(_move_buckets, NULL, &growth, parts)
            growth.first += parts * MOVED_PER_CHECK
        if growth.first >= table.buckets:
            table.block[0], larger.block[0] = larger.block[0], table.block[0]
            table.room = larger.room - table.buckets * BUCKET // 2  # The old room is used up.
            table.entries, table.buckets = larger.entries, larger.buckets
    release(budget, claimed)


cdef inline void _move_buckets(void* unused, const void* given, int part) noexcept nogil:
    """Each bucket spreads over new ones of its own, so the parts need no locks."""
    cdef const Growth* growth = <const Growth*>given
    cdef const Table* table = growth.table
    cdef int words = growth.words, bound
    cdef uint64_t first = growth.first + part * MOVED_PER_CHECK
    cdef uint64_t index, factor = growth.larger.buckets // table.buckets
    cdef const uint64_t* entry = table.entries + first * BUCKET * words
    cdef uint64_t* spread
    cdef uint64_t* bucket
    for index in range(first, min(first + MOVED_PER_CHECK, table.buckets)):
        spread = growth.larger.entries + index * factor * BUCKET * words
        memset(spread, 0, factor * _bucket_size(words))
        for _ in range(BUCKET):
            bound = entry[0] & 255
            if bound and bound != BUSY:
                bucket = bucket_of(growth.larger, hash_key(entry, words), words)
                _insert(bucket, entry, words, bound)
            entry += words

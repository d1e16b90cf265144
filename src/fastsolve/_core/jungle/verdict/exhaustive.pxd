# The search for every dead end: it opens each position that can be reached, under exact keys. It
# prunes nothing, since a redeal may yet save a deadlocked position.
#
# It can be paused and resumed. Positions with more cards in their final cells are opened first,
# the oldest among equals, so a win that it comes across has a line of ordinary length.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, mix, pop_index, prefetch
from fastsolve._core.jungle.rules cimport (
    CELLS, MAX_MOVES, Board, Cells, Grid, Piece, Step, final_piece, notate, rank_at, steps
)
from fastsolve._core.jungle.verdict.listing cimport (
    EXHAUSTED, FOUND_DEAD_END, FOUND_WIN, NOBODY, OUTGROWN, PAUSED, SLOTS_PER_ENTRY, Finding,
    grow_listing
)
from fastsolve._core.notation cimport DECK_SIZE, Move
from fastsolve._core.runtime.budget cimport Block, Budget, in_time, spend
from fastsolve._core.runtime.memory cimport claim
from fastsolve._core.runtime.outcome cimport Line, make_room, moves_of

cdef enum:
    PLANES = 6

cdef struct Planes:  # Plane p is the cells whose piece has bit p set: the whole board, exactly.
    Cells[PLANES] bits

cdef struct ExhaustiveEntry:
    Planes key
    uint32_t parent
    uint32_t next  # In its queue.
    Move move  # From the parent.

cdef struct ExhaustiveSearch:
    Budget* budget
    Grid grid  # The position of `current`.
    uint32_t current
    Planes goal
    Block* entries
    Block* slots  # An open-addressed index of the entries.
    uint32_t size
    uint32_t capacity
    uint32_t[DECK_SIZE] heads  # A queue of unopened entries for each number of misplaced cards.
    uint32_t[DECK_SIZE] tails
    uint64_t waiting  # The queues that are not empty.


cdef inline bint open_exhaustive(
    ExhaustiveSearch* search, Budget* budget, const Grid* grid
) noexcept nogil:
    """Claim two blocks, which the caller releases. False if there is no room to begin."""
    cdef Planes key
    cdef int cell
    memset(search, 0, sizeof(ExhaustiveSearch))
    memset(&key, 0, sizeof(Planes))
    search.budget, search.grid = budget, grid[0]
    search.entries, search.slots = claim(budget, 0), claim(budget, 0)
    search.size = search.current = 1
    for cell in range(CELLS):
        _toggle(&key, search.grid.board.cells[cell], bit(cell))
        if cell & 15 < grid.ranks:
            _toggle(&search.goal, final_piece(cell), bit(cell))
    if not _grow(search):
        return False
    _insert(search, &key, _home_slot(search, &key), NOBODY, 0)
    return True


cdef inline Finding resume(ExhaustiveSearch* search, uint64_t until) noexcept nogil:
    """Go on until there is something to report, or the budget has counted `until` nodes."""
    cdef const Board* board = &search.grid.board
    cdef Step[MAX_MOVES] found
    cdef int total
    while search.waiting:
        if search.budget.nodes >= until:
            return PAUSED
        if search.size + MAX_MOVES > search.capacity and not _grow(search):
            return PAUSED if search.budget.stopped else OUTGROWN
        _open_next(search)
        if not _misplaced(search, &_entry(search, search.current).key):
            return FOUND_WIN
        total = steps(board, search.grid.ranks, found)
        if total == 0:
            return FOUND_DEAD_END
        if not spend(search.budget, total):
            return PAUSED
        _insert_successors(search, found, total)
    return EXHAUSTED


cdef inline bint append_path(const ExhaustiveSearch* search, Line* line) noexcept nogil:
    """Append the moves that lead to the position last reported."""
    cdef const ExhaustiveEntry* entry = _entry(search, search.current)
    cdef int size = line.size
    while entry.parent != NOBODY:
        entry = _entry(search, entry.parent)
        size += 1
    if not make_room(search.budget, line, size):
        return False
    line.size = size
    entry = _entry(search, search.current)
    while entry.parent != NOBODY:
        size -= 1
        moves_of(line)[size] = entry.move
        entry = _entry(search, entry.parent)
    return True


cdef inline ExhaustiveEntry* _entry(const ExhaustiveSearch* search, uint32_t index) noexcept nogil:
    return <ExhaustiveEntry*>search.entries.data + index


cdef inline void _toggle(Planes* key, Piece piece, Cells cells) noexcept nogil:
    cdef int plane
    for plane in range(PLANES):
        key.bits[plane] ^= cells * (piece >> plane & 1)


cdef inline Cells _differences(const Planes* one, const Planes* other) noexcept nogil:
    cdef Cells cells = 0
    cdef int plane
    for plane in range(PLANES):
        cells |= one.bits[plane] ^ other.bits[plane]
    return cells


cdef inline Cells _misplaced(const ExhaustiveSearch* search, const Planes* key) noexcept nogil:
    cdef Cells cards = key.bits[2] | key.bits[3] | key.bits[4] | key.bits[5]
    return _differences(key, &search.goal) & cards


cdef inline void _open_next(ExhaustiveSearch* search) noexcept nogil:
    """Take the first entry of the best queue, and show it on the board."""
    cdef Board* board = &search.grid.board
    cdef uint64_t waiting = search.waiting
    cdef int cell, plane, queue = pop_index(&waiting)
    cdef const ExhaustiveEntry* entry = _entry(search, search.heads[queue])
    cdef Cells changed = _differences(&entry.key, &_entry(search, search.current).key)
    search.current, search.heads[queue] = search.heads[queue], entry.next
    if entry.next == NOBODY:
        search.waiting = waiting
    while changed:
        cell = pop_index(&changed)
        board.where[rank_at(board, cell)] ^= bit(cell)
        board.cells[cell] = 0
        for plane in range(PLANES):
            board.cells[cell] |= (entry.key.bits[plane] >> cell & 1) << plane
        board.where[rank_at(board, cell)] ^= bit(cell)


cdef inline void _insert_successors(
    ExhaustiveSearch* search, const Step* found, int total
) noexcept nogil:
    cdef const Board* board = &search.grid.board
    cdef Planes[MAX_MOVES] keys
    cdef uint32_t[MAX_MOVES] slots
    cdef int i
    for i in range(total):
        keys[i] = _entry(search, search.current).key
        _toggle(&keys[i], board.cells[found[i].source], bit(found[i].source) | bit(found[i].gap))
        slots[i] = _home_slot(search, &keys[i])
        prefetch(<uint32_t*>search.slots.data + slots[i])
    for i in range(total):
        _insert(search, &keys[i], slots[i], search.current, notate(&search.grid, board, found[i]))


cdef inline void _insert(
    ExhaustiveSearch* search, const Planes* key, uint32_t home_slot, uint32_t parent, Move move
) noexcept nogil:
    """Enter a position and queue it, unless it is known."""
    cdef uint32_t* slot = _probe(search, key, home_slot)
    if slot[0] != NOBODY:
        return
    cdef ExhaustiveEntry* entry = _entry(search, search.size)
    cdef int queue = count(_misplaced(search, key))
    slot[0] = search.size
    entry.key, entry.parent, entry.next, entry.move = key[0], parent, NOBODY, move
    if search.waiting & bit(queue):
        _entry(search, search.tails[queue]).next = search.size
    else:
        search.heads[queue] = search.size
    search.tails[queue] = search.size
    search.waiting |= bit(queue)
    search.size += 1


cdef inline uint32_t _home_slot(const ExhaustiveSearch* search, const Planes* key) noexcept nogil:
    cdef uint64_t hash = 0
    cdef int plane
    for plane in range(PLANES):
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15ULL + key.bits[plane]
    return (mix(hash) >> 32) * SLOTS_PER_ENTRY * search.capacity >> 32


cdef inline uint32_t* _probe(
    const ExhaustiveSearch* search, const Planes* key, uint32_t slot
) noexcept nogil:
    """The slot that holds the key's entry, or the empty one where it belongs."""
    cdef uint32_t* slots = <uint32_t*>search.slots.data
    while slots[slot] != NOBODY and _differences(key, &_entry(search, slots[slot]).key):
        slot = slot + 1 if slot + 1 < SLOTS_PER_ENTRY * search.capacity else 0
    return &slots[slot]


cdef inline bint _grow(ExhaustiveSearch* search) noexcept nogil:
    cdef Budget* budget = search.budget
    cdef const Planes* key
    cdef uint32_t index, capacity = grow_listing(
        budget, search.entries, search.slots, sizeof(ExhaustiveEntry), 2 * MAX_MOVES
    )
    if not capacity:
        return False
    search.capacity = capacity
    for index in range(1, search.size):
        if index & 4095 == 0 and not in_time(budget):
            return False
        key = &_entry(search, index).key
        _probe(search, key, _home_slot(search, key))[0] = index
    return True

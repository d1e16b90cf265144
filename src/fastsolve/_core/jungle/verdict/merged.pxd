# The search for a proof: it opens every bundle that can be reached, forwards from the start or
# backwards from the goal. It can be paused and resumed.
#
# Bundles with the same ranks are *merged*: each rank gets the union of its sets. That only adds
# positions. So by induction along a real win, each of its positions gets into an entry, the far end
# included. A search that runs out of entries has proved a loss.
#
# A win counts only if the swaps of its line can be written out. If they cannot, the search starts
# again, and takes more care with suits:
#
#   1. At first it is *coarse*: a rank with two assignments is given all 24, so sets seldom grow.
#   2. Then sets are only merged.
#   3. Then bundles are held *apart* if they differ in a rank that came out wrong. The set of such a
#      rank is true of the line to its entry, so the same rank never comes out wrong again.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from fastsolve._core.bits cimport bit, count, lowest, prefetch, require
from fastsolve._core.jungle.deadlock cimport all_cells
from fastsolve._core.jungle.rules cimport GAP, Board, Cells, Grid, Step, rank_at
from fastsolve._core.jungle.verdict.bundle cimport (
    Bundle, bundle_of, coarsen, in_place, move_in_bundle, pin, widen
)
from fastsolve._core.jungle.verdict.bundle_table cimport (
    REPLACED, SHIFTED, BundleEntry, BundleTable, RankKey, absorb_twins, empty_bundle_table,
    entry_at, home_slot, is_known, key_of, make_room_for, open_bundle_table, slot_of, toggle_rank,
    unpack
)
from fastsolve._core.jungle.verdict.direction cimport (
    MAX_STEPS, Direction, Focus, may_be_good, one_way_steps, open_direction, reversible_steps
)
from fastsolve._core.jungle.verdict.listing cimport (
    EXHAUSTED, FOUND_WIN, NOBODY, OUTGROWN, PAUSED, Finding
)
from fastsolve._core.jungle.verdict.origin cimport Origin
from fastsolve._core.jungle.verdict.suits cimport Ranks, realize
from fastsolve._core.notation cimport DECK_SIZE, KING
from fastsolve._core.runtime.budget cimport Budget, spend
from fastsolve._core.runtime.memory cimport claim_data, release
from fastsolve._core.runtime.outcome cimport Line

cdef enum Arrival:  # How a bundle comes from its parent.
    ONE_WAY
    REVERSIBLE
    REVERSIBLE_WITH_SWAPS  # Which add to its sets.

cdef struct MergedSearch:
    Budget* budget
    const Grid* grid
    Direction direction
    bint coarse
    Ranks apart
    bint outgrown  # It has lost an entry for want of room, and so can prove nothing any more.
    BundleTable table
    uint32_t settled  # The reversible moves of the entries before this one have been made.
    uint32_t[DECK_SIZE] heads  # For each distance, a queue of entries that await the other moves.
    uint32_t[DECK_SIZE] tails
    uint64_t waiting  # The queues that are not empty.


cdef inline void open_merged(
    MergedSearch* search, Budget* budget, const Grid* grid, const Origin* origin
) noexcept nogil:
    """Claim two blocks, which the caller releases. Given the grid's origin, search backwards."""
    search.budget, search.grid, search.coarse, search.apart = budget, grid, True, 0
    open_direction(&search.direction, grid, origin)
    open_bundle_table(&search.table, budget)
    search.outgrown = not (make_room_for(&search.table, budget, 1) and _restart(search))


cdef inline Finding resume_merged(MergedSearch* search, uint64_t until, Line* line) noexcept nogil:
    """Go on until there is a verdict, or the budget has counted `until` nodes. A win is appended to
    the line, if one is given.

    Reversible moves come before all others, so that the sets have settled when they are passed on.
    """
    cdef Budget* budget = search.budget
    cdef Ranks wrong
    while not budget.stopped:
        if search.outgrown:
            return OUTGROWN
        if not search.waiting:
            return EXHAUSTED
        if search.waiting & bit(0):
            wrong = try_line(search, NULL, 0, search.heads[0], line)
            if not wrong:
                return PAUSED if budget.stopped else FOUND_WIN
            require(not wrong & search.apart)
            search.apart |= 0 if search.coarse else wrong
            search.coarse = False
            _restart(search)
        elif budget.nodes >= until:
            break
        elif search.settled < search.table.size:
            search.settled += 1
            _open(search, search.settled - 1, True)
        else:
            _open(search, _dequeue(search), False)
    return PAUSED


cdef inline Ranks try_line(
    const MergedSearch* search, const Step* opening, int size, uint32_t index, Line* line
) noexcept nogil:
    """Realize the opening, and then the steps between the root and an entry in the order of play.

    Returns the ranks whose suits come out wrong. That means nothing if the budget has stopped.
    """
    cdef const BundleEntry* entry = entry_at(&search.table, index)
    cdef int i, total = size, claimed = search.budget.claimed
    cdef Ranks wrong = 0
    while entry.parent != NOBODY:
        entry = entry_at(&search.table, entry.parent)
        total += 1
    cdef Step* path = <Step*>claim_data(search.budget, (total + 1) * sizeof(Step))
    if path:
        for i in range(size):
            path[i] = opening[i]
        for i in range(total - size):
            entry = entry_at(&search.table, index)
            if search.direction.origin:
                path[size + i] = Step(entry.step.gap, entry.step.source)
            else:
                path[total - 1 - i] = entry.step
            index = entry.parent
        wrong = realize(search.budget, search.grid, path, total, line)
    release(search.budget, claimed)
    return wrong


cdef inline bint _restart(MergedSearch* search) noexcept nogil:
    """Leave only the root in the table. False if the budget has stopped."""
    cdef RankKey key = key_of(&search.direction.root)
    cdef Bundle root
    if not empty_bundle_table(&search.table, search.budget):
        return False
    search.settled, search.waiting = 1, 0
    bundle_of(&root, &search.direction.root, search.grid.ranks)
    widen(&root, search.grid.ranks, root.board.where[GAP])
    _enter(search, &root, &key, NOBODY, Step(0, 0), ONE_WAY)
    return True


cdef inline uint32_t _dequeue(MergedSearch* search) noexcept nogil:
    """The oldest of the entries that are nearest to the far end."""
    cdef int distance = lowest(search.waiting)
    cdef uint32_t index = search.heads[distance]
    search.heads[distance] = entry_at(&search.table, index).next
    if search.heads[distance] == NOBODY:
        search.waiting ^= bit(distance)
    return index


cdef inline void _open(MergedSearch* search, uint32_t index, bint reversible) noexcept nogil:
    """Enter the results of an entry's reversible steps, or of its others."""
    cdef const BundleEntry* entry = entry_at(&search.table, index)
    cdef Step[MAX_STEPS] found
    cdef Bundle bundle
    cdef int total
    if entry.flags & REPLACED:
        return
    unpack(entry, search.grid.ranks, &bundle)
    cdef Focus focus = _focus(entry, &bundle.board, reversible)
    if reversible:
        total = reversible_steps(&search.direction, &bundle.board, focus, found)
    else:
        total = one_way_steps(&search.direction, &bundle.board, focus, found)
    if spend(search.budget, total) and make_room_for(&search.table, search.budget, total):
        _enter_children(search, index, &bundle, found, total, reversible)
    else:
        search.outgrown = True


cdef inline Focus _focus(
    const BundleEntry* entry, const Board* board, bint reversible
) noexcept nogil:
    """The steps of an entry that no other entry stands in for.

    Let the entry be its parent after a reversible step, the *shift*. A step that is not in or
    beside the shift's cells can come before the shift instead, which stays reversible. Its result
    is then two steps from the parent, and good positions lie between. So it is left out if it is
    one-way, or of a lower rank than the shift. That is no circle: the parent is older, and the
    shift is reversible and of a higher rank.

    If the parent is replaced, its replacement is merged, and so leaves out no step. That also
    covers an entry that `coarsen` has made larger than its parent: the step back is never left out,
    and brings the larger sets to the parent's board.
    """
    if not entry.flags & SHIFTED:
        return Focus(0, 0)
    cdef Cells near = 0b111 * bit(entry.step.source - 1) | 0b111 * bit(entry.step.gap - 1)
    return Focus(rank_at(board, entry.step.gap) if reversible else KING + 1, near)


cdef inline void _enter_children(
    MergedSearch* search, uint32_t parent, const Bundle* bundle, const Step* found, int total,
    bint reversible,
) noexcept nogil:
    cdef RankKey[MAX_STEPS] keys
    cdef Bundle child
    cdef Arrival arrival
    cdef Cells both
    cdef int i
    for i in range(total):
        keys[i] = entry_at(&search.table, parent).key
        both = bit(found[i].source) | bit(found[i].gap)
        toggle_rank(&keys[i], rank_at(&bundle.board, found[i].source), both)
        prefetch(home_slot(&search.table, &keys[i]))
    for i in range(total):
        child, arrival = bundle[0], REVERSIBLE
        if move_in_bundle(&child, search.grid.ranks, found[i]):
            arrival = REVERSIBLE_WITH_SWAPS
        _enter(search, &child, &keys[i], parent, found[i], arrival if reversible else ONE_WAY)


cdef inline void _enter(
    MergedSearch* search, Bundle* bundle, const RankKey* key, uint32_t parent, Step step,
    Arrival arrival,
) noexcept nogil:
    """Enter a bundle and queue it, unless it is known or not good. After a reversible step it is as
    good as its parent, so it is not tested."""
    cdef BundleTable* table = &search.table
    cdef uint32_t* slot = slot_of(table, key)
    if is_known(table, slot[0], bundle):
        return
    if arrival == ONE_WAY:
        if not may_be_good(&search.direction, bundle) or is_known(table, slot[0], bundle):
            return
    if search.coarse:
        coarsen(bundle)
    cdef bint merged = absorb_twins(table, slot, bundle, search.apart)
    cdef int distance = _distance(&search.direction, bundle)  # The union may hold the far end.
    cdef BundleEntry* entry = entry_at(table, table.size)
    memcpy(entry.possible, &bundle.possible[2], sizeof(entry.possible))
    entry.key, entry.parent, entry.step, entry.distance = key[0], parent, step, distance
    entry.twin, entry.next = slot[0], NOBODY
    entry.flags = SHIFTED if arrival == REVERSIBLE and not merged else 0
    if search.waiting & bit(distance):
        entry_at(table, search.tails[distance]).next = table.size
    else:
        search.heads[distance] = table.size
    slot[0] = search.tails[distance] = table.size
    search.waiting |= bit(distance)
    table.size += 1


cdef inline int _distance(const Direction* direction, const Bundle* bundle) noexcept nogil:
    """About how many cards differ from the far end. It is 0 exactly if the bundle holds that."""
    cdef Cells cards = all_cells(direction.ranks) & ~bundle.board.where[GAP]
    cdef int differing = count(cards & ~in_place(bundle, &direction.far_end, direction.ranks))
    cdef Bundle pinned
    if differing:
        return differing
    pinned = bundle[0]  # Each card can be in place, but perhaps not all at once.
    return 0 if pin(&pinned, &direction.far_end, cards) else 1

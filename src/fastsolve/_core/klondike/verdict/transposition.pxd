# Decided positions of all the games of one solve, chained by depths and talon.
#
# They are matched by dominance, on exact sets. At equal depths and talon, A is at least as good as
# B if B's stock is part of A's, no pair that is whole in B is open in A, and no kind has one twin
# shown only in A and the other only in B. For then A reaches B by raising cards in rising rank and
# laying cards in falling rank, and none of those moves touches an ordered card. No raise is
# blocked: the parents shown in both positions can hold the children that are loose in both.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from fastsolve._core.bits cimport rarely
from fastsolve._core.klondike.cards cimport Cards, either
from fastsolve._core.klondike.forms cimport FreeGame, Game
from fastsolve._core.klondike.state cimport Places, State, whole_pairs
from fastsolve._core.klondike.talon cimport TURNOVER, Talon, this_pass
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Block, Budget, in_time, stop
from fastsolve._core.runtime.memory cimport claim, clear, resize
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef enum:
    FIRST_BITS = 8  # An easy deal clears only 1 KiB.
    LAST_BITS = 31

cdef struct Entry:
    Cards stock
    Cards shown
    uint32_t pairs  # Half of a set of kinds says it all.
    Places talon
    Places reach
    uint32_t next  # Entry 0 is unused, and ends a chain.
    uint16_t depths
    uint8_t turnovers
    uint8_t one_way
    uint8_t won  # Only relaxed games store and read wins, so no verdict rests on one.

cdef struct Known:
    Block* entry_block
    Block* head_block
    Entry* entries
    uint32_t* heads
    uint32_t size
    int bits  # There are 2 ** bits heads, and room for half as many entries.


cdef inline bint open_known(Budget* budget, Known* known) noexcept nogil:
    known.entry_block, known.head_block = claim(budget, 0), claim(budget, 0)
    known.size = 1
    return _reindex(budget, known, FIRST_BITS)


cdef inline bint _reindex(Budget* budget, Known* known, int bits) noexcept nogil:
    """False if the budget has stopped. The blocks may have moved: never look anything up again."""
    cdef uint32_t index
    if bits > LAST_BITS:
        stop(budget, OUT_OF_MEMORY)
        return False
    if not (
        resize(budget, known.entry_block, sizeof(Entry) << bits - 1)
        and resize(budget, known.head_block, sizeof(uint32_t) << bits)
        and clear(budget, known.head_block)
    ):
        return False
    known.entries, known.heads = <Entry*>known.entry_block.data, <uint32_t*>known.head_block.data
    known.bits = bits
    for index in range(1, known.size):
        _link(known, index)
        if index % 16384 == 0 and not in_time(budget):
            return False
    return True


cdef inline uint32_t* _head(const Known* known, Places talon, int depths) noexcept nogil:
    cdef uint64_t key = <uint64_t>talon << 16 | depths
    return known.heads + (key * 0x9e3779b97f4a7c15ULL >> 64 - known.bits)


cdef inline void _link(Known* known, uint32_t index) noexcept nogil:
    cdef uint32_t* head = _head(known, known.entries[index].talon, known.entries[index].depths)
    known.entries[index].next, head[0] = head[0], index


cdef inline Verdict record(
    Budget* budget, Known* known, const State* state, Verdict verdict
) noexcept nogil:
    """Store a verdict and hand it on. Once the budget has stopped, nothing counts as proved."""
    if rarely(budget.stopped):
        return UNKNOWN
    if rarely(known.size >> known.bits - 1):
        if not _reindex(budget, known, known.bits + (2 if known.bits < 16 else 1)):
            return UNKNOWN
    known.entries[known.size] = Entry(
        state.stock, state.shown, whole_pairs(state), state.talon, state.reach, 0, state.depths,
        state.turnovers, state.one_way, verdict == WON,
    )
    _link(known, known.size)
    known.size += 1
    return verdict


cdef inline Verdict look_up(
    Game game, const Known* known, const Talon* talon, State* state
) noexcept nogil:
    """Also strikes off `state.reach` the talon cards that are known to lose.

    The stock pointer matters only through the next talon card played, so each is refuted on its
    own, refutations add up, and a position with none left is lost.
    """
    cdef const Entry* entry
    cdef Cards won
    cdef uint32_t pairs = whole_pairs(state)
    cdef uint32_t index = _head(known, state.talon, state.depths)[0]
    while index:
        entry = &known.entries[index]
        index = entry.next
        # A lost entry must have all of our stock, and a won entry none that we lack.
        won = 0 - <Cards>entry.won
        if (
            entry.talon ^ state.talon | entry.depths ^ state.depths
            | either(entry.shown & ~state.shown) & either(state.shown & ~entry.shown)
            | (entry.stock ^ state.stock) & (state.stock ^ won)
            | (entry.pairs ^ pairs) & <uint32_t>(pairs ^ won)
        ):
            continue
        if won:
            if not (game.real or entry.turnovers > state.turnovers or entry.reach & ~state.reach):
                return WON
        elif Game is FreeGame:
            if not entry.one_way:
                return LOST
        elif _strike(entry, talon, state):
            return LOST
    return UNKNOWN


cdef inline bint _strike(const Entry* lost, const Talon* talon, State* state) noexcept nogil:
    if lost.turnovers < state.turnovers:
        return False
    # Without take-backs, the lost position cannot become one that has fewer cards home.
    if lost.one_way and (not state.one_way or state.shown & ~(lost.shown | lost.stock)):
        return False
    if lost.turnovers > state.turnovers and lost.reach & TURNOVER:
        state.reach &= ~this_pass(talon, state.talon, 0)
    state.reach &= ~lost.reach
    return not state.reach

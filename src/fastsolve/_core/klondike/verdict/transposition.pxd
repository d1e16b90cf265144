# The transposition table: decided positions of one solve, in the real game and in the relaxed games
# of talon.pxd.
#
# Positions are matched by dominance, on exact sets. A *dominates* B, and so is won if B is, when:
#
#   1. they have the same depths and the same ordered cards;
#   2. every free card of B is free in A;
#   3. no pair that is whole in B is open in A;
#   4. no kind has one twin shown only in A and the other only in B.
#
# For then A can become B without touching an ordered card. It sends home, in rising rank, the cards
# that are home only in B, and lays, in falling rank, those shown only in B, from the stock or from
# home. By condition 4 a kind only loses cards or only gains them. So the parents of a kind never
# number fewer than in A or than in B, and can hold the children that are loose in both: no card is
# stuck on one that must go home.
#
# Take-backs, passes and `reach` are compared afterwards, in `probe` and `_strike`. Entries are
# chained by the values of condition 1.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from fastsolve._core.bits cimport rarely
from fastsolve._core.klondike.cards cimport Cards, either
from fastsolve._core.klondike.forms cimport Form, FreeForm
from fastsolve._core.klondike.state cimport Places, State, whole_pairs
from fastsolve._core.klondike.talon cimport TURNOVER, Talon, this_pass
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Block, Budget, in_time, stop
from fastsolve._core.runtime.memory cimport claim, clear, resize
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef enum:
    FIRST_BITS = 8  # An easy deal clears only 1 KiB.
    LAST_BITS = 31

cdef struct Entry:
    Cards free
    Cards shown
    uint32_t pairs  # Half of a set of kinds says it all.
    Places ordered
    Places reach
    uint32_t next  # Entry 0 is unused, and ends a chain.
    uint16_t depths
    uint8_t turnovers
    uint8_t one_way
    uint8_t won  # Only relaxed games store and read wins, so no verdict rests on one.

cdef struct VerdictTable:
    Block* entry_block
    Block* head_block
    Entry* entries
    uint32_t* heads
    uint32_t size
    int bits  # There are 2 ** bits heads, and room for half as many entries.


cdef inline bint open_table(Budget* budget, VerdictTable* table) noexcept nogil:
    table.entry_block, table.head_block = claim(budget, 0), claim(budget, 0)
    table.size = 1
    return _reindex(budget, table, FIRST_BITS)


cdef inline bint _reindex(Budget* budget, VerdictTable* table, int bits) noexcept nogil:
    """False if the budget has stopped. The blocks may have moved: never look anything up again."""
    cdef uint32_t index
    if bits > LAST_BITS:
        stop(budget, OUT_OF_MEMORY)
        return False
    if not (
        resize(budget, table.entry_block, sizeof(Entry) << bits - 1)
        and resize(budget, table.head_block, sizeof(uint32_t) << bits)
        and clear(budget, table.head_block)
    ):
        return False
    table.entries, table.heads = <Entry*>table.entry_block.data, <uint32_t*>table.head_block.data
    table.bits = bits
    for index in range(1, table.size):
        _link(table, index)
        if index % 16384 == 0 and not in_time(budget):
            return False
    return True


cdef inline uint32_t* _head(const VerdictTable* table, Places ordered, int depths) noexcept nogil:
    cdef uint64_t key = <uint64_t>ordered << 16 | depths
    return table.heads + (key * 0x9e3779b97f4a7c15ULL >> 64 - table.bits)


cdef inline void _link(VerdictTable* table, uint32_t index) noexcept nogil:
    cdef uint32_t* head = _head(table, table.entries[index].ordered, table.entries[index].depths)
    table.entries[index].next, head[0] = head[0], index


cdef inline Verdict store(
    Budget* budget, VerdictTable* table, const State* state, Verdict verdict
) noexcept nogil:
    """Store a verdict and hand it on. Once the budget has stopped, nothing counts as proved."""
    if rarely(budget.stopped):
        return UNKNOWN
    if rarely(table.size >> table.bits - 1):
        if not _reindex(budget, table, table.bits + (2 if table.bits < 16 else 1)):
            return UNKNOWN
    table.entries[table.size] = _entry_of(state, verdict)
    _link(table, table.size)
    table.size += 1
    return verdict


cdef inline Verdict probe(
    Form form, const VerdictTable* table, const Talon* talon, State* state
) noexcept nogil:
    """Also strikes off `state.reach` the talon cards that are known to lose.

    The stock pointer matters only through the next talon card played, so each is refuted on its
    own, refutations add up, and a position with none left is lost.
    """
    cdef const Entry* entry
    cdef Entry ours = _entry_of(state, UNKNOWN)
    cdef uint32_t index = _head(table, state.ordered, state.depths)[0]
    while index:
        entry = &table.entries[index]
        index = entry.next
        if entry.won:
            if not form.real and _dominates(&ours, entry) and _offers_as_much(state, entry):
                return WON
        elif _dominates(entry, &ours):
            if Form is FreeForm:
                if not entry.one_way:  # Else take-backs, which this form has, might have saved it.
                    return LOST
            elif _strike(entry, talon, state):
                return LOST
    return UNKNOWN


cdef inline Entry _entry_of(const State* state, Verdict verdict) noexcept nogil:
    return Entry(
        state.free, state.shown, whole_pairs(state), state.ordered, state.reach, 0, state.depths,
        state.turnovers, state.one_way, verdict == WON,
    )


cdef inline bint _dominates(const Entry* stronger, const Entry* weaker) noexcept nogil:
    """Each line gathers what breaks one of the four conditions above."""
    cdef Cards other_chain = stronger.depths ^ weaker.depths | stronger.ordered ^ weaker.ordered
    cdef Cards missing_free = weaker.free & ~stronger.free
    cdef Cards opened_pairs = weaker.pairs & ~stronger.pairs  # Not whole, so by 2 they are open.
    cdef Cards exchanged_twins = (
        either(stronger.shown & ~weaker.shown) & either(weaker.shown & ~stronger.shown)
    )
    return not (other_chain | missing_free | opened_pairs | exchanged_twins)


cdef inline bint _offers_as_much(const State* state, const Entry* won) noexcept nogil:
    """Whether the rules and the talon allow whatever they allowed in the won position."""
    return (
        state.one_way <= won.one_way and state.turnovers >= won.turnovers
        and not won.reach & ~state.reach
    )


cdef inline bint _strike(const Entry* lost, const Talon* talon, State* state) noexcept nogil:
    """Take out of `reach` what lost in a dominating position, and tell whether none is left."""
    if lost.turnovers < state.turnovers:  # The extra pass might have saved it.
        return False
    # A loss without take-backs says nothing of a game with them. Nor can that position become this
    # one if a card is shown here and home there.
    if lost.one_way and (not state.one_way or state.shown & ~(lost.shown | lost.free)):
        return False
    # With a pass to spare, it could turn the waste over, and so had all of a new pass on offer.
    if lost.turnovers > state.turnovers and lost.reach & TURNOVER:
        state.reach &= ~this_pass(talon, state.ordered, 0)
    state.reach &= ~lost.reach
    return not state.reach

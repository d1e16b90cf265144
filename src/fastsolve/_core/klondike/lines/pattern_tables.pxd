# Two small games, solved exactly once for each deal, that count moves no win can avoid.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from fastsolve._core.bits cimport bit, count, extract, highest, pop_index
from fastsolve._core.klondike.cards cimport (
    DECK, FLOOR, KINGS, Cards, children, either, ready, run_from_floor
)
from fastsolve._core.klondike.rules cimport COLUMNS, TALON_ROOM, Layout
from fastsolve._core.klondike.state cimport DealtColumns, Places, State
from fastsolve._core.notation cimport suit_of
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport claim_data

cdef enum:
    STUCK = 200  # More than any count of forced moves: the columns can never be cleared.

cdef struct SuitTable:
    Places places  # The suit's talon cards.
    int size
    uint8_t* detours  # [how many of them are in the waste << size | which of them remain]


cdef inline uint8_t* forced_moves(
    Budget* budget, const Layout* layout, const DealtColumns* dealt, const State* start
) noexcept nogil:
    """For each `State.depths`, the fewest bases that must still move to a column; or NULL.

    Dealt cards leave their places in some order. One that goes straight home leaves after every
    lower card of its suit. Any other needs a parent that is not face down, or as a King, a column
    that has been cleared. Nothing else is asked, so every real line is a line of this game.
    """
    cdef uint8_t* forced = <uint8_t*>claim_data(budget, start.depths + 1)
    if forced:
        _fill_forced(layout, dealt, forced, COLUMNS, 0, 0, 0, False)
    return forced


cdef inline int _fill_forced(
    const Layout* layout, const DealtColumns* dealt, uint8_t* forced, int columns, int depths,
    Cards in_place, Cards bases, bint cleared,
) noexcept nogil:
    """Try every depth of the first `columns` columns, in rising order. Returns the next index."""
    if not columns:
        forced[depths] = _least_forced(dealt, forced, depths, in_place, bases, cleared)
        return depths + 1
    cdef int row, column = columns - 1
    cdef Cards base
    depths = _fill_forced(layout, dealt, forced, column, depths, in_place, bases, True)
    for row in range(min(layout.size[column], layout.face_down[column] + 1)):
        base = bit(layout.columns[column][row])
        in_place |= base
        depths = _fill_forced(
            layout, dealt, forced, column, depths, in_place, bases | base, cleared
        )
    return depths


cdef inline int _least_forced(
    const DealtColumns* dealt, const uint8_t* forced, int depths, Cards in_place, Cards bases,
    bint cleared,
) noexcept nogil:
    cdef Cards straight_home = ready(run_from_floor((DECK | FLOOR) & ~in_place))
    cdef Cards has_place = children(either(DECK & ~in_place | bases))
    cdef Cards rest = bases & ~dealt.table_kings
    cdef int card, least = STUCK if rest else 0
    if cleared or bases & dealt.table_kings:
        has_place |= KINGS
    rest &= straight_home | has_place
    while rest:
        card = pop_index(&rest)
        least = min(least, forced[depths - dealt.radix[card]] + <int>(~straight_home >> card & 1))
    return least


cdef inline bint open_suit_table(
    Budget* budget, const Layout* layout, int suit, SuitTable* table
) noexcept nogil:
    """The fewest talon cards of a suit that cannot go straight home in this pass, at either draw.

    Such a card makes a *detour*: it visits a column or is turned again.
    The waste is a stack, and its top goes straight home only if no lower card of its suit is left
    in the talon. So turn a card, or take the top one off, at a price of 1 if a lower one remains.
    """
    cdef uint32_t[TALON_ROOM] lower  # For each of the suit's cards.
    cdef uint8_t[TALON_ROOM] cards
    cdef uint32_t remaining
    cdef uint64_t rest
    cdef int place, other, turned, top, least, size = 0
    table.places = 0
    for place in range(layout.talon_size):
        if suit_of(layout.talon[place]) == suit:
            table.places |= 1U << place
            cards[size] = layout.talon[place]
            size += 1
    for place in range(size):
        lower[place] = 0
        for other in range(size):
            lower[place] |= (cards[other] < cards[place]) << other
    table.size = size
    table.detours = <uint8_t*>claim_data(budget, size + 1 << size)
    if not table.detours:
        return False
    table.detours[0] = 0
    for remaining in range(1, 1U << size):
        rest, least = remaining, STUCK
        for turned in range(count(remaining), 0, -1):
            top = highest(rest)
            rest ^= bit(top)
            least = min(
                least,
                table.detours[turned - 1 << size | remaining ^ bit(top)]
                + (lower[top] & remaining != 0),
            )
            table.detours[turned << size | remaining] = least
        table.detours[remaining] = least
    return True


cdef inline int detours(const SuitTable* tables, Places talon, Places waste) noexcept nogil:
    cdef const SuitTable* table
    cdef int suit, total = 0
    for suit in range(4):
        table = &tables[suit]
        total += table.detours[
            count(waste & table.places) << table.size | extract(talon, table.places)
        ]
    return total

# The moves of the verdict search. A *choice* plays one base or one ordered card; it is listed
# cheaply, and its macro moves are made only when its turn comes.
#
#   choice    priority: 24, signed | HOME | 0 | card: 6

from fastsolve._core.bits cimport bit, first, pop, pop_index
from fastsolve._core.klondike.cards cimport (
    Cards, Kinds, either, parents, ready, run_from_floor, safe
)
from fastsolve._core.klondike.forms cimport Form, OrderedForm
from fastsolve._core.klondike.state cimport (
    DealtColumns, Places, State, build_up_to, extend, fill_slot, goes_only_home, hidden, leave_base,
    loose, returnable, slots
)
from fastsolve._core.klondike.talon cimport (
    Talon, cards_at, come_before, leave_talon, on_offer, places_of, steady_places
)
from fastsolve._core.klondike.verdict.macros cimport Room, copy_to, raise_card, with_slot
from fastsolve._core.klondike.verdict.ordering cimport (
    Ordering, Prospects, rate_base_to_column, rate_base_to_home, rate_talon_to_column,
    rate_talon_to_home
)

cdef enum:
    HOME = 128
    MAX_CHOICES = 7 + 24 + 4  # To a column, and home.

cdef struct Choices:
    Prospects seen
    Places refuted  # Talon cards that sleep in the lines that tap past them; see sleep_sets.pxd.
    int size
    int[MAX_CHOICES] items


cdef inline void _add(Choices* choices, int priority, int move) noexcept nogil:
    choices.items[choices.size] = priority * 256 + move
    choices.size += 1


cdef inline Cards card_of_choice(int choice) noexcept nogil:
    return bit(choice & 63)


cdef inline void list_choices(
    Form form, const DealtColumns* dealt, const Talon* talon, const Ordering* ordering,
    const State* state, Choices* choices,
) noexcept nogil:
    cdef Prospects seen
    cdef Cards offered, rest
    cdef int card
    seen.slot = slots(state)
    seen.movable = extend(seen.slot, either(state.free | returnable(state)))
    seen.homeward = ready(run_from_floor(state.home | state.free))
    seen.hidden, seen.playable = hidden(dealt, state), 0
    choices.seen, choices.refuted, choices.size = seen, 0, 0
    rest = state.base & seen.movable & ~state.asleep
    while rest:
        card = pop_index(&rest)
        _add(choices, rate_base_to_column(ordering, dealt, state, &seen, card), card)
    rest = state.base & seen.homeward & parents(seen.movable)
    while rest:
        card = pop_index(&rest)
        _add(choices, rate_base_to_home(ordering, dealt, state, &seen, card), HOME | card)

    if Form is OrderedForm:  # Ordered cards are never postponed or played unasked, not even Aces.
        offered = cards_at(talon, worth_reaching(talon, state)) & ~state.asleep
        if talon.limited:
            seen.playable = places_of(talon, offered & (seen.homeward | seen.movable))
        rest = offered & seen.homeward
        while rest:
            card = pop_index(&rest)
            _add(choices, rate_talon_to_home(ordering, talon, state, &seen, card), HOME | card)
        rest = offered & seen.movable & ~goes_only_home(state)  # The talon ends up the same.
        while rest:
            card = pop_index(&rest)
            _add(choices, rate_talon_to_column(ordering, talon, state, &seen, card), card)


cdef inline Places worth_reaching(const Talon* talon, const State* state) noexcept nogil:
    """The places on offer, but none beyond a card that goes home for nothing.

    Such a card is safe; or it can come back, and lands on a safe card, which never has to. If its
    play is steady (talon.pxd), a line that taps past it can send it home on the way.
    """
    cdef Places offered = on_offer(talon, state)
    if not talon.limited:
        return offered
    cdef Cards lands_on_safe = safe(state.home) << 1
    cdef Cards harmless = safe(state.home) if state.one_way else safe(state.home) | lands_on_safe
    cdef Cards steady = cards_at(talon, offered & steady_places(talon, state))
    cdef Places due = places_of(talon, ready(state.home) & harmless & steady)
    if not due:
        return offered
    cdef Places earliest = first(due & state.reach or due)
    return offered & come_before(state, earliest) | earliest


cdef inline int take_best(Choices* choices) noexcept nogil:
    cdef int i, item, best
    choices.size -= 1
    best = choices.items[choices.size]
    for i in range(choices.size):
        item = choices.items[i]
        choices.items[i], best = min(item, best), max(item, best)
    return best


cdef inline State* make_choice(
    Form form, const Room* room, const DealtColumns* dealt, const Talon* talon, const State* state,
    Kinds slot, int choice, State* out,
) noexcept nogil:
    """Write every minimal way to carry the choice out, and return their end."""
    cdef Cards card = card_of_choice(choice)
    cdef bint is_base = Form is not OrderedForm or state.base & card != 0
    cdef State* end
    if choice & HOME and is_base:
        return raise_card(room, dealt, state, card, out)
    if choice & HOME:
        end = copy_to(room, state, out)
    else:
        end = with_slot(room, state, either(card), slot, out)
    while out < end:
        if choice & HOME:
            build_up_to(dealt, out, card)
            out.home |= card
        else:
            fill_slot(out, card)
        if is_base:
            leave_base(dealt, out, card)
        else:
            leave_talon(talon, out, card)
        out += 1
    return end


cdef inline State* costly_raises(
    const Room* room, const DealtColumns* dealt, const State* state, const Prospects* seen,
    State* out,
) noexcept nogil:
    """Every way to send home a loose or an open card that `auto_play` has left in its column.

    Such a raise may lose: it spends free cards, decides between open twins, or cannot be taken
    back. No other raise is needed. Bases and ordered cards are choices, a free card goes home when
    a card above it does (macros.pxd), and `auto_play` has made every raise that costs nothing.
    """
    # Only free cards are missing beneath these at home, and a macro move might uncover them.
    cdef Cards loose_cards = loose(state) & seen.homeward & parents(seen.movable)
    # Likewise, but uncovered already: a covered open card may as well go home from the stock.
    cdef Cards open_cards = state.open & run_from_floor(state.home | state.free)
    open_cards &= parents(seen.slot)
    cdef Cards rest = loose_cards | open_cards
    while rest:
        out = raise_card(room, dealt, state, pop(&rest), out)
    return out

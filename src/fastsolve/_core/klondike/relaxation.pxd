# Proof of a loss without search. cards.pxd and state.pxd define the terms.
#
# A talon card is *exposed* once it might come to the top of the waste (talon.pxd). The *relaxation*
# is a game in which a slot, once it appears, is never used up, and an exposed card stays *at hand*,
# ready to be played. No move harms another there, so all are made at once, in rounds. By induction
# over its moves, a winning line makes no move that the relaxation does not. So if a card stays
# hidden or unexposed even there, the position is lost.
#
# Three rules hold back moves that no winning line can have made yet:
#
# 1. Pins. A child *pins* a card if it is loose now, or must move before that card goes home, since
#    it lies above that card or a lower one of its suit. Nothing lies on a card as it goes home, so
#    the child is then at home, or on the card's twin. With one pinning child that cannot go home,
#    the twin must be able to hold it; with two, the card cannot go home.
# 2. Second bases. A base is *second* if its twin is loose, or was above it in its column. The twin
#    takes one parent, so the base needs both parents, or the twin home.
# 3. Sleep. A sleeping base (verdict/sleep_sets.pxd) loses by moving for as long as its slot stays
#    spare. That ends only when a parent goes home, or when its twin takes a slot first, after which
#    it is a second base. Until then it stays put.
#
# Kings are left out of the last two: any of the four may take any empty column. Under a pass limit,
# sweep.pxd decides which talon cards come to hand.

from fastsolve._core.bits cimport pop, pop_index
from fastsolve._core.klondike.cards cimport (
    DECK, KINGS, Cards, Kinds, both, children, either, parents, run_from_floor, tops, twins
)
from fastsolve._core.klondike.forms cimport Form, OrderedForm
from fastsolve._core.klondike.state cimport (
    Burial, DealtColumns, Places, State, bury, extend, hidden, loose, slots
)
from fastsolve._core.klondike.talon cimport Talon, cards_at, exposed, on_offer, place_of

cdef struct Relaxation:
    # These only grow from round to round:
    Cards at_hand  # Talon cards that may be played.
    Cards seen  # Cards that are or were face up in a column.
    Cards can_go_home  # Or are there.
    Cards playable  # What could leave its place in the last round.
    Cards room_for_second  # Rule 2.
    Cards comers  # Rule 3: cards that are not loose now, but may come to be.
    Kinds slot
    # These only shrink:
    Cards stays_home  # Home cards that could not come back yet.
    Cards asleep
    # The front line:
    Cards base  # Those that have not moved yet.
    # As in the real position:
    Cards home
    Cards in_columns
    Cards loose
    Cards may_return  # From home.
    Cards frees_slot  # Going home, these give a slot back. Later arrivals never used one up.
    Burial burial  # Rules 1 and 2. A loose card has left its place before any other can.


cdef inline void begin_relaxation(
    const DealtColumns* dealt, const State* state, Cards at_hand, Relaxation* relaxed
) noexcept nogil:
    relaxed.at_hand, relaxed.seen, relaxed.base = at_hand, state.shown, state.base
    relaxed.can_go_home = run_from_floor(state.home | at_hand)
    relaxed.playable = relaxed.room_for_second = relaxed.comers = 0
    relaxed.home = relaxed.stays_home = state.home
    relaxed.slot = slots(state)
    relaxed.asleep, relaxed.loose = state.asleep & relaxed.slot & ~KINGS, loose(state)
    relaxed.in_columns = state.shown | state.open
    relaxed.may_return = 0 if state.one_way else DECK
    relaxed.frees_slot = (relaxed.in_columns & ~state.base | dealt.table_kings) & ~state.home
    relaxed.burial = dealt.burial
    bury(&relaxed.burial, loose(state), DECK)


cdef inline Cards _unpinned(const Relaxation* relaxed, Cards can_hold) noexcept nogil:
    """Rule 1: the cards whose pinning children all have somewhere else to be."""
    cdef Cards by_first = relaxed.burial.pinned_by[0] & parents(~relaxed.can_go_home)
    cdef Cards by_second = relaxed.burial.pinned_by[1] & twins(parents(~relaxed.can_go_home))
    cdef Cards by_neither = ~(by_first | by_second), by_both = by_first & by_second
    return by_neither | twins(can_hold) & ~by_both


cdef inline Cards _room_for_second(Cards home, Cards can_hold) noexcept nogil:
    """Rule 2: Kings, and cards whose twin can go home or whose parents can both hold a card."""
    return KINGS | twins(home) | children(both(can_hold))


cdef inline Cards crowded_out(const Relaxation* relaxed) noexcept nogil:
    """Rule 2: the second cards for which there is no room."""
    return relaxed.burial.under_twin & ~relaxed.room_for_second


cdef inline Kinds parent_may_leave(const Relaxation* relaxed) noexcept nogil:
    """Rule 3. A parent that comes later and leaves again takes only the slot that it brought."""
    return children(either(relaxed.can_go_home & relaxed.in_columns))


cdef inline Cards _woken(const Relaxation* relaxed) noexcept nogil:
    """Rule 3: the cards whose slot might be spare no longer, and that would still have one."""
    return parent_may_leave(relaxed) | twins(relaxed.comers) & relaxed.room_for_second


cdef inline bint relaxation_step(const DealtColumns* dealt, Relaxation* relaxed) noexcept nogil:
    """Play one round: every move of the columns and foundations. False if there was none."""
    cdef Kinds fits = extend(relaxed.slot, either(relaxed.at_hand))  # Chains from the hand too.
    cdef Kinds uncovered = parents(fits)  # What lies on these can shift to the twin.
    cdef Cards came_back = relaxed.home ^ relaxed.stays_home
    # The cards that can be in a column, and so have a child on them.
    cdef Cards can_hold = relaxed.seen | relaxed.in_columns | relaxed.at_hand & fits | came_back

    # Cards at hand are not checked for pins, which only makes the test weaker.
    cdef Cards raisable = relaxed.seen & uncovered & _unpinned(relaxed, can_hold)
    cdef Cards home = run_from_floor(relaxed.home | relaxed.at_hand | raisable)
    cdef Cards back = tops(relaxed.stays_home) & fits & relaxed.may_return
    cdef Cards raised = home ^ relaxed.can_go_home
    relaxed.can_go_home = home
    relaxed.stays_home ^= back

    relaxed.room_for_second = _room_for_second(home, can_hold)
    relaxed.comers = (can_hold | back) & ~relaxed.loose
    relaxed.asleep &= ~_woken(relaxed)
    relaxed.playable = home | fits & ~crowded_out(relaxed) & ~relaxed.asleep

    # Slots appear where a card in a slot goes home, under a card from home, and as bases move.
    cdef Kinds slot = fits | either(home & relaxed.frees_slot & uncovered) | children(either(back))
    cdef Cards moving = relaxed.base & relaxed.playable
    # New chains and woken bases have taken effect in this round already, so they do not count.
    cdef bint changed = (moving | back | raised | slot ^ fits) != 0
    cdef Cards beneath, turned = 0
    while moving:
        beneath = dealt.under[pop_index(&moving)]
        turned |= beneath
        moving |= beneath & relaxed.playable & ~dealt.table_kings
        slot |= 0 if beneath else KINGS
    relaxed.slot = slot | children(either(turned)) | (KINGS if slot & KINGS else 0)
    relaxed.seen |= turned
    relaxed.base = (relaxed.base | turned & ~dealt.table_kings) & ~relaxed.playable
    return changed


cdef inline bint relaxation_is_lost(
    Form form, const DealtColumns* dealt, const Talon* talon, const State* state
) noexcept nogil:
    """True proves that the position is lost; false proves nothing."""
    cdef Cards must_show = hidden(dealt, state)
    cdef Cards waiting = 0  # Exposed, and not yet playable.
    cdef Cards played
    cdef Places more, unexposed = 0, gone = 0
    cdef Relaxation relaxed
    cdef bint changed
    if Form is OrderedForm:
        waiting = cards_at(talon, on_offer(talon, state))
        unexposed = state.ordered & ~on_offer(talon, state)
    begin_relaxation(dealt, state, state.free | waiting, &relaxed)
    while must_show & ~relaxed.seen or unexposed:
        changed = relaxation_step(dealt, &relaxed)
        played = waiting & relaxed.playable if unexposed else 0
        if played:
            waiting ^= played
            while played:
                gone |= place_of(talon, pop(&played))
            more = exposed(talon, state, gone) & unexposed
            unexposed ^= more
            waiting |= cards_at(talon, more)
            relaxed.at_hand |= waiting
        elif not changed:
            return True
    return False

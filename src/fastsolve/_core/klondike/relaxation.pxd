# Proof of a loss without search.
#
# Play a game in which a slot, once it appears, is never used up, and a talon card, once exposed,
# stays at hand. Every real line is a line of that game. So if a card stays hidden or unexposed
# even there, the position is lost. Two rules of capacity, which hold in the real game, sharpen it:
#
# - A card cannot go home while a child that must already have moved can neither go home nor lie
#   on the card's twin.
# - A base whose twin is loose, or was above it in its column, needs both parents or the twin home.
#
# And a sleeping base (sleep.pxd) that has a slot keeps it spare, and so stays put, until a parent
# can go home, or its twin can take a slot first, which makes it such a second base. Every line in
# which it moves sooner is known to lose. Kings are left out: any of the four may take their slot.

from fastsolve._core.bits cimport pop, pop_index
from fastsolve._core.klondike.cards cimport (
    DECK, KINGS, Cards, Kinds, both, children, either, parents, run_from_floor, tops, twins
)
from fastsolve._core.klondike.forms cimport Game, OrderedGame
from fastsolve._core.klondike.state cimport Deal, Places, State, extend, hidden, loose, slots
from fastsolve._core.klondike.talon cimport Talon, cards_at, exposed, on_offer, place_of

cdef struct Easy:  # The easy game so far. `stays_home` and `asleep` only shrink; the others grow.
    Cards at_hand  # Talon cards.
    Cards seen  # Cards that are or were face up in a column.
    Cards base
    Cards can_go_home
    Cards stays_home
    Cards asleep
    Cards playable  # What could leave its place in the last round.
    Kinds slot
    # Fixed:
    Cards home
    Cards in_columns
    Cards loose
    Cards may_return
    Cards frees_slot  # Going home, these give their slot back.
    Cards[2] pinned_by
    Cards second  # Those under the second rule of capacity.


cdef inline void begin_easy(
    const Deal* deal, const State* state, Cards at_hand, Easy* easy
) noexcept nogil:
    easy.at_hand, easy.seen, easy.base = at_hand, state.shown, state.base
    easy.can_go_home = run_from_floor(state.home | at_hand)
    easy.home = easy.stays_home = state.home
    easy.slot = slots(state)
    easy.asleep, easy.loose = state.asleep & easy.slot & ~KINGS, loose(state)
    easy.in_columns = state.shown | state.open
    easy.may_return = 0 if state.one_way else DECK
    easy.frees_slot = (easy.in_columns & ~state.base | deal.table_kings) & ~state.home
    easy.pinned_by[0] = deal.pinned_by[0] | parents(loose(state))
    easy.pinned_by[1] = deal.pinned_by[1] | twins(parents(loose(state)))
    easy.second = (deal.under_twin | twins(loose(state))) & ~KINGS


cdef inline bint play_easy(const Deal* deal, Easy* easy) noexcept nogil:
    """Make every move of the columns and foundations at once. False if there was none."""
    cdef Kinds fits = extend(easy.slot, either(easy.at_hand))
    cdef Kinds uncovered = parents(fits)
    cdef Cards can_hold = (
        easy.seen | easy.in_columns | easy.at_hand & fits | easy.home ^ easy.stays_home
    )

    cdef Cards pinned_0 = easy.pinned_by[0] & parents(~easy.can_go_home)
    cdef Cards pinned_1 = easy.pinned_by[1] & twins(parents(~easy.can_go_home))
    cdef Cards released = ~(pinned_0 & pinned_1) & (~(pinned_0 | pinned_1) | twins(can_hold))
    cdef Cards home = run_from_floor(easy.home | easy.at_hand | easy.seen & uncovered & released)

    cdef Cards back = tops(easy.stays_home) & fits & easy.may_return
    cdef Cards room_for_two = twins(home) | children(both(can_hold))
    easy.asleep &= ~(
        twins((can_hold | back) & ~easy.loose) & room_for_two
        | children(either(home & easy.in_columns))
    )
    easy.playable = home | fits & (~easy.second | room_for_two) & ~easy.asleep

    cdef Kinds slot = fits | either(home & easy.frees_slot & uncovered) | children(either(back))
    cdef Cards moving = easy.base & easy.playable
    cdef bint changed = (moving | back | home ^ easy.can_go_home | slot ^ fits) != 0
    cdef Cards beneath, turned = 0
    while moving:
        beneath = deal.under[pop_index(&moving)]
        turned |= beneath
        moving |= beneath & easy.playable & ~deal.table_kings
        slot |= 0 if beneath else KINGS
    easy.slot = slot | children(either(turned)) | (KINGS if slot & KINGS else 0)
    easy.seen |= turned
    easy.base = (easy.base | turned & ~deal.table_kings) & ~easy.playable
    easy.can_go_home = home
    easy.stays_home ^= back
    return changed


cdef inline bint hopeless(
    Game game, const Deal* deal, const Talon* talon, const State* state
) noexcept nogil:
    cdef Cards must_show = hidden(deal, state)
    cdef Cards waiting = 0  # Exposed, and not yet playable.
    cdef Cards played
    cdef Places more, unexposed = 0, gone = 0
    cdef Easy easy
    cdef bint changed
    if Game is OrderedGame:
        waiting = cards_at(talon, on_offer(talon, state))
        unexposed = state.talon & ~on_offer(talon, state)
    begin_easy(deal, state, state.stock | waiting, &easy)
    while must_show & ~easy.seen or unexposed:
        changed = play_easy(deal, &easy)
        played = waiting & easy.playable if unexposed else 0
        if played:
            waiting ^= played
            while played:
                gone |= place_of(talon, pop(&played))
            more = exposed(talon, state, gone) & unexposed
            unexposed ^= more
            waiting |= cards_at(talon, more)
            easy.at_hand |= waiting
        elif not changed:
            return True
    return False

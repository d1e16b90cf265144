# The relaxation of relaxation.pxd under a pass limit, where a tap buries cards.
#
# The *sweep* goes through the talon pass by pass and tap by tap, with the waste as a pile. It plays
# each top card that has somewhere to go, and that card is at hand from then on. It stops wherever a
# real tap could. So by induction over the taps, a winning line has at each of them played only
# cards that the sweep has played. If the sweep leaves a card in the talon, there is no such line.
#
# The three rules of the relaxation reach into the talon:
#
# 1, 2. In the last pass the waste is a column. A card in it pins its parents, and makes a second
#       base of a twin beneath it, just as a dealt card does.
# 3.    A sleeping talon card (verdict/sleep_sets.pxd) blocks the waste for as long as its slot
#       stays spare. That ends only when a parent goes home, or a rival for the slot comes to the
#       columns: its twin or, for a King, any other King.

from fastsolve._core.bits cimport count, highest
from fastsolve._core.klondike.cards cimport KINGS, Cards, ready, twins
from fastsolve._core.klondike.relaxation cimport (
    Relaxation, begin_relaxation, crowded_out, parent_may_leave, relaxation_step
)
from fastsolve._core.klondike.state cimport DealtColumns, Places, State, bury, hidden, returnable
from fastsolve._core.klondike.talon cimport TURNOVER, Talon, cards_at, later_tops, this_pass

cdef struct Sweep:
    Relaxation relaxed
    Cards welcome  # What a column or a foundation would take from the waste, as of the last round.
    Cards asleep  # Talon cards.
    bint moving  # The columns and foundations may have a move left.


cdef inline bint sweep_is_lost(
    const DealtColumns* dealt, const Talon* talon, const State* state
) noexcept nogil:
    """True proves that the position is lost; false proves nothing."""
    cdef Sweep sweep
    if sweep_talon(dealt, talon, state, &sweep):
        return True
    while hidden(dealt, state) & ~sweep.relaxed.seen:
        if not relaxation_step(dealt, &sweep.relaxed):
            return True
    return False


cdef inline Places sweep_talon(
    const DealtColumns* dealt, const Talon* talon, const State* state, Sweep* sweep
) noexcept nogil:
    """Play every pass, and return the places that are left. The columns may still have moves."""
    cdef Places left = state.ordered, tops = state.reach & ~TURNOVER
    cdef Places turned, earlier  # All places up to the top of this tap, and of the one before.
    cdef Places waste
    cdef int top, turnovers = state.turnovers
    cdef bint begun = False  # Until a card is played, `reach` alone says which may be.
    cdef bint may_turn_over
    begin_relaxation(dealt, state, state.free, &sweep.relaxed)
    sweep.relaxed.may_return = returnable(state)  # Safe cards would only cost rounds.
    sweep.welcome, sweep.asleep, sweep.moving = 0, state.asleep & ~state.base, True
    while True:
        turned = 0
        while tops:
            earlier, turned = turned, tops ^ tops - 1
            tops &= tops - 1
            waste = left & turned
            if not turnovers:
                _bury(sweep, cards_at(talon, waste & ~earlier), cards_at(talon, waste & earlier))
            while waste:
                top = highest(waste)
                if not _can_leave(dealt, sweep, talon.card[top]):
                    break
                if not begun:  # Now every later top of the pass may be played too.
                    begun = True
                    tops = this_pass(talon, state.ordered, count(state.ordered & turned)) & ~turned
                waste ^= 1U << top
                left ^= 1U << top
                sweep.relaxed.at_hand |= talon.card[top]
                sweep.moving = True
        may_turn_over = turnovers and (begun or state.reach & TURNOVER)
        if not left or not may_turn_over:
            return left
        begun, turnovers = True, turnovers - 1
        tops = later_tops(talon, state, state.ordered ^ left)


cdef inline void _bury(Sweep* sweep, Cards tapped, Cards beneath) noexcept nogil:
    """Rules 1 and 2, for a tap of the last pass. The order within a tap tells too little to pay."""
    bury(&sweep.relaxed.burial, tapped, beneath)
    sweep.welcome &= ~crowded_out(&sweep.relaxed) | ready(sweep.relaxed.can_go_home)


cdef inline bint _can_leave(const DealtColumns* dealt, Sweep* sweep, Cards card) noexcept nogil:
    """Play the columns and foundations, but only until the top of the waste can go somewhere."""
    cdef Relaxation* relaxed = &sweep.relaxed
    while not card & sweep.welcome:
        if not sweep.moving:
            return False
        sweep.moving = relaxation_step(dealt, relaxed)
        if sweep.asleep:
            sweep.asleep &= ~contested(dealt, relaxed)
        sweep.welcome = (relaxed.playable | ready(relaxed.can_go_home)) & ~sweep.asleep
    return True


cdef inline Cards contested(const DealtColumns* dealt, const Relaxation* relaxed) noexcept nogil:
    """Rule 3: the cards whose slot might be spare no longer."""
    cdef Cards twin_came = twins(relaxed.comers)
    cdef Cards seated = dealt.table_kings & ~relaxed.home  # These have a column of their own.
    cdef Cards king_came = KINGS if relaxed.comers & KINGS & ~seated else 0
    return parent_may_leave(relaxed) | twin_came | king_came

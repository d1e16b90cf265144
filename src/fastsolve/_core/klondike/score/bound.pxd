# An upper bound on the score: the cards that go home in the relaxation (relaxation.pxd).
#
# The verdict search stops the relaxation at a card that stays hidden, which says nothing of the
# score. Here it is played to its end. Its rules hold for any line, won or not, but for sleep: a
# sleeping move is one that cannot beat the best score so far. So with sleepers, the bound holds
# only for the lines that beat that score, which is all that the search asks.
#
# The sweep's pins and second cards hold even for a line that never reaches the last pass: it never
# plays the buried card, so neither that card nor a higher one of its suit goes home.
#
# A sleeping card can refute the whole position. If no such line could need its slot, for a rival or
# to send a parent home, each could as well have laid the card there first. That move is known not
# to beat the score, so there is no such line.

from fastsolve._core.bits cimport count
from fastsolve._core.klondike.cards cimport DECK, Cards
from fastsolve._core.klondike.relaxation cimport Relaxation, begin_relaxation, relaxation_step
from fastsolve._core.klondike.state cimport DealtColumns, Places, State, slots
from fastsolve._core.klondike.sweep cimport Sweep, contested, sweep_talon
from fastsolve._core.klondike.talon cimport Talon, cards_at, exposed, on_offer, places_of


cdef inline int score_bound(
    const DealtColumns* dealt, const Talon* talon, const State* state
) noexcept nogil:
    """No line that beats the best score so far brings more cards home. 0 if there is none."""
    cdef Sweep sweep
    cdef Relaxation* relaxed = &sweep.relaxed
    if talon.limited and state.ordered:
        sweep_talon(dealt, talon, state, &sweep)
        while relaxation_step(dealt, relaxed):
            pass
    else:
        _play_without_pass_limit(dealt, talon, state, relaxed)
    if state.asleep & slots(state) & ~contested(dealt, relaxed):
        return 0
    return count(relaxed.can_go_home & DECK)


cdef inline void _play_without_pass_limit(
    const DealtColumns* dealt, const Talon* talon, const State* state, Relaxation* relaxed
) noexcept nogil:
    """A talon card that can be played exposes more of them, as in `relaxation_is_lost`."""
    cdef Places offered = on_offer(talon, state)
    cdef Cards played, waiting = cards_at(talon, offered)
    cdef Places gone = 0
    cdef bint changed = True
    begin_relaxation(dealt, state, state.free | waiting, relaxed)
    while changed:
        changed = relaxation_step(dealt, relaxed)
        played = waiting & relaxed.playable
        if played:
            gone |= places_of(talon, played)
            waiting = cards_at(talon, (offered | exposed(talon, state, gone)) & ~gone)
            relaxed.at_hand |= waiting
            changed = True

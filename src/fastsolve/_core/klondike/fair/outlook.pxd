# What could be played before another card turns up. The truth lies between two quick estimates:
# `outlook` never uses up a slot, and `rehearse` really plays the talon, without looking ahead.

from fastsolve._core.bits cimport first, lowest
from fastsolve._core.klondike.cards cimport (
    KINGS, Cards, Kinds, either, parents, ready, run_from_floor
)
from fastsolve._core.klondike.fair.view cimport Hidden, bare, deep, go_home, lift_base
from fastsolve._core.klondike.state cimport (
    Places, State, extend, fill_slot, loose, returnable, slots
)
from fastsolve._core.klondike.talon cimport (
    Talon, cards_at, exposed, last_place, leave_talon, places_of
)

cdef struct Outlook:
    Places met  # The ordered cards that come to the top.
    Places gone  # Those that are played.
    Cards fits  # The cards, wherever they are, that find a slot.
    Cards homes  # Those that can go home.


cdef inline Outlook outlook(
    const Talon* talon, const Hidden* hidden, const State* state
) noexcept nogil:
    cdef Outlook seen = Outlook(state.reach, 0, slots(state), state.home)
    cdef Cards back = returnable(state), gone = 0
    cdef Cards offered, played, fitted, homed
    while True:
        offered = cards_at(talon, seen.met)
        fitted = seen.fits = extend(seen.fits, either(state.free | offered | back))
        homed = seen.homes
        seen.homes = run_from_floor(
            state.home | state.free | offered | state.shown & parents(seen.fits)
        )
        seen.fits |= either(seen.homes & loose(state))
        if bare(hidden, state) & (seen.homes | seen.fits):
            seen.fits |= KINGS
        played = offered & ~gone & (seen.fits | seen.homes)
        if played:
            gone |= played
            seen.gone |= places_of(talon, played)
            seen.met |= exposed(talon, state, seen.gone)
        elif seen.fits == fitted and seen.homes == homed:
            return seen


cdef inline Outlook rehearse(
    const Talon* talon, const Hidden* hidden, const State* start, bint from_the_back
) noexcept nogil:
    """Always play the first talon card on offer that fits, or always the last."""
    cdef State state = start[0]
    cdef Outlook seen = Outlook(0, 0, 0, 0)
    cdef Cards homeward, card
    cdef Kinds slot
    cdef Places place
    while True:
        slot = slots(&state)
        homeward = ready(state.home) & (~state.shown | parents(slot))
        if slot & bare(hidden, &state):
            slot |= KINGS
        seen.met |= state.reach
        seen.fits |= slot
        seen.homes |= homeward
        card = first(homeward & state.shown & ~deep(hidden, &state))
        if card:
            go_home(hidden, &state, card)
            continue
        place = places_of(talon, cards_at(talon, state.reach) & (homeward | slot))
        if not place:
            return seen
        place = last_place(place) if from_the_back else first(place)
        card = talon.card[lowest(place)]
        if card & homeward:
            state.home |= card
        else:
            if card & KINGS and not state.empty:
                lift_base(hidden, &state, first(slot & bare(hidden, &state)))
            fill_slot(&state, card)
        leave_talon(talon, &state, card)
        seen.gone |= place

# Sleeping bases: a move that has lost once is not tried again in another order.
#
# Say a base had a slot ready, and moving it there lost. Take a line that makes other moves first
# and that move later. If the slot was spare all along, the base could have moved first, with the
# same end and no harm to the moves between. So that line loses too. A slot stops being spare only
# when the base's twin takes one or a parent leaves for home, and the base sleeps until then.
# Kings never sleep: any of the four may take their slot.
#
# A sleeping move really loses, so a position that is lost without it is lost, and goes in the table
# like any other. It loses in its own game only, so `relax` wakes every base.

from fastsolve._core.klondike.cards cimport KINGS, Cards, Kinds, children, either
from fastsolve._core.klondike.state cimport State, loose


cdef inline void put_to_sleep(State* state, Kinds slot, Cards card) noexcept nogil:
    """The card's move to a column has lost. `slot` is `slots(state)`."""
    state.asleep |= card & state.base & slot & ~KINGS


cdef inline void wake(const State* before, const State* raw, State* settled) noexcept nogil:
    """After a macro move and `settle`. A change of an open kind counts both ways."""
    cdef Kinds opened = before.open ^ raw.open | raw.open ^ settled.open
    cdef Kinds came = either(loose(raw) & ~loose(before)) | opened
    cdef Kinds left = either((before.shown | raw.shown) & ~settled.shown) | opened
    settled.asleep &= settled.base & ~(came | children(left))

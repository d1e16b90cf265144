# Sleep sets: a move that has lost once is not tried again in another order.
#
# A slot is *spare* through a macro move if it was there before, no card of its kind came and no
# parent left. Any other is *fresh*.
#
# Say that moving a base to a column loses, with whatever chain of free cards beneath it. After
# another macro move, the base's shortest chain hangs from some slot, if it has one at all. If that
# slot was spare, the chain and the base could have gone first, with the same end and no harm to the
# move between: the chain's cards were free then too, a longer chain than was needed can be laid
# afterwards, and no ordered card is touched. So moving the base still loses, and it sleeps on. It
# wakes when its nearest slot is fresh, or when a card from home might give it one.
#
# Under a pass limit, a talon card sleeps too. Say that laying it in a slot is steady (talon.pxd)
# and loses, and that another line taps past it. If the slot stays spare until that line plays the
# card, to a column or home, the card could have waited in the slot instead of the waste. So it is
# not played until its slot is fresh or gone.
#
# A sleeping move really loses, so a position that is lost without it is lost, and goes in the table
# like any other. It loses in its own game only, so `relax` wakes every card.

from fastsolve._core.klondike.cards cimport KINGS, Cards, Kinds, children, either, parents
from fastsolve._core.klondike.state cimport (
    Places, State, extend, goes_only_home, loose, returnable, slots
)
from fastsolve._core.klondike.talon cimport Talon, cards_at, come_before, place_of, steady_places


cdef inline void put_to_sleep(State* state, Cards card) noexcept nogil:
    """Every way of moving the card to a column has lost."""
    state.asleep |= card & state.base


cdef inline Places may_sleep(
    const Talon* talon, const State* state, Kinds slot, Cards card, bint home
) noexcept nogil:
    """The talon card's place, if it may sleep once this move of it has lost. Otherwise 0."""
    # A lost move home shows that laying the card loses only if it is safe, or can come straight
    # back. Any other card may yet win in a column, and the table would keep a false loss.
    cdef bint laying_loses = card & slot and (not home or card & goes_only_home(state))
    return place_of(talon, card) & steady_places(talon, state) if laying_loses else 0


cdef inline Cards tapped_past(
    const Talon* talon, const State* state, Places places, Cards card
) noexcept nogil:
    """The cards at those of the places that come to the top before this card does."""
    return cards_at(talon, places & come_before(state, place_of(talon, card)))


cdef inline void wake(const State* before, const State* raw, State* settled) noexcept nogil:
    """Wake the cards whose move may no longer lose. A macro move has led from `before` to `raw`,
    and `auto_play` from there to `settled`."""
    if not settled.asleep:
        return
    cdef Kinds slot = slots(settled)
    # What a shortest chain can be made of: it ends at the first slot that it comes to.
    cdef Kinds links = either(settled.free) & ~parents(slot)
    # "It wakes when its nearest slot is fresh,
    cdef Kinds fresh = slot & ~_spare_slots(before, raw, settled)
    # or when a card from home might give it one."
    cdef Kinds at_home = either(returnable(settled))
    cdef Kinds can_come_back = at_home & extend(slot, links | at_home)
    cdef Kinds from_home = children(can_come_back) & ~slot
    cdef Kinds woken = extend(fresh | from_home, links)
    # A talon card "is not played until its slot is fresh or gone."
    cdef Cards in_talon = ~(settled.shown | settled.home)
    settled.asleep &= settled.base & ~woken | in_talon & slot & ~fresh


cdef inline Kinds _spare_slots(
    const State* before, const State* raw, const State* settled
) noexcept nogil:
    """Those that were there before, where no card of the kind came and no parent left."""
    # A change of an open kind counts as a card that came, and as one that left.
    cdef Kinds opened = before.open ^ raw.open | raw.open ^ settled.open
    cdef Kinds came = either(loose(raw) & ~loose(before)) | opened
    cdef Kinds left = either((before.shown | raw.shown) & ~settled.shown) | opened
    cdef Kinds taken = came | (KINGS if came & KINGS else 0)  # All Kings share the empty columns.
    return slots(before) & ~taken & ~children(left)

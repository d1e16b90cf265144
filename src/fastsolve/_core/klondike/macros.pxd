# Macro moves: every minimal way to reach a small goal.
#
# Free and home cards enter a column only here, when a slot is needed. That loses nothing:
# postponing them keeps the shown cards a subset, and the stock a superset, of those in any winning
# line, and the postponed cards can be laid from the top down when they are wanted. Likewise a free
# card goes home only when it is needed there, since from the stock it can do all that it could do
# from home.
#
# Each function writes its states from `out` on, and returns their end.

from libc.string cimport memmove

from fastsolve._core.bits cimport pop, rarely
from fastsolve._core.klondike.cards cimport KINGS, Cards, Kinds, children, either, parents
from fastsolve._core.klondike.state cimport (
    Deal, State, build_up_to, fill_slot, lay_from_stock, returnable, send_home, slots
)
from fastsolve._core.search.budget cimport OUT_OF_MEMORY, Budget, stop

cdef struct Room:
    State* end
    Budget* budget  # Stopped if a state does not fit.


cdef inline State* copy_to(const Room* room, const State* state, State* out) noexcept nogil:
    if rarely(out == room.end):
        stop(room.budget, OUT_OF_MEMORY)
        return out
    out[0] = state[0]
    return out + 1


cdef inline State* with_slot(
    const Room* room, const State* state, Kinds kind, Kinds slot, State* out
) noexcept nogil:
    """The ways to have a slot for the kind. `slot` is `slots(state)`."""
    if slot & kind:
        return copy_to(room, state, out)
    return _make_slot(room, state, kind, slot, out)


cdef inline State* _make_slot(
    const Room* room, const State* state, Kinds kind, Kinds slot, State* out
) noexcept nogil:
    """A parent comes back from home, or from the stock. It recurses only to higher ranks."""
    if kind & KINGS:
        return out
    cdef Kinds parent = parents(kind)
    cdef Cards at_home = returnable(state) & parent
    cdef State* end
    while at_home:
        out = _take_back(room, state, pop(&at_home), out)
    if either(state.stock) & parent:
        end = with_slot(room, state, parent, slot, out)
        while out < end:
            lay_from_stock(out, parent)
            out += 1
    return out


cdef inline State* _take_back(
    const Room* room, const State* state, Cards card, State* out
) noexcept nogil:
    cdef State* end
    cdef State* cleared
    cdef int i, ways
    if state.home & card << 1:  # The card above it comes back first.
        end = cleared = _take_back(room, state, card << 1, out)
        ways = cleared - out
        for i in range(ways):
            end = with_slot(room, &out[i], either(card), slots(&out[i]), end)
        memmove(out, cleared, (end - cleared) * sizeof(State))
        end -= ways
    else:
        end = with_slot(room, state, either(card), slots(state), out)
    while out < end:
        out.home ^= card
        fill_slot(out, card)
        out += 1
    return end


cdef inline State* raise_card(
    const Room* room, const Deal* deal, const State* state, Cards card, State* out
) noexcept nogil:
    """The ways to send home a card that waits only for free cards."""
    cdef State built = state[0]
    cdef State* end
    build_up_to(deal, &built, card)
    if built.shown & card:
        end = with_slot(room, &built, children(either(card)), slots(&built), out)
    else:
        end = copy_to(room, &built, out)
    while out < end:
        send_home(deal, out, card)
        out += 1
    return end

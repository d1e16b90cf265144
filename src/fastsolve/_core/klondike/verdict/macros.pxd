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
from fastsolve._core.klondike.cards cimport Cards, Kinds, chain_above, children, either
from fastsolve._core.klondike.state cimport (
    DealtColumns, State, build_up_to, fill_slot, lay_from_stock, returnable, send_home, slots
)
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, stop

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
    """The ways to have a slot for the kind. `slot` is `slots(state)`.

    Unless there is one, a chain of free cards hangs from a slot, or from a card taken back.
    """
    if slot & kind:
        return copy_to(room, state, out)
    cdef Kinds gaps = ~either(state.free) & ~kind
    cdef Kinds chain = chain_above(kind, slot | gaps)
    cdef Cards at_home = returnable(state) & chain
    cdef Cards card
    cdef State* end
    while at_home:
        card = pop(&at_home)
        end = _take_back(room, state, card, out)
        while out < end:
            lay_from_stock(out, chain_above(kind, children(either(card))))
            out += 1
    if chain & gaps:
        return out
    end = copy_to(room, state, out)
    if out < end:
        lay_from_stock(out, chain)
    return end


cdef inline State* _take_back(
    const Room* room, const State* state, Cards card, State* out
) noexcept nogil:
    cdef State* end
    cdef State* cleared
    cdef int i, ways
    if state.home & card << 1:  # The card above it comes back first.
        end = cleared = _take_back(room, state, card << 1, out)
        ways = cleared - out
        if ways > 1 or ways and not slots(out) & card:  # Else the ways so far serve as they are.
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
    const Room* room, const DealtColumns* dealt, const State* state, Cards card, State* out
) noexcept nogil:
    """The ways to send home a card that waits only for free cards."""
    cdef State built = state[0]
    cdef State* end
    build_up_to(dealt, &built, card)
    if built.shown & card:
        end = with_slot(room, &built, children(either(card)), slots(&built), out)
    else:
        end = copy_to(room, &built, out)
    while out < end:
        send_home(dealt, out, card)
        out += 1
    return end

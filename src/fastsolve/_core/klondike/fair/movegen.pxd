# The fair player's moves, made of the solver's macro moves. A *turning* move takes a base off a
# face-down card; every other move is *quiet*.
#
# Two things differ from the verdict search. Stock twins are named at once, since a real card must
# be played before the next is seen. And a bare base moves to a column only when a King wants its
# place: until then the move would only use up a slot.
#
# Each function writes its states from `out` on, and returns their end.

from fastsolve._core.bits cimport first, pop
from fastsolve._core.klondike.cards cimport (
    KINGS, Cards, Kinds, children, either, parents, ready, run_from_floor, safe, suit_below, twins
)
from fastsolve._core.klondike.fair.view cimport Hidden, bare, deep, go_home, lift_base
from fastsolve._core.klondike.state cimport Places, State, extend, fill_slot, returnable, slots
from fastsolve._core.klondike.talon cimport Talon, cards_at, leave_talon
from fastsolve._core.klondike.verdict.macros cimport Room, copy_to, with_slot

cdef enum:
    MOST_NAMINGS = 32  # Of one chain's twins; their number doubles with each pair in it.

cdef struct Openings:  # About one state.
    Kinds slot
    Kinds possible  # An upper bound on the kinds for which a slot can be made.
    Cards homeward  # The shown cards that wait only for free cards, and might be uncovered.


cdef inline Openings openings_of(const Hidden* hidden, const State* state) noexcept nogil:
    cdef Kinds supply = either(state.free | returnable(state))
    cdef Openings open
    open.slot = slots(state)
    open.possible = extend(open.slot, supply)
    if open.possible & bare(hidden, state):
        open.possible = extend(open.possible | KINGS, supply)
    open.homeward = ready(run_from_floor(state.home | state.free)) & state.shown
    open.homeward &= parents(open.possible)
    return open


cdef inline Cards forced_base(
    const Hidden* hidden, const State* state, const Openings* open
) noexcept nogil:
    """A deep base that can go home at once and is safe there, or 0. No other move is better."""
    return first(deep(hidden, state) & ready(state.home) & safe(state.home) & parents(open.slot))


cdef inline State* turning_moves(
    const Room* room, const Hidden* hidden, const State* state, const Openings* open, State* out
) noexcept nogil:
    cdef Cards base = forced_base(hidden, state, open)
    cdef Cards rest = deep(hidden, state) & open.possible
    cdef State* end
    if base:
        return _raise(room, hidden, state, base, out)
    while rest:
        base = pop(&rest)
        end = _make_slot(room, hidden, state, either(base), open.slot, out)
        while out < end:
            fill_slot(out, base)
            lift_base(hidden, out, base)
            out += 1
    rest = deep(hidden, state) & open.homeward
    while rest:
        out = _raise(room, hidden, state, pop(&rest), out)
    return out


cdef inline State* quiet_moves(
    const Room* room, const Talon* talon, const Hidden* hidden, const State* state,
    const Openings* open, Places places, State* out,
) noexcept nogil:
    """Of the ordered talon cards, only those at `places` are tried."""
    cdef Cards card, offered = cards_at(talon, places)
    cdef Cards rest = offered & ready(state.home)
    cdef State* end
    while rest:
        card = pop(&rest)
        end = copy_to(room, state, out)
        if out < end:
            out.home |= card
            leave_talon(talon, out, card)
        out = end
    # A card that can go home goes only there, if it can come back or is safe.
    rest = offered & open.possible
    rest &= ~(ready(state.home) & safe(state.home) if state.one_way else ready(state.home))
    while rest:
        card = pop(&rest)
        end = _make_slot(room, hidden, state, either(card), open.slot, out)
        while out < end:
            fill_slot(out, card)
            leave_talon(talon, out, card)
            out += 1
    rest = open.homeward & ~deep(hidden, state)
    while rest:
        out = _raise(room, hidden, state, pop(&rest), out)
    return out


cdef inline State* _raise(
    const Room* room, const Hidden* hidden, const State* state, Cards card, State* out
) noexcept nogil:
    """The ways to send home a shown card that waits only for free cards."""
    cdef State built = state[0]
    built.home |= suit_below(card)
    built.free &= ~suit_below(card)
    cdef State* way = out
    cdef State* end = _make_slot(room, hidden, &built, children(either(card)), slots(&built), out)
    while way < end:
        # Clearing a column may have taken back the card below, or moved this very card.
        if way.home & card >> 1 and not (way.base ^ state.base) & card:
            out[0] = way[0]
            go_home(hidden, out, card)
            out += 1
        way += 1
    return out


cdef inline State* _make_slot(
    const Room* room, const Hidden* hidden, const State* state, Kinds kind, Kinds slot, State* out
) noexcept nogil:
    """The ways to have a slot for the kind. `slot` is `slots(state)`."""
    if slot & kind:
        return copy_to(room, state, out)
    cdef Kinds supply = either(state.free | returnable(state))
    cdef Kinds possible = extend(slot, supply)
    cdef Cards rest = bare(hidden, state) & possible
    if possible & kind:
        out = _with_named_slot(room, state, kind, out)
    if rest and not state.empty and extend(KINGS, supply) & kind:
        while rest:
            out = _clear_column_for(room, hidden, state, kind, pop(&rest), out)
    return out


cdef inline State* _clear_column_for(
    const Room* room, const Hidden* hidden, const State* state, Kinds kind, Cards base, State* out
) noexcept nogil:
    """The ways to move a bare base, and have the slot in the column that it leaves."""
    cdef State* cleared = _with_named_slot(room, state, either(base), out)
    cdef State* end = cleared
    cdef State* way = out
    while way < cleared:
        lift_base(hidden, way, base)
        end = _with_named_slot(room, way, kind, end)
        way += 1
    while way < end:
        if kind & KINGS or not way.empty:
            out[0] = way[0]
            out += 1
        way += 1
    return out


cdef inline State* _with_named_slot(
    const Room* room, const State* state, Kinds kind, State* out
) noexcept nogil:
    """`with_slot`, with a state for each choice between stock twins."""
    cdef State* end = with_slot(room, state, kind, slots(state), out)
    cdef State* way = out
    cdef Cards card
    while way < end:
        while way.open:
            card = first(way.open)
            way.open ^= either(card)
            if end - out < MOST_NAMINGS and end < room.end:
                end = copy_to(room, way, end)
                _name(end - 1, twins(card))
            _name(way, card)
        way += 1
    return end


cdef inline void _name(State* state, Cards twin) noexcept nogil:
    state.free ^= twin
    state.shown |= twin

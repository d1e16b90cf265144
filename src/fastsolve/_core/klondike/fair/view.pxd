# What the fair player knows: the solver's state, the set of hidden cards, and how many of them lie
# under each base. There is no room here for where a hidden card lies, so nothing that takes a View
# can peek.
#
# A base is *deep* if it lies on a face-down card, and otherwise *bare*.

from libc.string cimport memset

from fastsolve._core.bits cimport bit, first
from fastsolve._core.klondike.cards cimport DECK, KINGS, Cards, parents, ready, safe
from fastsolve._core.klondike.rules cimport COLUMNS, Layout, order_matters
from fastsolve._core.klondike.state cimport State, loose, slots
from fastsolve._core.klondike.talon cimport Talon, abstract_free_talon, abstract_talon, cards_at
from fastsolve._core.notation cimport Card

cdef enum:
    MAX_DEPTH = 6  # Face-down cards in one column.

cdef struct Hidden:  # What stays true until the next card turns up.
    Cards cards
    Cards[MAX_DEPTH + 1] over  # over[n] is the bases that lie on more than n face-down cards.

cdef struct View:
    State state
    Hidden hidden


cdef inline void look_at(const Layout* layout, Talon* talon, View* view) noexcept nogil:
    """Read the talon and the face-up cards. A card that has just turned up may be NO_CARD."""
    cdef State* state = &view.state
    cdef const Card* pile
    cdef Cards base
    cdef int column, row, depth
    memset(view, 0, sizeof(View))
    state.home, state.one_way = layout.home, not layout.take_back
    abstract_talon(layout, talon, state)
    if not order_matters(layout):
        abstract_free_talon(layout, state)
    for column in range(COLUMNS):
        if not layout.size[column]:
            state.empty += 1
            continue
        pile = layout.columns[column]
        depth = layout.face_down[column]
        base = bit(pile[depth]) & DECK
        state.base |= base if depth else base & ~KINGS
        for row in range(depth):
            view.hidden.over[row] |= base
        for row in range(depth, layout.size[column]):
            state.shown |= bit(pile[row]) & DECK
    view.hidden.cards = DECK & ~(
        state.home | state.shown | state.free | cards_at(talon, state.ordered)
    )


cdef inline Cards deep(const Hidden* hidden, const State* state) noexcept nogil:
    return state.base & hidden.over[0]


cdef inline Cards bare(const Hidden* hidden, const State* state) noexcept nogil:
    return state.base & ~hidden.over[0]


cdef inline Cards lifted(const Hidden* hidden, const State* state) noexcept nogil:
    """The deep base that has left, so that a card is about to turn up."""
    return hidden.over[0] & ~state.base


cdef inline int depth_of(const Hidden* hidden, Cards base) noexcept nogil:
    cdef int level, depth = 0
    for level in range(MAX_DEPTH):
        depth += hidden.over[level] & base != 0
    return depth


cdef inline void turn_up(
    const Hidden* hidden, const State* state, Cards card, View* view
) noexcept nogil:
    """The view if this card turns up where a base has left."""
    cdef Cards left = lifted(hidden, state)
    cdef int level
    view.state, view.hidden = state[0], hidden[0]
    view.hidden.cards ^= card
    for level in range(MAX_DEPTH):
        view.hidden.over[level] &= ~left
        view.hidden.over[level] |= card if hidden.over[level + 1] & left else 0
    view.state.shown |= card
    view.state.base |= card & (view.hidden.over[0] | ~KINGS)


# The caller of each change has checked that it is legal.

cdef inline void lift_base(const Hidden* hidden, State* state, Cards base) noexcept nogil:
    state.base ^= base
    state.empty += not base & hidden.over[0]


cdef inline void go_home(const Hidden* hidden, State* state, Cards card) noexcept nogil:
    if state.base & card:
        lift_base(hidden, state, card)
    else:
        state.empty += state.shown & card & KINGS != 0
    state.home |= card
    state.shown &= ~card
    state.free &= ~card


cdef inline void play_safe(const Hidden* hidden, State* state) noexcept nogil:
    """Send home whatever is safe there and turns nothing up. Any order gives the same state."""
    _send_home_all(hidden, state, False)


cdef inline void settle(const Hidden* hidden, State* state) noexcept nogil:
    """The same, with the loose cards that could come straight back."""
    _send_home_all(hidden, state, not state.one_way)


cdef inline void _send_home_all(const Hidden* hidden, State* state, bint any_loose) noexcept nogil:
    cdef Cards going
    while True:
        going = safe(state.home) & (state.free | state.shown & ~deep(hidden, state))
        going = ready(state.home) & (going | (loose(state) if any_loose else 0))
        if going & state.shown:
            going &= ~state.shown | parents(slots(state))
        if not going:
            return
        go_home(hidden, state, first(going))

# From the states of a won verdict search back to a player's moves.

from fastsolve._core.bits cimport bit, first, pop_index, require
from fastsolve._core.klondike.cards cimport DECK, FLOOR, KINGS, Cards, either, ready, tops
from fastsolve._core.klondike.line_writer cimport (
    LineWriter, find_slot, from_column, from_home, from_talon, open_writer, raise_from_column,
    row_of
)
from fastsolve._core.klondike.rules cimport COLUMNS, NOWHERE, Layout
from fastsolve._core.klondike.state cimport State, loose
from fastsolve._core.klondike.verdict.context cimport Search, Variant
from fastsolve._core.notation cimport FOUNDATION, Card
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport Line


cdef inline bint write_win(Search* search, const Layout* layout, Line* line) noexcept nogil:
    """Write the line of the search's win, using up its states. False if it does not fit."""
    cdef State won
    won.home, won.shown, won.base = DECK | FLOOR, 0, 0
    return write_path(search.budget, layout, search.won, &won, line)


cdef inline bint write_path(
    Budget* budget, const Layout* layout, Variant* variant, const State* end, Line* line
) noexcept nogil:
    """Likewise for the path to any variant, and on to `end`, which has no open kind."""
    cdef const State* later = end
    cdef Variant* following = NULL
    cdef LineWriter writer
    while variant:  # Backwards, turning the links round.
        _name_twins(&variant.settled, later)
        _name_twins(variant.raw, &variant.settled)
        later = variant.raw
        variant.previous, following, variant = following, variant, variant.previous

    open_writer(budget, layout, line, &writer)
    while following:
        _reach(&writer, following.raw)
        _reach(&writer, &following.settled)
        following = following.previous
    _reach(&writer, end)
    require(writer.layout.home == end.home or budget.stopped)
    return writer.layout.home == end.home and not budget.stopped


cdef inline void _name_twins(State* state, const State* later) noexcept nogil:
    """The open twin in the column is the one that is later shown, or else the one later home."""
    cdef Cards pair, rest = state.open
    while rest:
        pair = either(first(rest))
        rest ^= pair
        state.shown |= first(pair & later.shown or pair & later.home)


cdef inline void _reach(LineWriter* writer, const State* goal) noexcept nogil:
    while not writer.budget.stopped and _step_towards(writer, goal):
        pass


cdef inline bint _step_towards(LineWriter* writer, const State* goal) noexcept nogil:
    """Make one move that takes a card to its place in the goal. False when none is left."""
    cdef const Layout* layout = &writer.layout
    cdef Cards wanted_home = goal.home & ready(layout.home) & DECK
    cdef Cards rest = wanted_home & writer.talon
    cdef Card card
    cdef int column, target
    if rest:
        from_talon(writer, pop_index(&rest), FOUNDATION)
        return True

    rest = goal.shown & (writer.talon | tops(layout.home))
    while rest:
        card = pop_index(&rest)
        target = find_slot(writer, card)
        if target != NOWHERE:
            if writer.talon & bit(card):
                from_talon(writer, card, target)
            else:
                from_home(writer, card, target)
            return True

    while wanted_home:
        card = pop_index(&wanted_home)
        if row_of(writer, card) >= layout.face_down[writer.column[card]]:
            if raise_from_column(writer, card):
                return True

    for column in range(COLUMNS):
        card = layout.columns[column][layout.face_down[column]]
        if bit(card) & loose(goal) and (layout.face_down[column] or not bit(card) & KINGS):
            target = find_slot(writer, card)
            if target != NOWHERE:
                from_column(writer, card, target)
                return True
    return False

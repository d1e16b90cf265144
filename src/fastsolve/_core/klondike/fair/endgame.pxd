# With at most one card hidden, the player knows the whole position, and the solver decides it.

from fastsolve._core.bits cimport count, lowest, pop, pop_index
from fastsolve._core.klondike.cards cimport KINGS, Cards
from fastsolve._core.klondike.fair.view cimport View, bare
from fastsolve._core.klondike.rules cimport Layout, clear_layout, put, takes
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.klondike.state cimport State, loose
from fastsolve._core.klondike.talon cimport Talon, cards_at, this_pass
from fastsolve._core.notation cimport KING, Card
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport ACTIONS, NO_LINE, UNKNOWN, WON, Outcome


cdef inline bint is_all_known(const View* view) noexcept nogil:
    return count(view.hidden.cards) <= 1


cdef inline bint can_win(Budget* budget, const Talon* talon, const View* view) noexcept nogil:
    """For a view with all known. False too if the budget stops."""
    cdef Layout layout
    cdef Outcome outcome
    clear_layout(&layout, 3 if view.state.ordered else 1, 0, not view.state.one_way)
    layout.home = view.state.home
    _lay_columns(view, &layout)
    _lay_talon(talon, &view.state, &layout)
    outcome.verdict = UNKNOWN
    solve_klondike(budget, &layout, NO_LINE, ACTIONS, &outcome)
    return outcome.verdict == WON


cdef inline void _lay_columns(const View* view, Layout* layout) noexcept nogil:
    """Any arrangement of the loose cards will do, since runs can shift between twins."""
    cdef Cards rest = bare(&view.hidden, &view.state)
    cdef Card card
    cdef int rank, column = 0
    if view.hidden.cards:
        put(layout, lowest(view.hidden.cards), 0)
        put(layout, lowest(view.hidden.over[0]), 0)
        layout.face_down[0] = column = 1
    while rest:
        put(layout, pop_index(&rest), column)
        column += 1
    for rank in range(KING, 0, -1):
        rest = loose(&view.state) & KINGS >> KING - rank
        while rest:
            card, column = pop_index(&rest), 0
            while not takes(layout, column, card):
                column += 1
            put(layout, card, column)


cdef inline void _lay_talon(const Talon* talon, const State* state, Layout* layout) noexcept nogil:
    cdef Cards free = state.free, places = state.ordered
    while free or places:
        layout.talon[layout.talon_size] = lowest(
            pop(&free) if free else cards_at(talon, pop(&places))
        )
        layout.talon_size += 1
    cdef Cards next_pass = this_pass(talon, state.ordered, 0)
    while state.reach != next_pass | this_pass(talon, state.ordered, layout.turned):
        layout.turned += 1

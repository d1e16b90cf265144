# The best score so far, and its line.

from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.score.tally cimport cards_home
from fastsolve._core.klondike.state cimport State
from fastsolve._core.klondike.verdict.context cimport Search, Variant, has_room
from fastsolve._core.klondike.verdict.macros cimport copy_to
from fastsolve._core.klondike.verdict.replay cimport write_path
from fastsolve._core.runtime.outcome cimport Line

cdef struct Score:
    int home  # The most cards home so far.
    int upper_bound  # Proved.
    Line line  # It brings those cards home.
    Line draft  # A better line, until it is whole.


cdef inline void adopt_draft(Score* score) noexcept nogil:
    score.line, score.draft = score.draft, score.line


cdef inline bint raise_score(
    Search* search, const Layout* layout, const Variant* variant, const State* end,
    Variant* variants, State* moves, Score* score,
) noexcept nogil:
    """Keep the line to the variant and on to `end`. False, with the score as it was, if it does
    not fit. `variants` and `moves` are the unused ends of the two stacks."""
    if not _copy_path(search, variant, variants, moves):
        return False
    if not write_path(search.budget, layout, variants, end, &score.draft):
        return False
    score.home = cards_home(end.home)
    adopt_draft(score)
    return True


cdef inline bint _copy_path(
    Search* search, const Variant* variant, Variant* copy, State* moves
) noexcept nogil:
    """Writing a line uses up the states of its path, and the search still needs them."""
    while variant and has_room(search, copy):
        copy.settled, copy.raw, copy.previous = variant.settled, moves, NULL
        if variant.previous:
            copy.previous = copy + 1
        moves = copy_to(&search.room, variant.raw, moves)
        variant, copy = variant.previous, copy + 1
    return not search.budget.stopped

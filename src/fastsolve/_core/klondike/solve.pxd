# A whole Klondike solve: the verdict, then as good a line as is asked for.

from fastsolve._core.klondike.lines.shorten cimport BEAM_WIDTH, shorten
from fastsolve._core.klondike.rules cimport Layout, length_of
from fastsolve._core.klondike.verdict.context cimport Search, open_search
from fastsolve._core.klondike.verdict.dfs cimport decide
from fastsolve._core.klondike.verdict.replay cimport write_win
from fastsolve._core.klondike.weights cimport Weights, fitted_weights
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport (
    NO_LINE, SHORT_LINE, WON, Counting, Goal, Line, Outcome, Verdict, moves_of, open_line, publish
)


cdef inline void solve_klondike(
    Budget* budget, const Layout* layout, Goal goal, Counting counting, Outcome* outcome
) noexcept nogil:
    solve_with(budget, layout, fitted_weights(), BEAM_WIDTH, goal, counting, outcome)


cdef inline void solve_with(
    Budget* budget, const Layout* layout, const Weights* weights, int width, Goal goal,
    Counting counting, Outcome* outcome,
) noexcept nogil:
    """The same under other weights and another beam width, for fitting and for tests."""
    cdef int claimed = budget.claimed
    cdef Search search
    cdef Verdict verdict
    cdef Line line
    if open_search(budget, layout, weights, &search):
        verdict = decide(&search)
        if verdict != WON or goal == NO_LINE:
            outcome.verdict = verdict
        elif open_line(budget, &line) and write_win(&search, layout, &line) and publish(
            budget, outcome, moves_of(&line), line.size,
            length_of(layout, moves_of(&line), line.size, counting),
        ) and goal >= SHORT_LINE:
            shorten(&search, layout, weights, width, goal, counting, outcome)
    release(budget, claimed)

# The best score of a position: 52 if the verdict search wins it, and else by branch and bound.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.score.dfs cimport NO_WIDTH, ScoreSearch, dive, open_score_search
from fastsolve._core.klondike.score.record cimport Score
from fastsolve._core.klondike.score.shorten cimport shorten_score_line
from fastsolve._core.klondike.score.tally cimport cards_home
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.klondike.verdict.schedule cimport next_allowance, widest_relaxed_game
from fastsolve._core.klondike.weights cimport Weights, fitted_weights
from fastsolve._core.notation cimport DECK_SIZE
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport (
    ACTIONS, LOST, SHORT_LINE, WON, Outcome, open_line, open_outcome
)

cdef enum:  # In nodes. No score depends on these.
    FIRST_DIVE = 200
    EASY_SCORE = 500  # Until here the score still rises, and relaxed games would mostly be won.


cdef inline void find_best_score(
    Budget* budget, const Layout* layout, Score* score, Outcome* outcome
) noexcept nogil:
    """The line is left in `outcome`, and the memory is the caller's to release."""
    cdef ScoreSearch scoring
    cdef uint64_t allowance = FIRST_DIVE
    cdef int widest
    if not _open(budget, layout, fitted_weights(), score, outcome, &scoring):
        return
    dive(&scoring, allowance, NO_WIDTH)  # So that there is a score if the verdict takes too long.
    if score.upper_bound == DECK_SIZE and not budget.stopped:
        solve_klondike(budget, layout, SHORT_LINE, ACTIONS, outcome)
        if outcome.verdict == WON:
            score.home = DECK_SIZE
            return
        if outcome.verdict == LOST:
            score.upper_bound = DECK_SIZE - 1
    while score.home < score.upper_bound and not budget.stopped:
        allowance = next_allowance(allowance)
        widest = widest_relaxed_game(&scoring.search.talon, budget.nodes)
        dive(&scoring, allowance, widest if budget.nodes > EASY_SCORE else NO_WIDTH)
    shorten_score_line(budget, layout, score)
    outcome.line, outcome.length = score.line, score.line.size


cdef inline void search_score_alone(
    Budget* budget, const Layout* layout, uint64_t allowance, int widest, Score* score,
    Outcome* outcome,
) noexcept nogil:
    """For tests, whose small positions would never meet a restart or a relaxed game.

    There is no verdict search, and the line is left as it was found. Every weight is zero, an order
    of moves that no new fit will change.
    """
    cdef ScoreSearch scoring
    cdef Weights zeros
    memset(&zeros, 0, sizeof(Weights))
    if not _open(budget, layout, &zeros, score, outcome, &scoring):
        return
    while score.home < score.upper_bound and not budget.stopped:
        dive(&scoring, allowance, widest)
        allowance *= 2
    outcome.line, outcome.length = score.line, score.line.size


cdef inline bint _open(
    Budget* budget, const Layout* layout, const Weights* weights, Score* score, Outcome* outcome,
    ScoreSearch* scoring,
) noexcept nogil:
    score.home, score.upper_bound = cards_home(layout.home), DECK_SIZE
    return (
        open_outcome(budget, outcome)
        and open_line(budget, &score.line)
        and open_line(budget, &score.draft)
        and open_score_search(budget, layout, weights, score, scoring)
    )

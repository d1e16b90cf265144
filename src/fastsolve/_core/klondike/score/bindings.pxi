# The best score for Python.

from fastsolve._core.boundary cimport layout_of
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.score.record cimport Score
from fastsolve._core.klondike.score.solve cimport find_best_score, search_score_alone


def klondike_best_score(Solver solver not None, bytes packed, limits):
    """The most cards home, their upper bound, and an answer with the line and the effort."""
    cdef Layout layout = layout_of(packed)
    cdef Score score
    solver.begin(limits, None)
    with nogil:
        find_best_score(&solver.budget, &layout, &score, &solver.outcome)
    return score.home, score.upper_bound, solver.finish()


def klondike_score_alone(Solver solver not None, bytes packed, limits, int allowance, int widest):
    """Likewise for tests, with this first dive and relaxed game. A negative width means none."""
    cdef Layout layout = layout_of(packed)
    cdef Score score
    solver.begin(limits, None)
    search_score_alone(&solver.budget, &layout, allowance, widest, &score, &solver.outcome)
    return score.home, score.upper_bound, solver.finish()

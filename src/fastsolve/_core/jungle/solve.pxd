from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.verdict cimport decide
from fastsolve._core.search.budget cimport Budget
from fastsolve._core.search.outcome cimport NO_LINE, Goal, Outcome


cdef inline void solve_jungle(
    Budget* budget, const Grid* grid, Goal goal, Outcome* outcome
) noexcept nogil:
    decide(budget, grid, goal != NO_LINE, outcome)

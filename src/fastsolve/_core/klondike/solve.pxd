from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.search.budget cimport Budget
from fastsolve._core.search.outcome cimport Counting, Goal, Outcome


cdef inline void solve_klondike(
    Budget* budget, const Layout* layout, Goal goal, Counting counting, Outcome* outcome
) noexcept nogil:
    pass

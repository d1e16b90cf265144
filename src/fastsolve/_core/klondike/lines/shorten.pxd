# Short and shortest Klondike lines, once a first line is known.

from fastsolve._core.bits cimport count
from fastsolve._core.klondike.cards cimport DECK
from fastsolve._core.klondike.lines.adapter cimport Problem, full_bound, open_problem, report
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.verdict.context cimport Search
from fastsolve._core.klondike.weights cimport Weights
from fastsolve._core.runtime.outcome cimport NEVER, SHORTEST_LINE, Counting, Goal, Outcome
from fastsolve._core.search.beam cimport beam_search
from fastsolve._core.search.ida cimport prove_shortest

cdef enum:
    BEAM_WIDTH = 1200
    STRIDE = 8  # A limit one higher costs IDA* about 1.3 times as much.


cdef inline void shorten(
    Search* search, const Layout* layout, const Weights* weights, int width, Goal goal,
    Counting counting, Outcome* outcome,
) noexcept nogil:
    """With `width` 0 there is no beam, which lets tests watch IDA* find lines by itself."""
    cdef Problem problem
    cdef KlondikeNode root, swept
    cdef int first_length = outcome.length
    outcome.lower_bound = count(DECK & ~layout.home)
    if not open_problem(search, layout, weights, counting, outcome, &problem, &root):
        return
    swept = root  # The beam goes by quick bounds alone.
    outcome.lower_bound = root.cost + full_bound(&problem, &swept, NEVER)
    if not root.bound:
        report(&problem, NULL, 0)
        return
    if width:
        beam_search(search.budget, &problem, &root, width, outcome)
        if outcome.length == first_length:  # It may have died among lost positions.
            problem.careful = True
            beam_search(search.budget, &problem, &root, width, outcome)
    if goal == SHORTEST_LINE:
        prove_shortest(search.budget, &problem, &root, STRIDE, outcome)

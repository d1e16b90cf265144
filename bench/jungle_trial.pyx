"""The solver's own beam under trial weights, for fit_jungle_traits.py."""

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int16_t
from libc.string cimport memset

from fastsolve._core.boundary cimport unpack
from fastsolve._core.jungle.lines.adapter cimport Problem
from fastsolve._core.jungle.lines.estimate cimport TRAITS
from fastsolve._core.jungle.lines.heuristic cimport full_bound, open_bounder
from fastsolve._core.jungle.lines.node cimport JungleNode, start_node
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.runtime.budget cimport Budget, start
from fastsolve._core.runtime.memory cimport free_blocks
from fastsolve._core.runtime.outcome cimport NEVER, Outcome, open_outcome
from fastsolve._core.search.beam cimport beam_search


def excess(bytes packed, weights, int width, int most):
    """By how many moves the beam's line passes the bound; `most` if by more, or if it has none."""
    cdef int16_t[TRAITS] trial = weights
    cdef JungleNode root
    cdef Outcome outcome
    cdef Budget budget
    cdef Problem problem
    unpack(packed, &problem.grid, sizeof(Grid))
    problem.played, problem.outcome, problem.weights = 0, &outcome, trial
    memset(&budget, 0, sizeof(Budget))
    budget.max_nodes, budget.max_memory = UINT64_MAX, 1 << 30
    budget.max_seconds = budget.next_watch = INFINITY
    start(&budget)
    cdef int ranks = problem.grid.ranks
    if open_outcome(&budget, &outcome) and open_bounder(&budget, &problem.bounder, ranks):
        start_node(&root, &problem.grid)
        full_bound(&problem.bounder, &root, NEVER)
        outcome.length = root.bound + most
        beam_search(&budget, &problem, &root, width, &outcome)
    free_blocks(&budget)
    if budget.stopped:
        raise MemoryError
    return outcome.length - root.bound

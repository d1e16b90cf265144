# Parts of the search for short Jungle lines on their own, for tests.

from libc.math cimport INFINITY
from libc.string cimport memset

cimport fastsolve._core.jungle.lines.adapter as jungle_adapter
cimport fastsolve._core.search.ida as ida
from fastsolve._core.boundary cimport grid_of
from fastsolve._core.jungle.lines.heuristic cimport Bounder, full_bound, open_bounder
from fastsolve._core.jungle.lines.node cimport JungleNode, start_node
from fastsolve._core.jungle.lines.tight_line cimport out_of_reach
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport free_blocks
from fastsolve._core.runtime.outcome cimport NEVER, Outcome, open_outcome


def jungle_tight_line(bytes packed):
    """The full bound, the cells of the cards that may park, and whether a tight win is refuted."""
    cdef Grid grid = grid_of(packed)
    cdef JungleNode node
    cdef Bounder bounder
    cdef Budget budget
    memset(&budget, 0, sizeof(Budget))
    budget.max_memory = 1 << 15
    try:
        if not open_bounder(&budget, &bounder, grid.ranks):
            raise MemoryError
        start_node(&node, &grid)
        full_bound(&bounder, &node, NEVER)
        refuted = out_of_reach(&node, bounder.waits) != 0
        return node.bound, node.detours.among & node.misplaced, refuted
    finally:
        free_blocks(&budget)


def jungle_distances(list positions, int most):
    """The shortest win of each, or `most` if that is less, by IDA* alone, with one table for all.

    They are packed, and have the same number of ranks.
    """
    cdef jungle_adapter.Problem problem
    cdef JungleNode root
    cdef Outcome outcome
    cdef ida.Proof proof
    cdef Budget budget
    memset(&budget, 0, sizeof(Budget))
    budget.max_nodes = budget.max_memory = 1 << 30
    budget.max_seconds = budget.next_watch = INFINITY
    problem.grid, problem.played, problem.outcome = grid_of(positions[0]), 0, &outcome
    distances = []
    try:
        open_outcome(&budget, &outcome)
        open_bounder(&budget, &problem.bounder, problem.grid.ranks)
        ida.open_proof(&budget, &problem, &root, &proof)
        for packed in positions:
            problem.grid = grid_of(packed)
            start_node(&root, &problem.grid)
            outcome.lower_bound, outcome.length = 0, most if root.bound else 0
            while outcome.lower_bound < outcome.length and not budget.stopped:
                ida.iterate(&proof, &root, outcome.lower_bound, &outcome)
            distances.append(outcome.length)
    finally:
        free_blocks(&budget)
    if budget.stopped:
        raise MemoryError
    return distances

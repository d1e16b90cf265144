# A whole Jungle solve: the verdict, then as good a line as is asked for.

from libc.stdint cimport uint64_t

from fastsolve._core.jungle.lines.adapter cimport Problem
from fastsolve._core.jungle.lines.estimate cimport FITTED_WEIGHTS
from fastsolve._core.jungle.lines.heuristic cimport full_bound, open_bounder
from fastsolve._core.jungle.lines.node cimport JungleNode, start_node
from fastsolve._core.jungle.rules cimport MAX_MOVES, Grid, play
from fastsolve._core.jungle.verdict.redeal cimport decide
from fastsolve._core.notation cimport REDEAL
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport memory_left, release
from fastsolve._core.runtime.outcome cimport (
    NEVER, NO_LINE, SHORTEST_LINE, SHORT_LINE, WON, Goal, Outcome, moves_of
)
from fastsolve._core.search.beam cimport beam_search
from fastsolve._core.search.ida cimport Proof, close_proof, iterate, open_proof

cdef enum:
    NARROW = 32
    USUAL = 128
    WIDE = 512  # For a line that the usual beam leaves longer than most.
    RESCUE = 1024  # For when both die out.
    WIDEST = 32768
    NODES_PER_WIDTH = 256  # So many nodes of IDA* take as long as a beam of width one.
    PIECE = 4  # Moves between two starts along a line.
    SMALL_GAP = 4  # Between line and bound. IDA* closes it sooner than the usual beam runs.


cdef inline void solve_jungle(
    Budget* budget, const Grid* grid, Goal goal, Outcome* outcome
) noexcept nogil:
    cdef int claimed = budget.claimed
    cdef JungleNode root
    cdef Problem problem
    decide(budget, grid, goal != NO_LINE, outcome)
    if outcome.verdict != WON or goal < SHORT_LINE:
        return
    problem.grid, problem.played, problem.outcome = grid[0], 0, outcome
    problem.weights = FITTED_WEIGHTS
    start_node(&root, grid)
    if not _through_redeal(outcome):
        outcome.lower_bound = root.bound
    if open_bounder(budget, &problem.bounder, grid.ranks):
        full_bound(&problem.bounder, &root, NEVER)
        if _through_redeal(outcome):
            _beam(budget, &problem, &root, USUAL)  # It may yet find a way to do without.
        if _through_redeal(outcome):
            _advance(&problem, &root, _through_redeal(outcome))
            _shorten(budget, problem, root)
        else:
            outcome.lower_bound = root.bound
            _beam(budget, &problem, &root, NARROW)  # Often enough for an ending or a miniature.
            if goal == SHORT_LINE or outcome.length - root.bound > SMALL_GAP:
                _shorten(budget, problem, root)
            if goal == SHORTEST_LINE:
                _close_gap(budget, &problem, &root)
    release(budget, claimed)


cdef inline int _through_redeal(const Outcome* outcome) noexcept nogil:
    """How many moves of the line lead up to its redeal and include it; 0 if it has none."""
    cdef int index
    for index in range(outcome.line.size):
        if moves_of(&outcome.line)[index] == REDEAL:
            return index + 1
    return 0


cdef inline void _shorten(Budget* budget, Problem problem, JungleNode root) noexcept nogil:
    """A beam may die out. Then try wider ones, and at last start further and further along the
    line that is known to win."""
    _beam(budget, &problem, &root, USUAL)
    if problem.outcome.length - problem.played - root.bound > max(SMALL_GAP, root.bound // 7):
        _beam(budget, &problem, &root, WIDE)
    if _excess(&problem, &root) > 0:
        _beam(budget, &problem, &root, RESCUE)
    while _excess(&problem, &root) > PIECE and not budget.stopped:
        _advance(&problem, &root, PIECE)
        _beam(budget, &problem, &root, NARROW)


cdef inline int _excess(const Problem* problem, const JungleNode* root) noexcept nogil:
    """How much longer the line from the root is than a beam's usually turns out."""
    return problem.outcome.length - problem.played - (root.bound + root.bound // 4)


cdef inline void _close_gap(
    Budget* budget, Problem* problem, const JungleNode* root
) noexcept nogil:
    """IDA*, and between two limits a beam that takes about as long as the proof has so far.

    Each limit costs some ten times the last. A beam that finds the shortest line spares the search
    at that line's own length, and one that does not has cost little beside it.
    """
    cdef Outcome* outcome = problem.outcome
    cdef uint64_t proof_nodes = 0, before
    cdef size_t width, widest = WIDE
    cdef int limit
    cdef Proof proof
    open_proof(budget, problem, root, &proof)
    while outcome.lower_bound < outcome.length and not budget.stopped:
        limit, before = outcome.lower_bound, budget.nodes
        iterate(&proof, root, limit, outcome)
        proof_nodes += budget.nodes - before
        width = min(proof_nodes // NODES_PER_WIDTH, <size_t>WIDEST, _affordable_width(budget))
        if limit < outcome.lower_bound < outcome.length and width >= 2 * widest:
            _beam(budget, problem, root, width)
            widest = width
    close_proof(&proof)


cdef inline void _beam(
    Budget* budget, Problem* problem, const JungleNode* root, size_t width
) noexcept nogil:
    """As wide as asked, if memory allows."""
    if problem.played + root.bound < problem.outcome.length and not budget.stopped:
        beam_search(budget, problem, root, min(width, _affordable_width(budget)), problem.outcome)


cdef inline size_t _affordable_width(const Budget* budget) noexcept nogil:
    return 1 + memory_left(budget) // (4 * MAX_MOVES * sizeof(JungleNode))


cdef inline void _advance(Problem* problem, JungleNode* root, int moves) noexcept nogil:
    """Move the root along the outcome's line."""
    for _ in range(moves):
        play(&problem.grid, moves_of(&problem.outcome.line)[problem.played])
        problem.played += 1
    start_node(root, &problem.grid)
    root.cost = problem.played
    full_bound(&problem.bounder, root, NEVER)

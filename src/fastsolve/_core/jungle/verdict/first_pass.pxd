# The verdict without a redeal: beams look for a win, and between them two merged searches work
# on a proof, one from each end.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport lowest
from fastsolve._core.jungle.deadlock cimport deadlocked, misplaced
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.verdict.listing cimport EXHAUSTED, FOUND_WIN, Finding
from fastsolve._core.jungle.verdict.merged cimport MergedSearch, open_merged, resume_merged
from fastsolve._core.jungle.verdict.origin cimport Origin, open_origin
from fastsolve._core.jungle.verdict.rank_beam cimport widest_beam
from fastsolve._core.jungle.verdict.relay cimport Relay, open_relay, run_beam
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, stop
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Line, Verdict

cdef enum:
    LIKELY_WIN_NODES = 1 << 20  # Nearly every win is found within so many nodes.
    NODES_PER_BYTE = 16

    # Many narrow beams find a win sooner than one wide one, but a few wins need the width.
    GREEDY_ATTEMPTS = 2  # These have width 1, which is enough for an easy position.
    USUAL_WIDTH = 2
    MOST_DOUBLINGS = 16

    # Each merged search's turn after a beam. A longer one proves a loss sooner, and delays every
    # win. One of their nodes takes two to five times as long as a beam's.
    LEAST_TURN = 16  # Nodes: enough for a position that is lost within a few moves.
    EARLY_SHARE = 32  # It also gets the beam's nodes divided by this at first,
    LATE_SHARE = 4  # and by this
    LATE_NODES = 1 << 18  # after so many nodes.
    BACKWARD_NODES = 1 << 15  # The backward search joins in after so many.


cdef inline Verdict first_pass(
    Budget* budget, const Grid* grid, uint64_t quota, Line* line
) noexcept nogil:
    """Decide the position as if no redeal were in hand, and append a win to the line, if given.

    UNKNOWN means that the budget has stopped, or that a little over `quota` nodes are spent.
    """
    if deadlocked(&grid.board, grid.ranks, misplaced(&grid.board)):
        return LOST
    cdef int claimed = budget.claimed
    cdef Verdict verdict = _take_turns(budget, grid, quota, line)
    release(budget, claimed)
    return verdict


cdef inline void cap_nodes_by_memory(Budget* budget) noexcept nogil:
    """For a search whose proof has outgrown the memory. It may still find a win, but would never
    end on a loss, so it gets nodes in proportion to the memory."""
    if budget.nodes // NODES_PER_BYTE >= budget.max_memory:
        stop(budget, OUT_OF_MEMORY)


cdef inline Verdict _take_turns(
    Budget* budget, const Grid* grid, uint64_t quota, Line* line
) noexcept nogil:
    cdef MergedSearch[2] searches  # Forwards, then backwards.
    cdef Origin origin
    cdef Relay relay
    cdef Finding finding
    cdef uint64_t before, turn, started = budget.nodes
    cdef int i, opened = 0
    open_relay(&relay, budget, grid)
    while not budget.stopped and budget.nodes - started < quota:
        before = budget.nodes
        if run_beam(&relay, max(1, min(_width(relay.attempt), widest_beam(budget))), line):
            return WON
        if opened == 0:
            open_merged(&searches[0], budget, grid, NULL)
            opened = 1
        elif opened == 1 and budget.nodes - started >= BACKWARD_NODES:
            open_origin(&origin, &grid.board, grid.ranks)
            open_merged(&searches[1], budget, grid, &origin)
            opened, relay.backward = 2, &searches[1]
        turn = _turn(budget.nodes - before, budget.nodes - started)
        for i in range(opened):
            finding = resume_merged(&searches[i], budget.nodes + turn, line)
            if finding == EXHAUSTED:
                return LOST
            if finding == FOUND_WIN:
                return WON
        if opened == 2 and searches[0].outgrown and searches[1].outgrown:
            cap_nodes_by_memory(budget)
    return UNKNOWN


cdef inline int _width(uint64_t attempt) noexcept nogil:
    """The restart schedule: 1, 1, then 2, 2, 2, 4, 2, 2, 2, 8, ...

    It follows the marks of a ruler: a level comes half as often as the one below, and is less than
    twice as wide, so that narrow beams get most of the nodes.
    """
    if attempt < GREEDY_ATTEMPTS:
        return 1
    cdef int level = lowest(attempt - GREEDY_ATTEMPTS + 1)
    return USUAL_WIDTH << min(3 * level // 4, <int>MOST_DOUBLINGS)


cdef inline uint64_t _turn(uint64_t beam_nodes, uint64_t all_nodes) noexcept nogil:
    return LEAST_TURN + beam_nodes // (EARLY_SHARE if all_nodes < LATE_NODES else LATE_SHARE)

# The verdict without a redeal: beams look for a win, and between them the exhaustive search works
# on a proof.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport lowest
from fastsolve._core.jungle.deadlock cimport deadlocked, misplaced
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.verdict.exhaustive cimport (
    EXHAUSTED, FOUND_WIN, OUTGROWN, PAUSED, RANKS_ONLY, WITH_SUITS, ExhaustiveSearch, Finding,
    append_path, open_exhaustive, resume
)
from fastsolve._core.jungle.verdict.rank_beam cimport rank_beam, widest_beam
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

    # The exhaustive search's turn after each beam. A longer one proves a loss sooner, and delays
    # every win.
    LEAST_TURN = 48  # Nodes: enough for a position that is lost within a few moves.
    EARLY_SHARE = 32  # It also gets the beam's nodes divided by this while a win is likely,
    LATE_SHARE = 2  # and by this afterwards.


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
    cdef ExhaustiveSearch search
    cdef Finding finding = PAUSED
    cdef uint64_t before, attempt = 0, started = budget.nodes
    cdef int width, claimed = budget.claimed
    while not budget.stopped and budget.nodes - started < quota:
        before = budget.nodes
        width = max(1, min(_width(attempt), widest_beam(budget)))
        if rank_beam(budget, grid, width, attempt, line):
            return WON
        if attempt == 0 and not open_exhaustive(&search, budget, grid, RANKS_ONLY):
            finding = OUTGROWN
        attempt += 1
        if finding != OUTGROWN and not budget.stopped:
            finding = resume(&search, _end_of_turn(budget.nodes, before, started))
        if finding == EXHAUSTED:
            return LOST
        if finding == FOUND_WIN and search.scope == WITH_SUITS:
            return WON if not line or append_path(&search, line) else UNKNOWN
        if finding != PAUSED:
            release(budget, claimed)
        if finding == FOUND_WIN:
            finding = PAUSED if open_exhaustive(&search, budget, grid, WITH_SUITS) else OUTGROWN
        if finding == OUTGROWN:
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


cdef inline uint64_t _end_of_turn(uint64_t nodes, uint64_t before, uint64_t started) noexcept nogil:
    """How far the exhaustive search may count, after a beam that went from `before` to `nodes`."""
    cdef uint64_t share = EARLY_SHARE if nodes - started < LIKELY_WIN_NODES else LATE_SHARE
    return nodes + LEAST_TURN + (nodes - before) // share

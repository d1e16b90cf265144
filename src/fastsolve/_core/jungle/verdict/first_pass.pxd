# The verdict without a redeal: beams look for a win, and between them a census works on a proof.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport lowest
from fastsolve._core.jungle.deadlock cimport deadlocked, misplaced
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.verdict.exhaustive cimport (
    EXHAUSTED, FOUND_WIN, OUTGROWN, PAUSED, RANKS_ONLY, WITH_SUITS, Census, Finding, append_path,
    open_census, resume
)
from fastsolve._core.jungle.verdict.rank_beam cimport rank_beam, widest_beam
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, stop
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Line, Verdict

cdef enum:
    LIKELY_WIN_NODES = 1 << 20  # Nearly every win is found within so many nodes.
    NODES_PER_BYTE = 16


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


cdef inline void limit_hope(Budget* budget) noexcept nogil:
    """For a search whose proof has outgrown the memory. It may still find a win, but would never
    end on a loss, so it gets nodes in proportion to the memory."""
    if budget.nodes // NODES_PER_BYTE >= budget.max_memory:
        stop(budget, OUT_OF_MEMORY)


cdef inline Verdict _take_turns(
    Budget* budget, const Grid* grid, uint64_t quota, Line* line
) noexcept nogil:
    cdef Census census
    cdef Finding finding = PAUSED
    cdef uint64_t before, attempt = 0, started = budget.nodes
    cdef int width, claimed = budget.claimed
    while not budget.stopped and budget.nodes - started < quota:
        before = budget.nodes
        width = max(1, min(_width(attempt), widest_beam(budget)))
        if rank_beam(budget, grid, width, attempt, line):
            return WON
        if attempt == 0 and not open_census(&census, budget, grid, RANKS_ONLY):
            finding = OUTGROWN
        attempt += 1
        if finding != OUTGROWN and not budget.stopped:
            finding = resume(&census, _end_of_turn(budget.nodes, before, started))
        if finding == EXHAUSTED:
            return LOST
        if finding == FOUND_WIN and census.scope == WITH_SUITS:
            return WON if not line or append_path(&census, line) else UNKNOWN
        if finding != PAUSED:
            release(budget, claimed)
        if finding == FOUND_WIN:
            finding = PAUSED if open_census(&census, budget, grid, WITH_SUITS) else OUTGROWN
        if finding == OUTGROWN:
            limit_hope(budget)
    return UNKNOWN


cdef inline int _width(uint64_t attempt) noexcept nogil:
    """Many narrow beams beat one wide one: 1, 1, then 2, 2, 2, 4, 2, 2, 2, 8, ..."""
    return 1 if attempt < 2 else 2 << min(3 * lowest(attempt - 1) // 4, 16)


cdef inline uint64_t _end_of_turn(uint64_t nodes, uint64_t before, uint64_t started) noexcept nogil:
    """How far the census may count, after a beam that counted from `before` to `nodes`."""
    return nodes + 48 + (nodes - before) // (32 if nodes - started < LIKELY_WIN_NODES else 2)

# The parts of Jungle's verdict search on their own, for tests and benchmarks.

from libc.math cimport INFINITY
from libc.string cimport memset

cimport fastsolve._core.jungle.rules as jungle_rules
cimport fastsolve._core.jungle.verdict.direction as directions
cimport fastsolve._core.jungle.verdict.exhaustive as exhaustive
cimport fastsolve._core.jungle.verdict.listing as listing
from fastsolve._core.boundary cimport grid_of
from fastsolve._core.jungle.deadlock cimport deadlocked, misplaced
from fastsolve._core.jungle.rules cimport GAP, Board, Grid, Step
from fastsolve._core.jungle.verdict.bundle cimport Bundle, bundle_of
from fastsolve._core.jungle.verdict.merged cimport MergedSearch, open_merged, resume_merged
from fastsolve._core.jungle.verdict.origin cimport Origin, open_origin
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport free_blocks
from fastsolve._core.runtime.outcome cimport Line, moves_of, open_line


def jungle_exhaustive_wins(bytes packed, max_nodes):
    """Whether the search that prunes nothing reaches a win. None if it is cut short."""
    cdef Grid grid = grid_of(packed)
    cdef exhaustive.ExhaustiveSearch search
    cdef listing.Finding finding = listing.FOUND_DEAD_END
    cdef Budget budget
    open_plain_budget(&budget)
    try:
        if not exhaustive.open_exhaustive(&search, &budget, &grid):
            raise MemoryError
        while finding == listing.FOUND_DEAD_END:
            finding = exhaustive.resume(&search, max_nodes)
    finally:
        free_blocks(&budget)
    if finding in (listing.FOUND_WIN, listing.EXHAUSTED):
        return finding == listing.FOUND_WIN


def jungle_merged_search(bytes packed, bint backwards, max_nodes):
    """One merged search alone: whether it wins, or None if it is cut short; and its line."""
    cdef Grid grid = grid_of(packed)
    cdef MergedSearch search
    cdef Origin origin
    cdef Budget budget
    cdef Line line
    open_plain_budget(&budget)
    open_origin(&origin, &grid.board, grid.ranks)
    try:
        if not open_line(&budget, &line):
            raise MemoryError
        open_merged(&search, &budget, &grid, &origin if backwards else NULL)
        finding = resume_merged(&search, max_nodes, &line)
        wins = {listing.FOUND_WIN: True, listing.EXHAUSTED: False}.get(finding)
        return wins, [moves_of(&line)[i] for i in range(line.size)]
    finally:
        free_blocks(&budget)


def jungle_objections(bytes packed, list line, int start):
    """What the prunings say against a legal line: pairs of a count of moves and a pruning's name.

    Those of the backward search take the position after `start` moves as their origin.
    """
    cdef Grid grid = grid_of(packed)
    cdef directions.Direction forwards, backwards
    cdef Origin origin
    cdef Board before
    cdef int played
    objections = []
    directions.open_direction(&forwards, &grid, NULL)
    for played in range(len(line) + 1):
        if played:
            before = grid.board
            jungle_rules.play(&grid, line[played - 1])
        if played == start:
            open_origin(&origin, &grid.board, grid.ranks)
            directions.open_direction(&backwards, &grid, &origin)
        if deadlocked(&grid.board, grid.ranks, misplaced(&grid.board)):
            objections.append((played, "deadlock"))
        if not keeps_board(&forwards, &grid.board):
            objections.append((played, "forwards"))
        if played >= start and not keeps_board(&backwards, &grid.board):
            objections.append((played, "backwards"))
        if played > start and not takes_back(&backwards, &grid.board, &before):
            objections.append((played, "last move"))
    return objections


cdef void open_plain_budget(Budget* budget) noexcept:
    memset(budget, 0, sizeof(Budget))
    budget.max_nodes = budget.max_memory = 1U << 31
    budget.max_seconds = budget.next_watch = INFINITY


cdef bint keeps_board(const directions.Direction* direction, const Board* board) noexcept:
    cdef Bundle bundle
    bundle_of(&bundle, board, direction.ranks)
    return directions.may_be_good(direction, &bundle)


cdef bint takes_back(
    const directions.Direction* backwards, const Board* board, const Board* before
) noexcept:
    """Whether a step of the backward search leads to the board before."""
    cdef Step[directions.MAX_STEPS] found
    cdef directions.Focus everything = directions.Focus(0, 0)
    cdef int i, total = directions.reversible_steps(backwards, board, everything, found)
    total += directions.one_way_steps(backwards, board, everything, found + total)
    for i in range(total):
        if before.cells[found[i].source] == GAP and before.cells[found[i].gap] != GAP:
            return True
    return False

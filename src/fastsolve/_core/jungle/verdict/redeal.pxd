# The verdict of any position, the redeal included.
#
# Each dead end shuffles differently, suits and all. Nearly any one leads to a win, so a few are
# tried at random; a loss needs a list of them all, and a refutation of each.

from libc.stdint cimport UINT64_MAX, uint64_t

from fastsolve._core.bits cimport bit, random_below
from fastsolve._core.jungle.rules cimport (
    MAX_MOVES, ROWS, Board, Grid, Step, is_won, notate, play, rank_at, seated, slide, steps
)
from fastsolve._core.jungle.verdict.exhaustive cimport (
    ExhaustiveSearch, append_path, open_exhaustive, resume
)
from fastsolve._core.jungle.verdict.first_pass cimport (
    LIKELY_WIN_NODES, cap_nodes_by_memory, first_pass
)
from fastsolve._core.jungle.verdict.listing cimport (
    EXHAUSTED, FOUND_DEAD_END, FOUND_WIN, OUTGROWN, Finding
)
from fastsolve._core.jungle.verdict.suits cimport linked
from fastsolve._core.notation cimport REDEAL
from fastsolve._core.runtime.budget cimport Budget, spend
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport (
    LOST, UNKNOWN, WON, Line, Outcome, Verdict, append, moves_of, open_line, publish
)

cdef enum:
    FIRST_ROUND_NODES = 1 << 16
    TRIES_PER_ROUND = 4  # A dead end gets this part of a round's nodes.
    WALKS_PER_TRY = 4
    MAX_DETOUR = 64


cdef inline void decide(
    Budget* budget, const Grid* grid, bint wants_line, Outcome* outcome
) noexcept nogil:
    """Set the outcome's verdict and, if it is wanted, publish the first winning line found."""
    cdef int claimed = budget.claimed
    cdef Verdict verdict
    cdef Line line
    if not open_line(budget, &line):
        return
    if is_won(&grid.board, grid.ranks):
        verdict = WON
    elif grid.redeals:
        verdict = _with_redeal(budget, grid, &line)
    else:
        verdict = first_pass(budget, grid, UINT64_MAX, &line if wants_line else NULL)
    if verdict == WON and wants_line:
        publish(budget, outcome, moves_of(&line), line.size, line.size)
    else:
        outcome.verdict = verdict
    release(budget, claimed)


cdef inline Verdict _with_redeal(Budget* budget, const Grid* grid, Line* line) noexcept nogil:
    """The first pass, random dead ends and all dead ends take turns, in ever longer rounds."""
    cdef Verdict unaided = first_pass(budget, grid, LIKELY_WIN_NODES, line)
    cdef Verdict verdict = WON if unaided == WON else UNKNOWN
    cdef uint64_t random = 0, quota = FIRST_ROUND_NODES
    while verdict == UNKNOWN and not budget.stopped:
        verdict = _try_dead_ends(budget, grid, quota, &random, line)
        if verdict == UNKNOWN and not budget.stopped:
            verdict = _try_every_dead_end(budget, grid, quota, line)
        if verdict == UNKNOWN and unaided == UNKNOWN and quota > LIKELY_WIN_NODES:
            unaided = first_pass(budget, grid, quota, line)
            verdict = WON if unaided == WON else UNKNOWN
        quota *= 2
    return verdict


cdef inline Verdict _try_dead_ends(
    Budget* budget, const Grid* grid, uint64_t quota, uint64_t* random, Line* line
) noexcept nogil:
    """WON or UNKNOWN, from random dead ends. Seated cards are not shuffled, so few are best."""
    cdef uint64_t seed, best_seed = 0, until = budget.nodes + quota
    cdef int seats, fewest
    cdef Grid end
    while budget.nodes < until and not budget.stopped:
        fewest = 1 << 30
        for _ in range(WALKS_PER_TRY):
            seed = random_below(random, 1U << 31)
            line.size = 0
            if not _walk(budget, grid, seed, &end, line):
                return UNKNOWN
            if is_won(&end.board, end.ranks):
                return WON
            seats = _seats(&end.board)
            if seats < fewest:
                fewest, best_seed = seats, seed
        line.size = 0
        if _walk(budget, grid, best_seed, &end, line):
            if _redeal_and_decide(budget, &end, quota // TRIES_PER_ROUND, line) == WON:
                return WON
    line.size = 0
    return UNKNOWN


cdef inline int _seats(const Board* board) noexcept nogil:
    """Squared, because a long run hurts most: a finished row takes a gap out of play."""
    cdef int row, total = 0
    for row in range(ROWS):
        total += seated(board, row) * seated(board, row)
    return total


cdef inline bint _walk(
    Budget* budget, const Grid* grid, uint64_t seed, Grid* end, Line* line
) noexcept nogil:
    """Play at random until no move is left: any cards at first, then only unlinked ones.

    This ends. A live gap always has an unlinked card to take, which adds a linked card of its rank
    and takes away at most one of the next rank.
    """
    cdef Step[MAX_MOVES] found
    cdef Step step
    cdef Board* board = &end.board
    cdef int total, detour = random_below(&seed, MAX_DETOUR)
    detour *= random_below(&seed, 2)  # Apart, since C may make two calls in either order.
    end[0] = grid[0]
    while True:
        total = steps(board, end.ranks, found)
        if total == 0:
            return True
        step = found[random_below(&seed, total)]
        if detour <= 0 and linked(board, rank_at(board, step.source)) & bit(step.source):
            continue
        if not (spend(budget, 1) and append(budget, line, notate(end, board, step))):
            return False
        slide(board, step.source, step.gap)
        detour -= 1


cdef inline Verdict _try_every_dead_end(
    Budget* budget, const Grid* grid, uint64_t quota, Line* line
) noexcept nogil:
    cdef ExhaustiveSearch search
    cdef Finding finding = OUTGROWN
    cdef Verdict verdict = LOST  # Of every dead end so far.
    cdef Verdict after
    cdef uint64_t until = budget.nodes + 2 * quota
    cdef int claimed = budget.claimed
    if open_exhaustive(&search, budget, grid):
        finding = resume(&search, until)
    while finding == FOUND_DEAD_END and append_path(&search, line):
        after = _redeal_and_decide(budget, &search.grid, quota // TRIES_PER_ROUND, line)
        if after != LOST:
            verdict = after
        if after == WON or budget.stopped:
            break
        line.size = 0
        finding = resume(&search, until)
    if finding == FOUND_WIN and append_path(&search, line):
        verdict = WON
    elif finding != EXHAUSTED and verdict != WON:
        verdict = UNKNOWN
    if finding == OUTGROWN:
        cap_nodes_by_memory(budget)
    release(budget, claimed)
    return verdict


cdef inline Verdict _redeal_and_decide(
    Budget* budget, const Grid* dead_end, uint64_t quota, Line* line
) noexcept nogil:
    cdef Grid grid = dead_end[0]
    play(&grid, REDEAL)
    if not (spend(budget, 1) and append(budget, line, REDEAL)):
        return UNKNOWN
    return first_pass(budget, &grid, quota, line)

# Jungle for IDA* and the beam: games.pxd says what each function promises.
# Every legal move of a card is a step.

from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.string cimport memcpy

cimport fastsolve._core.jungle.lines.heuristic as heuristic
from fastsolve._core.bits cimport bit, mix, pop_index
from fastsolve._core.jungle.deadlock cimport deadlocked
from fastsolve._core.jungle.lines.estimate cimport outlook, weigh
from fastsolve._core.jungle.lines.heuristic cimport Bounder, open_bounder
from fastsolve._core.jungle.lines.node cimport KEY_WORDS, PLANES, SUIT_PLANES, JungleNode, move_card
from fastsolve._core.jungle.lines.sleep_sets cimport SleepSet, move_bit
from fastsolve._core.jungle.lines.tight_line cimport out_of_reach
from fastsolve._core.jungle.rules cimport ROWS, Cells, Grid, Step, live_gaps, notate, wanted_rank
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport claim_data
from fastsolve._core.runtime.outcome cimport UNIT, Outcome, moves_of

cdef struct Problem:
    Grid grid  # The root,
    int played  # which lies so many moves along the outcome's line.
    Outcome* outcome
    Bounder bounder
    const int16_t* weights  # Of estimate.pxd.


cdef inline Problem* copy_problem(Budget* budget, const Problem* problem) noexcept nogil:
    """With a bounder of its own, since a bounder is written to."""
    cdef Problem* copy = <Problem*>claim_data(budget, sizeof(Problem))
    if not copy:
        return NULL
    copy[0] = problem[0]
    return copy if open_bounder(budget, &copy.bounder, problem.grid.ranks) else NULL


cdef inline int successors(
    Problem* problem, const JungleNode* node, SleepSet asleep, JungleNode* out
) noexcept nogil:
    cdef Cells sources, live = live_gaps(&node.board, problem.grid.ranks)
    cdef Step step
    cdef int slot, total = 0
    for slot in range(ROWS):
        step.gap = node.gaps[slot]
        if not live & bit(step.gap):
            continue
        sources = node.board.where[wanted_rank(&node.board, step.gap)]
        while sources:
            step.source = pop_index(&sources)
            if not asleep & move_bit(slot, node.board.cells[step.source]):
                out[total] = node[0]
                out[total].move, out[total].cost = notate(&problem.grid, &node.board, step), 1
                move_card(&out[total], step.source, step.gap)
                total += 1
    return total


cdef inline int early_bound(Problem* problem, JungleNode* node, int enough) noexcept nogil:
    """The whole bound: most children fail it, and then sleep while their siblings are searched."""
    if node.bound <= enough:
        heuristic.full_bound(&problem.bounder, node, enough)
    if node.bound == enough and out_of_reach(node, problem.bounder.waits):
        node.bound += 1
    return node.bound


cdef inline void write_key(const JungleNode* node, uint64_t* key) noexcept nogil:
    memcpy(key, node.key, KEY_WORDS * sizeof(uint64_t))


cdef inline uint64_t fingerprint(const JungleNode* node) noexcept nogil:
    """The ranks, and which cards are misplaced: their suits would crowd the beam with twins."""
    cdef uint64_t hashed = mix(node.misplaced)
    cdef int plane
    for plane in range(SUIT_PLANES, PLANES):
        hashed = mix(hashed ^ node.planes[plane])
    return hashed


cdef inline int estimate(Problem* problem, const JungleNode* node) noexcept nogil:
    return UNIT * node.bound + weigh(problem.weights, node, problem.grid.ranks)


cdef inline bint examine(Problem* problem, JungleNode* node, int enough) noexcept nogil:
    if deadlocked(&node.board, problem.grid.ranks, node.misplaced):
        return False
    heuristic.full_bound(&problem.bounder, node, enough)
    if node.bound > enough:
        return False
    cdef Cells* waits = problem.bounder.waits
    cdef Cells unreached = out_of_reach(node, waits)
    node.outlook = outlook(problem.weights, node, problem.grid.ranks, unreached, waits)
    return node.bound < enough or not unreached


cdef inline void report(Problem* problem, const uint16_t* moves, int size) noexcept nogil:
    """The line only gets shorter, so it has room."""
    cdef Outcome* outcome = problem.outcome
    memcpy(moves_of(&outcome.line) + problem.played, moves, size * sizeof(uint16_t))
    outcome.length = outcome.line.size = problem.played + size

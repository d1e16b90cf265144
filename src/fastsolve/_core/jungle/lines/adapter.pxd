# Jungle for IDA* and the beam: games.pxd says what each function promises.
# Every legal move of a card is a step, and none is pruned.

from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.string cimport memcpy

cimport fastsolve._core.jungle.lines.heuristic as heuristic
from fastsolve._core.bits cimport mix
from fastsolve._core.jungle.deadlock cimport deadlocked
from fastsolve._core.jungle.lines.estimate cimport weigh
from fastsolve._core.jungle.lines.heuristic cimport Bounder, open_bounder
from fastsolve._core.jungle.lines.node cimport KEY_WORDS, PLANES, SUIT_PLANES, JungleNode, move_card
from fastsolve._core.jungle.rules cimport MAX_MOVES, Grid, Step, notate, steps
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
    """With a bounder of its own, since a bounder's graph and cache are written to."""
    cdef Problem* copy = <Problem*>claim_data(budget, sizeof(Problem))
    if not copy:
        return NULL
    copy[0] = problem[0]
    return copy if open_bounder(budget, &copy.bounder, problem.grid.ranks) else NULL


cdef inline int successors(
    Problem* problem, const JungleNode* node, JungleNode* out
) noexcept nogil:
    cdef Step[MAX_MOVES] found
    cdef int i, total = steps(&node.board, problem.grid.ranks, found)
    for i in range(total):
        out[i] = node[0]
        out[i].move, out[i].cost = notate(&problem.grid, &node.board, found[i]), 1
        move_card(&out[i], found[i].source, found[i].gap)
    return total


cdef inline int full_bound(Problem* problem, JungleNode* node, int enough) noexcept nogil:
    heuristic.full_bound(&problem.bounder, node, enough)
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
    return True


cdef inline void report(Problem* problem, const uint16_t* moves, int size) noexcept nogil:
    """The line only gets shorter, so it has room."""
    cdef Outcome* outcome = problem.outcome
    memcpy(moves_of(&outcome.line) + problem.played, moves, size * sizeof(uint16_t))
    outcome.length = outcome.line.size = problem.played + size

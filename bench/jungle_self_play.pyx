# cython: language_level=3, cdivision=True
"""Greedy games of Jungle, and what they teach about the weights. fit_jungle.py compiles this.

The weights are one flat array: PAIRS, FRONTS, a constant, and the worth of a wrong suit.
"""

from array import array

from libc.math cimport INFINITY, exp, lrint, pow
from libc.stdint cimport UINT64_MAX, int16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.dealer cimport PYSOL, Dealer, deal_jungle, open_dealer
from fastsolve._core.jungle.evaluation cimport FRONTS, PAIRS, run_length
from fastsolve._core.jungle.rules cimport ROWS, Grid, rank_at
from fastsolve._core.jungle.verdict.rank_beam cimport MAX_LAYERS, RankBeam, advance, open_rank_beam
from fastsolve._core.jungle.verdict.rank_node cimport RankNode, placed
from fastsolve._core.notation cimport DECK_SIZE, KING
from fastsolve._core.runtime.budget cimport Budget, start
from fastsolve._core.runtime.memory cimport free_blocks, release

cdef enum:
    RANKS = KING + 1  # With the gap.
    FIRST_FRONT = (KING + 2) * RANKS * RANKS
    CONSTANT = FIRST_FRONT + RANKS * RANKS
    WRONG_SUIT = CONSTANT + 1
    MAX_FEATURES = ROWS * RANKS + 1 + DECK_SIZE


def teach(
    uint64_t first, int games, const double[::1] weights, double[::1] gradient,
    double discount, double trace, double emphasis,
):
    """Play the games from number `first` on, add their TD(`trace`) gradient, and count the wins.

    An error is divided by the value to the power of `emphasis`, since values early in a game are
    tiny and would otherwise teach nothing.
    """
    cdef const uint64_t[::1] numbers = array("Q", range(first, first + games))
    cdef RankNode[MAX_LAYERS + 1] turns
    cdef int[MAX_FEATURES] features
    cdef Budget budget
    cdef Dealer dealer
    cdef Grid grid
    cdef double score, value, target, error
    cdef int turn, last, total, i, wins = 0
    install(&weights[0])
    open_budget(&budget)
    open_dealer(&dealer, PYSOL, &numbers[0], games)
    grid.redeals = 0
    for _ in range(games):
        deal_jungle(&dealer, &grid)
        last = play(&budget, &grid, turns)
        target = placed(&turns[last]) == DECK_SIZE
        wins += <int>target
        for turn in range(last, -1, -1):
            total, score = list_features(&turns[turn], features), 0
            for i in range(total):
                score += weights[features[i]]
            value = 1 / (1 + exp(-score / 100))
            error = min((target - value) / pow(value + 1e-4, emphasis), 4.0)
            for i in range(total):
                gradient[features[i]] += error
            target = discount * (trace * target + (1 - trace) * value)
    free_blocks(&budget)
    return wins


cdef void install(const double* weights) noexcept:
    cdef int i
    for i in range(FIRST_FRONT):
        (<int16_t*>PAIRS)[i] = lrint(weights[i])
    for i in range(FIRST_FRONT, CONSTANT):
        (<int16_t*>FRONTS)[i - FIRST_FRONT] = lrint(weights[i])


cdef void open_budget(Budget* budget) noexcept:
    memset(budget, 0, sizeof(Budget))
    budget.max_nodes, budget.max_memory = UINT64_MAX, 1 << 20
    budget.max_seconds = budget.next_watch = INFINITY
    start(budget)


cdef int play(Budget* budget, const Grid* grid, RankNode* turns) except -1:
    """Record the positions of a beam of width one, and return the index of the last."""
    cdef RankBeam beam
    cdef int turn = 0
    if not open_rank_beam(&beam, budget, grid, 1, 0):
        raise MemoryError
    turns[0] = beam.layer[0]
    while advance(&beam):
        turn += 1
        turns[turn] = beam.layer[0]
    release(budget, 0)
    return turn


cdef int list_features(const RankNode* node, int* features) noexcept:
    """Write the index of each weight that counts in the position, and return how many do."""
    cdef int row, column, run, cell, i
    for row in range(ROWS):
        run = run_length(node.home, row)
        features[RANKS * row] = FIRST_FRONT + RANKS * run + rank_at(&node.board, 16 * row + run)
        for column in range(1, KING + 1):
            cell = 16 * row + column
            features[RANKS * row + column] = (
                RANKS * (RANKS * column + rank_at(&node.board, cell - 1))
                + rank_at(&node.board, cell)
            )
    features[ROWS * RANKS] = CONSTANT
    for i in range(node.all_wrong):
        features[ROWS * RANKS + 1 + i] = WRONG_SUIT
    return ROWS * RANKS + 1 + node.all_wrong

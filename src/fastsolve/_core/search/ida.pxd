# IDA*: it closes the gap between a known line and a lower bound, one iteration after another.

from fastsolve._core.games cimport Node, key_words, report
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport Outcome
from fastsolve._core.search.iteration cimport ENDED, Ida, open_ida, search_within
from fastsolve._core.search.team cimport Team, can_work, close_team, open_team, search_together
from fastsolve._core.search.transposition cimport open_table

cdef struct Proof:
    Ida ida
    Team team
    int claimed  # The budget's blocks before it.


cdef inline void prove_shortest(
    Budget* budget, void* problem, const Node* root, int stride, Outcome* outcome
) noexcept nogil:
    """Shorten the outcome's line and raise its lower bound, until they meet or the budget stops.

    `root.cost` is already spent. The limits are `stride` apart and end just below the known line:
    choose it so that an iteration costs several times the one before.
    """
    cdef Proof proof
    open_proof(budget, problem, root, &proof)
    while outcome.lower_bound < outcome.length and not budget.stopped:
        iterate(
            &proof, root, outcome.lower_bound + (outcome.length - 1 - outcome.lower_bound) % stride,
            outcome,
        )
    close_proof(&proof)


cdef inline void open_proof(
    Budget* budget, void* problem, const Node* root, Proof* proof
) noexcept nogil:
    """For a game that has work of its own between iterations. A failure stops the budget."""
    proof.claimed, proof.team.size = budget.claimed, 0
    if (
        open_ida(budget, problem, root, &proof.ida)
        and open_table(budget, &proof.ida.table, key_words(root))
    ):
        open_team(budget, problem, root, &proof.team)


cdef inline void iterate(
    Proof* proof, const Node* root, int limit, Outcome* outcome
) noexcept nogil:
    """Report a win within the limit, or raise the lower bound past it.

    Neither may happen if the budget stops, or if workers pause to grow the table.
    """
    cdef const Ida* winner = NULL
    cdef int bound
    if can_work(&proof.team):
        bound = search_together(&proof.team, &proof.ida.table, root, limit, &winner)
    else:
        bound = search_within(&proof.ida, root, limit)
        winner = &proof.ida if proof.ida.depth else NULL
    if bound != ENDED:
        outcome.lower_bound = min(bound, outcome.length)
    elif winner:
        report(proof.ida.problem, root, winner.moves, winner.depth)


cdef inline void close_proof(Proof* proof) noexcept nogil:
    close_team(&proof.team)
    release(proof.ida.budget, proof.claimed)

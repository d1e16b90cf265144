# IDA*: it closes the gap between a known line and a lower bound, one iteration after another.

from fastsolve._core.games cimport Node, key_words, report
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport Outcome
from fastsolve._core.search.iteration cimport ENDED, Ida, open_ida, search_within
from fastsolve._core.search.team cimport Team, can_work, close_team, open_team, search_together
from fastsolve._core.search.transposition cimport open_table


cdef inline void prove_shortest(
    Budget* budget, void* problem, const Node* root, int stride, Outcome* outcome
) noexcept nogil:
    """Shorten the outcome's line and raise its lower bound, until they meet or the budget stops.

    `root.cost` is already spent. The limits are `stride` apart and end just below the known line:
    choose it so that an iteration costs several times the one before.
    """
    cdef int limit, bound, claimed = budget.claimed
    cdef const Ida* winner
    cdef Team team
    cdef Ida ida
    if open_ida(budget, problem, root, &ida) and open_table(budget, &ida.table, key_words(root)):
        open_team(budget, problem, root, &team)
        while outcome.lower_bound < outcome.length and not budget.stopped:
            limit = outcome.lower_bound + (outcome.length - 1 - outcome.lower_bound) % stride
            winner = NULL
            if can_work(&team):
                bound = search_together(&team, &ida.table, root, limit, &winner)
            else:
                bound = search_within(&ida, root, limit)
                winner = &ida if ida.depth else NULL
            if bound != ENDED:
                outcome.lower_bound = min(bound, outcome.length)
            elif winner:
                report(problem, root, winner.moves, winner.depth)
        close_team(&team)
    release(budget, claimed)

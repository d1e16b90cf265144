# IDA* with a transposition table: it closes the gap between a known line and a lower bound.

from libc.stdint cimport uint16_t, uint64_t

from fastsolve._core.bits cimport prefetch
from fastsolve._core.games cimport (
    MAX_KEY_WORDS, MAX_SUCCESSORS, Node, SleepSet, add_to_sleep_set, empty_sleep_set, full_bound,
    is_empty, key_words, report, still_asleep, successors, write_key
)
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, spend, stop
from fastsolve._core.runtime.memory cimport claim_data, release
from fastsolve._core.runtime.outcome cimport NEVER, Outcome
from fastsolve._core.search.transposition cimport (
    FIRST_BUCKETS, Table, bucket_of, hash_key, open_table, probe, store
)

cdef enum:
    MAX_DEPTH = 256  # The recursion keeps its arrays off the stack, and needs under 64 KiB there.
    NODE_ROOM = 2048
    ENDED = -1  # In place of a bound: a win was reported, or the budget has stopped.

cdef struct Candidate:  # A child that is within the limit.
    uint64_t[MAX_KEY_WORDS] key
    uint64_t hashed
    int child
    int total  # Its cost and bound.

cdef struct Ida:
    Budget* budget
    void* problem
    Table table
    Candidate* candidates_end
    uint16_t[MAX_DEPTH] moves
    int depth  # Of the win, or 0.


cdef inline void prove_shortest(
    Budget* budget, void* problem, const Node* root, int stride, Outcome* outcome
) noexcept nogil:
    """Shorten the outcome's line and raise its lower bound, until they meet or the budget stops.

    `root.cost` is already spent. The limits are `stride` apart and end just below the known line:
    choose it so that an iteration costs several times the one before.
    """
    cdef int limit, bound, claimed = budget.claimed
    cdef Node* nodes = <Node*>claim_data(budget, NODE_ROOM * sizeof(Node))
    cdef Candidate* candidates = <Candidate*>claim_data(budget, NODE_ROOM * sizeof(Candidate))
    cdef Ida ida
    if nodes and candidates and open_table(budget, &ida.table, FIRST_BUCKETS, key_words(root)):
        ida.budget, ida.problem, ida.candidates_end = budget, problem, candidates + NODE_ROOM
        while outcome.lower_bound < outcome.length and not budget.stopped:
            limit = outcome.lower_bound + (outcome.length - 1 - outcome.lower_bound) % stride
            ida.depth = 0
            bound = _search(&ida, root, limit - root.cost, empty_sleep_set(), 0, nodes, candidates)
            if bound != ENDED:
                outcome.lower_bound = min(root.cost + bound, outcome.length)
            elif ida.depth:
                report(problem, root, ida.moves, ida.depth)
    release(budget, claimed)


cdef inline int _search(
    Ida* ida, const Node* node, int left, SleepSet asleep, int depth, Node* nodes,
    Candidate* candidates,
) noexcept nogil:
    """A lower bound above `left` on the cost of winning from the node, or ENDED.

    Every win that begins with a step in the sleep set costs more than `left`. That is true of the
    node, not only of this path to it, so each bound holds wherever the node is met.
    """
    if depth == MAX_DEPTH or candidates + MAX_SUCCESSORS > ida.candidates_end:
        stop(ida.budget, OUT_OF_MEMORY)
        return ENDED
    cdef int words = key_words(node)
    cdef int size = successors(ida.problem, node, asleep, nodes)
    cdef int i, bound, spare, kept = 0
    cdef int best = NEVER if is_empty(asleep) else left + 1
    cdef Node* child
    cdef Candidate* candidate
    if not spend(ida.budget, max(size, 1)):
        return ENDED
    for i in range(size):
        bound = nodes[i].cost + nodes[i].bound
        if bound > left:
            best = min(best, bound)
            add_to_sleep_set(&asleep, &nodes[i])
        else:
            candidate = _insert_candidate(candidates, kept, bound)
            candidate.child = i
            write_key(&nodes[i], candidate.key)
            candidate.hashed = hash_key(candidate.key, words)
            prefetch(bucket_of(&ida.table, candidate.hashed, words))
            kept += 1

    for i in range(kept):
        candidate, child = &candidates[i], &nodes[candidates[i].child]
        spare = left - child.cost
        ida.moves[depth] = child.move
        if not child.bound:
            ida.depth = depth + 1
            return ENDED
        bound = probe(&ida.table, candidate.key, candidate.hashed, words)
        if bound <= spare:
            bound = full_bound(ida.problem, child, spare, bound)
            if bound <= spare:
                bound = _search(
                    ida, child, spare, still_asleep(ida.problem, asleep, node, child), depth + 1,
                    nodes + size, candidates + size,
                )
                if bound == ENDED:
                    return ENDED
            store(ida.budget, &ida.table, candidate.key, candidate.hashed, words, bound)
        best = min(best, child.cost + bound)
        add_to_sleep_set(&asleep, child)
    return best


cdef inline Candidate* _insert_candidate(
    Candidate* candidates, int place, int total
) noexcept nogil:
    """A new candidate among the first `place`, which stay sorted by their totals."""
    while place and candidates[place - 1].total > total:
        candidates[place] = candidates[place - 1]
        place -= 1
    candidates[place].total = total
    return &candidates[place]

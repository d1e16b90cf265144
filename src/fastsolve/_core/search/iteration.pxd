# One iteration of IDA*: a depth-first search within a limit, with a transposition table and sleep
# sets.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memmove

from fastsolve._core.bits cimport prefetch, rarely
from fastsolve._core.games cimport (
    MAX_KEY_WORDS, MAX_SUCCESSORS, Node, SleepSet, add_to_sleep_set, early_bound, empty_sleep_set,
    full_bound, is_empty, key_words, still_asleep, successors, write_key
)
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, spend, stop
from fastsolve._core.runtime.memory cimport claim_data
from fastsolve._core.runtime.outcome cimport NEVER
from fastsolve._core.search.transposition cimport (
    BUSY, Table, bucket_of, hash_key, mark_busy, probe, store
)

cdef enum:
    MAX_DEPTH = 256  # The recursion keeps its arrays off the stack, and needs under 64 KiB there.
    NODE_ROOM = 2048
    ENDED = -1  # In place of a bound: a win was found, or the budget has stopped.

cdef struct Candidate:  # A child that is within the limit.
    uint64_t[MAX_KEY_WORDS] key
    uint64_t hashed
    int child
    int total  # Its cost and bound.

cdef struct Ida:
    Budget* budget
    void* problem
    Table table
    void* nodes  # Two stacks, with the successors of each node on the path.
    Candidate* candidates
    uint16_t[MAX_DEPTH] moves
    int depth  # Of the win, or 0.


cdef inline bint open_ida(
    Budget* budget, void* problem, const Node* root, Ida* ida
) noexcept nogil:
    """All but the table, which the caller opens or shares."""
    ida.budget, ida.problem = budget, problem
    ida.nodes = claim_data(budget, NODE_ROOM * sizeof(Node))
    ida.candidates = <Candidate*>claim_data(budget, NODE_ROOM * sizeof(Candidate))
    return ida.nodes and ida.candidates


cdef inline int search_within(Ida* ida, const Node* root, int limit) noexcept nogil:
    """A lower bound above the limit on the length of a win, or ENDED. Both count `root.cost`."""
    ida.depth = 0
    cdef int bound = _search(
        ida, root, limit - root.cost, empty_sleep_set(), 0, <Node*>ida.nodes, ida.candidates
    )
    return ENDED if bound == ENDED else root.cost + bound


cdef inline int _search(
    Ida* ida, const Node* node, int left, SleepSet asleep, int depth, Node* nodes,
    Candidate* candidates,
) noexcept nogil:
    """A lower bound above `left` on the cost of winning from the node, or ENDED.

    Every win that begins with a step in the sleep set costs more than `left`. That is true of the
    node, not only of this path to it, so each bound holds wherever the node is met.
    """
    if depth == MAX_DEPTH or candidates + MAX_SUCCESSORS > ida.candidates + NODE_ROOM:
        stop(ida.budget, OUT_OF_MEMORY)
        return ENDED
    cdef int words = key_words(node)
    cdef int size = successors(ida.problem, node, asleep, nodes)
    cdef int i, bound, spare, kept = 0, put_off = 0
    cdef int best = NEVER if is_empty(asleep) else left + 1
    cdef Node* child
    cdef Candidate* candidate
    if not spend(ida.budget, max(size, 1)):
        return ENDED
    for i in range(size):
        bound = nodes[i].cost + early_bound(ida.problem, &nodes[i], left - nodes[i].cost)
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

    i = 0
    while i < kept:
        candidate, child = &candidates[i], &nodes[candidates[i].child]
        spare = left - child.cost
        ida.moves[depth] = child.move
        if not child.bound:
            ida.depth = depth + 1
            return ENDED
        bound = probe(&ida.table, candidate.key, candidate.hashed, words)
        if rarely(bound == BUSY):  # Another worker is at it, and may be done by the last child.
            if i + put_off + 1 < kept:
                _move_to_end(candidate, kept - i)
                put_off += 1
                continue
            bound = 0
        if bound <= spare:
            bound = full_bound(ida.problem, child, spare, bound)
            if bound <= spare:
                if ida.table.shared:
                    mark_busy(ida.budget, &ida.table, candidate.key, candidate.hashed, words)
                bound = _search(
                    ida, child, spare, still_asleep(ida.problem, asleep, node, child), depth + 1,
                    nodes + size, candidates + size,
                )
                if bound == ENDED:
                    return ENDED
            store(ida.budget, &ida.table, candidate.key, candidate.hashed, words, bound)
        best = min(best, child.cost + bound)
        add_to_sleep_set(&asleep, child)
        i += 1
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


cdef inline void _move_to_end(Candidate* candidates, int size) noexcept nogil:
    cdef Candidate first = candidates[0]
    memmove(candidates, candidates + 1, (size - 1) * sizeof(Candidate))
    candidates[size - 1] = first

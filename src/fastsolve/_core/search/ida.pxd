# IDA* with a transposition table: it closes the gap between a known line and a lower bound.

from libc.stdint cimport uint16_t, uint64_t

from fastsolve._core.bits cimport prefetch
from fastsolve._core.games cimport (
    MAX_CHILDREN, MAX_KEY_WORDS, Node, Refuted, children, key_words, refute, report, sharpen,
    still_refuted, write_key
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

cdef struct Lead:  # A child that is within the limit.
    uint64_t[MAX_KEY_WORDS] key
    uint64_t hashed
    int child
    int total  # Its cost and bound.

cdef struct Ida:
    Budget* budget
    void* game
    Table table
    Lead* leads_end
    uint16_t[MAX_DEPTH] moves
    int depth  # Of the win, or 0.


cdef inline void prove_shortest(
    Budget* budget, void* game, const Node* root, int stride, Outcome* outcome
) noexcept nogil:
    """Shorten the outcome's line and raise its lower bound, until they meet or the budget stops.

    `root.cost` is already spent. The limits are `stride` apart and end just below the known line:
    choose it so that an iteration costs several times the one before.
    """
    cdef int limit, bound, claimed = budget.claimed
    cdef Node* nodes = <Node*>claim_data(budget, NODE_ROOM * sizeof(Node))
    cdef Lead* leads = <Lead*>claim_data(budget, NODE_ROOM * sizeof(Lead))
    cdef Ida ida
    if nodes and leads and open_table(budget, &ida.table, FIRST_BUCKETS, key_words(root)):
        ida.budget, ida.game, ida.leads_end = budget, game, leads + NODE_ROOM
        while outcome.lower_bound < outcome.length and not budget.stopped:
            limit = outcome.lower_bound + (outcome.length - 1 - outcome.lower_bound) % stride
            ida.depth = 0
            bound = _search(&ida, root, limit - root.cost, Refuted(0, 0), 0, nodes, leads)
            if bound != ENDED:
                outcome.lower_bound = min(root.cost + bound, outcome.length)
            elif ida.depth:
                report(game, root, ida.moves, ida.depth)
    release(budget, claimed)


cdef inline int _search(
    Ida* ida, const Node* node, int left, Refuted refuted, int depth, Node* nodes, Lead* leads
) noexcept nogil:
    """A lower bound above `left` on the cost of winning from the node, or ENDED.

    Every win that begins with a refuted step costs more than `left`. That is true of the node, not
    only of this path to it, so each bound holds wherever the node is met.
    """
    if depth == MAX_DEPTH or leads + MAX_CHILDREN > ida.leads_end:
        stop(ida.budget, OUT_OF_MEMORY)
        return ENDED
    cdef int words = key_words(node)
    cdef int size = children(ida.game, node, refuted, nodes)
    cdef int i, bound, spare, kept = 0
    cdef int best = left + 1 if refuted.lays | refuted.raises else NEVER
    cdef Node* child
    cdef Lead* lead
    if not spend(ida.budget, max(size, 1)):
        return ENDED
    for i in range(size):
        bound = nodes[i].cost + nodes[i].bound
        if bound > left:
            best = min(best, bound)
            refute(&refuted, &nodes[i])
        else:
            lead = _insert_lead(leads, kept, bound)
            lead.child = i
            write_key(&nodes[i], lead.key)
            lead.hashed = hash_key(lead.key, words)
            prefetch(bucket_of(&ida.table, lead.hashed, words))
            kept += 1

    for i in range(kept):
        lead, child = &leads[i], &nodes[leads[i].child]
        spare = left - child.cost
        ida.moves[depth] = child.move
        if not child.bound:
            ida.depth = depth + 1
            return ENDED
        bound = probe(&ida.table, lead.key, lead.hashed, words)
        if bound <= spare:
            bound = sharpen(ida.game, child, spare, bound)
            if bound <= spare:
                bound = _search(
                    ida, child, spare, still_refuted(ida.game, refuted, node, child), depth + 1,
                    nodes + size, leads + size,
                )
                if bound == ENDED:
                    return ENDED
            store(ida.budget, &ida.table, lead.key, lead.hashed, words, bound)
        best = min(best, child.cost + bound)
        refute(&refuted, child)
    return best


cdef inline Lead* _insert_lead(Lead* leads, int place, int total) noexcept nogil:
    """A new lead among the first `place`, which stay sorted by their totals."""
    while place and leads[place - 1].total > total:
        leads[place] = leads[place - 1]
        place -= 1
    leads[place].total = total
    return &leads[place]

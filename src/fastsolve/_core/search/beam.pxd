# A beam search for a cheap win. It is lossy, so it only ever reports wins.
#
# Each layer is one step deeper, and keeps the children whose cost so far plus estimate is least.
# The costly look at a child is put off until it is about to be kept.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from fastsolve._core.bits cimport highest
from fastsolve._core.games cimport (
    MAX_SUCCESSORS, Node, empty_sleep_set, estimate, examine, fingerprint, report, successors
)
from fastsolve._core.runtime.budget cimport Block, Budget, in_time, spend
from fastsolve._core.runtime.memory cimport claim, claim_data, clear, release, reserve
from fastsolve._core.runtime.outcome cimport UNIT, Outcome
from fastsolve._core.search.heap cimport heapify, sift_down

cdef enum:
    SEEN_PER_NODE = 32  # Times the width: a position seldom returns after more layers than that.
    COST_MASK = 1023

cdef struct Link:  # How a node was reached.
    uint32_t parent  # In the trail.
    uint16_t move
    uint16_t cost  # From the start.

cdef struct Beam:
    Budget* budget
    void* problem
    Outcome* outcome
    int width
    Block* trail  # A Link for every node ever kept; the present layer is its end.
    int trail_size
    Block* contenders  # The Nodes that compete for the next layer,
    Block* links  # their Links,
    Block* queue  # and a heap of: priority << 32 | index << 1 | whether it has been examined.
    uint32_t* seen  # A part of the hash, and the least cost at which it was met.
    int seen_shift


cdef inline void beam_search(
    Budget* budget, void* problem, const Node* root, int width, Outcome* outcome
) noexcept nogil:
    """Report each win found that is cheaper than the outcome's. `root.cost` is already spent."""
    cdef int size = 1, claimed = budget.claimed
    cdef int seen_bits = highest(width * SEEN_PER_NODE) + 1
    cdef Node* layer = <Node*>claim_data(budget, width * sizeof(Node))
    cdef Block* seen = claim(budget, sizeof(uint32_t) << seen_bits)
    cdef Beam beam = Beam(
        budget, problem, outcome, width, claim(budget, sizeof(Link)), 1,
        claim(budget, 0), claim(budget, 0), claim(budget, 0), NULL, 64 - seen_bits,
    )
    if not budget.stopped and clear(budget, seen):
        beam.seen = <uint32_t*>seen.data
        (<Link*>beam.trail.data)[0] = Link(0, 0, root.cost)
        layer[0] = root[0]
        while size and not budget.stopped:
            size = _select(&beam, layer, _expand_layer(&beam, root, layer, size))
    release(budget, claimed)


cdef inline int _expand_layer(
    Beam* beam, const Node* root, const Node* layer, int size
) noexcept nogil:
    """Queue the children that might still improve on the outcome, and return their number."""
    cdef Node* contenders
    cdef int parent, index, generated, cost, queued = 0
    cdef Link link
    for parent in range(beam.trail_size - size, beam.trail_size):
        if not (
            reserve(beam.budget, beam.contenders, (queued + MAX_SUCCESSORS) * sizeof(Node))
            and reserve(beam.budget, beam.links, (queued + MAX_SUCCESSORS) * sizeof(Link))
            and reserve(beam.budget, beam.queue, (queued + MAX_SUCCESSORS) * sizeof(uint64_t))
        ):
            return 0
        contenders = <Node*>beam.contenders.data
        generated = successors(beam.problem, layer, empty_sleep_set(), contenders + queued)
        layer += 1
        if not spend(beam.budget, max(generated, 1)):
            return 0
        cost = (<Link*>beam.trail.data)[parent].cost
        for index in range(queued, queued + generated):
            link = Link(parent, contenders[index].move, cost + contenders[index].cost)
            if link.cost + contenders[index].bound >= beam.outcome.length:
                continue
            if not contenders[index].bound:
                _report(beam, root, link)
            elif _is_new(beam, &contenders[index], link.cost):
                contenders[queued] = contenders[index]
                (<Link*>beam.links.data)[queued] = link
                (<uint64_t*>beam.queue.data)[queued] = _ticket(beam, contenders, queued)
                queued += 1
    return queued


cdef inline int _select(Beam* beam, Node* layer, int queued) noexcept nogil:
    """Fill the layer with the best of the queue, and return its size."""
    cdef Node* contenders = <Node*>beam.contenders.data
    cdef const Link* links = <Link*>beam.links.data
    cdef uint64_t* queue = <uint64_t*>beam.queue.data
    cdef int index, enough, size = 0
    if not reserve(beam.budget, beam.trail, (beam.trail_size + beam.width) * sizeof(Link)):
        return 0
    heapify(queue, queued)
    while queued and size < beam.width:
        index = <uint32_t>queue[0] >> 1
        enough = beam.outcome.length - 1 - links[index].cost
        if queue[0] & 1:
            layer[size] = contenders[index]
            (<Link*>beam.trail.data)[beam.trail_size] = links[index]
            beam.trail_size += 1
            size += 1
        elif (
            examine(beam.problem, &contenders[index], enough) and contenders[index].bound <= enough
        ):
            sift_down(queue, queued, 0, _ticket(beam, contenders, index) | 1)
            continue
        queued -= 1
        sift_down(queue, queued, 0, queue[queued])
        if queued % 1024 == 1023 and not in_time(beam.budget):
            return 0
    return size


cdef inline uint64_t _ticket(const Beam* beam, const Node* contenders, int index) noexcept nogil:
    cdef int cost = (<Link*>beam.links.data)[index].cost
    cdef uint32_t priority = 0x40000000 + UNIT * cost + estimate(beam.problem, &contenders[index])
    return <uint64_t>priority << 32 | index << 1


cdef inline bint _is_new(Beam* beam, const Node* node, int cost) noexcept nogil:
    """Whether the position has not been met as cheaply. A false hit costs one child."""
    cdef uint64_t hashed = fingerprint(node)
    cdef uint32_t* slot = &beam.seen[hashed >> beam.seen_shift]
    cdef uint32_t mark = <uint32_t>(hashed >> 8) & ~COST_MASK | min(cost, <int>COST_MASK)
    if slot[0] ^ mark <= COST_MASK and slot[0] <= mark:
        return False
    slot[0] = mark
    return True


cdef inline void _report(Beam* beam, const Node* root, Link last) noexcept nogil:
    cdef const Link* trail = <Link*>beam.trail.data
    cdef int claimed = beam.budget.claimed
    cdef uint16_t* moves = <uint16_t*>claim_data(beam.budget, last.cost * sizeof(uint16_t))
    cdef int first = last.cost - 1  # No line has more steps than it costs.
    cdef uint32_t parent = last.parent
    if moves:
        moves[first] = last.move
        while parent:
            first -= 1
            moves[first] = trail[parent].move
            parent = trail[parent].parent
        report(beam.problem, root, moves + first, last.cost - first)
    release(beam.budget, claimed)

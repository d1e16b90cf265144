# A *plan* is any quiet moves, and then one turning move. They are listed breadth first.
#
# A plan is left out if its turning move was on offer one quiet move sooner, at no higher cost in
# cards laid: that quiet move can wait until the card is seen. What is on offer is a set of
#
#   bit 8 * base + 4 * home + cost      base: its index among the deep ones; cost: 0 to 3 or more
#
# Positions are told apart by a hash. A collision loses a plan, and proves nothing false.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport count, first, mix
from fastsolve._core.klondike.cards cimport Cards, ready, tops
from fastsolve._core.klondike.fair.movegen cimport (
    Openings, forced_base, openings_of, quiet_moves, turning_moves
)
from fastsolve._core.klondike.fair.network cimport Chance
from fastsolve._core.klondike.fair.outlook cimport Outlook, outlook
from fastsolve._core.klondike.fair.view cimport Hidden, View, deep, lifted, play_safe, settle
from fastsolve._core.klondike.state cimport Places, State, fill_slot, returnable, slots
from fastsolve._core.klondike.talon cimport Talon
from fastsolve._core.klondike.verdict.macros cimport Room
from fastsolve._core.runtime.budget cimport Budget, spend
from fastsolve._core.runtime.memory cimport claim_data

cdef enum:
    MAX_PLANS = 1024
    MAX_NODES = 4096
    BUCKETS = 8192  # More than the nodes and the plans together.
    MOVE_ROOM = 2048

cdef struct Traffic:  # To and from the foundations, on the way to a state.
    Cards moved  # The cards that went home or came back.
    Cards unasked  # Those that `settle` sent home.

cdef struct Plan:
    State state  # Settled, with the card beneath its base still unseen.
    Traffic traffic
    Chance chance

cdef struct Plans:
    int size
    Plan[MAX_PLANS] items

cdef struct Node:
    State state
    Traffic traffic
    uint64_t sooner  # What was on offer one quiet move sooner.
    int original  # The first node that differs from this one in `reach` at most.
    Places untried  # The talon cards that this node is to try.
    Places listed  # In an original: those that it or any node like it tries.

cdef struct Lister:
    Budget* budget
    const Talon* talon
    Node* nodes
    int size
    State* moves
    Room room
    uint64_t* buckets  # hash: 48 | node: 16, or 0. All are 0 between listings.
    uint16_t* filled  # The buckets in use.
    int filled_size


cdef inline bint open_lister(Budget* budget, const Talon* talon, Lister* lister) noexcept nogil:
    lister.budget, lister.talon, lister.filled_size = budget, talon, 0
    lister.nodes = <Node*>claim_data(budget, MAX_NODES * sizeof(Node))
    lister.moves = <State*>claim_data(budget, MOVE_ROOM * sizeof(State))
    lister.filled = <uint16_t*>claim_data(budget, BUCKETS * sizeof(uint16_t))
    lister.buckets = <uint64_t*>claim_data(budget, BUCKETS * sizeof(uint64_t))
    if budget.stopped:
        return False
    lister.room = Room(lister.moves + MOVE_ROOM, budget)
    memset(lister.buckets, 0, BUCKETS * sizeof(uint64_t))
    return True


cdef inline void list_plans(
    Lister* lister, const View* view, int positions, Plans* plans
) noexcept nogil:
    """Expand so many positions, and more until there is a plan."""
    cdef Node* root = lister.nodes
    cdef int index = 0
    root.state = view.state
    play_safe(&view.hidden, &root.state)
    root.traffic = _settle(&view.hidden, &view.state, Traffic(0, 0), &root.state)
    root.sooner, root.original = 0, 0
    root.untried = root.listed = root.state.reach
    _meet(lister, _hash(&root.state, 0), 0)
    lister.size, plans.size = 1, 0
    while index < lister.size and (index < positions or not plans.size) and spend(lister.budget, 1):
        _expand(lister, &view.hidden, &lister.nodes[index], plans)
        index += 1
    while lister.filled_size:
        lister.filled_size -= 1
        lister.buckets[lister.filled[lister.filled_size]] = 0


cdef inline State goal_of(const View* view, const Plan* plan) noexcept nogil:
    """The state to bring about on the table.

    The search sends home every loose card that could come straight back. A player leaves such a
    card where it is, rather than fetch it back for the next plan.
    """
    cdef State goal = plan.state
    cdef State start = view.state
    cdef Cards staying
    play_safe(&view.hidden, &start)
    while True:
        staying = plan.traffic.unasked & ~start.home & tops(goal.home) & returnable(&goal)
        staying = first(staying & slots(&goal))
        if not staying:
            return goal
        goal.home ^= staying
        fill_slot(&goal, staying)


cdef inline void _expand(
    Lister* lister, const Hidden* hidden, const Node* node, Plans* plans
) noexcept nogil:
    cdef const State* state = &node.state
    cdef Openings open = openings_of(hidden, state)
    cdef State* move = lister.moves
    cdef State* end = turning_moves(&lister.room, hidden, state, &open, move)
    cdef uint64_t offered = 0
    cdef Cards base, costless = 0
    cdef int cost, field
    while move < end:
        base = lifted(hidden, move)
        cost = min(count(move.shown & ~state.shown | state.base & ~move.base & ~base), 3)
        field = 8 * count(hidden.over[0] & base - 1) + (4 if move.home & base else 0)
        offered |= <uint64_t>(15 << cost & 15) << field
        costless |= 0 if cost else base
        if not lister.nodes[node.original].sooner >> field + cost & 1:
            _add_plan(lister, hidden, node, move, plans)
        move += 1
    if forced_base(hidden, state, &open):
        return
    move = lister.moves
    end = quiet_moves(&lister.room, lister.talon, hidden, state, &open, node.untried, move)
    if move == end or state.ordered and not _worth_going_on(lister.talon, hidden, state, costless):
        return
    while move < end and lister.size < MAX_NODES:
        _add_node(lister, hidden, node, move, offered)
        move += 1


cdef inline bint _worth_going_on(
    const Talon* talon, const Hidden* hidden, const State* state, Cards costless
) noexcept nogil:
    """Whether quiet moves might give a deep base a move that it does not have for nothing now."""
    cdef Outlook hope = outlook(talon, hidden, state)
    cdef Cards gains = hope.fits & ~costless | hope.homes & ~(costless & ready(state.home))
    return deep(hidden, state) & gains != 0


cdef inline void _add_plan(
    Lister* lister, const Hidden* hidden, const Node* node, State* state, Plans* plans
) noexcept nogil:
    cdef Traffic traffic = _settle(hidden, &node.state, node.traffic, state)
    cdef int index = MAX_NODES + plans.size
    if plans.size < MAX_PLANS and _meet(lister, _hash(state, state.reach), index) == index:
        plans.items[plans.size].state, plans.items[plans.size].traffic = state[0], traffic
        plans.size += 1


cdef inline void _add_node(
    Lister* lister, const Hidden* hidden, const Node* parent, State* state, uint64_t offered
) noexcept nogil:
    """Positions that differ only in the talon cards on offer share the work of trying them."""
    cdef Traffic traffic = _settle(hidden, &parent.state, parent.traffic, state)
    cdef int original = _meet(lister, _hash(state, 0), lister.size)
    cdef Places untried = state.reach
    cdef Node* node = &lister.nodes[original]
    if original < lister.size:
        node.sooner |= offered
        untried &= ~node.listed
        if not untried:
            return
        node.listed |= untried
    node = &lister.nodes[lister.size]
    node.state, node.traffic, node.sooner, node.original = state[0], traffic, offered, original
    node.untried = node.listed = untried
    lister.size += 1


cdef inline Traffic _settle(
    const Hidden* hidden, const State* before, Traffic traffic, State* state
) noexcept nogil:
    """Settle the state that a move has made, and add to the traffic so far."""
    cdef Cards home = state.home
    settle(hidden, state)
    traffic.unasked |= state.home ^ home
    traffic.moved |= before.home ^ home | traffic.unasked
    return traffic


cdef inline uint64_t _hash(const State* state, Places reach) noexcept nogil:
    """Whatever is not home, shown or ordered is free or hidden, and so says nothing new."""
    return mix(
        mix(state.home + (state.ordered | <uint64_t>reach << 32) * 0x9e3779b97f4a7c15ULL)
        + mix(state.shown) * 3 + mix(state.base)
    )


cdef inline int _meet(Lister* lister, uint64_t hash, int index) noexcept nogil:
    """The index under which a position was first met. A new one gets `index`."""
    cdef uint64_t key = hash >> 16 | 1
    cdef int bucket = hash % BUCKETS
    while lister.buckets[bucket]:
        if lister.buckets[bucket] >> 16 == key:
            return lister.buckets[bucket] & 0xffff
        bucket = (bucket + 1) % BUCKETS
    lister.buckets[bucket] = key << 16 | index
    lister.filled[lister.filled_size] = bucket
    lister.filled_size += 1
    return index

# From a plan to the fewest moves that carry it out: A* over real layouts, moving only the cards
# that the plan moves.
#
# The line ends with the turning move, in any layout that `play_safe` takes to the plan's goal. So
# it goes out of its way for no safe card. One that comes to hand is played at once and not counted,
# since every win has to play it some time.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from fastsolve._core.bits cimport bit, count, lowest, mix, pop
from fastsolve._core.klondike.cards cimport DECK, KINGS, Cards, ready, safe, suit_below
from fastsolve._core.klondike.fair.plans cimport Plan, goal_of
from fastsolve._core.klondike.fair.view cimport Hidden, View, lifted, look_at, play_safe, settle
from fastsolve._core.klondike.rules cimport (
    COLUMNS, MAX_MOVES, NOWHERE, Layout, find_face_up, legal_moves, order_matters, play, top_card,
    top_of_waste
)
from fastsolve._core.klondike.state cimport State
from fastsolve._core.klondike.talon cimport Talon, cards_at
from fastsolve._core.notation cimport FOUNDATION, TURN, Move, move_of, moved_card, target_of
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, stop
from fastsolve._core.runtime.memory cimport claim_data, release
from fastsolve._core.runtime.outcome cimport Line, make_room, moves_of

cdef enum:
    PRIORITIES = 1024
    NO_STEP = -1
    USUAL_ROOM = 1 << 9  # For the steps of an attempt.
    AMPLE_ROOM = 1 << 15
    MOST_ROOM = 1 << 19

cdef struct Goal:
    State state
    const State* settled  # If given, any layout that settles to this will do too.
    Hidden hidden
    Cards base  # The one that leaves last.
    Cards talon  # What stays in the stock and the waste.
    Cards on_offer  # Of those, at draw three.
    Cards travellers  # The cards that may go home or come back.
    Cards tidy  # The safe cards to play as they come to hand.
    Cards homebound  # The other cards that have to be home.

cdef struct Step:
    Layout layout
    int previous
    int next_waiting  # Of the same priority.
    int cost
    Move move
    bint is_last

cdef struct Walk:  # One attempt.
    const Goal* goal
    int greed  # The weight of the estimate. With 1, the line is a shortest one.
    Step* steps
    int size
    int room  # A power of two.
    uint64_t* expanded  # A hash set, twice as large.
    int[PRIORITIES] waiting
    int priority  # None that is waiting is lower.


cdef inline void write_plan(
    Budget* budget, const Layout* layout, const Talon* talon, const View* view, const Plan* plan,
    Line* line,
) noexcept nogil:
    """The work is bounded, and counts no nodes. Without room, the line stays empty.

    The first two attempts fail if a plan is very tangled, or if its goal has a card at home that
    can go there only after the turning move. The line may then be longer than need be.
    """
    cdef Goal goal
    cdef State start = view.state
    play_safe(&view.hidden, &start)
    goal.state, goal.hidden = goal_of(view, plan), view.hidden
    goal.base = lifted(&goal.hidden, &goal.state)
    goal.talon = goal.state.free | cards_at(talon, goal.state.ordered)
    goal.on_offer = cards_at(talon, goal.state.reach)
    goal.travellers = plan.traffic.moved
    _set_tidy(&goal, goal.state.home & safe(goal.state.home))
    goal.settled = NULL
    if _walk(budget, layout, &goal, USUAL_ROOM, 1, line):
        return
    if _walk(budget, layout, &goal, AMPLE_ROOM, 1, line):
        return
    # The plan's own moves are such a line: they begin with these safe cards, and settle there.
    _set_tidy(&goal, start.home & safe(start.home))
    goal.settled = &plan.state
    if _walk(budget, layout, &goal, AMPLE_ROOM, 2, line):
        return
    if not _walk(budget, layout, &goal, MOST_ROOM, 8, line):
        stop(budget, OUT_OF_MEMORY)


cdef inline void _set_tidy(Goal* goal, Cards tidy) noexcept nogil:
    cdef Cards rest = goal.state.home & (~safe(goal.state.home) | goal.base) & DECK
    goal.tidy, goal.homebound = tidy & ~goal.base, rest
    while rest:
        goal.homebound |= suit_below(pop(&rest)) & ~goal.tidy


cdef inline bint _walk(
    Budget* budget, const Layout* layout, const Goal* goal, int room, int greed, Line* line
) noexcept nogil:
    cdef int index = NO_STEP, claimed = budget.claimed
    cdef Walk walk
    walk.goal, walk.greed, walk.room, walk.size, walk.priority = goal, greed, room, 0, 0
    walk.steps = <Step*>claim_data(budget, room * sizeof(Step))
    walk.expanded = <uint64_t*>claim_data(budget, 2 * room * sizeof(uint64_t))
    if walk.steps and walk.expanded:
        memset(walk.expanded, 0, 2 * room * sizeof(uint64_t))
        index = _search(&walk, layout)
    cdef bint written = index != NO_STEP and _write(budget, &walk, index, line)
    release(budget, claimed)
    return written


cdef inline int _search(Walk* walk, const Layout* layout) noexcept nogil:
    """The last step of a line, or NO_STEP."""
    cdef Step start
    cdef int index
    for index in range(PRIORITIES):
        walk.waiting[index] = NO_STEP
    start.layout, start.cost, start.is_last = layout[0], 0, False
    start.previous, start.move = NO_STEP, TURN
    _enqueue(walk, &start)
    while walk.priority < PRIORITIES and walk.size + MAX_MOVES <= walk.room:
        index = walk.waiting[walk.priority]
        if index == NO_STEP:
            walk.priority += 1
            continue
        walk.waiting[walk.priority] = walk.steps[index].next_waiting
        if walk.steps[index].is_last:
            return index
        if _is_new(walk, &walk.steps[index].layout):
            _expand(walk, index)
    return NO_STEP


cdef inline void _expand(Walk* walk, int index) noexcept nogil:
    cdef const Layout* layout = &walk.steps[index].layout
    cdef Cards tidy = _at_hand(walk.goal, layout) & walk.goal.tidy
    cdef Move[MAX_MOVES] moves
    cdef int i
    tidy &= ready(layout.home) & safe(layout.home)
    if tidy:
        _try(walk, index, move_of(lowest(tidy), FOUNDATION), 0)
        return
    for i in range(legal_moves(layout, moves) - 1, -1, -1):  # The last to wait is the first to go.
        if _serves(walk.goal, layout, moves[i]):
            _try(walk, index, moves[i], 1)


cdef inline Cards _at_hand(const Goal* goal, const Layout* layout) noexcept nogil:
    """The uncovered cards whose going home turns nothing up, and regroups no threes."""
    cdef Cards cards = 0 if order_matters(layout) else bit(top_of_waste(layout))
    cdef int column
    for column in range(COLUMNS):
        if not layout.face_down[column] or layout.size[column] > layout.face_down[column] + 1:
            cards |= bit(top_card(layout, column))
    return cards & DECK


cdef inline bint _serves(const Goal* goal, const Layout* layout, Move move) noexcept nogil:
    """Whether a legal move might be a part of the plan."""
    cdef Cards card = bit(moved_card(move))
    cdef int column, row = 0, target = target_of(move)
    if move == TURN:
        return layout.talon_size > count(goal.talon)
    if card & (goal.talon | goal.state.base & goal.hidden.over[0]):
        return False
    if target == FOUNDATION or card & layout.home:
        return card & goal.travellers != 0
    column = find_face_up(layout, moved_card(move), &row)
    if column == NOWHERE:
        return True
    if row > layout.face_down[column]:  # A run shifts only to let its parent go home.
        return bit(layout.columns[column][row - 1]) & ready(layout.home) & goal.travellers != 0
    return not card & goal.state.base and (row > 0 or not card & KINGS)


cdef inline void _try(Walk* walk, int index, Move move, int cost) noexcept nogil:
    cdef Step step = walk.steps[index]
    step.previous, step.move = index, move
    step.cost += cost
    step.is_last = bit(moved_card(move)) == walk.goal.base
    play(&step.layout, move)
    if not step.is_last or _is_reached(walk.goal, &step.layout):
        _enqueue(walk, &step)


cdef inline bint _is_reached(const Goal* goal, const Layout* layout) noexcept nogil:
    cdef Talon talon
    cdef View view
    look_at(layout, &talon, &view)
    play_safe(&goal.hidden, &view.state)
    if cards_at(&talon, view.state.reach) != goal.on_offer:
        return False
    if _same_cards(&view.state, &goal.state):
        return True
    settle(&goal.hidden, &view.state)
    return goal.settled and _same_cards(&view.state, goal.settled)


cdef inline bint _same_cards(const State* state, const State* other) noexcept nogil:
    return state.home == other.home and state.shown == other.shown and state.base == other.base


cdef inline void _enqueue(Walk* walk, const Step* step) noexcept nogil:
    cdef int estimate = 0 if step.is_last else _estimate(walk.goal, &step.layout)
    cdef int priority = min(step.cost + walk.greed * estimate, PRIORITIES - 1)
    walk.steps[walk.size] = step[0]
    walk.steps[walk.size].next_waiting = walk.waiting[priority]
    walk.waiting[priority] = walk.size
    walk.priority = min(walk.priority, priority)
    walk.size += 1


cdef inline int _estimate(const Goal* goal, const Layout* layout) noexcept nogil:
    """At most the moves left: one for each card out of place, and the turns to the farthest."""
    cdef Cards astray = goal.base | layout.home & ~goal.state.home | goal.homebound & ~layout.home
    cdef Cards card, leaving = goal.state.shown | goal.homebound
    cdef int column, place, turns = 0
    if order_matters(layout):
        leaving = ~goal.talon
    for column in range(COLUMNS):
        card = bit(layout.columns[column][layout.face_down[column]]) & ~KINGS
        astray |= card & goal.state.shown & ~goal.state.base
    for place in range(layout.talon_size):
        card = bit(layout.talon[place]) & leaving
        astray |= card
        if card and place >= layout.turned:
            turns = (place - layout.turned) // layout.draw + 1
    return count(astray) + turns


cdef inline bint _is_new(Walk* walk, const Layout* layout) noexcept nogil:
    cdef uint64_t word, hash = 0
    cdef size_t i
    for i in range(sizeof(Layout) // sizeof(uint64_t)):
        memcpy(&word, <const char*>layout + i * sizeof(uint64_t), sizeof(uint64_t))
        hash = mix(hash + word)
    i = hash % (2 * walk.room)
    while walk.expanded[i]:
        if walk.expanded[i] == hash | 1:
            return False
        i = (i + 1) % (2 * walk.room)
    walk.expanded[i] = hash | 1
    return True


cdef inline bint _write(Budget* budget, const Walk* walk, int last, Line* line) noexcept nogil:
    cdef int index = last, size = 0
    while index:
        index = walk.steps[index].previous
        size += 1
    if not make_room(budget, line, size):
        return False
    line.size = size
    while last:
        size -= 1
        moves_of(line)[size] = walk.steps[last].move
        last = walk.steps[last].previous
    return True

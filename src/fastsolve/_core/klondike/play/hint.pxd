# Hints under the default rules that need no memory of earlier hints, and still cannot loop.
#
# Each keeps the position winnable, and lowers the first of these that it changes:
#
#   1. the face-down and talon cards;   2. the safe cards not yet home;
#   3. the card moves to the nearest winnable position with fewer of 1;   4. the taps before them.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport bit, lowest, pop_index, require
from fastsolve._core.klondike.cards cimport DECK, Cards, ready, safe, tops
from fastsolve._core.klondike.play.visited cimport (
    Key, Seen, Step, face_down_cards, insert_step, key_after, key_of, open_seen, see, take_step,
    uncovered_cards, wanted_by
)
from fastsolve._core.klondike.rules cimport COLUMNS, MAX_MOVES, Layout, takes, top_of_waste
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.notation cimport FOUNDATION, NO_CARD, TURN, Card, Move, move_of
from fastsolve._core.runtime.budget cimport Block, Budget, spend
from fastsolve._core.runtime.memory cimport claim, release, resize
from fastsolve._core.runtime.outcome cimport (
    ACTIONS, NO_LINE, WON, Outcome, Verdict, open_outcome, publish
)

cdef enum:
    USUAL_QUEUE = 64

cdef struct Node:
    Layout layout
    Key key
    Move opening  # The first action on the way here.


cdef inline void hint_klondike(
    Budget* budget, const Layout* layout, Outcome* outcome
) noexcept nogil:
    """The verdict of a position that is not yet won, and a line that holds only the hint."""
    cdef Verdict verdict = _verdict(budget, layout)
    cdef Cards uncovered = uncovered_cards(layout) | bit(top_of_waste(layout))
    cdef Cards homeward = uncovered & ready(layout.home) & DECK
    cdef Move move = TURN
    if verdict != WON:
        outcome.verdict = verdict
        return
    if homeward & safe(layout.home):
        move = move_of(lowest(homeward & safe(layout.home)), FOUNDATION)
    elif face_down_cards(layout):
        if not _find_progress(budget, layout, &move):
            return
    elif homeward:  # The lowest card not home is uncovered or in the talon, so this never sticks.
        move = move_of(lowest(homeward), FOUNDATION)
    publish(budget, outcome, &move, 1, 1)


cdef inline Verdict _verdict(Budget* budget, const Layout* layout) noexcept nogil:
    cdef int claimed = budget.claimed
    cdef Outcome outcome
    if open_outcome(budget, &outcome):
        solve_klondike(budget, layout, NO_LINE, ACTIONS, &outcome)
    release(budget, claimed)
    return outcome.verdict


cdef inline bint _find_progress(Budget* budget, const Layout* start, Move* hint) noexcept nogil:
    """Search breadth first for a winnable position with fewer face-down or talon cards.

    The queue keeps the order of the opening moves, so of all shortest paths this finds the one that
    opens with the fewest taps. False if the budget was stopped.
    """
    cdef Block* queue = claim(budget, USUAL_QUEUE * sizeof(Node))
    cdef Step[MAX_MOVES] steps
    cdef Seen seen
    cdef Node node, child
    cdef size_t head = 0, tail = 1
    cdef int i
    node.layout, node.key, node.opening = start[0], key_of(start), TURN
    if not (queue and open_seen(budget, &seen) and see(budget, &seen, node.key)):
        return False
    (<Node*>queue.data)[0] = node
    while head < tail and spend(budget, 1):
        node = (<Node*>queue.data)[head]
        for i in range(_list_steps(&node.layout, steps)):
            child.key = key_after(node.key, &node.layout, steps[i])
            if not see(budget, &seen, child.key):
                continue
            child.layout, child.opening = node.layout, node.opening
            take_step(&child.layout, steps[i])
            if head == 0:
                child.opening = TURN if _taps(start, steps[i].talon_place) else steps[i].move
            if child.key.unplayed == node.key.unplayed:
                if tail * sizeof(Node) == queue.size and not resize(budget, queue, 2 * queue.size):
                    return False
                (<Node*>queue.data)[tail] = child
                tail += 1
            elif _verdict(budget, &child.layout) == WON:
                hint[0] = child.opening
                return True
            if budget.stopped:
                return False
        head += 1
    require(budget.stopped)  # Every win turns a card up.
    return False


cdef inline int _taps(const Layout* layout, int talon_place) noexcept nogil:
    """How many taps bring a talon card to the top of the waste; 0 for a card from elsewhere."""
    if talon_place >= layout.turned:
        return talon_place - layout.turned
    return layout.talon_size - layout.turned + 1 + talon_place if talon_place else 0


cdef inline int _list_steps(const Layout* layout, Step* steps) noexcept nogil:
    """The card moves worth making: fewest taps first, then from the most face-down cards."""
    cdef Cards homeward = ready(layout.home) & DECK, wanted = wanted_by(uncovered_cards(layout))
    # Whatever could lie on a safe card can go home instead, so it need never come back.
    cdef uint64_t returning = tops(layout.home) & wanted & ~safe(layout.home)
    cdef Step step = Step(TURN, NO_CARD, 0, 0)
    cdef Cards to_home, to_column
    cdef Card card
    cdef int column, row, place, total = 0
    for column in range(COLUMNS):
        step.priority = -layout.face_down[column]
        for row in range(layout.face_down[column], layout.size[column]):
            step.uncovered = layout.columns[column][row - 1] if row else NO_CARD
            to_home = homeward if row == layout.size[column] - 1 else 0
            # A split covers one twin to bare the other, which only helps if that one can go home.
            to_column = wanted
            if row > layout.face_down[column] and not bit(step.uncovered) & homeward:
                to_column = 0
            card = layout.columns[column][row]
            total = _add(layout, steps, total, step, card, to_home, to_column)
    step.uncovered, step.priority = NO_CARD, 0
    while returning:
        total = _add(layout, steps, total, step, pop_index(&returning), 0, wanted)
    for place in range(layout.talon_size):
        step.talon_place, step.priority = place + 1, 1 + _taps(layout, place + 1)
        total = _add(layout, steps, total, step, layout.talon[place], homeward, wanted)
    return total


cdef inline int _add(
    const Layout* layout, Step* steps, int total, Step step, Card card, Cards to_home,
    Cards to_column
) noexcept nogil:
    """File the card's moves, as far as the two sets allow them, and return the new total."""
    cdef int column
    if bit(card) & to_home:
        step.move = move_of(card, FOUNDATION)
        insert_step(steps, total, step)
        total += 1
    if bit(card) & to_column:
        for column in range(COLUMNS):
            if takes(layout, column, card):
                step.move = move_of(card, column)
                insert_step(steps, total, step)
                total += 1
    return total

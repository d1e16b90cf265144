# From the steps of a short line to a player's moves.

from libc.stdint cimport uint8_t, uint16_t

from fastsolve._core.bits cimport bit, lowest, require
from fastsolve._core.klondike.cards cimport Cards, children, either
from fastsolve._core.klondike.line_writer cimport (
    Hand, find_slot, from_column, from_home, from_talon, raise_from_column, take_over
)
from fastsolve._core.klondike.lines.node cimport RAISE, KlondikeNode, to_column, to_home
from fastsolve._core.klondike.lines.steps cimport Steps, Trace, raise_safe_cards, take_step
from fastsolve._core.klondike.rules cimport COLUMNS, Layout, is_won, takes, top_card
from fastsolve._core.klondike.state cimport Deal, loose
from fastsolve._core.notation cimport DECK_SIZE, FOUNDATION, Card
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport claim_data
from fastsolve._core.runtime.outcome cimport Line

cdef enum:
    CROSSED = 128  # In a trace: where both parents are uncovered, the card takes the crossed one.


cdef inline bint replay(
    Budget* budget, const Layout* layout, const Steps* steps, const KlondikeNode* start,
    const uint16_t* moves, int size, Line* line,
) noexcept nogil:
    """`start` is the layout's node before any safe card has gone home. False if out of memory."""
    cdef Trace trace = Trace(<uint8_t*>claim_data(budget, DECK_SIZE + 2 * size), 0)
    cdef KlondikeNode node = start[0]
    cdef Hand hand
    cdef int i
    if not trace.moves:
        return False
    raise_safe_cards(steps, &node, &trace)
    for i in range(size):
        take_step(steps, &node, moves[i], &trace)
    _choose_parents(steps.deal, start, &trace)
    take_over(budget, layout, line, &hand)
    for i in range(trace.size):
        _play(&hand, trace.moves[i])
        if budget.stopped:
            return False
    require(is_won(&hand.layout))
    return is_won(&hand.layout)


cdef inline void _choose_parents(
    const Deal* deal, const KlondikeNode* start, Trace* trace
) noexcept nogil:
    """When a raise fixes the parents of a kind, tell the move that had left them open."""
    cdef KlondikeNode node = start[0]
    cdef int[32] opened  # For each kind, the move that made it loose.
    cdef Cards card, was_fixed
    cdef int i
    for i in range(trace.size):
        card, was_fixed = bit(trace.moves[i] % RAISE), node.fixed
        if trace.moves[i] & RAISE:
            to_home(deal, &node, card)
            if node.crossed & ~was_fixed:
                trace.moves[opened[lowest(children(either(card)))]] |= CROSSED
        else:
            if not either(card) & either(loose(&node.state)):
                opened[lowest(either(card))] = i
            to_column(deal, &node, card)


cdef inline void _play(Hand* hand, int move) noexcept nogil:
    cdef Card card = move % RAISE
    cdef int target = FOUNDATION if move & RAISE else _chosen_slot(hand, card, move & CROSSED)
    if hand.talon & bit(card):
        from_talon(hand, card, target)
    elif hand.layout.home & bit(card):
        from_home(hand, card, target)
    elif move & RAISE:
        raise_from_column(hand, card)
    else:
        from_column(hand, card, target)


cdef inline int _chosen_slot(const Hand* hand, Card card, bint crossed) noexcept nogil:
    cdef int column
    for column in range(COLUMNS):
        if takes(&hand.layout, column, card):
            if (top_card(&hand.layout, column) ^ card) >> 5 == (crossed != 0):
                return column
    return find_slot(hand, card)

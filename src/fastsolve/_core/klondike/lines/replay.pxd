# From the steps of a short line to a player's moves.

from libc.stdint cimport uint8_t, uint16_t

from fastsolve._core.bits cimport bit, lowest, require
from fastsolve._core.klondike.cards cimport Cards, children, either
from fastsolve._core.klondike.line_writer cimport (
    LineWriter, find_slot, from_column, from_home, from_talon, open_writer, raise_from_column
)
from fastsolve._core.klondike.lines.node cimport RAISE, KlondikeNode, to_column, to_home
from fastsolve._core.klondike.lines.steps cimport Steps, Trace, raise_safe_cards, take_step
from fastsolve._core.klondike.rules cimport COLUMNS, Layout, is_won, takes, top_card
from fastsolve._core.klondike.state cimport DealtColumns, loose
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
    cdef LineWriter writer
    cdef int i
    if not trace.moves:
        return False
    raise_safe_cards(steps, &node, &trace)
    for i in range(size):
        take_step(steps, &node, moves[i], &trace)
    _choose_parents(steps.dealt, start, &trace)
    open_writer(budget, layout, line, &writer)
    for i in range(trace.size):
        _play(&writer, trace.moves[i])
        if budget.stopped:
            return False
    require(is_won(&writer.layout))
    return is_won(&writer.layout)


cdef inline void _choose_parents(
    const DealtColumns* dealt, const KlondikeNode* start, Trace* trace
) noexcept nogil:
    """When a raise fixes the parents of a kind, tell the move that had left them open."""
    cdef KlondikeNode node = start[0]
    cdef int[32] opened  # For each kind, the move that made it loose.
    cdef Cards card, was_fixed
    cdef int i
    for i in range(trace.size):
        card, was_fixed = bit(trace.moves[i] % RAISE), node.fixed
        if trace.moves[i] & RAISE:
            to_home(dealt, &node, card)
            if node.crossed & ~was_fixed:
                trace.moves[opened[lowest(children(either(card)))]] |= CROSSED
        else:
            if not either(card) & either(loose(&node.state)):
                opened[lowest(either(card))] = i
            to_column(dealt, &node, card)


cdef inline void _play(LineWriter* writer, int move) noexcept nogil:
    cdef Card card = move % RAISE
    cdef int target = FOUNDATION if move & RAISE else _chosen_slot(writer, card, move & CROSSED)
    if writer.talon & bit(card):
        from_talon(writer, card, target)
    elif writer.layout.home & bit(card):
        from_home(writer, card, target)
    elif move & RAISE:
        raise_from_column(writer, card)
    else:
        from_column(writer, card, target)


cdef inline int _chosen_slot(const LineWriter* writer, Card card, bint crossed) noexcept nogil:
    cdef int column
    for column in range(COLUMNS):
        if takes(&writer.layout, column, card):
            if (top_card(&writer.layout, column) ^ card) >> 5 == (crossed != 0):
                return column
    return find_slot(writer, card)

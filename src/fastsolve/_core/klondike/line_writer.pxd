# A player's hand on a real layout: it makes moves by naming cards, and writes them down.

from libc.stdint cimport uint8_t

from fastsolve._core.bits cimport bit
from fastsolve._core.klondike.cards cimport Cards
from fastsolve._core.klondike.rules cimport (
    COLUMNS, NOWHERE, Layout, play_run, play_waste, put, takes, top_of_waste, turn
)
from fastsolve._core.notation cimport FOUNDATION, TURN, Card, move_of
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport Line, append

cdef struct Hand:
    Layout layout
    Cards talon
    uint8_t[64] column  # Of each card in the columns.
    Budget* budget  # Stopped if the line does not fit.
    Line* line


cdef inline void take_over(
    Budget* budget, const Layout* layout, Line* line, Hand* hand
) noexcept nogil:
    cdef int column, index
    hand.layout, hand.budget, hand.line, hand.talon = layout[0], budget, line, 0
    line.size = 0
    for index in range(layout.talon_size):
        hand.talon |= bit(layout.talon[index])
    for column in range(COLUMNS):
        for index in range(layout.size[column]):
            hand.column[layout.columns[column][index]] = column


cdef inline int find_slot(const Hand* hand, Card card) noexcept nogil:
    """The first column that takes the card, or NOWHERE."""
    cdef int column
    for column in range(COLUMNS):
        if takes(&hand.layout, column, card):
            return column
    return NOWHERE


cdef inline int row_of(const Hand* hand, Card card) noexcept nogil:
    cdef int column = hand.column[card]
    cdef int row = hand.layout.size[column] - 1
    while hand.layout.columns[column][row] != card:
        row -= 1
    return row


cdef inline void from_talon(Hand* hand, Card card, int target) noexcept nogil:
    """Tap until the card is on top, which it must come to be, and play it."""
    while top_of_waste(&hand.layout) != card:
        turn(&hand.layout)
        if not append(hand.budget, hand.line, TURN):
            return
    play_waste(&hand.layout, target)
    hand.talon ^= bit(card)
    _note(hand, card, target)


cdef inline void from_home(Hand* hand, Card card, int column) noexcept nogil:
    hand.layout.home ^= bit(card)
    put(&hand.layout, card, column)
    _note(hand, card, column)


cdef inline void from_column(Hand* hand, Card card, int target) noexcept nogil:
    cdef int above, column = hand.column[card], row = row_of(hand, card)
    for above in range(row + 1, hand.layout.size[column]):
        hand.column[hand.layout.columns[column][above]] = target
    play_run(&hand.layout, column, row, target)
    _note(hand, card, target)


cdef inline bint raise_from_column(Hand* hand, Card card) noexcept nogil:
    """Send a face-up card home. A run that lies on it first moves to its twin, or this fails."""
    cdef int target, column = hand.column[card], row = row_of(hand, card)
    if row + 1 < hand.layout.size[column]:
        target = find_slot(hand, hand.layout.columns[column][row + 1])
        if target == NOWHERE:
            return False
        from_column(hand, hand.layout.columns[column][row + 1], target)
    from_column(hand, card, FOUNDATION)
    return True


cdef inline void _note(Hand* hand, Card card, int target) noexcept nogil:
    hand.column[card] = target
    append(hand.budget, hand.line, move_of(card, target))

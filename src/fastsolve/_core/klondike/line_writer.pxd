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

cdef struct LineWriter:
    Layout layout
    Cards talon
    uint8_t[64] column  # Of each card in the columns.
    Budget* budget  # Stopped if the line does not fit.
    Line* line


cdef inline void open_writer(
    Budget* budget, const Layout* layout, Line* line, LineWriter* writer
) noexcept nogil:
    cdef int column, index
    writer.layout, writer.budget, writer.line, writer.talon = layout[0], budget, line, 0
    line.size = 0
    for index in range(layout.talon_size):
        writer.talon |= bit(layout.talon[index])
    for column in range(COLUMNS):
        for index in range(layout.size[column]):
            writer.column[layout.columns[column][index]] = column


cdef inline int find_slot(const LineWriter* writer, Card card) noexcept nogil:
    """The first column that takes the card, or NOWHERE."""
    cdef int column
    for column in range(COLUMNS):
        if takes(&writer.layout, column, card):
            return column
    return NOWHERE


cdef inline int row_of(const LineWriter* writer, Card card) noexcept nogil:
    cdef int column = writer.column[card]
    cdef int row = writer.layout.size[column] - 1
    while writer.layout.columns[column][row] != card:
        row -= 1
    return row


cdef inline void from_talon(LineWriter* writer, Card card, int target) noexcept nogil:
    """Tap until the card is on top, which it must come to be, and play it."""
    while top_of_waste(&writer.layout) != card:
        turn(&writer.layout)
        if not append(writer.budget, writer.line, TURN):
            return
    play_waste(&writer.layout, target)
    writer.talon ^= bit(card)
    _note(writer, card, target)


cdef inline void from_home(LineWriter* writer, Card card, int column) noexcept nogil:
    writer.layout.home ^= bit(card)
    put(&writer.layout, card, column)
    _note(writer, card, column)


cdef inline void from_column(LineWriter* writer, Card card, int target) noexcept nogil:
    cdef int above, column = writer.column[card], row = row_of(writer, card)
    for above in range(row + 1, writer.layout.size[column]):
        writer.column[writer.layout.columns[column][above]] = target
    play_run(&writer.layout, column, row, target)
    _note(writer, card, target)


cdef inline bint raise_from_column(LineWriter* writer, Card card) noexcept nogil:
    """Send a face-up card home. A run that lies on it first moves to its twin, or this fails."""
    cdef int target, column = writer.column[card], row = row_of(writer, card)
    if row + 1 < writer.layout.size[column]:
        target = find_slot(writer, writer.layout.columns[column][row + 1])
        if target == NOWHERE:
            return False
        from_column(writer, writer.layout.columns[column][row + 1], target)
    from_column(writer, card, FOUNDATION)
    return True


cdef inline void _note(LineWriter* writer, Card card, int target) noexcept nogil:
    writer.column[card] = target
    append(writer.budget, writer.line, move_of(card, target))

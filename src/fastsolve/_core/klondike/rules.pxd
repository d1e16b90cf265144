# The rules of Klondike, on a position as the player sees it.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from fastsolve._core.bits cimport bit, pop_index
from fastsolve._core.klondike.cards cimport DECK, FLOOR, Cards, ready, tops
from fastsolve._core.notation cimport (
    DECK_SIZE, FOUNDATION, KING, NO_CARD, TURN, Card, Move, move_of, moved_card, rank_of, target_of
)
from fastsolve._core.runtime.outcome cimport ACTIONS, CLASSIC, Counting

cdef enum:
    COLUMNS = 7
    COLUMN_ROOM = 20  # Six face down, then King to Ace.
    TALON_ROOM = 24
    DEALT_TO_COLUMNS = 28
    MAX_MOVES = 48  # Seven columns take four cards each at most; four go home; one tap.
    NOWHERE = -1

cdef struct Layout:  # Unused bytes are zero, so equal positions have equal bytes.
    Cards home
    Card[COLUMNS][COLUMN_ROOM] columns  # Deepest card first.
    uint8_t[COLUMNS] size
    uint8_t[COLUMNS] face_down
    Card[TALON_ROOM] talon  # Waste and stock together, in turning order.
    uint8_t talon_size
    uint8_t turned  # The waste is talon[:turned].
    uint8_t draw
    uint8_t passes  # Those that remain, this one included; 0 for no limit.
    uint8_t take_back


cdef inline void clear_layout(Layout* layout, int draw, int passes, bint take_back) noexcept nogil:
    memset(layout, 0, sizeof(Layout))
    layout.home = FLOOR
    layout.draw, layout.passes, layout.take_back = draw, passes, take_back


cdef inline void deal(Layout* layout, const Card* pack) noexcept nogil:
    """Deal onto a cleared layout as PySolFC does: from the end of the pack, right to left."""
    cdef const Card* card = pack + DECK_SIZE
    cdef Card[TALON_ROOM] stock
    cdef int row, column, place
    for row in range(COLUMNS - 1):
        for column in range(COLUMNS - 1, row, -1):
            card -= 1
            layout.columns[column][row] = card[0]
    for column in range(COLUMNS - 1, -1, -1):
        card -= 1
        layout.columns[column][column] = card[0]
    for place in range(TALON_ROOM):
        stock[place] = pack[TALON_ROOM - 1 - place]
    finish_deal(layout, stock)


cdef inline void deal_deck(Layout* layout, const Card* deck, bint in_rows) noexcept nogil:
    """Deal onto a cleared layout from the front of a deck: in rows, or else column by column."""
    cdef int column
    if in_rows:
        deal_in_rows(layout, deck)
        return
    for column in range(COLUMNS):
        memcpy(layout.columns[column], deck, column + 1)
        deck += column + 1
    finish_deal(layout, deck)


cdef inline void deal_in_rows(Layout* layout, const Card* deck) noexcept nogil:
    """As a person deals: row by row, each from left to right."""
    cdef int row, column
    for row in range(COLUMNS):
        for column in range(row, COLUMNS):
            layout.columns[column][row] = deck[0]
            deck += 1
    finish_deal(layout, deck)


cdef inline void finish_deal(Layout* layout, const Card* stock) noexcept nogil:
    """Once the columns have their cards, hide all but the top ones, and lay the stock down."""
    cdef int column
    for column in range(COLUMNS):
        layout.face_down[column], layout.size[column] = column, column + 1
    memcpy(layout.talon, stock, TALON_ROOM)
    layout.talon_size = TALON_ROOM


cdef inline bint is_won(const Layout* layout) noexcept nogil:
    return layout.home == DECK | FLOOR


cdef inline bint order_matters(const Layout* layout) noexcept nogil:
    """Otherwise any talon card can be played at any time."""
    return layout.draw != 1 or layout.passes


cdef inline Card top_card(const Layout* layout, int column) noexcept nogil:
    return layout.columns[column][layout.size[column] - 1] if layout.size[column] else NO_CARD


cdef inline Card top_of_waste(const Layout* layout) noexcept nogil:
    return layout.talon[layout.turned - 1] if layout.turned else NO_CARD


cdef inline bint goes_on(Card card, Card top) noexcept nogil:
    return (top ^ (card + 1)) & 31 == 16  # One rank higher, and of the other colour.


cdef inline bint takes(const Layout* layout, int column, Card card) noexcept nogil:
    cdef Card top = top_card(layout, column)
    if not top:
        return rank_of(card) == KING
    return goes_on(card, top)


cdef inline bint can_turn(const Layout* layout) noexcept nogil:
    return layout.turned < layout.talon_size or (layout.turned > 0 and layout.passes != 1)


cdef inline int find_face_up(const Layout* layout, Card card, int* found_row) noexcept nogil:
    """The column in which the card lies face up, or NOWHERE."""
    cdef int column, row
    for column in range(COLUMNS):
        for row in range(layout.face_down[column], layout.size[column]):
            if layout.columns[column][row] == card:
                found_row[0] = row
                return column
    return NOWHERE


cdef inline int legal_moves(const Layout* layout, Move* moves) noexcept nogil:
    """Write every legal move, and return how many there are."""
    cdef Cards uncovered = bit(top_of_waste(layout)) & DECK
    cdef Cards movable = uncovered | (tops(layout.home) if layout.take_back else 0)
    cdef Card card
    cdef int column, row, total = 0
    for column in range(COLUMNS):
        uncovered |= bit(top_card(layout, column))
        for row in range(layout.face_down[column], layout.size[column]):
            movable |= bit(layout.columns[column][row])
    uncovered &= ready(layout.home)
    while uncovered:
        moves[total] = move_of(pop_index(&uncovered), FOUNDATION)
        total += 1
    while movable:
        card = pop_index(&movable)
        for column in range(COLUMNS):
            if takes(layout, column, card):
                moves[total] = move_of(card, column)
                total += 1
    if can_turn(layout):
        moves[total] = TURN
        total += 1
    return total


cdef inline void play(Layout* layout, Move move) noexcept nogil:
    """Make a legal move."""
    cdef Card card = moved_card(move)
    cdef int column, row = 0
    if move == TURN:
        turn(layout)
    elif card == top_of_waste(layout):
        play_waste(layout, target_of(move))
    elif layout.home & bit(card):
        layout.home ^= bit(card)
        put(layout, card, target_of(move))
    else:
        column = find_face_up(layout, card, &row)
        if column != NOWHERE:
            play_run(layout, column, row, target_of(move))


cdef inline void turn(Layout* layout) noexcept nogil:
    if layout.turned < layout.talon_size:
        layout.turned = min(layout.turned + layout.draw, layout.talon_size)
    else:
        layout.turned = 0
        layout.passes -= layout.passes > 0


cdef inline void put(Layout* layout, Card card, int target) noexcept nogil:
    if target == FOUNDATION:
        layout.home |= bit(card)
    else:
        layout.columns[target][layout.size[target]] = card
        layout.size[target] += 1


cdef inline void play_waste(Layout* layout, int target) noexcept nogil:
    cdef int place
    put(layout, top_of_waste(layout), target)
    layout.turned -= 1
    layout.talon_size -= 1
    for place in range(layout.turned, layout.talon_size):
        layout.talon[place] = layout.talon[place + 1]
    layout.talon[layout.talon_size] = NO_CARD


cdef inline void play_run(Layout* layout, int column, int row, int target) noexcept nogil:
    """Move the card at this row with those on it, and turn up the card beneath."""
    cdef int above
    for above in range(row, layout.size[column]):
        put(layout, layout.columns[column][above], target)
        layout.columns[column][above] = NO_CARD
    layout.size[column] = row
    if row and layout.face_down[column] == row:
        layout.face_down[column] -= 1


cdef inline int length_of(
    const Layout* layout, const Move* moves, int size, Counting counting
) noexcept nogil:
    """The length of a legal line."""
    if counting == ACTIONS:
        return size
    cdef Layout now = layout[0]
    cdef int i, length = 0
    for i in range(size):
        length += moves[i] != TURN or (counting == CLASSIC and now.turned < now.talon_size)
        play(&now, moves[i])
    return length


cdef inline uint64_t perft(const Layout* layout, int depth) noexcept nogil:
    """Count the lines of exactly `depth` moves. No pruning: this checks the rules."""
    cdef Move[MAX_MOVES] moves
    cdef Layout child
    cdef uint64_t lines = 0
    cdef int i
    if depth == 0:
        return 1
    for i in range(legal_moves(layout, moves)):
        child = layout[0]
        play(&child, moves[i])
        lines += perft(&child, depth - 1)
    return lines

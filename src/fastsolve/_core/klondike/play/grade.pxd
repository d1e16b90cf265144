# The grading search: plain depth-first search in one of three move orders, counting positions.
#
# It is frozen. Levels and daily deals come from its counts, so it shares nothing with the solver
# but the rules, and no change may alter a count.
#
# Under any rules but the default ones, it goes through the talon as a person does: it tries the
# moves on offer before it taps, but for one in eight that it puts off. No talon card is forced
# home, and the search goes on until the talon is empty too. An order's number then also seeds the
# choice of the moves that are put off, so there are any number of orders.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from fastsolve._core.bits cimport bit, lowest, pop_index, rarely, require
from fastsolve._core.klondike.cards cimport (
    ACES_AND_TWOS, DECK, KINGS, Cards, both, ready, recolour, tops
)
from fastsolve._core.klondike.play.visited cimport (
    OUT_OF_REACH, Key, Seen, Step, counts_taps, face_down_cards, insert_step, key_after, key_of,
    open_seen, see, take_step, taps_to, uncovered_cards, wanted_by
)
from fastsolve._core.klondike.rules cimport COLUMNS, MAX_MOVES, TALON_ROOM, Layout, takes, top_card
from fastsolve._core.notation cimport FOUNDATION, NO_CARD, Card, Move, move_of
from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport claim, resize

cdef enum Class:  # A move has the first that fits, and is dropped if none does.
    SAFE  # A safe card goes home. The first such move is the only one tried.
    TURN_UP  # A face-down card turns up.
    COLUMN_HOME  # From a column.
    TALON_HOME
    TAKE_BACK  # A card that is not safe comes back from home.
    EMPTY  # A whole column, not headed by a King, moves.
    SPLIT  # Part of a run moves, and uncovers a card that can go home.
    PREPARE  # A talon card enters a column, and a card on a face-down one would fit on it.
    TALON_COLUMN
    CLASSES

cdef enum:
    FORCED = -1
    USUAL_DEPTH = 128

cdef struct Order:
    uint8_t[CLASSES] place
    bint deepest_first  # Among the moves that turn a card up.
    bint reversed  # Among moves that are otherwise equal.
    uint32_t chance  # The state of the generator that picks the moves to put off.

cdef struct Frame:
    Layout layout
    Key key
    int tried
    int size
    Step[MAX_MOVES] steps


cdef inline Order _order(int number) noexcept nogil:
    cdef Class[3][CLASSES] orders = [
        [SAFE, TURN_UP, PREPARE, COLUMN_HOME, EMPTY, SPLIT, TALON_HOME, TALON_COLUMN, TAKE_BACK],
        [SAFE, TURN_UP, PREPARE, EMPTY, TALON_COLUMN, COLUMN_HOME, SPLIT, TALON_HOME, TAKE_BACK],
        [SAFE, TURN_UP, PREPARE, TALON_COLUMN, COLUMN_HOME, TALON_HOME, SPLIT, EMPTY, TAKE_BACK],
    ]
    cdef Order order
    cdef int place
    require(number >= 0)
    for place in range(<int>CLASSES):
        order.place[<int>orders[number % 3][place]] = place
    order.reversed, order.deepest_first = number % 3 == 1, number % 3 != 2
    order.chance = number
    return order


cdef inline bint _is_put_off(Order* order) noexcept nogil:
    """True one time in eight. The generator is the linear one of Numerical Recipes."""
    order.chance = 1664525U * order.chance + 1013904223U
    return order.chance >> 29 == 0


cdef inline int grading_count(
    Budget* budget, const Layout* deal, int order_number, int most
) noexcept nogil:
    """The positions entered until the rest is sure, or `most`; void if the budget stops."""
    cdef Block* stack = claim(budget, USUAL_DEPTH * sizeof(Frame))
    cdef Order order = _order(order_number)
    cdef Key key = key_of(deal)
    cdef Frame* frame
    cdef Seen seen
    cdef Step step
    cdef int depth = 0
    if not (stack and open_seen(budget, &seen) and see(budget, &seen, key)):
        return most
    frame = <Frame*>stack.data
    frame.layout, frame.key = deal[0], key
    _list_moves(frame, &order)
    while depth >= 0 and <int>seen.size < most and not budget.stopped:
        if rarely((depth + 2) * sizeof(Frame) > stack.size):
            if not resize(budget, stack, 2 * stack.size):
                break
        frame = <Frame*>stack.data + depth
        if frame.tried == frame.size:
            depth -= 1
            continue
        step = frame.steps[frame.tried]
        frame.tried += 1
        key = key_after(frame.key, &frame.layout, step)
        if see(budget, &seen, key):
            frame[1].layout, frame[1].key = frame.layout, key
            take_step(&frame[1].layout, step)
            if _is_as_good_as_won(&frame[1].layout):
                return seen.size
            _list_moves(&frame[1], &order)
            depth += 1
    return most


cdef inline bint _is_as_good_as_won(const Layout* layout) noexcept nogil:
    return not (face_down_cards(layout) or (counts_taps(layout) and layout.talon_size))


cdef inline void _list_moves(Frame* frame, Order* order) noexcept nogil:
    """List the moves from the columns, then the talon, then the foundations, and sort them."""
    cdef const Layout* layout = &frame.layout
    cdef Cards uncovered = uncovered_cards(layout)
    cdef Cards homeward = ready(layout.home) & DECK, wanted = wanted_by(uncovered)
    # An Ace, a Two, or at most one rank above both foundations of the other colour.
    cdef Cards safe = recolour(both(layout.home)) << 1 | ACES_AND_TWOS
    cdef bint may_split = wanted_by(homeward & ~uncovered & ~frame.key.unplayed) & wanted != 0
    cdef uint64_t returning = tops(layout.home) & wanted & ~safe, places = 0
    cdef Cards on_face_down = 0
    cdef Card card
    cdef Class kind
    cdef int column, row, place, hidden, top
    frame.tried = frame.size = 0
    for column in range(COLUMNS):
        hidden, top = layout.face_down[column], layout.size[column] - 1
        card = top_card(layout, column)
        if bit(card) & homeward:
            kind = SAFE if bit(card) & safe else TURN_UP if 0 < hidden == top else COLUMN_HOME
            _add(frame, order, kind, _from_column(layout, column, top, True), hidden)
        card = layout.columns[column][hidden]
        on_face_down |= bit(card) if hidden else 0
        if bit(card) & (wanted if hidden else wanted & ~KINGS):
            kind = TURN_UP if hidden else EMPTY
            _add(frame, order, kind, _from_column(layout, column, hidden, False), hidden)
        if may_split:
            for row in range(hidden + 1, top + 1):
                card = layout.columns[column][row]
                if bit(card) & wanted and bit(layout.columns[column][row - 1]) & homeward:
                    _add(frame, order, SPLIT, _from_column(layout, column, row, False), hidden)
    for place in range(TALON_ROOM):
        places |= ((homeward | wanted) >> layout.talon[place] & 1) << place
    while places:
        place = pop_index(&places)
        card = layout.talon[place]
        if bit(card) & homeward:
            kind = SAFE if bit(card) & safe and not counts_taps(layout) else TALON_HOME
            _add(frame, order, kind, Step(move_of(card, FOUNDATION), NO_CARD, place + 1, 0), 0)
        if bit(card) & wanted:
            kind = PREPARE if wanted_by(bit(card)) & on_face_down else TALON_COLUMN
            _add(frame, order, kind, Step(_leftmost(layout, card), NO_CARD, place + 1, 0), 0)
    while returning and layout.take_back:
        card = pop_index(&returning)
        _add(frame, order, TAKE_BACK, Step(_leftmost(layout, card), NO_CARD, 0, 0), 0)
    if frame.size and frame.steps[0].priority == FORCED:
        frame.size = 1


cdef inline Step _from_column(
    const Layout* layout, int column, int row, bint goes_home
) noexcept nogil:
    cdef Card card = layout.columns[column][row]
    cdef Move move = move_of(card, FOUNDATION) if goes_home else _leftmost(layout, card)
    return Step(move, layout.columns[column][row - 1] if row else NO_CARD, 0, 0)


cdef inline Move _leftmost(const Layout* layout, Card card) noexcept nogil:
    """The move to the first column that takes the card. One must."""
    cdef uint64_t takers = 0
    cdef int column
    for column in range(COLUMNS):
        takers |= <uint64_t>takes(layout, column, card) << column
    return move_of(card, lowest(takers))


cdef inline void _add(
    Frame* frame, Order* order, Class kind, Step step, int hidden
) noexcept nogil:
    """File a move by its taps, its class, the face-down cards under it, and as it was listed."""
    cdef int taps = 0
    if counts_taps(&frame.layout):
        if step.talon_place:
            taps = taps_to(&frame.layout, step.talon_place)
            if taps == OUT_OF_REACH:
                return
        elif kind == TAKE_BACK:
            taps = OUT_OF_REACH
        if _is_put_off(order):
            taps += OUT_OF_REACH
    cdef int by_class = taps * <int>CLASSES + order.place[<int>kind]
    cdef int by_depth = (COLUMNS - hidden if order.deepest_first else hidden) * (kind == TURN_UP)
    cdef int by_listing = MAX_MOVES - 1 - frame.size if order.reversed else frame.size
    step.priority = (8 * by_class + by_depth) * MAX_MOVES + by_listing
    if kind == SAFE:
        step.priority = FORCED
    insert_step(frame.steps, frame.size, step)
    frame.size += 1

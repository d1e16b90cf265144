# The grading search: plain depth-first search in one of three move orders, counting positions.
#
# IT IS FROZEN. Levels and daily deals come from its counts, so it shares nothing with the solver
# but the rules, and no change may alter a count.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport bit, pop_index, rarely
from fastsolve._core.klondike.cards cimport (
    DECK, Cards, both, cards_of, either, parents, ready, recolour, tops
)
from fastsolve._core.klondike.rules cimport COLUMNS, MAX_MOVES, Layout, takes, top_card
from fastsolve._core.klondike.seen cimport (
    Key, Seen, Step, face_down_cards, insert_step, key_after, key_of, open_seen, see, take_step,
    wanted_by_columns
)
from fastsolve._core.notation cimport FOUNDATION, KING, NO_CARD, Card, Move, move_of, rank_of
from fastsolve._core.search.budget cimport Block, Budget
from fastsolve._core.search.memory cimport claim, resize

# The classes of moves. A move has the first that fits, and is dropped if none does.
cdef extern from *:
    const char SAFE "'S'"  # A safe card goes home. The first such move is the only one tried.
    const char TURN_UP "'T'"  # A face-down card turns up.
    const char COLUMN_HOME "'H'"
    const char TALON_HOME "'G'"
    const char TAKE_BACK "'B'"  # A card that is not safe comes back from home.
    const char EMPTY "'E'"  # A whole column, not headed by a King, moves.
    const char SPLIT "'X'"  # Part of a run moves, and uncovers a card that can go home.
    const char PREPARE "'P'"  # A talon card enters a column, to take one off a face-down card.
    const char TALON_COLUMN "'W'"

cdef enum:
    FORCED = -1
    USUAL_DEPTH = 128

cdef struct Frame:
    Layout layout
    Key key
    int order  # 0, 1 or 2.
    int tried
    int size
    Step[MAX_MOVES] steps


cdef inline int grading_count(
    Budget* budget, const Layout* deal, int order, int most
) noexcept nogil:
    """The positions entered until no card is face down, or `most`; void if the budget stops."""
    cdef Block* stack = claim(budget, USUAL_DEPTH * sizeof(Frame))
    cdef Frame* frame
    cdef Seen seen
    cdef Step step
    cdef Key key = key_of(deal)
    cdef int depth = 0
    if not (stack and open_seen(budget, &seen) and see(budget, &seen, key)):
        return most
    frame = <Frame*>stack.data
    frame.layout = deal[0]
    _enter(frame, key, order)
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
            frame[1].layout = frame.layout
            take_step(&frame[1].layout, step)
            if not face_down_cards(&frame[1].layout):
                return seen.size
            _enter(&frame[1], key, order)
            depth += 1
    return most


cdef inline void _enter(Frame* frame, Key key, int order) noexcept nogil:
    frame.key, frame.order, frame.tried, frame.size = key, order, 0, 0
    _list_moves(frame)
    if frame.size and frame.steps[0].priority == FORCED:
        frame.size = 1


cdef inline void _list_moves(Frame* frame) noexcept nogil:
    cdef const Layout* layout = &frame.layout
    cdef Cards homeward = ready(layout.home) & DECK
    cdef Cards safe = cards_of(recolour(both(layout.home)) << 1 | 0x00060006U)
    cdef Cards wanted = wanted_by_columns(layout), helpful = 0
    cdef uint64_t returning = tops(layout.home) & wanted & ~safe
    cdef Card card, under
    cdef int column, row, place, hidden, size
    cdef char kind
    for column in range(COLUMNS):
        hidden, size = layout.face_down[column], layout.size[column]
        if hidden:
            helpful |= cards_of(parents(either(bit(layout.columns[column][hidden]))))
        card = top_card(layout, column)
        if bit(card) & homeward:
            under = layout.columns[column][size - 2] if size > 1 else NO_CARD
            kind = TURN_UP if hidden and size == hidden + 1 else COLUMN_HOME
            kind = SAFE if bit(card) & safe else kind
            _add(frame, Step(move_of(card, FOUNDATION), under, 0, 0), kind, hidden)
        for row in range(hidden, size):
            card = layout.columns[column][row]
            if not bit(card) & wanted:
                continue
            under = layout.columns[column][row - 1] if row else NO_CARD
            if row > hidden:
                if not bit(under) & homeward:
                    continue
                kind = SPLIT
            elif hidden:
                kind = TURN_UP
            elif rank_of(card) != KING:
                kind = EMPTY
            else:
                continue
            _add(frame, Step(_leftmost(layout, card), under, 0, 0), kind, hidden)
    for place in range(layout.talon_size):
        card = layout.talon[place]
        if bit(card) & homeward:
            kind = SAFE if bit(card) & safe else TALON_HOME
            _add(frame, Step(move_of(card, FOUNDATION), NO_CARD, place + 1, 0), kind, 0)
        if bit(card) & wanted:
            kind = PREPARE if bit(card) & helpful else TALON_COLUMN
            _add(frame, Step(_leftmost(layout, card), NO_CARD, place + 1, 0), kind, 0)
    while returning:
        _add(frame, Step(_leftmost(layout, pop_index(&returning)), NO_CARD, 0, 0), TAKE_BACK, 0)


cdef inline Move _leftmost(const Layout* layout, Card card) noexcept nogil:
    """The move to the first column that takes the card. One must."""
    cdef int column = 0
    while not takes(layout, column, card):
        column += 1
    return move_of(card, column)


cdef inline void _add(Frame* frame, Step step, char kind, int hidden) noexcept nogil:
    """File a move by its class, then by the face-down cards under it, then as it was listed."""
    cdef const char* classes = b"TPHEXGWB"
    cdef int by_depth = COLUMNS - hidden, listed = frame.size, place = 0
    if frame.order == 1:
        classes, listed = b"TPEWHXGB", MAX_MOVES - 1 - listed
    elif frame.order == 2:
        classes, by_depth = b"TPWHGXEB", hidden
    if kind == SAFE:
        step.priority = FORCED
    else:
        while classes[place] != kind:
            place += 1
        step.priority = (8 * place + (by_depth if kind == TURN_UP else 0)) * MAX_MOVES + listed
    insert_step(frame.steps, frame.size, step)
    frame.size += 1

# The positions that a grading or hint search has seen. The columns count as a set. So does the
# talon under the default rules, where any of its cards is a few taps away. Under other rules the
# key also holds how far the talon is turned, and the passes that remain.
#
# Within one game a card is in exactly one of these states, and the key is exact:
#
#                                 unplayed  on_first  on_second
#   face down, or in the talon        1         0          0
#   lowest face-up of its column      0         0          0     on the floor, or where it was dealt
#   on a club or a diamond            0         1          0
#   on a spade or a heart             0         0          1
#   home                              0         1          1

from libc.stdint cimport uint8_t, uint32_t

from fastsolve._core.bits cimport bit, mix, rarely
from fastsolve._core.klondike.cards cimport DECK, KINGS, Cards, children, either
from fastsolve._core.klondike.rules cimport (
    COLUMNS, TALON_ROOM, Layout, order_matters, play, top_card
)
from fastsolve._core.notation cimport FOUNDATION, NO_CARD, Card, Move, moved_card, target_of
from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport claim, clear, resize

cdef enum:
    FIRST_ROOM = 256  # After growing three times, it just holds the longest grading search.
    OUT_OF_REACH = 2 * TALON_ROOM + 2  # More taps than any card needs.

cdef struct Key:
    Cards unplayed
    Cards on_first
    Cards on_second
    uint8_t turned  # These two are 0 where the talon counts as a set.
    uint8_t passes

cdef struct Step:  # A move, with what is known about it when it is listed.
    Move move
    Card uncovered  # The column card that lay under the moving one, or NO_CARD.
    uint8_t talon_place  # From 1; 0 for a card from elsewhere.
    int priority  # The least goes first.

cdef struct Seen:
    Block* keys  # In the order in which they came.
    Block* slots  # Open addressing, at most half full: the place of a key from 1, or 0.
    uint32_t size
    uint32_t room


cdef inline bint counts_taps(const Layout* layout) noexcept nogil:
    """True under all rules but the default ones."""
    return order_matters(layout) or not layout.take_back


cdef inline void _lay(Key* key, Card card, Card parent) noexcept nogil:
    if parent >= 32:
        key.on_second |= bit(card)
    elif parent != NO_CARD:
        key.on_first |= bit(card)


cdef inline Key key_of(const Layout* layout) noexcept nogil:
    cdef Key key = Key(0, layout.home, layout.home, 0, 0)
    cdef int column, row, place
    if counts_taps(layout):
        key.turned, key.passes = layout.turned, layout.passes
    for place in range(layout.talon_size):
        key.unplayed |= bit(layout.talon[place])
    for column in range(COLUMNS):
        for row in range(layout.face_down[column]):
            key.unplayed |= bit(layout.columns[column][row])
        for row in range(layout.face_down[column] + 1, layout.size[column]):
            _lay(&key, layout.columns[column][row], layout.columns[column][row - 1])
    return key


cdef inline Key key_after(Key key, const Layout* layout, Step step) noexcept nogil:
    cdef Card card = moved_card(step.move)
    key.unplayed &= ~(bit(card) | bit(step.uncovered))
    if target_of(step.move) == FOUNDATION:
        key.on_first |= bit(card)
        key.on_second |= bit(card)
    else:
        key.on_first &= ~bit(card)
        key.on_second &= ~bit(card)
        _lay(&key, card, top_card(layout, target_of(step.move)))
    if step.talon_place and counts_taps(layout):
        key.turned, key.passes = step.talon_place - 1, _passes_at(layout, step.talon_place)
    return key


cdef inline bint _shows_in_this_pass(const Layout* layout, int place) noexcept nogil:
    cdef int ahead = place - layout.turned
    return ahead >= 0 and (ahead % layout.draw == 0 or place == layout.talon_size)


cdef inline int _passes_at(const Layout* layout, int place) noexcept nogil:
    """Those that remain when taps have brought this place, counted from 1, to the top."""
    return layout.passes - (layout.passes > 0 and not _shows_in_this_pass(layout, place))


cdef inline int taps_to(const Layout* layout, int place) noexcept nogil:
    """The taps that bring this place, counted from 1, to the top of the waste; or OUT_OF_REACH."""
    cdef int draw = layout.draw, size = layout.talon_size
    if _shows_in_this_pass(layout, place):
        return (place - layout.turned + draw - 1) // draw
    if layout.passes == 1 or (place % draw and place != size):
        return OUT_OF_REACH
    return (size - layout.turned + draw - 1) // draw + 1 + (place + draw - 1) // draw


cdef inline Cards uncovered_cards(const Layout* layout) noexcept nogil:
    """The top cards of the columns, and NO_CARD if one is empty."""
    cdef Cards uncovered = 0
    cdef int column
    for column in range(COLUMNS):
        uncovered |= bit(top_card(layout, column))
    return uncovered


cdef inline Cards wanted_by(Cards uncovered) noexcept nogil:
    """The cards that may be laid on these."""
    return children(either(uncovered)) & DECK | (KINGS if uncovered & bit(NO_CARD) else 0)


cdef inline int face_down_cards(const Layout* layout) noexcept nogil:
    cdef int column, total = 0
    for column in range(COLUMNS):
        total += layout.face_down[column]
    return total


cdef inline void take_step(Layout* layout, Step step) noexcept nogil:
    """Tap to the card if it is in the talon, and move it."""
    if step.talon_place:
        layout.passes = _passes_at(layout, step.talon_place)
        layout.turned = step.talon_place
    play(layout, step.move)


cdef inline void insert_step(Step* steps, int size, Step step) noexcept nogil:
    """Add to a list that is sorted by priority, behind its equals."""
    while size and steps[size - 1].priority > step.priority:
        steps[size] = steps[size - 1]
        size -= 1
    steps[size] = step


cdef inline bint open_seen(Budget* budget, Seen* seen) noexcept nogil:
    seen.size = 0
    seen.keys = claim(budget, 0)
    seen.slots = claim(budget, 0)
    return _make_room(budget, seen, FIRST_ROOM)


cdef inline bint see(Budget* budget, Seen* seen, Key key) noexcept nogil:
    """Add a key. False if it was there already, or if the budget was stopped."""
    if rarely(seen.size == seen.room) and not _make_room(budget, seen, 4 * seen.room):
        return False
    cdef uint32_t* slot = _slot_of(seen, key)
    if slot[0]:
        return False
    (<Key*>seen.keys.data)[seen.size] = key
    seen.size += 1
    slot[0] = seen.size
    return True


cdef inline uint32_t* _slot_of(const Seen* seen, Key key) noexcept nogil:
    """The slot that names the key, or the empty one that should."""
    cdef const Key* keys = <const Key*>seen.keys.data
    cdef uint32_t* slots = <uint32_t*>seen.slots.data
    cdef uint32_t last = 2 * seen.room - 1
    cdef uint32_t talon = key.passes << 8 | key.turned
    cdef uint32_t index = mix(mix(key.unplayed + 3 * key.on_first) + talon ^ key.on_second) & last
    while slots[index] and _differ(keys[slots[index] - 1], key):
        index = (index + 1) & last
    return &slots[index]


cdef inline bint _differ(Key a, Key b) noexcept nogil:
    cdef Cards moved = (a.on_first ^ b.on_first) | (a.on_second ^ b.on_second)
    return moved | (a.unplayed ^ b.unplayed) | (a.turned ^ b.turned) | (a.passes ^ b.passes) != 0


cdef inline bint _make_room(Budget* budget, Seen* seen, uint32_t room) noexcept nogil:
    cdef uint32_t place
    if not (
        resize(budget, seen.keys, room * sizeof(Key))
        and resize(budget, seen.slots, 2 * room * sizeof(uint32_t))
        and clear(budget, seen.slots)
    ):
        return False
    seen.room = room
    for place in range(seen.size):
        _slot_of(seen, (<Key*>seen.keys.data)[place])[0] = place + 1
    return True

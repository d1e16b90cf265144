# The steps of the searches for short lines: one card moves, with the taps that bring it to the top
# and the shift that uncovers it. Then safe cards go home by themselves.
#
# Each rule that drops a move keeps some shortest line:
#
# - A safe card in a column goes home at once, and stays. It must go some time, and what a line
#   would have laid on it can go home instead, which that card too must do some time.
# - In draw one, the same holds for the top of the waste, and no line taps past a safe card that is
#   ready: a card less never lengthens the way to another.
# - Where taps are free and the stock is a set, a stock card waits until the move that needs it,
#   to lie on or to follow home. Nothing else can take its slot meanwhile.

from libc.stdint cimport uint8_t

from fastsolve._core.bits cimport bit, count, first, highest, lowest, pop
from fastsolve._core.klondike.cards cimport (
    Cards, Kinds, children, either, parents, ready, run_from_floor, safe, suit_below, tops, twins
)
from fastsolve._core.klondike.lines.node cimport RAISE, KlondikeNode, to_column, to_home
from fastsolve._core.klondike.rules cimport Layout, order_matters
from fastsolve._core.klondike.state cimport DealtColumns, Places, State, loose, returnable, slots
from fastsolve._core.klondike.talon cimport Talon, cards_at, place_of, this_pass
from fastsolve._core.runtime.outcome cimport ACTIONS, CARDS, Counting

cdef struct Steps:  # What the steps of one solve depend on.
    const DealtColumns* dealt
    const Talon* talon
    const uint8_t* cards  # The talon's, by place.
    int draw
    int tap_cost
    int turnover_cost
    bint free_stock

cdef struct Trace:  # The card moves of some steps, in order, as step codes.
    uint8_t* moves
    int size


cdef inline void begin_steps(
    const Layout* layout, const DealtColumns* dealt, const Talon* talon, Counting counting,
    Steps* steps,
) noexcept nogil:
    steps.dealt, steps.talon = dealt, talon
    steps.draw = layout.draw
    steps.cards = &layout.talon[0]
    steps.tap_cost, steps.turnover_cost = counting != CARDS, counting == ACTIONS
    steps.free_stock = counting == CARDS and not order_matters(layout)


cdef inline int taps_for(const Steps* steps, int cards) noexcept nogil:
    """The cost of turning so many cards."""
    return steps.tap_cost * (cards if steps.draw == 1 else (cards + 2) // 3)


cdef inline Places _in_this_pass(const Steps* steps, const KlondikeNode* node) noexcept nogil:
    return this_pass(steps.talon, node.state.ordered, count(node.waste))


cdef inline void _draw(const Steps* steps, KlondikeNode* node, Cards card) noexcept nogil:
    """Tap until the card is on top, and take it out of the talon's order."""
    cdef State* state = &node.state
    cdef Places place = place_of(steps.talon, card)
    if not steps.free_stock:
        if not place & _in_this_pass(steps, node):
            node.cost += taps_for(steps, count(state.ordered ^ node.waste)) + steps.turnover_cost
            state.turnovers -= steps.talon.limited
            node.waste = 0
        node.cost += taps_for(steps, count(state.ordered & (2 * place - 1) ^ node.waste))
        node.waste = state.ordered & (place - 1)
    state.ordered ^= place
    node.is_swept = False  # The step may have paid a part of the talon's cost.


cdef inline void _raise(
    const Steps* steps, KlondikeNode* node, Cards card, Trace* trace
) noexcept nogil:
    if node.state.free & card:
        _draw(steps, node, card)
    to_home(steps.dealt, node, card)
    _note(trace, RAISE | lowest(card))


cdef inline void _note(Trace* trace, int move) noexcept nogil:
    if trace:
        trace.moves[trace.size] = move
        trace.size += 1


cdef inline void raise_safe_cards(
    const Steps* steps, KlondikeNode* node, Trace* trace
) noexcept nogil:
    """A safe card's children are safe and ready themselves, so they leave it first."""
    cdef const State* state = &node.state
    cdef Cards going, uncovered
    while True:
        going = ready(state.home) & safe(state.home)
        uncovered = state.shown & ~parents(either(loose(state)))
        if steps.free_stock:
            uncovered |= state.free
        elif steps.draw == 1 and node.waste:
            uncovered |= bit(steps.cards[highest(node.waste)])
        if not going & uncovered:
            return
        _raise(steps, node, first(going & uncovered), trace)


cdef inline void take_step(
    const Steps* steps, KlondikeNode* node, int move, Trace* trace
) noexcept nogil:
    cdef Cards card = bit(move % RAISE)
    cdef Cards missing
    node.move, node.cost, node.laid = move, 0, 0
    if move & RAISE:
        missing = suit_below(card) & ~node.state.home  # Free stock cards, if any.
        while missing:
            _raise(steps, node, pop(&missing), trace)
        _raise(steps, node, card, trace)
    else:
        if node.state.free & card:
            _draw(steps, node, card)
            node.laid = move if steps.free_stock else 0
        to_column(steps.dealt, node, card)
        _note(trace, move)
    raise_safe_cards(steps, node, trace)


cdef inline void list_steps(
    const Steps* steps, const KlondikeNode* node, Cards* raises, Cards* lays
) noexcept nogil:
    """The cards that may go home next, and those that may go to a column."""
    cdef const State* state = &node.state
    cdef Kinds slot = slots(state)
    cdef Cards movable = state.base | tops(state.home) & returnable(state)
    cdef Cards offered, next_home
    if not steps.free_stock:
        offered = _offered(steps, node)
        raises[0] = ready(state.home) & (offered | state.shown & parents(slot))
        lays[0] = slot & (movable | offered & ~(raises[0] & safe(state.home)))
        return
    next_home = ready(run_from_floor(state.home | state.free)) & state.shown
    raises[0] = next_home & parents(slot)
    offered = state.free & _wanted(state, movable, next_home)
    lays[0] = slot & (movable | offered)
    if node.laid:
        raises[0] &= twins(bit(node.laid))
        lays[0] &= children(either(bit(node.laid)))


cdef inline Kinds _wanted(const State* state, Cards movable, Cards next_home) noexcept nogil:
    """The stock kinds of every chain that ends under a card that wants to move or shift."""
    cdef Kinds link = parents(either(movable)) | either(next_home) & parents(either(loose(state)))
    cdef Kinds wanted = 0
    while link & either(state.free):
        wanted |= link
        link = parents(link & either(state.free))
    return wanted


cdef inline Cards _offered(const Steps* steps, const KlondikeNode* node) noexcept nogil:
    cdef const State* state = &node.state
    cdef Places soon = _in_this_pass(steps, node)
    cdef Places later = 0
    cdef Places halts = 0
    cdef Cards halting
    if state.turnovers or not steps.talon.limited:
        later = this_pass(steps.talon, state.ordered, 0) & ~soon
    if steps.draw == 1:
        halting = state.free & ready(state.home) & safe(state.home)
        while halting:
            halts |= place_of(steps.talon, pop(&halting))
        if halts & soon:
            soon, later = soon & 2 * first(halts & soon) - 1, 0
        elif halts:
            later &= 2 * first(halts) - 1
    return cards_at(steps.talon, soon | later)

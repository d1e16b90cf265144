# Lower bounds on the length of a win. Their terms count different actions, so they add up:
#
# - a move home for each card that is not there;
# - the taps that turn the stock once;
# - the forced moves of bases to columns (pattern_tables.pxd);
# - in draw one, the detours of talon cards (pattern_tables.pxd), and more where the waste is stuck.

from libc.stdint cimport uint8_t

from fastsolve._core.bits cimport bit, count, highest, pop
from fastsolve._core.klondike.cards cimport DECK, Cards, ready
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.lines.pattern_tables cimport (
    STUCK, SuitTable, detours, forced_moves, open_suit_table
)
from fastsolve._core.klondike.lines.steps cimport Steps, taps_for
from fastsolve._core.klondike.relaxation cimport Relaxation, begin_relaxation, relaxation_step
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.state cimport Places, State
from fastsolve._core.klondike.talon cimport cards_at, place_of
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport NEVER

cdef struct Bounds:
    const uint8_t* forced
    SuitTable[4] suits
    bint detours_cost  # Each card turned is an action.


cdef inline bint open_bounds(
    Budget* budget, const Layout* layout, const Steps* steps, const State* start, Bounds* bounds
) noexcept nogil:
    cdef int suit
    bounds.forced = forced_moves(budget, layout, steps.dealt, start)
    bounds.detours_cost = steps.draw == 1 and steps.tap_cost
    for suit in range(4):
        open_suit_table(budget, layout, suit, &bounds.suits[suit])
    return not budget.stopped


cdef inline int _plain_bound(
    const Bounds* bounds, const Steps* steps, const KlondikeNode* node
) noexcept nogil:
    cdef int forced = bounds.forced[node.state.depths]
    if forced == STUCK:
        return NEVER
    cdef Places stock = node.state.ordered ^ node.waste
    return count(DECK & ~node.state.home) + taps_for(steps, stock) + forced


cdef inline int quick_bound(
    const Bounds* bounds, const Steps* steps, const KlondikeNode* node
) noexcept nogil:
    cdef int bound = _plain_bound(bounds, steps, node)
    if bounds.detours_cost:
        bound += detours(bounds.suits, node.state.ordered, node.waste)
    return bound


cdef inline int pass_bound(
    const Bounds* bounds, const Steps* steps, const KlondikeNode* node
) noexcept nogil:
    """Play the game of relaxation.pxd, with the waste as an eighth column.

    If a waste card stays stuck, the waste must be turned over, and every card that cannot be
    played in this pass is turned again. In draw one those may then make new detours, and a card
    that can only reach a column in this pass makes one for sure.
    """
    cdef const State* state = &node.state
    cdef Places waste = node.waste
    cdef Cards top
    cdef Relaxation relaxed
    cdef bint changed = True
    if not waste:
        return node.bound
    begin_relaxation(steps.dealt, state, cards_at(steps.talon, state.ordered ^ waste), &relaxed)
    top = bit(steps.cards[highest(waste)])
    while changed:
        changed = relaxation_step(steps.dealt, &relaxed)
        while top & (relaxed.playable | ready(relaxed.can_go_home)):
            waste ^= 1U << highest(waste)
            if not waste:
                return node.bound
            relaxed.at_hand |= top
            top = bit(steps.cards[highest(waste)])
            changed = True
    if steps.talon.limited and not state.turnovers:
        return NEVER

    cdef Places again = waste | _places(steps, relaxed.at_hand & ~relaxed.playable)
    cdef Places homeward = _places(steps, relaxed.at_hand & relaxed.can_go_home)
    cdef int bound = _plain_bound(bounds, steps, node) + steps.turnover_cost
    if not bounds.detours_cost:
        return bound + taps_for(steps, again)
    return max(
        node.bound,
        bound + count(state.ordered ^ homeward) + detours(bounds.suits, again, 0)
        + detours(bounds.suits, homeward, homeward & node.waste),
    )


cdef inline Places _places(const Steps* steps, Cards cards) noexcept nogil:
    cdef Places places = 0
    while cards:
        places |= place_of(steps.talon, pop(&cards))
    return places

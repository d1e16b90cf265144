# Lower bounds on the length of a win. Their terms count different actions, so they add up:
#
# - a move home for each card that is not there;
# - the taps that turn the stock once;
# - the forced moves of bases to columns (forced.pxd);
# - in draw one, the detours of talon cards (forced.pxd), and more where the waste is stuck.

from libc.stdint cimport uint8_t

from fastsolve._core.bits cimport bit, count, highest, pop
from fastsolve._core.klondike.cards cimport DECK, Cards, ready
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.lines.pattern_tables cimport (
    STUCK, SuitTable, detours, forced_moves, open_suit_table
)
from fastsolve._core.klondike.lines.steps cimport Steps, taps_for
from fastsolve._core.klondike.relaxation cimport Easy, begin_easy, play_easy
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
    bounds.forced = forced_moves(budget, layout, steps.deal, start)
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
    return count(DECK & ~node.state.home) + taps_for(steps, node.state.talon ^ node.waste) + forced


cdef inline int quick_bound(
    const Bounds* bounds, const Steps* steps, const KlondikeNode* node
) noexcept nogil:
    cdef int bound = _plain_bound(bounds, steps, node)
    if bounds.detours_cost:
        bound += detours(bounds.suits, node.state.talon, node.waste)
    return bound


cdef inline int pass_bound(
    const Bounds* bounds, const Steps* steps, const KlondikeNode* node
) noexcept nogil:
    """Play the easy game of hopeless.pxd, with the waste as an eighth column.

    If a waste card stays stuck, the waste must be turned over, and every card that cannot be
    played in this pass is turned again. In draw one those may then make new detours, and a card
    that can only reach a column in this pass makes one for sure.
    """
    cdef const State* state = &node.state
    cdef Places waste = node.waste
    cdef Cards top
    cdef Easy easy
    cdef bint changed = True
    if not waste:
        return node.bound
    begin_easy(steps.deal, state, cards_at(steps.talon, state.talon ^ waste), &easy)
    top = bit(steps.cards[highest(waste)])
    while changed:
        changed = play_easy(steps.deal, &easy)
        while top & (easy.playable | ready(easy.can_go_home)):
            waste ^= 1U << highest(waste)
            if not waste:
                return node.bound
            easy.at_hand |= top
            top = bit(steps.cards[highest(waste)])
            changed = True
    if steps.talon.limited and not state.turnovers:
        return NEVER

    cdef Places again = waste | _places(steps, easy.at_hand & ~easy.playable)
    cdef Places homeward = _places(steps, easy.at_hand & easy.can_go_home)
    cdef int bound = _plain_bound(bounds, steps, node) + steps.turnover_cost
    if not bounds.detours_cost:
        return bound + taps_for(steps, again)
    return max(
        node.bound,
        bound + count(state.talon ^ homeward) + detours(bounds.suits, again, 0)
        + detours(bounds.suits, homeward, homeward & node.waste),
    )


cdef inline Places _places(const Steps* steps, Cards cards) noexcept nogil:
    cdef Places places = 0
    while cards:
        places |= place_of(steps.talon, pop(&cards))
    return places

# Lower bounds on the length of a win. Their terms count different actions, so they add up:
#
# - a move home for each card that is not there;
# - the taps that turn the stock once;
# - the forced moves of bases to columns (pattern_tables.pxd);
# - what the talon costs beyond that (passes.pxd). The quick bound inherits the last sweep's
#   figure, or else sees only this pass's detours.

from libc.stdint cimport uint8_t

from fastsolve._core.bits cimport count
from fastsolve._core.klondike.cards cimport DECK
from fastsolve._core.klondike.lines.node cimport RAISE, KlondikeNode
from fastsolve._core.klondike.lines.passes cimport cost_of_misses, may_turn_over, talon_cost
from fastsolve._core.klondike.lines.pattern_tables cimport (
    STUCK, SuitTable, detours, forced_moves, open_suit_table
)
from fastsolve._core.klondike.lines.steps cimport Steps, taps_for
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.state cimport State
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


cdef inline void set_quick_bound(
    const Bounds* bounds, const Steps* steps, KlondikeNode* node
) noexcept nogil:
    cdef const State* state = &node.state
    cdef int missed, forced = bounds.forced[state.depths]
    if not node.is_swept:
        missed = detours(bounds.suits, state.ordered, node.waste)
        node.talon_cost = cost_of_misses(steps, missed, may_turn_over(steps, node, 0))
    cdef int stock_taps = taps_for(steps, count(state.ordered ^ node.waste))
    node.bound = count(DECK & ~state.home) + stock_taps + forced + node.talon_cost
    if forced == STUCK:
        node.bound = NEVER


cdef inline int swept_bound(
    const Bounds* bounds, const Steps* steps, KlondikeNode* node, int enough
) noexcept nogil:
    """The full bound. The node keeps the talon's cost, for its children.

    A step that leaves the talon alone pays none of that cost. So a win from the child is, with the
    step in front, a win from this node at the same talon cost, and the bound holds there too.
    """
    # A step that leaves the talon alone seldom adds to its cost, but for a lay in draw three.
    if node.is_swept and (node.move & RAISE or steps.draw == 1):
        return node.bound
    cdef int others = node.bound - node.talon_cost
    node.talon_cost = max(node.talon_cost, talon_cost(bounds.suits, steps, node, enough - others))
    node.is_swept = True
    return others + node.talon_cost

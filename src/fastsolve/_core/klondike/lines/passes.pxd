# A lower bound on what the talon still costs, beyond turning the stock once and one move home for
# each card: turnovers, the taps of later passes, and moves from the waste to a column.
#
# Play the relaxation of relaxation.pxd pass by pass and tap by tap, with the waste as a pile, and
# play each top card that has somewhere to go. Stop wherever a real tap could, however the cards
# played so far have regrouped the rest. By induction over the taps, a real line has at each of them
# played only cards that this *sweep* has played. So for each pass:
#
# 1. The cards that the sweep has left before it are really *present* in it.
# 2. A present card goes straight home only at a tap where the sweep has played it and all that
#    lies on it, and only if the sweep can by then take it home. Any other card is *missed*. So are
#    the detours (pattern_tables.pxd) among those that might go straight home.
# 3. A missed card moves to a column in this pass, or is turned again in the next, since a win turns
#    every pass to its end. No other pass is charged for that action, and the first costs at least
#    as much as the second.
# 4. If the sweep leaves a card, the waste is really turned over.

from fastsolve._core.bits cimport count, highest
from fastsolve._core.klondike.cards cimport Cards, ready
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.lines.pattern_tables cimport SuitTable, detours
from fastsolve._core.klondike.lines.steps cimport Steps, taps_for
from fastsolve._core.klondike.relaxation cimport Relaxation, begin_relaxation, relaxation_step
from fastsolve._core.klondike.state cimport Places, hidden
from fastsolve._core.klondike.talon cimport cards_at, later_tops, places_of, this_pass
from fastsolve._core.runtime.outcome cimport NEVER


cdef inline int talon_cost(
    const SuitTable* suits, const Steps* steps, const KlondikeNode* node, int enough
) noexcept nogil:
    """The bound, or NEVER for a lost position. It looks no further once it has passed `enough`."""
    cdef Places left = 0 if steps.free_stock else node.state.ordered, waste = node.waste
    cdef Places present, straight, tops = this_pass(steps.talon, left, count(waste))
    cdef Relaxation relaxed
    cdef int missed, cost = 0, turnovers = 0
    begin_relaxation(steps.dealt, &node.state, node.state.free if steps.free_stock else 0, &relaxed)
    while True:
        present = left
        straight = _sweep_pass(steps, &relaxed, tops, &left)
        missed = count(present ^ straight) + detours(suits, straight, straight & waste)
        if not left:
            break
        # A whole pass without a play would come again and again. The first may be only a part.
        if left == present and turnovers or not may_turn_over(steps, node, turnovers):
            return NEVER
        cost += steps.turnover_cost + taps_for(steps, missed)
        if cost > enough:
            return cost
        turnovers, waste = turnovers + 1, 0
        tops = later_tops(steps.talon, &node.state, node.state.ordered ^ left)
    if hidden(steps.dealt, &node.state) & ~relaxed.seen:
        return NEVER
    return cost + cost_of_misses(steps, missed, may_turn_over(steps, node, turnovers))


cdef inline bint may_turn_over(
    const Steps* steps, const KlondikeNode* node, int turnovers
) noexcept nogil:
    """Once more, after so many turnovers from the node on."""
    return not steps.talon.limited or turnovers < node.state.turnovers


cdef inline int cost_of_misses(const Steps* steps, int missed, bint may_turn) noexcept nogil:
    """In a pass that could be the last: all go to a column, or else the waste is turned over."""
    return min(missed, steps.turnover_cost + taps_for(steps, missed)) if may_turn else missed


cdef inline Places _sweep_pass(
    const Steps* steps, Relaxation* relaxed, Places tops, Places* left
) noexcept nogil:
    """Stop at each of `tops`, and return the places that might go straight home.

    The columns and foundations are played only when the top card is stuck, and at the end.
    """
    cdef Places present = left[0], turned, waste
    cdef Places bared = 0  # Played, with nothing on them at some tap since they were last judged.
    cdef Cards top, straight = 0
    cdef bint moving = True
    while tops:
        turned = tops ^ tops - 1
        tops &= tops - 1
        waste = left[0] & turned
        while waste:
            top = steps.talon.card[highest(waste)]
            if top & (relaxed.playable | ready(relaxed.can_go_home)):
                if bared and not moving:  # Judge them before this card, which came too late, helps.
                    straight |= cards_at(steps.talon, bared) & relaxed.can_go_home
                    bared = 0
                left[0] ^= 1U << highest(waste)
                waste &= left[0]
                relaxed.at_hand |= top
                moving = True
            elif moving:
                moving = relaxation_step(steps.dealt, relaxed)
            else:
                break
        bared |= present & turned & _above(waste)
    while moving:
        moving = relaxation_step(steps.dealt, relaxed)
    return places_of(steps.talon, straight | cards_at(steps.talon, bared) & relaxed.can_go_home)


cdef inline Places _above(Places waste) noexcept nogil:
    """The places beyond the top of the waste; all of them if it is empty."""
    return 0 - (1U << highest(2 * waste + 1))

# The beam's guess at how far a position is from a win: its bound, and a weighted sum of features.

from fastsolve._core.bits cimport count
from fastsolve._core.klondike.cards cimport Cards, either, parents, run_from_floor
from fastsolve._core.klondike.lines.heuristic cimport Bounds
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.lines.pattern_tables cimport detours
from fastsolve._core.klondike.lines.steps cimport Steps
from fastsolve._core.klondike.state cimport State, extend, hidden, loose, slots
from fastsolve._core.klondike.talon cimport cards_at
from fastsolve._core.klondike.weights cimport EstimateWeights
from fastsolve._core.runtime.outcome cimport UNIT

cdef extern from *:
    const Cards TEN_TO_KING "0x3c003c003c003c00ULL"


cdef inline int estimate_length(
    const EstimateWeights* weights, const Bounds* bounds, const Steps* steps,
    const KlondikeNode* node,
) noexcept nogil:
    cdef const State* state = &node.state
    cdef Cards unseen = hidden(steps.dealt, state)
    cdef Cards waste = cards_at(steps.talon, node.waste)
    # Where a detour is not a whole action, the bound's rounding of it would only add noise.
    cdef int bound = node.bound if bounds.detours_cost else node.bound - node.talon_cost
    return (
        UNIT * bound
        + weights.hidden * count(unseen)
        + weights.base * count(state.base)
        + weights.loose * count(loose(state))
        + weights.talon * count(state.free)
        + weights.waste * count(waste)
        + weights.empty_column * state.empty
        + weights.forced_move * bounds.forced[state.depths]
        + weights.detour * detours(bounds.suits, state.ordered, node.waste)
        + weights.homeward * count(run_from_floor(state.home | state.free | state.shown))
        + weights.base_served_by_stock * count(state.base & _served(state, state.free ^ waste))
        + weights.base_served_by_talon * count(state.base & _served(state, state.free))
        + weights.high_in_waste * count(waste & TEN_TO_KING)
        + weights.waste_parent_of_base * count(waste & parents(either(state.base)))
        + weights.waste_parent_of_hidden * count(waste & parents(either(unseen)))
        + weights.waste_times_talon * count(waste) * count(state.free) // 16
        + weights.waste_times_hidden * count(waste) * count(unseen) // 16
    )


cdef inline Cards _served(const State* state, Cards at_hand) noexcept nogil:
    """Roughly, the cards that could move with the help of these."""
    cdef Cards homeward = run_from_floor(state.home | state.shown | at_hand)
    return homeward | extend(slots(state), either(at_hand))

# The beam's guess at how far a position is from a win: its bound, and a weighted sum of features.

from libc.stdint cimport int16_t

from fastsolve._core.bits cimport count
from fastsolve._core.klondike.cards cimport Cards, either, parents, run_from_floor
from fastsolve._core.klondike.lines.heuristic cimport Bounds
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.lines.pattern_tables cimport detours
from fastsolve._core.klondike.lines.steps cimport Steps
from fastsolve._core.klondike.state cimport State, extend, hidden, loose, slots
from fastsolve._core.klondike.talon cimport cards_at
from fastsolve._core.runtime.outcome cimport UNIT

cdef extern from *:
    const Cards TEN_TO_KING "0x3c003c003c003c00ULL"

cdef struct EstimateWeights:  # In UNITs for each card, unless it says otherwise.
    int16_t hidden
    int16_t base
    int16_t loose
    int16_t talon
    int16_t waste
    int16_t empty_column
    int16_t forced_move
    int16_t detour
    int16_t homeward  # It waits for no hidden card.
    int16_t base_served_by_stock
    int16_t base_served_by_talon
    int16_t high_in_waste
    int16_t waste_parent_of_base
    int16_t waste_parent_of_hidden
    int16_t waste_times_talon  # In sixteenths.
    int16_t waste_times_hidden


cdef inline int estimate_length(
    const EstimateWeights* weights, const Bounds* bounds, const Steps* steps,
    const KlondikeNode* node,
) noexcept nogil:
    cdef const State* state = &node.state
    cdef Cards unseen = hidden(steps.deal, state)
    cdef Cards waste = cards_at(steps.talon, node.waste)
    return (
        UNIT * node.bound
        + weights.hidden * count(unseen)
        + weights.base * count(state.base)
        + weights.loose * count(loose(state))
        + weights.talon * count(state.stock)
        + weights.waste * count(waste)
        + weights.empty_column * state.empty
        + weights.forced_move * bounds.forced[state.depths]
        + weights.detour * detours(bounds.suits, state.talon, node.waste)
        + weights.homeward * count(run_from_floor(state.home | state.stock | state.shown))
        + weights.base_served_by_stock * count(state.base & _served(state, state.stock ^ waste))
        + weights.base_served_by_talon * count(state.base & _served(state, state.stock))
        + weights.high_in_waste * count(waste & TEN_TO_KING)
        + weights.waste_parent_of_base * count(waste & parents(either(state.base)))
        + weights.waste_parent_of_hidden * count(waste & parents(either(unseen)))
        + weights.waste_times_talon * count(waste) * count(state.stock) // 16
        + weights.waste_times_hidden * count(waste) * count(unseen) // 16
    )


cdef inline Cards _served(const State* state, Cards at_hand) noexcept nogil:
    """Roughly, the cards that could move with the help of these."""
    cdef Cards homeward = run_from_floor(state.home | state.shown | at_hand)
    return homeward | extend(slots(state), either(at_hand))

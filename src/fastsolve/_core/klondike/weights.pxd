# The fitted weights of the Klondike searches. They order moves, and decide nothing.

from libc.stdint cimport int16_t

from fastsolve._core.bits cimport require_at_compile_time
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.runtime.outcome cimport CARDS, Counting

cdef struct OrderWeights:  # For verdict/ordering.pxd.
    # Any move of a base:
    int16_t per_card_beneath
    int16_t clears_column
    int16_t clears_another_column
    int16_t per_rank_of_lowest_beneath
    int16_t king_beneath
    int16_t parent_beneath
    int16_t lower_of_suit_beneath
    int16_t turns_up_homeward
    int16_t turns_up_movable
    int16_t turns_up_parent_of_base
    # A base to a column:
    int16_t per_card_laid
    int16_t per_laid_twin_waiting
    int16_t parent_hidden
    int16_t parent_is_base
    int16_t twin_waiting
    # A base home:
    int16_t home
    int16_t per_card_built
    int16_t per_unsafe_card
    int16_t child_waiting
    # An ordered card to a column:
    int16_t talon
    int16_t talon_per_card_laid
    int16_t serves_base
    int16_t serves_hidden
    int16_t twin_is_base
    int16_t twin_hidden
    int16_t talon_per_rank
    # An ordered card home:
    int16_t talon_home
    int16_t talon_safe
    int16_t base_follows
    int16_t talon_per_card_built
    # Either:
    int16_t per_place
    int16_t turnover
    int16_t per_card_passed  # That could have been played instead, under a pass limit.

cdef struct EstimateWeights:  # For lines/estimate.pxd: UNITs a card, unless it says otherwise.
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

cdef struct Weights:  # One row of the header each.
    OrderWeights draw_one
    OrderWeights draw_three
    OrderWeights limited_passes
    EstimateWeights draw_one_length
    EstimateWeights draw_three_length
    EstimateWeights cards_length

cdef extern from "klondike_weights.h":
    const void* FS_KLONDIKE_WEIGHTS
    const size_t FITTED_SIZE "sizeof(FS_KLONDIKE_WEIGHTS)"


cdef inline const Weights* fitted_weights() noexcept nogil:
    require_at_compile_time(FITTED_SIZE == sizeof(Weights))  # A new field needs a new fit.
    return <const Weights*>FS_KLONDIKE_WEIGHTS


cdef inline const OrderWeights* order_weights(
    const Weights* weights, const Layout* layout
) noexcept nogil:
    if layout.passes:
        return &weights.limited_passes
    return &weights.draw_one if layout.draw == 1 else &weights.draw_three


cdef inline const EstimateWeights* estimate_weights(
    const Weights* weights, const Layout* layout, Counting counting
) noexcept nogil:
    if counting == CARDS:
        return &weights.cards_length
    return &weights.draw_one_length if layout.draw == 1 else &weights.draw_three_length

# The fitted weights of the Klondike searches. They order moves, and decide nothing.

from fastsolve._core.klondike.lines.estimate cimport EstimateWeights
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.verdict.ordering cimport OrderWeights
from fastsolve._core.runtime.outcome cimport CARDS, Counting

cdef struct Weights:  # One row of the header each.
    OrderWeights draw_one
    OrderWeights draw_three
    OrderWeights limited_passes
    EstimateWeights draw_one_length
    EstimateWeights draw_three_length
    EstimateWeights cards_length

cdef extern from "klondike_weights.h":
    const void* FS_KLONDIKE_WEIGHTS


cdef inline const Weights* fitted_weights() noexcept nogil:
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

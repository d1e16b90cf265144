# The fitted weights of the Klondike searches. They order moves, and decide nothing.

from fastsolve._core.klondike.estimate cimport EstimateWeights

cdef struct Weights:
    EstimateWeights draw_one_length
    EstimateWeights draw_three_length
    EstimateWeights cards_length

cdef extern from "klondike_weights.h":
    const void* FS_KLONDIKE_WEIGHTS


cdef inline const Weights* fitted_weights() noexcept nogil:
    return <const Weights*>FS_KLONDIKE_WEIGHTS

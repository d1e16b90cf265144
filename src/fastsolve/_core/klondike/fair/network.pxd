# The network that rates a position. All its arithmetic is on integers, so every build agrees.
#
#   features  ->  WIDE units for each suit  ->  their sum over the suits  ->  TOP units  ->  chance
#
# A card's feature adds a row of three parts: to its own suit's units, to its twin suit's, and to
# those of both other suits. So the network is the same under any renaming of the suits that the
# rules allow. A feature of the whole position adds its first part to every suit, its second to the
# top units, and one number to the output.
#
# Positions rated one after another share most of their features, so only the rows that differ are
# exchanged. The sums wrap round exactly, and so never depend on what was rated before.

from libc.stdint cimport int16_t, int32_t, int64_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport pop_index
from fastsolve._core.klondike.fair.layers cimport FEATURES, LAYERS, WHOLE_LAYER, Features, differing

ctypedef int32_t Chance  # Of winning, from 0 to CERTAIN.

cdef enum:
    CERTAIN = 1 << 20
    CACHE_LINE = 64
    WIDE = 48
    TOP = 32
    ROW = 3 * WIDE
    WHOLE = 4  # The sum that follows those of the four suits.
    ROW_BITS = 10  # The binary places of a row, of a top unit and of the output,
    POOL_BITS = 8  # of a suit's unit, so that four of them fit in 16 bits,
    MIX_BITS = 12  # and of the later weights.

cdef struct Network:
    int16_t[FEATURES][ROW] rows  # That of NO_FEATURE is zero.
    int16_t[TOP][WIDE] mix
    int16_t[TOP] out

cdef struct Activity:  # Of the network, for the position that it rated last.
    int16_t[WHOLE + 1][ROW] sums
    int16_t[4][WIDE] suits
    int16_t[WIDE] pooled
    int32_t[TOP] top
    Features features


cdef inline void* aligned(void* memory) noexcept nogil:
    """The first cache line from here on, so that no vector straddles two. NULL stays NULL."""
    return <void*>((<size_t>memory + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)


cdef inline void forget(Activity* activity) noexcept nogil:
    """Start from no features at all."""
    memset(activity, 0, sizeof(Activity))


cdef inline int sum_of(int layer, int card) noexcept nogil:
    """The sum to which a feature adds its row."""
    return WHOLE if layer == WHOLE_LAYER else card >> 4


cdef inline Chance rate(
    const Network* network, const Features* features, Activity* activity
) noexcept nogil:
    cdef const int16_t* whole = activity.sums[WHOLE]
    cdef int64_t output = 0
    cdef int32_t total
    cdef int unit, i
    _exchange_rows(network, features, activity)
    _pool_suits(activity)
    for unit in range(TOP):
        total = 0
        for i in range(WIDE):
            total += activity.pooled[i] * network.mix[unit][i]
        activity.top[unit] = max((total >> POOL_BITS + MIX_BITS - ROW_BITS) + whole[WIDE + unit], 0)
    for unit in range(TOP):
        output += <int64_t>activity.top[unit] * network.out[unit]
    return _logistic((output >> MIX_BITS) + whole[2 * WIDE])


cdef inline void _exchange_rows(
    const Network* network, const Features* features, Activity* activity
) noexcept nogil:
    cdef const int16_t* added
    cdef const int16_t* removed
    cdef int16_t* total
    cdef uint64_t changed
    cdef int layer, card, i
    for layer in range(LAYERS):
        changed = differing(features.layers[layer], activity.features.layers[layer])
        while changed:
            card = pop_index(&changed)
            added = network.rows[features.layers[layer][card]]
            removed = network.rows[activity.features.layers[layer][card]]
            total = activity.sums[sum_of(layer, card)]
            for i in range(ROW):
                total[i] += added[i] - removed[i]
    activity.features = features[0]


cdef inline void _pool_suits(Activity* activity) noexcept nogil:
    cdef int16_t total
    cdef int suit, i
    memset(activity.pooled, 0, sizeof(activity.pooled))
    for suit in range(4):
        for i in range(WIDE):
            total = (
                activity.sums[WHOLE][i] + activity.sums[suit][i] + activity.sums[suit ^ 2][WIDE + i]
                + activity.sums[suit ^ 1][2 * WIDE + i] + activity.sums[suit ^ 3][2 * WIDE + i]
            )
            activity.suits[suit][i] = max(total, <int16_t>0) >> ROW_BITS - POOL_BITS
            activity.pooled[i] += activity.suits[suit][i]


cdef inline Chance _logistic(int64_t output) noexcept nogil:
    """1 / (1 + 2 ** -output), never quite 0 or CERTAIN. A parabola joins the whole powers of 2."""
    cdef int64_t one = 1 << ROW_BITS, limit = 19 * one
    cdef int64_t exponent = min(max(output, -limit), limit) + 20 * one
    cdef int64_t fraction = exponent % one
    cdef int64_t odds = 3 * one * one + fraction * (2 * one + fraction) << exponent // one
    odds = odds // 3 >> 2 * ROW_BITS  # In units of 1 / CERTAIN.
    return <Chance>(odds * CERTAIN // (odds + CERTAIN))

# How the network's features are numbered and held.
#
# Each card that is not home has a few features, one in each of several *layers*, and the position
# as a whole has a layer of its own. A feature is a number in mixed radix, and a layer is built for
# all cards at once: `add_where(numbers, cards, 13)` raises by one the digit that is worth 13, for
# those cards. features.pxd names the digits of each group.

from libc.stdint cimport uint16_t, uint64_t

cdef extern from "lanes.h" nogil:
    void add_where "fs_add_where" (uint16_t* numbers, uint64_t bits, int amount)
    void copy_where "fs_copy_where" (uint16_t* numbers, uint64_t bits, const uint16_t* source)
    uint64_t differing "fs_differing" (const uint16_t* these, const uint16_t* those)

cdef enum:
    CARD_LAYER
    FAMILY_LAYER
    BELOW_LAYER
    FOUNDATION_LAYER
    PROSPECT_LAYER
    FATE_LAYER
    PLACE_LAYER
    COVER_LAYER
    WHOLE_LAYER
    LAYERS

cdef enum:  # Where each group of features starts: after the one before, and all its digits.
    NO_FEATURE = 0
    CARD = 1
    FAMILY = CARD + 12 * 4 * 13
    BELOW = FAMILY + 7 * 18 * 6
    NEXT_HOME = BELOW + 7 * 4 * 3 * 4
    BASE = NEXT_HOME + 7 * 2 * 4
    KEY = BASE + 4 * 4 * 3
    SUPPORT = KEY + 4 * 4 * 2
    TURNING = SUPPORT + 2 * 3 * 3 * 2 * 2 * 2
    FATE = TURNING + 4 * 4 * 4 * 4
    PLACE = FATE + 3 * 3 * 3 * 4
    COVER = PLACE + 12 * 13
    HEIGHT = COVER + 2 * 2 * 6 * 6
    HIDDEN_COUNT = HEIGHT + 14
    LIFTED = HIDDEN_COUNT + 22
    EMPTY = LIFTED + 7 * 4
    LUCK = EMPTY + 4 * 5
    KEYS = LUCK + 9 * 4
    TALON_SIZE = KEYS + 7 * 3 * 3
    DEEP_COUNT = TALON_SIZE + 25
    ONE_WAY = DEEP_COUNT + 7 * 7
    FEATURES = ONE_WAY + 1

cdef struct Features:
    uint16_t[LAYERS][64] layers  # By card; a suit's height stands at its floor.

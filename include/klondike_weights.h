/* Written by bench/fit_klondike.py; klondike/weights.pxd names the entries. They only order moves. */
#include <stdint.h>

static const int16_t FS_KLONDIKE_WEIGHTS[] = {
    32, 22, 14, 62, 10, 37, 30, -14, -8, -27, -16, 21, -33, -15, 35, 23,
    32, 22, 14, 62, 10, 37, 30, -14, -8, -27, -16, 21, -33, -15, 35, 23,
    32, 22, 14, 20, 10, 37, 30, -14, -8, -27, -16, 21, -33, -15, 35, 23,
};

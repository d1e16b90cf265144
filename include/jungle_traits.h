/* Written by bench/fit_jungle_traits.py; jungle/lines/estimate.pxd explains it. */
#include <stdint.h>

static const int16_t FS_JUNGLE_TRAITS[] = {-68, 23, 18, -3, -10, -10, 31, -29, 14, 2, -34, -8, 2, 38, 18, -6, -3, 14};

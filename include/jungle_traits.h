/* Written by bench/fit_jungle_traits.py; jungle/lines/estimate.pxd explains it. */
#include <stdint.h>

static const int16_t FS_JUNGLE_TRAITS[] = {-64, 8, 17, 0, -7, -6, 21, -21, 35, -12, -42, -9, 0, 0, 0, 0, 0, 0};

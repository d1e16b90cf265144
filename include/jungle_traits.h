/* Written by bench/fit_jungle_traits.py; jungle/traits.pxd explains it. */
#include <stdint.h>

static const int16_t FS_JUNGLE_TRAITS[] = {-58, 10, 18, 4, -5, -3, 13, -8, 23, -18, -43, -6};

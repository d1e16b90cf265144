/* [token][suit]: the permutations of 0..3, a bit each in sorted order, that map token to suit. */
#include <stdint.h>

static const uint32_t FS_JUNGLE_GIVES[4][4] = {
    {0x00003f, 0x000fc0, 0x03f000, 0xfc0000},
    {0x0c30c0, 0x30c003, 0xc0030c, 0x030c30},
    {0x514500, 0x861014, 0x280861, 0x00a28a},
    {0xa28a00, 0x492028, 0x140492, 0x005145},
};

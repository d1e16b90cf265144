# Python objects to C values and back. Positions cross as the bytes of their structs.

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.shuffle cimport (
    DEAL_DRAWS, REDEAL_DRAWS, TWISTER_WORDS, Draws, microsoft_draws, run_twisters, seed_twisters,
    twister_draws
)

cdef enum:
    MAX_SEED_WORDS = 512  # More than the longest game number that Python lets through.


cdef inline bytes pack(const void* value, size_t size):
    return PyBytes_FromStringAndSize(<const char*>value, size)


cdef inline int unpack(bytes packed, void* value, size_t size) except -1:
    if <size_t>len(packed) != size:
        raise ValueError(f"expected {size} bytes, not {len(packed)}")
    memcpy(value, <const char*>packed, size)
    return 0


cdef inline Layout layout_of(bytes packed) except *:
    cdef Layout layout
    unpack(packed, &layout, sizeof(Layout))
    return layout


cdef inline Grid grid_of(bytes packed) except *:
    cdef Grid grid
    unpack(packed, &grid, sizeof(Grid))
    return grid


cdef inline int draws_of(object number, bint microsoft, Draws* draws) except -1:
    """All the draws of the game with this positive number."""
    cdef uint32_t[MAX_SEED_WORDS] key
    cdef uint32_t[TWISTER_WORDS] state
    cdef int words = 0
    memset(draws, 0, sizeof(Draws))
    if microsoft:
        microsoft_draws(number, DEAL_DRAWS + REDEAL_DRAWS, draws)
        return 0
    while number:
        if words == MAX_SEED_WORDS:
            raise OverflowError("the game number is too long")
        key[words] = number & 0xffffffff
        number >>= 32
        words += 1
    seed_twisters(key, words, 1, state)
    run_twisters(state, 1, DEAL_DRAWS + REDEAL_DRAWS)
    twister_draws(state, 1, DEAL_DRAWS + REDEAL_DRAWS, draws)
    return 0

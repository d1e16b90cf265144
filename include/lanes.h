/* Arrays of 64 small numbers, paired with sets of 64 bits: bit i stands for number i. */
#ifndef FASTSOLVE_LANES_H
#define FASTSOLVE_LANES_H

#include "intrinsics.h"

#ifdef __AVX2__
#include <immintrin.h>

static inline __m256i fs_load_quarter(const uint16_t *numbers, int quarter) {
    return _mm256_loadu_si256((const __m256i *)numbers + quarter);
}

/* All ones in each of the quarter's 16 numbers whose bit is set. */
static inline __m256i fs_spread_quarter(uint64_t bits, int quarter) {
    const __m256i own_bit = _mm256_setr_epi16(
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768);
    __m256i copies = _mm256_shuffle_epi8(
        _mm256_set1_epi64x((long long)bits), _mm256_set1_epi16((short)(0x0100 + 0x0202 * quarter)));
    return _mm256_cmpeq_epi16(_mm256_and_si256(copies, own_bit), own_bit);
}

static inline void fs_add_where(uint16_t *numbers, uint64_t bits, int amount) {
    for (int i = 0; i < 4; i++) {
        __m256i added = _mm256_and_si256(fs_spread_quarter(bits, i), _mm256_set1_epi16((short)amount));
        _mm256_storeu_si256((__m256i *)numbers + i, _mm256_add_epi16(fs_load_quarter(numbers, i), added));
    }
}

static inline void fs_copy_where(uint16_t *numbers, uint64_t bits, const uint16_t *from) {
    for (int i = 0; i < 4; i++)
        _mm256_storeu_si256((__m256i *)numbers + i, _mm256_blendv_epi8(
            fs_load_quarter(numbers, i), fs_load_quarter(from, i), fs_spread_quarter(bits, i)));
}

static inline uint64_t fs_differing(const uint16_t *these, const uint16_t *those) {
    uint64_t equal = 0;
    for (int i = 0; i < 4; i += 2) {
        __m256i bytes = _mm256_packs_epi16(
            _mm256_cmpeq_epi16(fs_load_quarter(these, i), fs_load_quarter(those, i)),
            _mm256_cmpeq_epi16(fs_load_quarter(these, i + 1), fs_load_quarter(those, i + 1)));
        equal |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xd8)) << 16 * i;
    }
    return ~equal;
}

#else

static inline void fs_add_where(uint16_t *numbers, uint64_t bits, int amount) {
    for (; bits; bits &= bits - 1) numbers[fs_lowest(bits)] += amount;
}

static inline void fs_copy_where(uint16_t *numbers, uint64_t bits, const uint16_t *from) {
    for (; bits; bits &= bits - 1) numbers[fs_lowest(bits)] = from[fs_lowest(bits)];
}

static inline uint64_t fs_differing(const uint16_t *these, const uint16_t *those) {
    uint64_t bits = 0;
    for (int i = 0; i < 64; i++) bits |= (uint64_t)(these[i] != those[i]) << i;
    return bits;
}

#endif
#endif

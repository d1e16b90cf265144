/* Bit instructions, atomics and compiler hints. Differences between compilers end here. */
#ifndef FASTSOLVE_INTRINSICS_H
#define FASTSOLVE_INTRINSICS_H

#include <assert.h>
#include <stdint.h>

#if defined(__BMI2__) || (defined(_MSC_VER) && defined(__AVX2__))
#define FS_BMI2
#include <immintrin.h>
#endif

#ifdef _MSC_VER
#include <intrin.h>
static inline int fs_lowest(uint64_t bits) { unsigned long i; _BitScanForward64(&i, bits); return (int)i; }
static inline int fs_highest(uint64_t bits) { unsigned long i; _BitScanReverse64(&i, bits); return (int)i; }
#ifdef _M_X64
#define fs_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define fs_prefetch(address) ((void)(address))
#endif
#define fs_rarely(condition) (condition)
#define fs_atomic_read(word) ((uint64_t)_InterlockedOr64((volatile __int64 *)(word), 0))
#define fs_atomic_exchange(word, value) ((uint64_t)_InterlockedExchange64((volatile __int64 *)(word), value))
#define fs_atomic_write(word, value) ((void)fs_atomic_exchange(word, value))
#else
static inline int fs_lowest(uint64_t bits) { assert(bits); return __builtin_ctzll(bits); }
static inline int fs_highest(uint64_t bits) { assert(bits); return 63 - __builtin_clzll(bits); }
#define fs_prefetch(address) __builtin_prefetch(address)
#define fs_rarely(condition) __builtin_expect(!!(condition), 0)
#define fs_atomic_read(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)
#define fs_atomic_exchange(word, value) __atomic_exchange_n(word, value, __ATOMIC_ACQ_REL)
#define fs_atomic_write(word, value) __atomic_store_n(word, value, __ATOMIC_RELEASE)
#endif

/* An expression, unlike _Static_assert: an array cannot have a negative size. */
#define fs_static_assert(condition) ((void)sizeof(char[(condition) ? 1 : -1]))

static inline int fs_count(uint64_t bits) {
#if defined(FS_BMI2)
    return (int)_mm_popcnt_u64(bits);
#elif defined(__GNUC__) && !defined(__x86_64__)
    return __builtin_popcountll(bits);
#else /* Baseline x86-64 has no instruction for it, and the builtin is a library call. */
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL >> 56);
#endif
}

static inline uint32_t fs_deposit(uint32_t bits, uint32_t mask) {
#ifdef FS_BMI2
    return _pdep_u32(bits, mask);
#else
    uint32_t result = 0;
    for (; mask; mask &= mask - 1, bits >>= 1) result |= mask & (0 - mask) & (0 - (bits & 1));
    return result;
#endif
}

static inline uint32_t fs_extract(uint32_t bits, uint32_t mask) {
#ifdef FS_BMI2
    return _pext_u32(bits, mask);
#else
    uint32_t result = 0;
    for (int i = 0; mask; mask &= mask - 1, i++) result |= (uint32_t)!!(bits & mask & (0 - mask)) << i;
    return result;
#endif
}

#endif

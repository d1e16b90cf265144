/* Whether this processor and its operating system can run the v3 build. */
#ifndef FASTSOLVE_CPU_H
#define FASTSOLVE_CPU_H

#if defined(__x86_64__) || defined(_M_X64)
#ifdef _MSC_VER
#include <intrin.h>
#define fs_cpuid(leaf, r) __cpuidex((int *)r, leaf, 0)
#define fs_saved_registers() _xgetbv(0)
#else
#include <cpuid.h>
#define fs_cpuid(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
static inline unsigned fs_saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static inline int fs_has_v3(void) {
    enum { EAX, EBX, ECX, EDX };
    const unsigned popcnt_osxsave_avx = 1u << 23 | 1u << 27 | 1u << 28;
    const unsigned bmi_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8, lzcnt = 1u << 5, xmm_ymm = 6;
    unsigned r[4];
    fs_cpuid(0, r);
    if (r[EAX] < 7) return 0;
    fs_cpuid(1, r);
    if (~r[ECX] & popcnt_osxsave_avx || ~fs_saved_registers() & xmm_ymm) return 0;
    fs_cpuid(7, r);
    if (~r[EBX] & bmi_avx2_bmi2) return 0;
    fs_cpuid(0x80000001, r);
    return (r[ECX] & lzcnt) != 0;
}
#else
static inline int fs_has_v3(void) { return 0; }
#endif

#endif

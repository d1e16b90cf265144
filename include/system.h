/* What the core asks of the operating system: a monotonic clock, and large pages. */
#ifndef FASTSOLVE_SYSTEM_H
#define FASTSOLVE_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static inline double fs_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#else
#include <sys/mman.h>
#include <time.h>
static inline double fs_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

static inline void fs_prefer_huge_pages(void *data, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t offset = (uintptr_t)data % 4096;
    madvise((char *)data - offset, size + offset, MADV_HUGEPAGE);
#else
    (void)data, (void)size;
#endif
}

#endif

/* What the core asks of the operating system: a monotonic clock, threads, and large pages. */
#ifndef FASTSOLVE_SYSTEM_H
#define FASTSOLVE_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#undef near /* windows.h defines these as nothing, and Cython keeps the names of a struct's fields. */
#undef far
static inline double fs_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

typedef struct { void (*run)(void *); void *argument; HANDLE handle; } fs_thread;
static inline unsigned __stdcall fs_run_thread(void *thread) {
    ((fs_thread *)thread)->run(((fs_thread *)thread)->argument);
    return 0;
}
static inline int fs_start_thread(fs_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, fs_run_thread, thread, 0, NULL);
    return thread->handle != NULL;
}
static inline void fs_join_thread(fs_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}
#else
#include <pthread.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
static inline double fs_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

typedef struct { void (*run)(void *); void *argument; pthread_t handle; } fs_thread;
static inline void *fs_run_thread(void *thread) {
    ((fs_thread *)thread)->run(((fs_thread *)thread)->argument);
    return NULL;
}
static inline int fs_start_thread(fs_thread *thread) {
    return pthread_create(&thread->handle, NULL, fs_run_thread, thread) == 0;
}
static inline void fs_join_thread(fs_thread *thread) { pthread_join(thread->handle, NULL); }
#endif

static inline void fs_prefer_huge_pages(void *data, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t offset = (uintptr_t)data % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)data - offset, size + offset, MADV_HUGEPAGE);
#else
    (void)data, (void)size;
#endif
}

#endif

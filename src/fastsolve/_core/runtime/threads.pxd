# Running a task on several threads at once. They run no Python code, and never take the GIL.

from libc.stdint cimport uint64_t

cdef extern from "system.h" nogil:
    ctypedef struct SystemThread "fs_thread":
        void (*run)(void*) noexcept nogil
        void* argument
    bint start_thread "fs_start_thread" (SystemThread* thread)
    void join_thread "fs_join_thread" (SystemThread* thread)

# For words that threads share. What a thread wrote before an atomic write is visible to one that
# reads the new value.
cdef extern from "intrinsics.h" nogil:
    uint64_t atomic_read "fs_atomic_read" (const uint64_t* word)
    void atomic_write "fs_atomic_write" (uint64_t* word, uint64_t value)
    uint64_t atomic_exchange "fs_atomic_exchange" (uint64_t* word, uint64_t value)

cdef enum:
    MAX_WORKERS = 64

ctypedef void (*Task)(void* shared, const void* given, int part) noexcept nogil

cdef struct Thread:
    Task task
    void* shared
    const void* given
    int part
    bint has_started
    SystemThread system


cdef inline void run_together(Task task, void* shared, const void* given, int parts) noexcept nogil:
    """Run each part on a thread, part 0 on this one, and wait for all.

    A part for which the system has no thread runs here, after part 0.
    """
    cdef Thread[MAX_WORKERS] threads
    cdef Thread* thread
    cdef int part
    for part in range(1, parts):
        thread = &threads[part]
        thread.task, thread.shared, thread.given, thread.part = task, shared, given, part
        thread.system.run, thread.system.argument = _run, thread
        thread.has_started = start_thread(&thread.system)
    task(shared, given, 0)
    for part in range(1, parts):
        if threads[part].has_started:
            join_thread(&threads[part].system)
        else:
            task(shared, given, part)


cdef inline void _run(void* argument) noexcept nogil:
    cdef const Thread* thread = <const Thread*>argument
    thread.task(thread.shared, thread.given, thread.part)

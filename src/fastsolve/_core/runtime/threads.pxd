# Running a task on several threads at once. They are the interpreter's portable threads, but run no
# Python code and never take the GIL.

from libc.stdint cimport uint64_t

cdef extern from "pythread.h" nogil:
    ctypedef void* PyThread_type_lock
    const unsigned long PYTHREAD_INVALID_THREAD_ID
    const int WAIT_LOCK
    unsigned long PyThread_start_new_thread(void (*run)(void*) noexcept nogil, void* argument)
    PyThread_type_lock PyThread_allocate_lock()
    int PyThread_acquire_lock(PyThread_type_lock lock, int wait)
    void PyThread_release_lock(PyThread_type_lock lock)
    void PyThread_free_lock(PyThread_type_lock lock)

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
    PyThread_type_lock running  # Held until the task is done; NULL if the thread did not start.


cdef inline void run_together(Task task, void* shared, const void* given, int parts) noexcept nogil:
    """Run each part on a thread, part 0 on this one, and wait for all.

    A part for which the system has no thread runs here, after part 0.
    """
    cdef Thread[MAX_WORKERS] threads
    cdef int part
    for part in range(1, parts):
        threads[part] = Thread(task, shared, given, part, PyThread_allocate_lock())
        _start(&threads[part])
    task(shared, given, 0)
    for part in range(1, parts):
        if threads[part].running:
            PyThread_acquire_lock(threads[part].running, WAIT_LOCK)
            PyThread_release_lock(threads[part].running)
            PyThread_free_lock(threads[part].running)
        else:
            task(shared, given, part)


cdef inline void _start(Thread* thread) noexcept nogil:
    if not thread.running:
        return
    PyThread_acquire_lock(thread.running, WAIT_LOCK)
    if PyThread_start_new_thread(_run, thread) == PYTHREAD_INVALID_THREAD_ID:
        PyThread_release_lock(thread.running)
        PyThread_free_lock(thread.running)
        thread.running = NULL


cdef inline void _run(void* argument) noexcept nogil:
    cdef const Thread* thread = <const Thread*>argument
    thread.task(thread.shared, thread.given, thread.part)
    PyThread_release_lock(thread.running)

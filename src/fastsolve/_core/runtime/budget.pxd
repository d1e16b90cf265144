# What one solve may spend: nodes, time and memory. Every search draws on a Budget, and unwinds
# with "unknown" once it is stopped.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport rarely

cdef extern from "system.h" nogil:
    double now "fs_now" ()

cdef enum Stop:
    RUNNING
    OUT_OF_NODES
    OUT_OF_TIME
    OUT_OF_MEMORY
    CANCELLED

cdef enum:
    NODES_PER_CHECK = 512  # Well under a millisecond in every search.
    MAX_BLOCKS = 48  # The deepest nest of searches, that of a best score, takes about 28.

cdef struct Block:  # One allocation; memory.pxd manages them.
    void* data
    size_t size  # What the search asked for, and is charged.
    size_t capacity  # What is allocated; an earlier solve may have left more.

ctypedef bint (*Watch)(void* watcher) noexcept nogil

cdef struct Budget:
    uint64_t nodes
    uint64_t checkpoint  # Up to this many nodes, `spend` looks at nothing else.
    uint64_t max_nodes
    Stop stopped
    double started
    double max_seconds
    Watch watch  # Called every `watch_interval` seconds; true means "cancel".
    void* watcher
    double watch_interval
    double next_watch
    int helpers  # The threads that IDA* may use beside the one that calls it.
    size_t memory
    size_t max_memory
    int claimed  # The blocks in use: they form a stack.
    Block[MAX_BLOCKS] blocks


cdef inline void start(Budget* budget) noexcept nogil:
    """Begin a solve under the limits already set."""
    budget.nodes = 0
    budget.checkpoint = min(budget.max_nodes, <uint64_t>NODES_PER_CHECK)
    budget.stopped = RUNNING
    budget.started = now()


cdef inline void stop(Budget* budget, Stop reason) noexcept nogil:
    """End the solve. The first reason stands."""
    if not budget.stopped:
        budget.stopped = reason
    budget.checkpoint = 0


cdef inline bint spend(Budget* budget, uint64_t nodes) noexcept nogil:
    """Count nodes that are about to be searched. False, and nothing counted, means stop."""
    if rarely(budget.nodes + nodes > budget.checkpoint):
        if budget.nodes + nodes > budget.max_nodes:
            stop(budget, OUT_OF_NODES)
        if not in_time(budget):
            return False
        budget.checkpoint = min(budget.max_nodes, budget.nodes + nodes + NODES_PER_CHECK)
    budget.nodes += nodes
    return True


cdef inline bint in_time(Budget* budget) noexcept nogil:
    """Whether to go on. Long work that counts no nodes must ask this every few milliseconds."""
    if budget.stopped:
        return False
    cdef double moment = now()
    if moment - budget.started >= budget.max_seconds:
        stop(budget, OUT_OF_TIME)
    elif moment >= budget.next_watch:
        if budget.watch(budget.watcher):
            stop(budget, CANCELLED)
        budget.next_watch = now() + budget.watch_interval
    return not budget.stopped

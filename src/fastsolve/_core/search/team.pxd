# One iteration of IDA* on several threads, after ABDADA (Weill, 1996).
#
# Every worker searches the whole tree from the root, and they meet only in the transposition table.
# A worker puts off a child that another has begun, and by the time it comes back the child's bound
# is often stored. Each search is complete by itself, so the first to finish speaks for all.
#
# A *round* lasts until one worker finishes or stops. Between rounds the table may grow, and the
# nodes that are left are shared out again. The next round finds the finished parts in the table.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastsolve._core.games cimport Node, key_words, problem_for_worker
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, in_time, start, stop
from fastsolve._core.runtime.memory cimport claim_data, free_blocks, memory_left
from fastsolve._core.runtime.threads cimport Task, atomic_read, atomic_write, run_together
from fastsolve._core.search.iteration cimport ENDED, Ida, open_ida, search_within
from fastsolve._core.search.transposition cimport Table, grow

cdef enum:
    WORKER_MEMORY = 4 << 20  # At most, for its stacks and its own part of the problem.
    LEAST_SHARE = 4096  # With fewer nodes for each worker, the rest of the budget is spent alone.

cdef struct Worker:
    Budget budget  # Its share of the nodes. The team's watch cancels it.
    Ida ida
    uint64_t nodes  # As last told to the team.
    int bound
    void* team

cdef struct Team:
    Budget* budget  # The solve's. Only the thread that called touches it.
    Worker* workers
    int size
    int limit
    uint64_t nodes_before  # This round.
    uint64_t is_over


cdef inline void open_team(
    Budget* budget, void* problem, const Node* root, Team* team
) noexcept nogil:
    """As many workers as are asked for and fit in a quarter of the memory; perhaps none."""
    cdef int wanted = min(<size_t>budget.helpers + 1, memory_left(budget) // (4 * WORKER_MEMORY))
    cdef Worker* worker
    cdef void* own
    team.budget, team.size = budget, 0
    team.workers = <Worker*>claim_data(budget, wanted * sizeof(Worker)) if wanted > 1 else NULL
    while team.workers and team.size < wanted and not budget.stopped:
        worker = &team.workers[team.size]
        team.size += 1
        memset(worker, 0, sizeof(Worker))
        worker.team = team
        worker.budget.max_memory, worker.budget.max_seconds = WORKER_MEMORY, INFINITY
        worker.budget.watch, worker.budget.watcher = _watch, worker
        own = problem_for_worker(&worker.budget, problem, root)
        if not (own and open_ida(&worker.budget, own, root, &worker.ida)):
            stop(budget, OUT_OF_MEMORY)
        budget.memory += worker.budget.memory


cdef inline void close_team(Team* team) noexcept nogil:
    cdef int index
    for index in range(team.size):
        team.budget.memory -= team.workers[index].budget.memory
        free_blocks(&team.workers[index].budget)


cdef inline bint can_work(const Team* team) noexcept nogil:
    return team.size and _share(team) >= LEAST_SHARE


cdef inline uint64_t _share(const Team* team) noexcept nogil:
    return (team.budget.max_nodes - team.budget.nodes) // team.size


cdef inline int search_together(
    Team* team, Table* table, const Node* root, int limit, const Ida** winner
) noexcept nogil:
    """One round of `search_within`. If it has found a win, `winner` is set to who holds it."""
    cdef void (*task)(void*, const Node*, int) noexcept nogil
    cdef uint64_t room = table.room // team.size
    cdef bint is_full = False
    cdef Worker* worker
    cdef int index, bound = ENDED
    team.limit, team.nodes_before, team.is_over = limit, team.budget.nodes, False
    for index in range(team.size):
        worker = &team.workers[index]
        worker.budget.max_nodes, worker.nodes = _share(team), 0
        start(&worker.budget)
        worker.ida.table = table[0]
        worker.ida.table.shared, worker.ida.table.room = True, room

    task = _work
    run_together(<Task>task, team, root, team.size)

    _count_nodes(team)
    for index in range(team.size):
        worker = &team.workers[index]
        bound = max(bound, worker.bound)
        if worker.ida.depth:
            winner[0] = &worker.ida
        if worker.budget.stopped == OUT_OF_MEMORY:
            stop(team.budget, OUT_OF_MEMORY)
        table.room -= room - worker.ida.table.room
        is_full |= not worker.ida.table.room
    if is_full and in_time(team.budget):
        grow(team.budget, table, key_words(root))
    return bound


cdef inline void _work(void* shared, const Node* root, int index) noexcept nogil:
    cdef Team* team = <Team*>shared
    cdef Worker* worker = &team.workers[index]
    worker.bound = search_within(&worker.ida, root, team.limit)
    atomic_write(&worker.nodes, worker.budget.nodes)
    atomic_write(&team.is_over, True)


cdef inline bint _watch(void* watcher) noexcept nogil:
    """Whether the round is over. The first worker also minds the clock, `cancel` and `progress`."""
    cdef Worker* worker = <Worker*>watcher
    cdef Team* team = <Team*>worker.team
    atomic_write(&worker.nodes, worker.budget.nodes)
    if worker == team.workers:
        _count_nodes(team)
        if not in_time(team.budget):
            return True
    return atomic_read(&team.is_over)


cdef inline void _count_nodes(Team* team) noexcept nogil:
    cdef int index
    team.budget.nodes = team.nodes_before
    for index in range(team.size):
        team.budget.nodes += atomic_read(&team.workers[index].nodes)

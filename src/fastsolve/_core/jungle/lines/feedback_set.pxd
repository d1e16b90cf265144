# The smallest feedback set of a directed graph: the fewest vertices that meet every cycle.
#
# The problem is hard in general, but these graphs nearly dissolve under the contractions of Levy
# and Low (1988), and what is left takes a few branches.

from libc.stdint cimport UINT64_MAX, uint64_t

from fastsolve._core.bits cimport bit, count, lowest, pop_index

ctypedef uint64_t Vertices

cdef enum:
    VERTICES = 64
    MAX_BRANCHES = 100  # Then it settles for a weaker answer, so that no graph takes long.
    GRAPH_ROOM = 12 * VERTICES  # Each open branch has a copy of the graph.

cdef struct Vertex:
    Vertices before  # Either may also hold vertices that are gone.
    Vertices after
    Vertices stands_for  # Itself, and those contracted into it.

cdef struct Feedback:  # Every feedback set has at least `size` vertices,
    Vertices among  # and more than that unless they are all among these.
    int size

cdef struct Effort:
    int branches
    const Vertex* last_graph


cdef inline Feedback smallest_feedback(Vertex* graph, Vertices alive, int limit) noexcept nogil:
    """It need not look further once the size passes `limit`. Overwrites GRAPH_ROOM vertices."""
    cdef Effort effort = Effort(MAX_BRANCHES, graph + GRAPH_ROOM - VERTICES)
    return _solve(&effort, graph, alive, alive, limit)


cdef inline Feedback _solve(
    Effort* effort, Vertex* graph, Vertices alive, Vertices changed, int limit
) noexcept nogil:
    cdef Feedback rest, forced = Feedback(0, 0)
    cdef Vertices before, after
    cdef int vertex
    while changed:
        vertex = pop_index(&changed)
        before, after = graph[vertex].before & alive, graph[vertex].after & alive
        if before & bit(vertex):
            forced = Feedback(forced.among | graph[vertex].stands_for, forced.size + 1)
            if forced.size > limit:
                return Feedback(UINT64_MAX, forced.size)
        elif before and after:
            # A sole neighbour on either side lies on all of its cycles, and can stand for it.
            if not before & before - 1:
                graph[lowest(before)].stands_for |= graph[vertex].stands_for
            elif not after & after - 1:
                graph[lowest(after)].stands_for |= graph[vertex].stands_for
            else:
                continue
            _bypass(graph, before, after)
        alive ^= bit(vertex)
        changed = (changed | before | after) & alive
    if not alive:
        return forced
    rest = _branch(effort, graph, alive, limit - forced.size)
    return Feedback(forced.among | rest.among, forced.size + rest.size)


cdef inline Feedback _branch(
    Effort* effort, Vertex* graph, Vertices alive, int limit
) noexcept nogil:
    """Take the busiest vertex, or do without it."""
    # Every vertex has two ways out, so taking any one leaves a cycle.
    cdef int least = max(2, _cover_cliques(graph, alive))
    if least > limit or not effort.branches or graph == effort.last_graph:
        return Feedback(UINT64_MAX, least)
    cdef Vertices before, after, rest = alive
    cdef Feedback taken, spared
    cdef int vertex, paths, busiest = 0
    effort.branches -= 1
    while rest:
        vertex = pop_index(&rest)
        graph[VERTICES + vertex] = graph[vertex]
        paths = count(graph[vertex].before & alive) * count(graph[vertex].after & alive)
        busiest = max(busiest, paths * VERTICES + vertex)
    vertex = busiest % VERTICES
    alive ^= bit(vertex)
    before, after = graph[vertex].before & alive, graph[vertex].after & alive
    taken = _solve(effort, graph + VERTICES, alive, before | after, limit - 1)
    taken = Feedback(taken.among | graph[vertex].stands_for, taken.size + 1)
    _bypass(graph, before, after)
    spared = _solve(effort, graph, alive, before | after, min(limit, taken.size))
    if taken.size == spared.size:
        return Feedback(taken.among | spared.among, taken.size)
    return taken if taken.size < spared.size else spared


cdef inline int _cover_cliques(const Vertex* graph, Vertices rest) noexcept nogil:
    """A lower bound: of vertices that all point at each other, only one can be spared."""
    cdef Vertices mutual
    cdef int vertex, size = 0
    while rest:
        vertex = pop_index(&rest)
        mutual = rest & graph[vertex].before & graph[vertex].after
        while mutual:
            vertex = pop_index(&mutual)
            mutual &= graph[vertex].before & graph[vertex].after
            rest ^= bit(vertex)
            size += 1
    return size


cdef inline void _bypass(Vertex* graph, Vertices before, Vertices after) noexcept nogil:
    """Join the neighbours of a vertex, so that its cycles outlive it."""
    cdef Vertices rest = before
    while rest:
        graph[pop_index(&rest)].after |= after
    while after:
        graph[pop_index(&after)].before |= before

# The smallest feedback set of a directed graph: the fewest vertices that meet every cycle.
#
# The problem is hard in general, but these graphs nearly dissolve under the contractions of Levy
# and Low (1988), and what is left takes a few branches.
#
# A vertex that is contracted into another joins that one's *class*. Put each vertex of a smallest
# set in turn for the one that stands for it: the set stays a feedback set, and cannot shrink. So it
# has one vertex from each class that some branch takes. Few members of a class can really serve,
# and the bound gains much from knowing which.

from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t

from fastsolve._core.bits cimport bit, count, lowest, pop, pop_index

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

cdef struct Workspace:
    Vertex[GRAPH_ROOM] graph  # The caller draws it in the first VERTICES.
    Vertices given  # The vertices as drawn,
    Vertices[VERTICES] edges  # and their `before`.
    uint8_t[VERTICES] taken  # The set that is being built,
    Vertices[VERTICES] classes  # and what each of its vertices stands for.
    uint8_t[VERTICES] path
    int branches


cdef inline Feedback smallest_feedback(Workspace* work, Vertices alive, int limit) noexcept nogil:
    """It need not look further once the size passes `limit`. Overwrites the graph."""
    cdef Vertices rest = alive
    cdef int vertex
    while rest:
        vertex = pop_index(&rest)
        work.edges[vertex] = work.graph[vertex].before
        work.graph[vertex].stands_for = bit(vertex)
    work.given, work.branches = alive, MAX_BRANCHES
    return _solve(work, work.graph, alive, alive, 0, limit)


cdef inline Feedback _solve(
    Workspace* work, Vertex* graph, Vertices alive, Vertices changed, int size, int limit
) noexcept nogil:
    """Complete a set of which `size` vertices are taken already."""
    cdef Vertices before, after
    cdef int vertex
    while changed:
        vertex = pop_index(&changed)
        before, after = graph[vertex].before & alive, graph[vertex].after & alive
        if before & bit(vertex):
            work.taken[size], work.classes[size] = vertex, graph[vertex].stands_for
            size += 1
            if size > limit:
                return Feedback(UINT64_MAX, size)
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
    if alive:
        return _branch(work, graph, alive, size, limit)
    return Feedback(_narrow_classes(work, size), size)


cdef inline Feedback _branch(
    Workspace* work, Vertex* graph, Vertices alive, int size, int limit
) noexcept nogil:
    """Take the busiest vertex, or do without it."""
    # Every vertex has two ways out, so taking any one leaves a cycle.
    cdef int least = size + max(2, _cover_cliques(graph, alive))
    if least > limit or not work.branches or graph + VERTICES == &work.graph[0] + GRAPH_ROOM:
        return Feedback(UINT64_MAX, least)
    cdef Vertices before, after, rest = alive
    cdef Feedback taken, spared
    cdef int vertex, paths, busiest = 0
    work.branches -= 1
    while rest:
        vertex = pop_index(&rest)
        graph[VERTICES + vertex] = graph[vertex]
        paths = count(graph[vertex].before & alive) * count(graph[vertex].after & alive)
        busiest = max(busiest, paths * VERTICES + vertex)
    vertex = busiest % VERTICES
    alive ^= bit(vertex)
    before, after = graph[vertex].before & alive, graph[vertex].after & alive
    work.taken[size], work.classes[size] = vertex, graph[vertex].stands_for
    taken = _solve(work, graph + VERTICES, alive, before | after, size + 1, limit)
    _bypass(graph, before, after)
    spared = _solve(work, graph, alive, before | after, size, min(limit, taken.size))
    if taken.size == spared.size:
        return Feedback(taken.among | spared.among, taken.size)
    return taken if taken.size < spared.size else spared


cdef inline Vertices _narrow_classes(Workspace* work, int size) noexcept nogil:
    """The vertices of the smallest sets that the taken ones stand for, and perhaps a few more.

    Such a set has one vertex of each class, and no others. So a cycle that meets no other class
    must pass through that vertex, and what the cycle misses can be struck from the class.
    """
    cdef Vertices members, doubted, among = 0
    cdef int index, vertex
    for index in range(size):
        among |= work.classes[index]
    for index in reversed(range(size)):  # The last classes are the largest, and shrink the most.
        vertex, members = work.taken[index], work.classes[index]
        among ^= members
        doubted = members ^ bit(vertex)
        while doubted:
            members &= _cycle(work, vertex, work.given & ~among & ~pop(&doubted))
            doubted &= members
        among |= members
    return among


cdef inline Vertices _cycle(Workspace* work, int start, Vertices unseen) noexcept nogil:
    """Some cycle from `start` through these vertices of the graph as drawn; with none, all."""
    cdef Vertices onward, cycle = bit(start)
    cdef int vertex = start, depth = 0
    while not work.edges[vertex] & bit(start):
        onward = work.edges[vertex] & unseen
        if onward:
            work.path[depth] = vertex
            depth += 1
            vertex = lowest(onward)
            unseen ^= bit(vertex)
            cycle |= bit(vertex)
        elif depth:
            cycle ^= bit(vertex)
            depth -= 1
            vertex = work.path[depth]
        else:
            return UINT64_MAX
    return cycle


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

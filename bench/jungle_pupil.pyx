"""The inner loop of fit_jungle_traits.py: a plain beam that learns from its own wins."""

from libc.math cimport exp, sqrt
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.boundary cimport unpack
from fastsolve._core.jungle.bound cimport open_bounder
from fastsolve._core.jungle.node cimport KEY_WORDS, JungleNode, start_node
from fastsolve._core.jungle.paths cimport Paths, children, examine
from fastsolve._core.jungle.rules cimport MAX_MOVES, Grid
from fastsolve._core.jungle.traits cimport MAX_TRAITS, TRAITS, list_traits, rough_length
from fastsolve._core.search.budget cimport Budget
from fastsolve._core.search.memory cimport free_blocks
from fastsolve._core.search.outcome cimport NEVER, UNIT

from heapq import heapify, heappop, heappush

cdef enum:
    WIDTH = 32
    DEPTH = 82
    ROUGH = TRAITS  # The place of the weight of `rough_length`.

cdef struct Member:
    JungleNode node
    int parent


cdef class Pupil:
    """A softmax over each layer of the beam, which should pick out the ancestor of the win."""

    cdef Budget budget
    cdef Paths paths
    cdef Member[DEPTH][WIDTH] layers
    cdef int[DEPTH] sizes
    cdef Member[WIDTH * MAX_MOVES] offspring
    cdef double[TRAITS + 1] weights
    cdef double[TRAITS + 1] squares  # Of the gradients so far, for AdaGrad.

    def __cinit__(self):
        self.budget.max_memory = 1 << 24
        if not open_bounder(&self.budget, &self.paths.bounder, 13):
            raise MemoryError
        self.weights[<int>ROUGH] = 1

    def __dealloc__(self):
        free_blocks(&self.budget)

    def table(self):
        """The weights in UNITs, on the scale of `rough_length`."""
        return [round(UNIT * self.weights[i] / self.weights[<int>ROUGH]) for i in range(TRAITS)]

    def study(self, bytes packed, double rate):
        """Play a full deal and learn from it. The length of the win, or None."""
        cdef int depth
        unpack(packed, &self.paths.grid, sizeof(Grid))
        start_node(&self.layers[0][0].node, &self.paths.grid)
        self.sizes[0] = 1
        seen = set()
        for depth in range(1, DEPTH):
            self.select(depth, self.breed(depth - 1, seen))
            for place in range(self.sizes[depth]):
                if not self.layers[depth][place].node.bound:
                    self.learn(depth, place, rate)
                    return depth
        return None

    cdef list breed(self, int depth, set seen):
        cdef JungleNode[MAX_MOVES] born
        cdef int parent, i, size = 0
        queue = []
        for parent in range(self.sizes[depth]):
            for i in range(children(&self.paths, &self.layers[depth][parent].node, born)):
                key = (<char*>born[i].key)[:KEY_WORDS * sizeof(uint64_t)]
                if key not in seen:
                    seen.add(key)
                    self.offspring[size].node, self.offspring[size].parent = born[i], parent
                    queue.append((self.cost(&born[i]), size, False))
                    size += 1
        return queue

    cdef select(self, int depth, list queue):
        cdef int index
        heapify(queue)
        self.sizes[depth] = 0
        while queue and self.sizes[depth] < WIDTH:
            _, index, examined = heappop(queue)
            if examined:
                self.layers[depth][self.sizes[depth]] = self.offspring[index]
                self.sizes[depth] += 1
            elif examine(&self.paths, &self.offspring[index].node, NEVER):
                heappush(queue, (self.cost(&self.offspring[index].node), index, True))

    cdef double cost(self, const JungleNode* node):
        cdef uint16_t[MAX_TRAITS] traits
        cdef double total = self.weights[<int>ROUGH] * rough_length(node, 13) / UNIT
        cdef int i
        for i in range(list_traits(node, 13, traits)):
            total += self.weights[traits[i]]
        return total

    cdef learn(self, int length, int ancestor, double rate):
        cdef double[TRAITS + 1] gradient
        cdef int depth, i
        memset(gradient, 0, sizeof(gradient))
        for depth in range(length, 0, -1):
            self.add_gradient(depth, ancestor, gradient)
            ancestor = self.layers[depth][ancestor].parent
        for i in range(TRAITS + 1):
            self.squares[i] += gradient[i] * gradient[i]
            self.weights[i] -= rate * gradient[i] / sqrt(self.squares[i] + 100)

    cdef void add_gradient(self, int depth, int ancestor, double* gradient) noexcept:
        cdef const Member* layer = self.layers[depth]
        cdef uint16_t[MAX_TRAITS] traits
        cdef double[WIDTH] odds
        cdef double error, total = 0, base = self.cost(&layer[ancestor].node)
        cdef int place, i
        for place in range(self.sizes[depth]):
            odds[place] = exp(base - self.cost(&layer[place].node))
            total += odds[place]
        for place in range(self.sizes[depth]):
            error = (place == ancestor) - odds[place] / total
            gradient[<int>ROUGH] += error * rough_length(&layer[place].node, 13) / UNIT
            for i in range(list_traits(&layer[place].node, 13, traits)):
                gradient[traits[i]] += error

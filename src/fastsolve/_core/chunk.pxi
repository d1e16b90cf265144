# Many solves for each release of the GIL.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from fastsolve._core.boundary cimport unpack
from fastsolve._core.dealer cimport Dealer, deal_jungle, deal_klondike, open_dealer
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.solve cimport solve_jungle
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.notation cimport Move
from fastsolve._core.runtime.budget cimport CANCELLED, Block, Budget, Stop, now, start
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport (
    LOST, UNKNOWN, WON, Counting, Goal, Line, Outcome, moves_of, open_outcome
)

cdef struct Deal:
    bint jungle  # Which of the next two it is.
    Grid grid
    Layout layout

cdef struct Entry:  # One finished solve. In the log, the moves of its line follow it.
    Outcome outcome
    uint64_t nodes
    double seconds
    Stop stopped


@cython.final
cdef class Chunk:
    """Solves deals in order, each under the same limits, and keeps the answers.

    It is over when it is cancelled, which drops the deal in hand, or when a deal ends more than
    `patience` seconds after the chunk was made. It then leaves any further deals unsolved.
    """

    cdef readonly bint is_over
    cdef Solver solver
    cdef Goal goal
    cdef Counting counting
    cdef double deadline
    cdef Dealer dealer
    cdef Block log
    cdef bint log_is_full
    cdef Py_ssize_t[3] verdicts

    def __cinit__(self, spell, Goal goal, Counting counting, limits, double patience):
        """`spell` turns the code of a move into what a line should hold."""
        self.solver = Solver(spell)
        self.solver.begin(limits, None)
        self.goal, self.counting = goal, counting
        self.deadline = now() + patience
        self.is_over = self.solver.budget.stopped == CANCELLED

    def __dealloc__(self):
        free(self.log.data)

    def solve_numbers(self, numbers, bytes sample, bint jungle):
        """A range of PySolFC's numbers from 1 to 2**64 - 1, under the rules of a sample deal."""
        cdef Py_ssize_t left = len(numbers)
        cdef Deal deal
        unpack_deal(sample, jungle, &deal)
        open_dealer(&self.dealer, numbers.start, numbers.step % (<object>1 << 64))
        with nogil:
            while left and not self.is_over:
                if jungle:
                    deal_jungle(&self.dealer, &deal.grid)
                else:
                    deal_klondike(&self.dealer, &deal.layout)
                self.solve(&deal)
                left -= 1
        self.finish()

    def solve_positions(self, positions, progress):
        """Each is a packed position, and whether it is of Jungle."""
        cdef Py_ssize_t i, count = len(positions)
        cdef bytearray room = bytearray(count * sizeof(Deal))
        cdef Deal* deals = <Deal*><char*>room
        for i, (packed, jungle) in enumerate(positions):
            unpack_deal(packed, jungle, &deals[i])
        self.solver.progress = progress
        with nogil:
            for i in range(count):
                if not self.is_over:
                    self.solve(&deals[i])
        self.finish()

    def tally(self):
        return self.verdicts[<int>WON], self.verdicts[<int>LOST], self.verdicts[<int>UNKNOWN]

    def answers(self):
        """Those of the solves since the last call, as a Solver gives them."""
        cdef list answers = []
        cdef size_t offset = 0
        cdef Entry entry
        cdef Block moves
        while offset < self.log.size:
            memcpy(&entry, <char*>self.log.data + offset, sizeof(Entry))
            moves.data = <char*>self.log.data + offset + sizeof(Entry)
            entry.outcome.line.block = &moves
            answers.append(
                self.solver.answer_of(&entry.outcome, entry.nodes, entry.seconds, entry.stopped)
            )
            offset += entry_size(&entry.outcome.line)
        self.log.size = 0
        return answers

    cdef void solve(self, const Deal* deal) noexcept nogil:
        cdef Budget* budget = &self.solver.budget
        cdef Outcome* outcome = &self.solver.outcome
        start(budget)
        self.solver.next_progress = budget.started + PROGRESS_INTERVAL
        if open_outcome(budget, outcome):
            if deal.jungle:
                solve_jungle(budget, &deal.grid, self.goal, outcome)
            else:
                solve_klondike(budget, &deal.layout, self.goal, self.counting, outcome)
        cdef double moment = now()
        cdef Entry entry = Entry(outcome[0], budget.nodes, moment - budget.started, budget.stopped)
        self.is_over = entry.stopped == CANCELLED or not self.keep(entry) or moment >= self.deadline
        release(budget, 0)
        self.solver.next_progress = INFINITY
        if moment >= budget.next_watch and not self.is_over:  # An easy deal never looks by itself.
            self.is_over = budget.watch(budget.watcher)
            budget.next_watch = now() + budget.watch_interval

    cdef bint keep(self, Entry entry) noexcept nogil:
        cdef const Line* line = &entry.outcome.line
        cdef size_t size = self.log.size + entry_size(line)
        cdef void* grown
        if size > self.log.capacity:
            grown = realloc(self.log.data, 2 * size)
            if not grown:
                self.log_is_full = True
                return False
            self.log.data, self.log.capacity = grown, 2 * size
        cdef char* end = <char*>self.log.data + self.log.size
        memcpy(end, &entry, sizeof(Entry))
        if line.size:
            memcpy(end + sizeof(Entry), moves_of(line), line.size * sizeof(Move))
        self.log.size = size
        self.verdicts[<int>entry.outcome.verdict] += 1
        return True

    cdef int finish(self) except -1:
        self.solver.progress = None
        if self.solver.interruption is not None:
            raise self.solver.interruption
        if self.log_is_full:
            raise MemoryError("no room for the answers of a batch")
        return 0


cdef inline size_t entry_size(const Line* line) noexcept nogil:
    return sizeof(Entry) + line.size * sizeof(Move)


cdef int unpack_deal(bytes packed, bint jungle, Deal* deal) except -1:
    deal.jungle = jungle
    if jungle:
        return unpack(packed, &deal.grid, sizeof(Grid))
    return unpack(packed, &deal.layout, sizeof(Layout))

"""The compiled core: the rules of both games, and a Solver that runs their searches."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint64_t

from fastsolve._core.boundary cimport layout_of, unpack
from fastsolve._core.klondike.play.grade cimport grading_count
from fastsolve._core.klondike.play.hint cimport hint_klondike
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.solve cimport solve_with
from fastsolve._core.klondike.weights cimport Weights, fitted_weights
from fastsolve._core.notation cimport MOVE_CODES, Move
from fastsolve._core.runtime.budget cimport CANCELLED, Budget, Stop, now, start, stop
from fastsolve._core.runtime.memory cimport free_blocks, release
from fastsolve._core.runtime.outcome cimport (
    ABSENT, Counting, Goal, Line, Outcome, moves_of, open_outcome
)

# An included file imports all that it uses, but for `Solver` and PROGRESS_INTERVAL.
include "klondike/bindings.pxi"
include "klondike/losses/bindings.pxi"
include "klondike/score/bindings.pxi"
include "klondike/fair/bindings.pxi"
include "jungle/bindings.pxi"
include "chunk.pxi"
include "results.pxi"
include "testing.pxi"
include "jungle/verdict/testing.pxi"
include "jungle/lines/testing.pxi"

# Looking takes the GIL, which can cost 5 ms beside a busy thread, so it is done sparingly.
cdef double CANCEL_INTERVAL = 0.01
cdef double SIGNAL_INTERVAL = 0.05
cdef double PROGRESS_INTERVAL = 0.25


@cython.final
cdef class Solver:
    """The memory of one search at a time. It releases the GIL while it searches.

    An answer is (verdict, line, length, lower bound, nodes, seconds, reason for stopping).
    """

    cdef Budget budget
    cdef Outcome outcome
    cdef object make_move
    cdef list moves  # By their codes, made when first needed.
    cdef object cancel
    cdef object progress
    cdef double next_progress
    cdef object interruption  # What a signal handler or `progress` raised.

    def __cinit__(self, make_move):
        self.make_move = make_move
        self.moves = [None] * MOVE_CODES
        self.budget.watch = watch
        self.budget.watcher = <void*>self

    def __dealloc__(self):
        free_blocks(&self.budget)

    def try_klondike(
        self, bytes packed, Goal goal, Counting counting, limits, bytes weights, int width
    ):
        """Solve with another beam width, and with other weights if given: for fitting and tests."""
        cdef Layout layout = layout_of(packed)
        cdef Weights chosen = fitted_weights()[0]
        if weights is not None:
            unpack(weights, &chosen, sizeof(Weights))
        self.begin(limits, None)
        if open_outcome(&self.budget, &self.outcome):
            solve_with(&self.budget, &layout, &chosen, width, goal, counting, &self.outcome)
        return self.finish()

    def hint_klondike(self, bytes packed, limits):
        """An answer whose line holds only the hint."""
        cdef Layout layout = layout_of(packed)
        self.begin(limits, None)
        with nogil:
            if open_outcome(&self.budget, &self.outcome):
                hint_klondike(&self.budget, &layout, &self.outcome)
        return self.finish()

    def grading_count(self, bytes packed, int order, int most, limits):
        cdef Layout layout = layout_of(packed)
        cdef int count = most
        self.begin(limits, None)
        with nogil:
            if open_outcome(&self.budget, &self.outcome):
                count = grading_count(&self.budget, &layout, order, most)
        self.finish()
        if self.budget.stopped:
            raise MemoryError("no room to grade the deal")
        return count

    cdef int begin(self, limits, progress) except -1:
        cdef Budget* budget = &self.budget
        budget.max_nodes, budget.max_seconds, budget.max_memory, self.cancel = <tuple>limits
        self.progress, budget.helpers = progress, 0
        start(budget)
        self.next_progress = budget.started + PROGRESS_INTERVAL
        if self.cancel is None:
            budget.watch_interval = SIGNAL_INTERVAL
            budget.next_watch = budget.started + SIGNAL_INTERVAL
        else:
            budget.watch_interval = CANCEL_INTERVAL
            budget.next_watch = budget.started + CANCEL_INTERVAL
            if self.cancel.is_set():
                stop(budget, CANCELLED)
        return 0

    cdef tuple finish(self):
        try:
            if self.interruption is not None:
                raise self.interruption
            return self.answer()
        finally:
            release(&self.budget, 0)
            self.cancel = self.progress = self.interruption = None

    cdef tuple answer(self):
        cdef const Budget* budget = &self.budget
        return self.answer_of(&self.outcome, budget.nodes, now() - budget.started, budget.stopped)

    cdef tuple answer_of(self, const Outcome* outcome, uint64_t nodes, double seconds, Stop reason):
        return (
            <int>outcome.verdict,
            self.tuple_of(&outcome.line),
            None if outcome.length == ABSENT else <object>outcome.length,
            None if outcome.lower_bound == ABSENT else <object>outcome.lower_bound,
            nodes,
            seconds,
            <int>reason,
        )

    cdef tuple tuple_of(self, const Line* line):
        cdef tuple moves = PyTuple_New(line.size)
        cdef Move code
        cdef int i
        for i in range(line.size):
            code = moves_of(line)[i]
            move = self.moves[code]
            if move is None:
                move = self.moves[code] = self.make_move(code)
            Py_INCREF(move)
            PyTuple_SET_ITEM(moves, i, move)
        return moves


cdef bint watch(void* watcher) noexcept with gil:
    """Let Python look in on a running search, and tell whether it should stop."""
    cdef Solver solver = <Solver>watcher
    try:
        PyErr_CheckSignals()
        if solver.progress is not None and now() >= solver.next_progress:
            solver.progress(solver.answer())
            solver.next_progress = now() + PROGRESS_INTERVAL
        return solver.cancel is not None and solver.cancel.is_set()
    except BaseException as error:
        solver.interruption = error
        return True

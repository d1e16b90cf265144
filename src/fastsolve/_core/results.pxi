# The way from `solve` to its Result. In Python it would take as long as an easy deal's search.

cimport cython
from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject

from fastsolve._core.bits cimport require_at_compile_time
from fastsolve._core.boundary cimport unpack
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.solve cimport solve_jungle
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.runtime.outcome cimport Counting, Goal, open_outcome
from fastsolve._core.runtime.threads cimport MAX_WORKERS

cdef extern from "Python.h":
    object new_instance "PyType_GenericNew" (PyTypeObject* kind, tuple arguments, void* keywords)


@cython.final
cdef class ResultMaker:
    """Fills the frozen dataclass of result.py from an answer, past its slow `__init__`."""

    cdef type kind
    cdef tuple verdicts
    cdef tuple stops
    cdef dict usual  # The fields of a bare verdict: a copy is quicker than a new dict.

    def __cinit__(self, type kind, tuple verdicts, tuple stops):
        self.kind, self.verdicts, self.stops = kind, verdicts, stops
        self.usual = dict.fromkeys(kind.__dataclass_fields__) | {"line": (), "is_shortest": False}

    def __call__(self, tuple answer, rules):
        return self.make(answer, rules)

    cdef make(self, tuple answer, rules):
        verdict, line, length, lower_bound, nodes, seconds, stopped = answer
        cdef dict fields = self.usual.copy()
        fields["verdict"] = self.verdicts[<int>verdict]
        fields["rules"] = rules
        fields["nodes"] = nodes
        fields["seconds"] = seconds
        if length is not None:
            fields["line"] = line
            fields["length"] = length
            fields["lower_bound"] = lower_bound
            fields["is_shortest"] = length == lower_bound
        if stopped:
            fields["stopped"] = self.stops[<int>stopped]
        result = new_instance(<PyTypeObject*>self.kind, (), NULL)
        # Not PyObject_GenericSetDict: after it, Python 3.13 finds none of the fields.
        PyObject_GenericSetAttr(result, "__dict__", fields)
        return result


@cython.final
cdef class SolverPool:
    """Solvers that nobody is using, warm from earlier solves."""

    cdef list idle
    cdef object make_move
    cdef ResultMaker results

    def __cinit__(self, make_move, ResultMaker results):
        self.idle, self.make_move, self.results = [], make_move, results

    cpdef Solver borrow(self):
        try:
            return self.idle.pop()
        except IndexError:
            return Solver(self.make_move)

    def give_back(self, Solver solver not None):
        self.idle.append(solver)

    def solve(self, position, Goal goal, Counting counting, limits, progress, int workers):
        """The Result of a position of either game. `progress` is called with answers."""
        cdef bytes packed = position._packed
        cdef bint is_jungle = len(packed) == sizeof(Grid)
        cdef Layout layout
        cdef Grid grid
        require_at_compile_time(sizeof(Grid) != sizeof(Layout))
        if is_jungle:
            unpack(packed, &grid, sizeof(Grid))
        else:
            unpack(packed, &layout, sizeof(Layout))
        cdef Solver solver = self.borrow()
        try:
            solver.begin(limits, progress)
            solver.budget.helpers = min(workers, <int>MAX_WORKERS) - 1
            with nogil:
                if open_outcome(&solver.budget, &solver.outcome):
                    if is_jungle:
                        solve_jungle(&solver.budget, &grid, goal, &solver.outcome)
                    else:
                        solve_klondike(&solver.budget, &layout, goal, counting, &solver.outcome)
            return self.results.make(solver.finish(), position._rules)
        finally:
            self.idle.append(solver)

# The fair player and the odds, for Python. A view is a layout with NO_CARD for each unknown card.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint64_t

cimport fastsolve._core.klondike.fair.advice as fair_advice
cimport fastsolve._core.klondike.fair.game as fair_game
cimport fastsolve._core.klondike.fair.network as fair_network
cimport fastsolve._core.klondike.fair.placings as fair_placings
cimport fastsolve._core.klondike.fair.player as fair_player
from fastsolve._core.bits cimport bit, mix
from fastsolve._core.boundary cimport layout_of, pack, unpack
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.notation cimport NO_CARD, Move
from fastsolve._core.runtime.budget cimport CANCELLED
from fastsolve._core.runtime.outcome cimport ACTIONS, LOST, NO_LINE, WON, open_outcome


def klondike_erase(bytes packed, bytes cards):
    """The view in which these cards are unknown."""
    cdef Layout layout = layout_of(packed)
    cdef uint64_t unknown = 0
    cdef int column, i
    for i in range(len(cards)):
        unknown |= bit(cards[i])
    for column in range(COLUMNS):
        for i in range(layout.face_down[column]):
            if unknown & bit(layout.columns[column][i]):
                layout.columns[column][i] = NO_CARD
    for i in range(layout.talon_size):
        if unknown & bit(layout.talon[i]):
            layout.talon[i] = NO_CARD
    return pack(&layout, sizeof(Layout))


def count_placings(Solver solver, bytes view, uint64_t total, seed, limits):
    """Solve so many placings: random ones, or with no seed the first ones. Returns (won, lost)."""
    cdef Layout layout = layout_of(view)
    cdef fair_placings.Placer placer
    cdef uint64_t number, won = 0, lost = 0, random = mix(seed or 0)
    fair_placings.open_placer(&layout, &placer)
    for number in range(total):
        if seed is None:
            fair_placings.place_numbered(&placer, number)
        else:
            fair_placings.place_at_random(&placer, &random)
        solver.begin(limits, None)
        with nogil:
            if open_outcome(&solver.budget, &solver.outcome):
                solve_klondike(&solver.budget, &layout, NO_LINE, ACTIONS, &solver.outcome)
        solver.finish()
        won += solver.outcome.verdict == WON
        lost += solver.outcome.verdict == LOST
        if solver.budget.stopped == CANCELLED:
            break
        PyErr_CheckSignals()
    return won, lost


@cython.final
cdef class FairPlayer:
    """The player of one draw. It never changes, so threads may share it.

    It takes no pass limit. The views that it advises on have no unknown card in the talon.
    """

    cdef void* memory
    cdef fair_network.Network* network

    def __cinit__(self, bytes weights):
        self.memory = PyMem_Malloc(sizeof(fair_network.Network) + fair_network.CACHE_LINE)
        if not self.memory:
            raise MemoryError
        self.network = <fair_network.Network*>fair_network.aligned(self.memory)
        unpack(weights, self.network, sizeof(fair_network.Network))

    def __dealloc__(self):
        PyMem_Free(self.memory)

    def plan(self, Solver solver, bytes view, fair_player.Effort effort, limits):
        """An answer whose line is the best plan, or empty without one."""
        cdef Layout layout = layout_of(view)
        solver.begin(limits, None)
        with nogil:
            if open_outcome(&solver.budget, &solver.outcome):
                fair_advice.advise(
                    &solver.budget, self.network, &effort, &layout, &solver.outcome.line
                )
                solver.outcome.length = solver.outcome.line.size
        return solver.finish()

    def rating(self, Solver solver, bytes view, Move move, fair_player.Effort effort, limits):
        """The chance after a move that turns a card up, not yet calibrated."""
        cdef Layout layout = layout_of(view)
        cdef double chance = 0
        solver.begin(limits, None)
        with nogil:
            if open_outcome(&solver.budget, &solver.outcome):
                chance = fair_advice.chance_after(
                    &solver.budget, self.network, &effort, &layout, move
                )
        solver.finish()
        if solver.budget.stopped:
            raise MemoryError("no room to rate the plan")
        return chance / fair_network.CERTAIN

    def play(self, Solver solver, bytes position, fair_player.Effort effort, limits):
        """Play a whole game. The answer's verdict is its result, or unknown at a limit."""
        cdef Layout layout = layout_of(position)
        solver.begin(limits, None)
        with nogil:
            if open_outcome(&solver.budget, &solver.outcome):
                solver.outcome.verdict = fair_game.play_fairly(
                    &solver.budget, self.network, &effort, &layout
                )
        return solver.finish()

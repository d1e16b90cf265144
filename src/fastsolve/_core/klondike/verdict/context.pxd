# What a verdict search keeps while it runs: the facts of the deal, the table and two stacks.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport rarely
from fastsolve._core.klondike.rules cimport Layout, order_matters
from fastsolve._core.klondike.state cimport DealtColumns, State, abstract_columns, whole_pairs
from fastsolve._core.klondike.talon cimport Talon, abstract_free_talon, abstract_talon
from fastsolve._core.klondike.verdict.macros cimport Room
from fastsolve._core.klondike.verdict.ordering cimport Ordering, begin_ordering
from fastsolve._core.klondike.verdict.transposition cimport VerdictTable, open_table
from fastsolve._core.klondike.weights cimport Weights, order_weights
from fastsolve._core.runtime.budget cimport OUT_OF_MEMORY, Budget, stop
from fastsolve._core.runtime.memory cimport claim_data

cdef enum:
    MOVE_ROOM = 4096  # Measured to be ample, not proved. A full stack counts as out of memory.
    VARIANT_ROOM = 2048

cdef struct Variant:  # A position on the path, or one with its depths and other foundations.
    State settled
    State* raw  # Before `auto_play`; on the stack of moves.
    Variant* previous  # On the way from the first position.

cdef struct Search:
    Budget* budget
    DealtColumns dealt
    Talon talon
    Ordering ordering
    VerdictTable table
    State start
    State* moves  # A stack.
    Room room
    Variant* variants  # A stack too.
    Variant* won  # The end of the winning line.
    uint64_t restart_at  # In nodes.
    int widest  # The relaxed game that the real one consults.
    bint failed_once  # The first dive does without the table and the relaxation.


cdef inline bint open_search(
    Budget* budget, const Layout* layout, const Weights* weights, Search* search
) noexcept nogil:
    search.budget = budget
    search.talon.limited = False
    abstract_columns(layout, &search.dealt, &search.start)
    if order_matters(layout) or not layout.take_back:
        abstract_talon(layout, &search.talon, &search.start)
    if not order_matters(layout):
        abstract_free_talon(layout, &search.start)
    begin_ordering(layout, order_weights(weights, layout), &search.ordering)
    search.failed_once = False
    search.moves = <State*>claim_data(budget, MOVE_ROOM * sizeof(State))
    search.variants = <Variant*>claim_data(budget, VARIANT_ROOM * sizeof(Variant))
    if budget.stopped:
        return False
    search.room = Room(search.moves + MOVE_ROOM, budget)
    return open_table(budget, &search.table)


cdef inline bint has_room(Search* search, const Variant* variant) noexcept nogil:
    if rarely(variant == search.variants + VARIANT_ROOM):
        stop(search.budget, OUT_OF_MEMORY)
        return False
    return True


cdef inline bint is_new_variant(const Variant* earlier, const Variant* variant) noexcept nogil:
    """False if an earlier variant has the same cards home, and at least this stock."""
    cdef const State* state = &variant.settled
    while earlier < variant:
        if earlier.settled.home == state.home and not (
            state.free & ~earlier.settled.free | whole_pairs(state) & earlier.settled.open
        ):
            return False
        earlier += 1
    return True

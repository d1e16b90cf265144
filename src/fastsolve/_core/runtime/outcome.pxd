# What a solve is asked for, and what it has found so far.

from libc.string cimport memcpy

from fastsolve._core.bits cimport rarely
from fastsolve._core.notation cimport Move
from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport claim, reserve

cdef enum Verdict:
    UNKNOWN
    WON
    LOST

cdef enum Goal:  # `line=`
    NO_LINE
    FIRST_LINE
    SHORT_LINE
    SHORTEST_LINE

cdef enum Counting:  # `count=`
    ACTIONS
    CLASSIC
    CARDS

cdef enum:
    ABSENT = -1
    NEVER = 10000  # The lower bound of a lost position.
    UNIT = 64  # Estimates of length are in these fractions of a move.
    USUAL_LINE = 512

cdef struct Line:
    Block* block
    int size

cdef struct Outcome:  # Read for progress reports, so it must be true whenever nodes are spent.
    Verdict verdict
    Line line
    int length  # Of the line, as it is counted; ABSENT without one.
    int lower_bound  # Proved; ABSENT unless a short line was sought.


cdef inline bint open_line(Budget* budget, Line* line) noexcept nogil:
    line.size = 0
    line.block = claim(budget, USUAL_LINE * sizeof(Move))
    return line.block != NULL


cdef inline Move* moves_of(const Line* line) noexcept nogil:
    """Valid until the line grows."""
    return <Move*>line.block.data


cdef inline bint make_room(Budget* budget, Line* line, int size) noexcept nogil:
    return reserve(budget, line.block, size * sizeof(Move))


cdef inline bint append(Budget* budget, Line* line, Move move) noexcept nogil:
    if rarely(not make_room(budget, line, line.size + 1)):
        return False
    moves_of(line)[line.size] = move
    line.size += 1
    return True


cdef inline bint open_outcome(Budget* budget, Outcome* outcome) noexcept nogil:
    outcome.verdict = UNKNOWN
    outcome.length = outcome.lower_bound = ABSENT
    return open_line(budget, &outcome.line)


cdef inline bint publish(
    Budget* budget, Outcome* outcome, const Move* moves, int size, int length
) noexcept nogil:
    """Make a winning line the outcome's. Without room for it, the outcome stays as it was."""
    if not make_room(budget, &outcome.line, size):
        return False
    memcpy(moves_of(&outcome.line), moves, size * sizeof(Move))
    outcome.line.size = size
    outcome.length = length
    outcome.verdict = WON
    return True

# Sleep sets: IDA* does not try a step again after another that it has nothing to do with.
#
# Say that every win which begins with step A is too long. Take a step B which, with the safe cards
# that follow it home, leaves the talon alone if A draws from it, and moves or turns up no card that
# A could notice: its own or the twin, a parent, a neighbour on its foundation, a child if A goes
# home, or any King if A moves one. (A run shifts only when the card beneath goes home, so that card
# stands for the shift.) A line that plays B and then A can play A's own move first, at the same
# length. That is a line of the real game, and steps.pxd loses no shortest line, so it is too long.
#
# That is a fact about the position after B, however it is reached, so its bound may be stored.

from fastsolve._core.bits cimport bit
from fastsolve._core.klondike.cards cimport KINGS, Cards, Kinds, children, either, parents
from fastsolve._core.klondike.lines.node cimport RAISE, KlondikeNode
from fastsolve._core.klondike.lines.steps cimport Steps
from fastsolve._core.klondike.state cimport State

cdef struct SleepSet:  # Steps with which no win begins that is within the limit.
    Cards lays
    Cards raises


cdef inline void add_to_sleep_set(SleepSet* asleep, int move) noexcept nogil:
    if move & RAISE:
        asleep.raises |= bit(move % RAISE)
    else:
        asleep.lays |= bit(move)


cdef inline SleepSet still_asleep(
    const Steps* steps, SleepSet asleep, const KlondikeNode* node, const KlondikeNode* child
) noexcept nogil:
    """None with a free stock, where a step may bind the next one to the card that it laid."""
    if steps.free_stock:
        return SleepSet(0, 0)
    cdef const State* before = &node.state
    cdef const State* after = &child.state
    cdef Cards homing = before.home ^ after.home
    cdef Kinds touched = either(homing | before.shown ^ after.shown | before.base ^ after.base)
    cdef Cards foundation_neighbours = homing << 1 | homing >> 1
    cdef Cards kings = KINGS if touched & KINGS else 0
    cdef Cards talon = before.free if before.ordered != after.ordered else 0
    cdef Cards woken = touched | children(touched) | foundation_neighbours | kings | talon
    return SleepSet(asleep.lays & ~woken, asleep.raises & ~(woken | parents(touched)))

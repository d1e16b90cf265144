# Sleep sets: IDA* does not try a move again after another that it has nothing to do with.
#
# Say that every win which begins with move A is too long. Take a move B into another gap, which
# neither takes away the left neighbour of A's gap nor lands beside A's card. If B moves another
# card, then A and B can be played in either order, to the same position. If B moves the same card,
# then B and A lead where A alone does. Either way, every win that begins with B and A is too long.
#
# That is a fact about the position after B, however it is reached, so its bound may be stored.

from libc.stdint cimport uint16_t

from fastsolve._core.jungle.lines.node cimport JungleNode
from fastsolve._core.jungle.rules cimport ROWS, Piece, wanted_rank

# Bit 4 * slot + suit: the move of that suit's card into the gap in that slot of `node.gaps`.
ctypedef uint16_t SleepSet


cdef inline SleepSet move_bit(int slot, Piece piece) noexcept nogil:
    return 1 << 4 * slot + (piece & 3)


cdef inline SleepSet still_asleep(
    SleepSet asleep, const JungleNode* node, const JungleNode* child
) noexcept nogil:
    cdef int source = child.gaps[child.slot]
    cdef Piece neighbour = node.board.cells[node.gaps[child.slot] - 1]
    cdef int slot
    for slot in range(ROWS):
        if slot == child.slot or node.gaps[slot] == source + 1:
            asleep &= ~(15 << 4 * slot)
        elif wanted_rank(&node.board, node.gaps[slot]) == neighbour >> 2:
            asleep &= ~move_bit(slot, neighbour)
    return asleep

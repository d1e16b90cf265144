# Cards and moves as they cross between the core and Python; cards.py and moves.py name them.
#
#   Card  16 * suit + rank      suits C D S H (so that bit 4 is the colour), ranks 1 to 13
#   Move  64 * target + card    targets 0 to 6: a column; 7: the foundation;
#                               64 + 16 * row + column: a Jungle cell

from libc.stdint cimport uint8_t, uint16_t

ctypedef uint8_t Card
ctypedef uint16_t Move

cdef enum:
    NO_CARD = 0
    KING = 13
    DECK_SIZE = 52

    FOUNDATION = 7
    FIRST_CELL = 64

    TURN = 0  # The two moves that name no card.
    REDEAL = 64
    MOVE_CODES = 8192


cdef inline Card card_of(int suit, int rank) noexcept nogil:
    return <Card>(16 * suit + rank)


cdef inline int suit_of(Card card) noexcept nogil:
    return card >> 4


cdef inline int rank_of(Card card) noexcept nogil:
    return card & 15


cdef inline Move move_of(Card card, int target) noexcept nogil:
    return <Move>(64 * target + card)


cdef inline Card moved_card(Move move) noexcept nogil:
    return move & 63


cdef inline int target_of(Move move) noexcept nogil:
    return move >> 6

# Cards and moves as they cross between the core and Python; cards.py and moves.py name them.
#
#   Card  16 * suit + rank      suits C D S H (so that bit 4 is the colour), ranks 1 to 13
#   Move  64 * target + card    targets 0 to 6: a column; 7: the foundation;
#                               64 + 16 * row + column: a Jungle cell
#
# Users know a card by its *integer*, its index in DECK: 13 * suit + rank - 1, with suits C D H S.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

ctypedef uint8_t Card
ctypedef uint16_t Move

cdef extern from "card_letters.h" nogil:
    const uint8_t* RANK_OF_LETTER "fs_rank_of_letter"
    const uint8_t* SUIT_OF_LETTER "fs_suit_of_letter"

cdef enum:
    NO_CARD = 0
    KING = 13
    SUITS = 4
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


cdef inline Card card_of_integer(int integer) noexcept nogil:
    return card_of(_reordered(integer // KING), integer % KING + 1)


cdef inline int integer_of(Card card) noexcept nogil:
    return KING * _reordered(suit_of(card)) + rank_of(card) - 1


cdef inline int _reordered(int suit) noexcept nogil:
    """Hearts and spades change places."""
    return suit ^ suit >> 1


cdef inline Card card_named(uint8_t rank_letter, uint8_t suit_letter) noexcept nogil:
    """The card with a name such as `TH`, or NO_CARD."""
    cdef int rank = RANK_OF_LETTER[rank_letter], suit = SUIT_OF_LETTER[suit_letter] - 1
    return card_of(suit, rank) if rank and suit >= 0 else NO_CARD


cdef inline bint is_whole_deck(const Card* cards, Py_ssize_t size, int ranks) noexcept nogil:
    """Whether these are the cards of the lowest `ranks` ranks, each of them once."""
    cdef uint64_t seen = 0
    cdef Py_ssize_t i
    for i in range(size):
        seen |= 1ULL << cards[i]
    return size == SUITS * ranks and seen == ((2ULL << ranks) - 2) * 0x0001000100010001ULL


cdef inline bint read_deck(const uint8_t* integers, Card* deck) noexcept nogil:
    """Turn 52 integers into cards, and tell whether they are a whole deck."""
    cdef int i
    for i in range(DECK_SIZE):
        deck[i] = card_of_integer(integers[i]) if integers[i] < DECK_SIZE else NO_CARD
    return is_whole_deck(deck, DECK_SIZE, KING)


cdef inline Move move_of(Card card, int target) noexcept nogil:
    return <Move>(64 * target + card)


cdef inline Card moved_card(Move move) noexcept nogil:
    return move & 63


cdef inline int target_of(Move move) noexcept nogil:
    return move >> 6

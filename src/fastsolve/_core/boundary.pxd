# Python objects to C values and back. Positions cross as the bytes of their structs.
#
# Cards in their usual forms are read here. cards.py reads the other forms, and words the errors.

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.notation cimport (
    DECK_SIZE, KING, NO_CARD, Card, card_named, card_of_integer, integer_of, is_whole_deck
)
from fastsolve._core.shuffle cimport (
    DEAL_DRAWS, REDEAL_DRAWS, TWISTER_WORDS, Draws, microsoft_draws, run_twisters, seed_twisters,
    twister_draws
)

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    const char* PyUnicode_AsUTF8(object text) except NULL

cdef enum:
    MAX_SEED_WORDS = 512  # More than the longest game number that Python lets through.


cdef inline bytes pack(const void* value, size_t size):
    return PyBytes_FromStringAndSize(<const char*>value, size)


cdef inline int unpack(bytes packed, void* value, size_t size) except -1:
    if <size_t>len(packed) != size:
        raise ValueError(f"expected {size} bytes, not {len(packed)}")
    memcpy(value, <const char*>packed, size)
    return 0


cdef inline Layout layout_of(bytes packed) except *:
    cdef Layout layout
    unpack(packed, &layout, sizeof(Layout))
    return layout


cdef inline Grid grid_of(bytes packed) except *:
    cdef Grid grid
    unpack(packed, &grid, sizeof(Grid))
    return grid


cdef inline list items_of(str name, object values):
    """A list of our own, which no other thread can change."""
    if type(values) is list or type(values) is tuple or type(values) is bytes:
        if len(values) <= 2 * DECK_SIZE:
            return list(values)
    from fastsolve.errors import listed
    return listed(name, values)


cdef inline const uint8_t* ascii_of(object value, Py_ssize_t length) except? NULL:
    """The letters of an ASCII string of this length, while it lives; NULL for anything else."""
    if type(value) is str and len(<str>value) == length and PyUnicode_IS_ASCII(value):
        return <const uint8_t*>PyUnicode_AsUTF8(value)
    return NULL


cdef inline Card card_from(object value) except NO_CARD:
    """The card of a name or an integer."""
    cdef Card card = NO_CARD
    cdef int overflow
    cdef long integer
    cdef const uint8_t* letters = ascii_of(value, 2)
    if letters:
        card = card_named(letters[0], letters[1])
    elif type(value) is int:
        integer = PyLong_AsLongAndOverflow(value, &overflow)  # -1 on overflow.
        card = card_of_integer(integer) if 0 <= integer < DECK_SIZE else NO_CARD
    if card:
        return card
    from fastsolve.cards import CODES, read_card
    return CODES[read_card(value)]


cdef inline bytes cards_from(str name, object values):
    """A Card for each name or integer."""
    cdef list items = items_of(name, values)
    cdef bytes cards = PyBytes_FromStringAndSize(NULL, len(items))
    cdef Py_ssize_t i
    for i in range(len(items)):
        (<Card*>cards)[i] = card_from(items[i])
    return cards


cdef inline int check_cards(bytes cards, int ranks) except -1:
    """Refuse anything but each card of the lowest `ranks` ranks exactly once."""
    if is_whole_deck(cards, len(cards), ranks):
        return 0
    from fastsolve.cards import deck_error, decode
    raise deck_error(decode(cards), ranks)


cdef inline int deck_from(object values, Card* deck) except -1:
    cdef bytes cards = cards_from("a deck", values)
    check_cards(cards, KING)
    return unpack(cards, deck, DECK_SIZE)


cdef inline bytes integers_of(const Card* cards, int size):
    """For at most a deck of cards."""
    cdef uint8_t[DECK_SIZE] integers
    cdef int i
    for i in range(size):
        integers[i] = integer_of(cards[i])
    return pack(integers, size)


cdef inline int draws_of(object number, bint microsoft, Draws* draws) except -1:
    """All the draws of the game with this positive number."""
    cdef uint32_t[MAX_SEED_WORDS] key
    cdef uint32_t[TWISTER_WORDS] state
    cdef int words = 0
    memset(draws, 0, sizeof(Draws))
    if microsoft:
        microsoft_draws(number, DEAL_DRAWS + REDEAL_DRAWS, draws)
        return 0
    while number:
        if words == MAX_SEED_WORDS:
            raise OverflowError("the game number is too long")
        key[words] = number & 0xffffffff
        number >>= 32
        words += 1
    seed_twisters(key, words, 1, state)
    run_twisters(state, 1, DEAL_DRAWS + REDEAL_DRAWS)
    twister_draws(state, 1, DEAL_DRAWS + REDEAL_DRAWS, draws)
    return 0

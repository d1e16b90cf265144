# The ways to put the unknown cards of a layout, each a NO_CARD there, in their places.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport bit, mix, pop_index
from fastsolve._core.klondike.cards cimport DECK, Cards
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.notation cimport DECK_SIZE, NO_CARD, Card

cdef struct Placer:
    int size
    Card[DECK_SIZE] cards
    Card* places[DECK_SIZE]  # In the layout.


cdef inline void open_placer(Layout* layout, Placer* placer) noexcept nogil:
    cdef Cards unknown = DECK & ~layout.home
    cdef int column, i
    placer.size = 0
    for column in range(COLUMNS):
        unknown &= ~_note_places(placer, layout.columns[column], layout.size[column])
    unknown &= ~_note_places(placer, layout.talon, layout.talon_size)
    for i in range(placer.size):
        placer.cards[i] = pop_index(&unknown)


cdef inline Cards _note_places(Placer* placer, Card* pile, int size) noexcept nogil:
    """Returns the known cards of the pile."""
    cdef Cards known = 0
    cdef int i
    for i in range(size):
        known |= bit(pile[i])
        if pile[i] == NO_CARD:
            placer.places[placer.size] = &pile[i]
            placer.size += 1
    return known


cdef inline void place_numbered(const Placer* placer, uint64_t number) noexcept nogil:
    """Each number below the factorial of the size gives another placing."""
    cdef int i
    for i in range(placer.size):
        _insert(placer, i, number % (i + 1))
        number //= i + 1


cdef inline void place_at_random(const Placer* placer, uint64_t* random) noexcept nogil:
    """`random` is the state of SplitMix64."""
    cdef int i
    for i in range(placer.size):
        random[0] += 0x9e3779b97f4a7c15ULL
        _insert(placer, i, (mix(random[0]) >> 32) * (i + 1) >> 32)


cdef inline void _insert(const Placer* placer, int card, int place) noexcept nogil:
    """A step of the Fisher-Yates shuffle, inside out."""
    placer.places[card][0] = placer.places[place][0]
    placer.places[place][0] = placer.cards[card]

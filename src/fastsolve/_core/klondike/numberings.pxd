# How programs other than PySolFC turn a 32-bit number into a deal. Each deals onto a cleared
# layout. numbering/others.py checks the numbers, and has the numberings that need more bits.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastsolve._core.klondike.rules cimport (
    COLUMNS, DEALT_TO_COLUMNS, Layout, deal_in_rows, finish_deal
)
from fastsolve._core.notation cimport DECK_SIZE, Card
from fastsolve._core.shuffle cimport Twister, next_output, pack_by_rank, pack_by_suit, seed_as_cpp

cdef struct Mixer:  # Klondike-Solver's generator.
    uint32_t value
    uint32_t mix
    uint32_t twist


cdef inline void deal_greenfelt(Layout* layout, uint32_t number) noexcept nogil:
    """Seven rounds of swaps by Lehmer's generator, as MinimalKlondike reproduces them."""
    cdef Card[DECK_SIZE] pack
    cdef uint32_t state = number
    cdef int _, place
    pack_by_suit(pack, b"CDHS")
    for _ in range(7):
        for place in range(DECK_SIZE):
            state = <uint32_t>(<uint64_t>state * 16807 % 0x7fffffffULL)
            _swap(pack, place, state % <uint32_t>DECK_SIZE)
    for place in range(DECK_SIZE // 2):  # It deals from the end.
        _swap(pack, place, DECK_SIZE - 1 - place)
    deal_in_rows(layout, pack)


cdef inline void deal_klondike_solver(Layout* layout, uint32_t number) noexcept nogil:
    """269 swaps of two random places, after 1000 steps that warm the generator up."""
    cdef Card[DECK_SIZE] pack
    cdef Mixer mixer = Mixer(number, 51651237, 895213268)
    cdef int _, one
    for _ in range(50):
        _next_place(&mixer)
    mixer.value = 0x9417b3afU ^ number ^ _signed_shift(number, 15)
    for _ in range(950):
        _next_place(&mixer)
    pack_by_suit(pack, b"CDSH")
    for _ in range(269):
        one = _next_place(&mixer)
        _swap(pack, one, _next_place(&mixer))
    deal_in_rows(layout, pack)


cdef inline int _next_place(Mixer* mixer) noexcept nogil:
    cdef uint32_t blend = (mixer.twist - mixer.mix) ^ mixer.twist ^ mixer.value ^ mixer.mix
    mixer.mix ^= mixer.twist ^ mixer.value
    mixer.value ^= mixer.twist - mixer.mix
    mixer.twist ^= mixer.value ^ blend
    mixer.value ^= mixer.twist << 7 ^ _signed_shift(mixer.mix, 16) ^ blend << 8
    return (mixer.value & 0x7fffffffU) % <uint32_t>DECK_SIZE


cdef inline uint32_t _signed_shift(uint32_t bits, int places) noexcept nogil:
    return <uint32_t>(<int32_t>bits >> places)


cdef inline void deal_solvitaire(Layout* layout, uint32_t number) noexcept nogil:
    """A Fisher-Yates shuffle. The rows are dealt right to left, from the 28th card down."""
    cdef Card[DECK_SIZE] pack
    cdef Twister twister
    cdef int place, row, column
    seed_as_cpp(&twister, number)
    pack_by_rank(pack, b"CHSD")
    for place in range(DECK_SIZE - 1, 0, -1):
        _swap(pack, place, _uniform_below(&twister, place + 1))
    place = DEALT_TO_COLUMNS
    for row in range(COLUMNS):
        for column in range(COLUMNS - 1, row - 1, -1):
            place -= 1
            layout.columns[column][row] = pack[place]
    finish_deal(layout, pack + DEALT_TO_COLUMNS)


cdef inline int _uniform_below(Twister* twister, uint32_t limit) noexcept nogil:
    """As Boost draws: outputs fall into buckets of one size, and any left over are drawn again."""
    cdef uint32_t bucket = <uint32_t>((1ULL << 32) // limit)
    cdef uint32_t drawn = limit
    while drawn >= limit:
        drawn = next_output(twister) // bucket
    return drawn


cdef inline void _swap(Card* pack, int one, int other) noexcept nogil:
    pack[one], pack[other] = pack[other], pack[one]

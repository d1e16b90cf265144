# Deals a list of game numbers below 2**64. For PySolFC's, it seeds many Mersenne Twisters at once.

from libc.stdint cimport uint32_t, uint64_t

cimport fastsolve._core.jungle.rules as jungle_rules
cimport fastsolve._core.klondike.rules as klondike_rules
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.klondike.numberings cimport (
    deal_greenfelt, deal_klondike_solver, deal_solvitaire
)
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.notation cimport DECK_SIZE, Card
from fastsolve._core.shuffle cimport (
    DEAL_DRAWS, REDEAL_DRAWS, TWISTER_WORDS, Draws, microsoft_draws, run_twisters, seed_twisters,
    shuffled_pack, twister_draws
)

cdef enum:
    FIRST_TWISTER_GAME = 32000
    LANES = 32  # Four AVX2 vectors, enough to hide the latency of a multiplication.

cdef enum Numbering:
    PYSOL
    MICROSOFT  # PySolFC's `msN`.
    GREENFELT  # From here on they deal only Klondike, and their numbers count modulo 2**32.
    SOLVITAIRE
    KLONDIKE_SOLVER

cdef struct Dealer:
    Numbering numbering
    const uint64_t* numbers  # The next to be dealt comes first.
    Py_ssize_t left
    int lane  # That of the next number; LANES when the lanes are used up.
    uint32_t[TWISTER_WORDS * LANES] twisters


cdef inline void open_dealer(
    Dealer* dealer, Numbering numbering, const uint64_t* numbers, Py_ssize_t count
) noexcept nogil:
    dealer.numbering, dealer.numbers, dealer.left, dealer.lane = numbering, numbers, count, LANES


cdef inline void deal_klondike(Dealer* dealer, Layout* layout) noexcept nogil:
    """Replace a layout with the next deal, under the same rules."""
    cdef Card[DECK_SIZE] pack
    cdef Draws draws
    klondike_rules.clear_layout(layout, layout.draw, layout.passes, layout.take_back)
    if dealer.numbering >= GREENFELT:
        deal_foreign(layout, dealer.numbering, <uint32_t>_next_number(dealer))
    else:
        _next_draws(dealer, DEAL_DRAWS, &draws)
        shuffled_pack(&draws, pack)
        klondike_rules.deal(layout, pack)


cdef inline void deal_foreign(Layout* layout, Numbering numbering, uint32_t number) noexcept nogil:
    """Deal onto a cleared layout, in a numbering that is not PySolFC's."""
    if numbering == GREENFELT:
        deal_greenfelt(layout, number)
    elif numbering == SOLVITAIRE:
        deal_solvitaire(layout, number)
    else:
        deal_klondike_solver(layout, number)


cdef inline void deal_jungle(Dealer* dealer, Grid* grid) noexcept nogil:
    """Replace a grid with the next deal, under the same rules."""
    cdef bint has_redeal = grid.redeals
    cdef Draws draws
    _next_draws(dealer, DEAL_DRAWS + REDEAL_DRAWS, &draws)
    jungle_rules.deal(grid, &draws)
    if has_redeal:
        jungle_rules.grant_redeal(grid, &draws)


cdef inline uint64_t _next_number(Dealer* dealer) noexcept nogil:
    dealer.numbers += 1
    dealer.left -= 1
    return dealer.numbers[-1]


cdef inline void _next_draws(Dealer* dealer, int wanted, Draws* draws) noexcept nogil:
    if dealer.numbering == MICROSOFT:
        microsoft_draws(_next_number(dealer), wanted, draws)
        return
    if dealer.lane == LANES:
        _fill_lanes(dealer, wanted)
    cdef uint64_t number = _next_number(dealer)
    if number < FIRST_TWISTER_GAME:
        microsoft_draws(number, wanted, draws)
    else:
        twister_draws(&dealer.twisters[dealer.lane], LANES, wanted, draws)
    dealer.lane += 1


cdef inline void _fill_lanes(Dealer* dealer, int wanted) noexcept nogil:
    cdef uint32_t[2 * LANES] keys
    cdef uint64_t number
    cdef int lane
    for lane in range(LANES):
        number = dealer.numbers[lane] if lane < dealer.left else 0
        keys[lane] = <uint32_t>number
        # Seeding adds to each word of a key its index, so [k] seeds as [k, k - 1] does.
        keys[LANES + lane] = <uint32_t>(number >> 32 if number >> 32 else number - 1)
    seed_twisters(keys, 2, LANES, dealer.twisters)
    run_twisters(dealer.twisters, LANES, wanted)
    dealer.lane = 0

# The order in which the verdict search tries its moves. No verdict depends on it.
#
# A move is rated from the position before it, so that only the moves tried are ever made.

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, random_below
from fastsolve._core.klondike.cards cimport (
    KINGS, Cards, Kinds, chain_above, children, either, parents, safe, suit_below, suits_from,
    twins
)
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.klondike.state cimport DealtColumns, Places, State
from fastsolve._core.klondike.talon cimport Talon, come_before
from fastsolve._core.klondike.weights cimport OrderWeights
from fastsolve._core.notation cimport KING, rank_of

cdef struct Ordering:
    const OrderWeights* weights
    int16_t[64] merit  # Of moving each dealt card.
    int16_t[64] bias  # Random, and new at each restart.
    uint64_t random

cdef struct Prospects:  # What a position's moves are listed and rated from.
    Kinds slot
    Kinds movable  # A macro move might make a slot for these.
    Cards homeward  # Next on their foundations, but for free cards.
    Cards hidden
    Places playable  # Under a pass limit, the talon cards that have a move.


cdef inline void begin_ordering(
    const Layout* layout, const OrderWeights* fitted, Ordering* ordering
) noexcept nogil:
    cdef int column, row, card, least
    cdef Cards beneath
    cdef OrderWeights weights = fitted[0]  # A copy, which no store below can touch.
    memset(ordering.bias, 0, sizeof(ordering.bias))
    ordering.weights = fitted
    ordering.random = 1
    for column in range(COLUMNS):
        least, beneath = KING + 1, 0
        for row in range(min(layout.size[column], layout.face_down[column] + 1)):
            card = layout.columns[column][row]
            ordering.merit[card] = (
                weights.per_card_beneath * row + weights.clears_column * (row == 0)
                + weights.per_rank_of_lowest_beneath * least
                + weights.king_beneath * (beneath & KINGS != 0)
                + weights.parent_beneath * _has(_children_of(beneath), card)
                + weights.lower_of_suit_beneath * _has(suits_from(beneath), card)
            )
            least = min(least, rank_of(card))
            beneath |= bit(card)


cdef inline void perturb(Ordering* ordering, int spread) noexcept nogil:
    cdef int card
    for card in range(64):
        ordering.bias[card] = random_below(&ordering.random, spread)


cdef inline int _has(Cards cards, int card) noexcept nogil:
    return cards >> card & 1


cdef inline Kinds _laid_for(const Prospects* seen, int card) noexcept nogil:
    """The chain from the nearest slot down to the card."""
    return chain_above(either(bit(card)), seen.slot)


cdef inline Cards _children_of(Cards cards) noexcept nogil:
    return children(either(cards))


cdef inline Cards _parents_of(Cards cards) noexcept nogil:
    return parents(either(cards))


cdef inline int _rate_base(
    const Ordering* ordering, const DealtColumns* dealt, const State* state, const Prospects* seen,
    int card,
) noexcept nogil:
    cdef const OrderWeights* weights = ordering.weights
    cdef Cards beneath = dealt.under[card]
    return (
        ordering.merit[card] + ordering.bias[card]
        + weights.clears_another_column * ((beneath == 0) & (state.empty != 0))
        + weights.turns_up_homeward * (beneath & seen.homeward != 0)
        + weights.turns_up_movable * (beneath & seen.movable != 0)
        + weights.turns_up_parent_of_base * (beneath & _parents_of(state.base) != 0)
    )


cdef inline int rate_base_to_column(
    const Ordering* ordering, const DealtColumns* dealt, const State* state, const Prospects* seen,
    int card,
) noexcept nogil:
    cdef const OrderWeights* weights = ordering.weights
    cdef Kinds laid = _laid_for(seen, card)
    cdef Cards waiting = seen.hidden | state.base
    return (
        _rate_base(ordering, dealt, state, seen, card)
        + weights.per_card_laid * (count(laid) >> 1)
        + weights.per_laid_twin_waiting * count(laid & waiting)
        + weights.parent_hidden * _has(_children_of(seen.hidden), card)
        + weights.parent_is_base * _has(_children_of(state.base), card)
        + weights.twin_waiting * _has(twins(waiting), card)
    )


cdef inline int rate_base_to_home(
    const Ordering* ordering, const DealtColumns* dealt, const State* state, const Prospects* seen,
    int card,
) noexcept nogil:
    cdef const OrderWeights* weights = ordering.weights
    cdef Cards below = suit_below(bit(card))
    return (
        _rate_base(ordering, dealt, state, seen, card)
        + weights.home
        + weights.per_card_built * count(below & state.free)
        + weights.per_unsafe_card * count(below & ~safe(state.home))
        + weights.child_waiting * _has(_parents_of(seen.hidden | state.base), card)
    )


cdef inline int _rate_talon(
    const Ordering* ordering, const Talon* talon, const State* state, const Prospects* seen,
    int card,
) noexcept nogil:
    cdef const OrderWeights* weights = ordering.weights
    cdef Places place = 1U << talon.place[card]
    cdef int rating = (
        weights.per_place * talon.place[card] + weights.turnover * (not state.reach & place)
    )
    if talon.limited:
        rating += weights.per_card_passed * count(seen.playable & come_before(state, place))
        if not state.turnovers:  # Noise would keep early cards from going first, and from sleeping.
            return rating
    return rating + ordering.bias[card]


cdef inline int rate_talon_to_column(
    const Ordering* ordering, const Talon* talon, const State* state, const Prospects* seen,
    int card,
) noexcept nogil:
    cdef const OrderWeights* weights = ordering.weights
    return (
        _rate_talon(ordering, talon, state, seen, card)
        + weights.talon
        + weights.talon_per_card_laid * (count(_laid_for(seen, card)) >> 1)
        + weights.serves_base * _has(_parents_of(state.base), card)
        + weights.serves_hidden * _has(_parents_of(seen.hidden), card)
        + weights.twin_is_base * _has(twins(state.base), card)
        + weights.twin_hidden * _has(twins(seen.hidden), card)
        + weights.talon_per_rank * rank_of(card)
    )


cdef inline int rate_talon_to_home(
    const Ordering* ordering, const Talon* talon, const State* state, const Prospects* seen,
    int card,
) noexcept nogil:
    cdef const OrderWeights* weights = ordering.weights
    return (
        _rate_talon(ordering, talon, state, seen, card)
        + weights.talon_home
        + weights.talon_safe * _has(safe(state.home), card)
        + weights.base_follows * _has(state.base >> 1, card)
        + weights.talon_per_card_built * count(suit_below(bit(card)) & state.free)
    )

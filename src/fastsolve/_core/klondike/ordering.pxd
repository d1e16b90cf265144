# The order in which the verdict search tries its moves. No verdict depends on it.

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport count, lowest, random_below
from fastsolve._core.klondike.cards cimport (
    KINGS, Cards, cards_of, children, either, parents, safe, suit_below, twins
)
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.klondike.state cimport Deal, State, hidden
from fastsolve._core.klondike.talon cimport Talon
from fastsolve._core.notation cimport KING, rank_of

cdef struct Ordering:
    int16_t[64] merit  # Of moving each dealt card.
    int16_t[64] bias  # Random, and new at each restart.
    uint64_t random


cdef inline void begin_ordering(const Layout* layout, Ordering* ordering) noexcept nogil:
    cdef int column, row, card, least
    memset(ordering.bias, 0, sizeof(ordering.bias))
    ordering.random = 1
    for column in range(COLUMNS):
        least = KING + 1
        for row in range(min(layout.size[column], layout.face_down[column] + 1)):
            card = layout.columns[column][row]
            ordering.merit[card] = (40 * row if row else 51) + 3 * rank_of(card) - 17 * least
            least = min(least, rank_of(card))


cdef inline void shake(Ordering* ordering, int spread) noexcept nogil:
    cdef int card
    for card in range(64):
        ordering.bias[card] = random_below(&ordering.random, spread)


cdef inline int _laid(const State* before, const State* after) noexcept nogil:
    return (
        count(before.stock & ~after.stock & ~after.home) + count(after.open) - count(before.open)
    )


cdef inline int rate_base(
    const Ordering* ordering, const Deal* deal, const State* before, const State* after, Cards card
) noexcept nogil:
    cdef int value = (
        ordering.merit[lowest(card)] + ordering.bias[lowest(card)] - 86 * _laid(before, after)
    )
    if after.home & card:
        return (
            value + 114 - 5 * count(before.stock & after.home)
            - 17 * count(suit_below(card) & ~safe(after.home))
        )
    cdef Cards unseen = hidden(deal, before)
    cdef Cards parent = cards_of(parents(either(card)))
    return (
        value - 105 * (parent & unseen != 0) + 45 * (parent & before.base != 0)
        + 45 * (card & KINGS != 0) - 24 * (twins(card) & (unseen | before.base) != 0)
        + 19 * (twins(card) & before.stock != 0)
    )


cdef inline int rate_talon(
    const Ordering* ordering, const Talon* talon, const State* before, const State* after,
    Cards card,
) noexcept nogil:
    cdef int value = (
        ordering.bias[lowest(card)] - 450 - 86 * _laid(before, after)
        - 300 * (before.turnovers - after.turnovers)
        + (-30 if talon.limited else 3) * talon.place[lowest(card)]
    )
    if after.home & card:
        return value + 50 + 100 * ((card & safe(after.home) != 0) + (card << 1 & after.base != 0))
    return (
        value + 150 * (cards_of(children(either(card))) & after.base != 0)
        - 100 * (twins(card) & after.base != 0)
    )

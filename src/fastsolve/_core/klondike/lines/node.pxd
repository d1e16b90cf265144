# A Klondike position as the searches for short lines see it: now every move has a price.
#
# What lies on what matters in one way only: to raise a covered card, its child must first shift to
# the twin, which is a move. A child laid while both parents were uncovered may lie on either, so
# the choice stays open until a raise fixes it. One bit tells it for both twins of a kind.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from fastsolve._core.bits cimport lowest
from fastsolve._core.klondike.cards cimport (
    KINGS, Cards, Kinds, both, children, either, parents, twins
)
from fastsolve._core.klondike.state cimport (
    DealtColumns, Places, State, fill_slot, leave_base, loose, send_home
)

cdef enum:
    RAISE = 64  # A step's code is its card, plus this if it goes home rather than to a column.

cdef struct KlondikeNode:
    State state  # Each talon card is in both `free` and `ordered`. None is open.
    uint32_t fixed  # As half a set of kinds: the loose ones whose parents are settled,
    uint32_t crossed  # and of those, the ones whose C/D twin lies on the S/H parent or the reverse.
    Places waste
    uint16_t move
    int16_t cost
    int16_t bound
    int16_t talon_cost  # A part of the bound; see passes.pxd.
    uint8_t is_swept  # That part is from a sweep, here or before steps that left the talon alone.
    uint8_t laid  # The card just laid from a free stock, if any: the next step must use it.


cdef inline bint is_crossed(Cards child, Cards parent) noexcept nogil:
    return (lowest(child) ^ lowest(parent)) >> 5


cdef inline void _fix(KlondikeNode* node, Cards child, Cards parent) noexcept nogil:
    cdef Kinds kind = either(child)
    node.fixed |= kind
    node.crossed = node.crossed & ~kind | kind * is_crossed(child, parent)


cdef inline void to_column(
    const DealtColumns* dealt, KlondikeNode* node, Cards card
) noexcept nogil:
    """Move a base, a talon card or a foundation's top into a slot."""
    cdef State* state = &node.state
    cdef Cards parent = state.shown & parents(either(card))
    if not (card & KINGS or twins(card) & loose(state) or both(parent)):
        _fix(node, card, parent)
    fill_slot(state, card)
    if state.base & card:
        leave_base(dealt, state, card)
    state.free &= ~card
    state.home &= ~card
    node.cost += 1


cdef inline void to_home(const DealtColumns* dealt, KlondikeNode* node, Cards card) noexcept nogil:
    """Raise a talon card, or a column card that can be uncovered."""
    cdef Kinds kind = either(card)
    cdef Cards child = loose(&node.state) & children(kind)
    cdef uint32_t crossed = node.crossed
    cdef uint32_t fixed = node.fixed
    if node.state.shown & card:
        if child:
            _fix(node, child, twins(card))
            node.cost += (node.crossed ^ crossed) & fixed != 0
        if not twins(card) & loose(&node.state):
            node.fixed &= ~kind
            node.crossed &= ~kind
    send_home(dealt, &node.state, card)
    node.cost += 1

# What IDA* and the beam ask of a game. This is the only file here that names one.
#
# A game supplies a Node, and passes its own tables through the searches as `void* game`.
# Every Node has these fields:
#
#   move    the game's own 16-bit code for the step that led here
#   cost    of that step; at least 1
#   bound   never more than the cost of the cheapest win from here; 0 exactly when won

from libc.stdint cimport uint16_t, uint64_t

cimport fastsolve._core.jungle.lines.adapter as jungle
cimport fastsolve._core.klondike.lines.sleep_sets as commute
cimport fastsolve._core.klondike.lines.adapter as klondike
from fastsolve._core.jungle.lines.node cimport JungleNode
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.klondike.lines.sleep_sets cimport Refuted

ctypedef fused Node:
    KlondikeNode
    JungleNode

cdef enum:
    MAX_CHILDREN = 64
    MAX_KEY_WORDS = 6


cdef inline int children(void* game, const Node* node, Refuted refuted, Node* out) noexcept nogil:
    """Write the children with quick bounds. Some cheapest win begins with one, or is refuted."""
    if Node is KlondikeNode:
        return klondike.children(<klondike.Paths*>game, node, refuted, out)
    else:
        return jungle.children(<jungle.Paths*>game, node, out)


cdef inline void refute(Refuted* refuted, const Node* child) noexcept nogil:
    """No win through this child is within the limit. A game may ignore it, as Jungle does."""
    if Node is KlondikeNode:
        commute.refute(refuted, child.move)


cdef inline Refuted still_refuted(
    void* game, Refuted refuted, const Node* node, const Node* child
) noexcept nogil:
    """The refuted steps that could as well come before the child's, and so stay refuted."""
    if Node is KlondikeNode:
        return commute.still_refuted(&(<klondike.Paths*>game).steps, refuted, node, child)
    else:
        return refuted


cdef inline int sharpen(void* game, Node* node, int enough, int stored) noexcept nogil:
    """A costlier bound, at least `node.bound`. It need not look further once it passes `enough`.

    It may note in the node what will help the bounds of its children.

    `stored` is 0, or a bound from an earlier visit, which a game may return instead.
    """
    if Node is KlondikeNode:
        return stored or klondike.sharpen(<klondike.Paths*>game, node, enough)
    else:
        return jungle.sharpen(<jungle.Paths*>game, node, enough)


cdef inline int key_words(const Node* node) noexcept nogil:
    """A constant of the type: the node is not read."""
    if Node is KlondikeNode:
        return klondike.KEY_WORDS
    else:
        return jungle.KEY_WORDS


cdef inline void write_key(const Node* node, uint64_t* key) noexcept nogil:
    """Equal only for equal positions. The low byte of the first word stays zero."""
    if Node is KlondikeNode:
        klondike.write_key(node, key)
    else:
        jungle.write_key(node, key)


cdef inline uint64_t fingerprint(const Node* node) noexcept nogil:
    """A hash, equal for positions so alike that the beam needs only the cheapest."""
    if Node is KlondikeNode:
        return klondike.fingerprint(node)
    else:
        return jungle.fingerprint(node)


cdef inline int estimate(void* game, const Node* node) noexcept nogil:
    """The beam's guess at the cost of winning, in UNITs. It may err either way."""
    if Node is KlondikeNode:
        return klondike.estimate(<klondike.Paths*>game, node)
    else:
        return jungle.estimate(<jungle.Paths*>game, node)


cdef inline bint examine(void* game, Node* node, int enough) noexcept nogil:
    """The beam's close look at a promising node: it may raise the bound, or turn the node down."""
    if Node is KlondikeNode:
        return klondike.examine(<klondike.Paths*>game, node)
    else:
        return jungle.examine(<jungle.Paths*>game, node, enough)


cdef inline void report(
    void* game, const Node* root, const uint16_t* moves, int size
) noexcept nogil:
    """Publish the win that these steps lead to."""
    if Node is KlondikeNode:
        klondike.report(<klondike.Paths*>game, moves, size)
    else:
        jungle.report(<jungle.Paths*>game, moves, size)

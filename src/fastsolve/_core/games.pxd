# What IDA* and the beam ask of a game. search/ knows the games only through this file.
#
# A game supplies a Node, and passes its own tables through the searches as `void* problem`.
# Every Node has these fields:
#
#   move    the game's own 16-bit code for the step that led here
#   cost    of that step; at least 1
#   bound   never more than the cost of the cheapest win from here; 0 exactly when won

from libc.stdint cimport uint16_t, uint64_t

cimport fastsolve._core.jungle.lines.adapter as jungle
cimport fastsolve._core.jungle.lines.sleep_sets as jungle_sleep
cimport fastsolve._core.klondike.lines.adapter as klondike
cimport fastsolve._core.klondike.lines.sleep_sets as klondike_sleep
from fastsolve._core.jungle.lines.node cimport JungleNode
from fastsolve._core.klondike.lines.node cimport KlondikeNode
from fastsolve._core.runtime.budget cimport Budget

ctypedef fused Node:
    KlondikeNode
    JungleNode

cdef union EitherSleepSet:
    klondike_sleep.SleepSet of_klondike  # The widest: the set is empty when this is.
    jungle_sleep.SleepSet of_jungle

ctypedef EitherSleepSet SleepSet  # Steps with which no win begins that is within the limit.

cdef enum:
    MAX_SUCCESSORS = 64
    MAX_KEY_WORDS = 6


cdef inline int successors(
    void* problem, const Node* node, SleepSet asleep, Node* out
) noexcept nogil:
    """Write the successors, with quick bounds, and return their number.

    An optimal line starts with one of them, or with a step in the sleep set.
    """
    if Node is KlondikeNode:
        return klondike.successors(<klondike.Problem*>problem, node, asleep.of_klondike, out)
    else:
        return jungle.successors(<jungle.Problem*>problem, node, asleep.of_jungle, out)


cdef inline SleepSet empty_sleep_set() noexcept nogil:
    cdef SleepSet asleep
    asleep.of_klondike = klondike_sleep.SleepSet(0, 0)
    return asleep


cdef inline bint is_empty(SleepSet asleep) noexcept nogil:
    return not asleep.of_klondike.lays | asleep.of_klondike.raises


cdef inline void add_to_sleep_set(SleepSet* asleep, const Node* child) noexcept nogil:
    """No win through this child is within the limit."""
    if Node is KlondikeNode:
        klondike_sleep.add_to_sleep_set(&asleep.of_klondike, child.move)
    else:
        asleep.of_jungle |= jungle_sleep.move_bit(child.slot, child.piece)


cdef inline SleepSet still_asleep(
    void* problem, SleepSet asleep, const Node* node, const Node* child
) noexcept nogil:
    """The sleeping steps that could as well come before the child's, and so sleep on."""
    if Node is KlondikeNode:
        asleep.of_klondike = klondike_sleep.still_asleep(
            &(<klondike.Problem*>problem).steps, asleep.of_klondike, node, child
        )
    else:
        asleep.of_jungle = jungle_sleep.still_asleep(asleep.of_jungle, node, child)
    return asleep


cdef inline int early_bound(void* problem, Node* node, int enough) noexcept nogil:
    """IDA*'s first look at each successor, before the table and before it searches any of them.

    It may raise `node.bound`, and need not look further once that passes `enough`.
    """
    if Node is KlondikeNode:
        return node.bound
    else:
        return jungle.early_bound(<jungle.Problem*>problem, node, enough)


cdef inline int full_bound(void* problem, Node* node, int enough, int stored) noexcept nogil:
    """A costlier bound, at least `node.bound`. It need not look further once it passes `enough`.

    It may note in the node what will help the bounds of its children.

    `stored` is 0, or a bound from an earlier visit, which a game may return instead.
    """
    if Node is KlondikeNode:
        return stored or klondike.full_bound(<klondike.Problem*>problem, node, enough)
    else:
        return node.bound


cdef inline void* problem_for_worker(
    Budget* budget, void* problem, const Node* root
) noexcept nogil:
    """One that a thread may use in IDA* beside others, or NULL. The node is not read."""
    if Node is KlondikeNode:
        return problem  # IDA* only reads it.
    else:
        return jungle.copy_problem(budget, <jungle.Problem*>problem)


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


cdef inline int estimate(void* problem, const Node* node) noexcept nogil:
    """The beam's guess at the cost of winning, in UNITs. It may err either way."""
    if Node is KlondikeNode:
        return klondike.estimate(<klondike.Problem*>problem, node)
    else:
        return jungle.estimate(<jungle.Problem*>problem, node)


cdef inline bint examine(void* problem, Node* node, int enough) noexcept nogil:
    """The beam's close look at a promising node: it may raise the bound, or turn the node down."""
    if Node is KlondikeNode:
        return klondike.examine(<klondike.Problem*>problem, node)
    else:
        return jungle.examine(<jungle.Problem*>problem, node, enough)


cdef inline void report(
    void* problem, const Node* root, const uint16_t* moves, int size
) noexcept nogil:
    """Publish the win that these steps lead to."""
    if Node is KlondikeNode:
        klondike.report(<klondike.Problem*>problem, moves, size)
    else:
        jungle.report(<jungle.Problem*>problem, moves, size)

# The two forms in which the verdict search is compiled.

cdef struct FreeForm:  # No ordered card, and take-backs: draw one, or the end of any other game.
    bint real  # Not a relaxation: a win here is the player's.

cdef struct OrderedForm:
    bint real
    int width  # Of a relaxed game; see talon.pxd.

ctypedef fused Form:
    FreeForm
    OrderedForm

# The score of one position: what is home once its free cards have gone there too.
#
# Macro moves leave a free card in the stock until it is needed (verdict/macros.pxd), so the search
# never sends the last ones home. No other card needs this: each goes home by a move of its own.

from fastsolve._core.bits cimport count, first
from fastsolve._core.klondike.cards cimport DECK, FLOOR, Cards, both, either, ready, run_from_floor
from fastsolve._core.klondike.state cimport DealtColumns, State, send_home


cdef inline int cards_home(Cards home) noexcept nogil:
    return count(home & DECK)


cdef inline int tally_bound(const State* state) noexcept nogil:
    """What `cash_in` would score if no twin were stuck in a column."""
    return cards_home(run_from_floor(state.home | state.free))


cdef inline void cash_in(const DealtColumns* dealt, State* state) noexcept nogil:
    """Send home as many free cards as can go, and leave no kind open.

    They go rank by rank, so that a card leaves its parent before the parent's turn. Of open twins
    that are both wanted, the one in the column may be covered and stay, so both choices are tried.
    """
    cdef State other
    cdef Cards going, rivals, rank = FLOOR << 1
    while rank & DECK:
        going = rank & ready(state.home) & state.free
        rivals = both(going) & state.open
        if rivals:
            other = state[0]
            send_home(dealt, state, first(rivals))
            if state.shown & rivals:  # The twin is stuck.
                send_home(dealt, &other, state.shown & rivals)
                cash_in(dealt, &other)
                cash_in(dealt, state)
                if cards_home(other.home) > cards_home(state.home):
                    state[0] = other
                return
        elif going:
            send_home(dealt, state, first(going))
        else:
            rank <<= 1
    while state.open:  # Neither twin is wanted, so either may be the one in the column.
        going = first(state.open)
        state.open ^= either(going)
        state.free ^= going
        state.shown |= going

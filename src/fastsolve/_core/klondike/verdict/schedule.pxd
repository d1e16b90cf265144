# When the verdict search restarts, and when it asks a relaxed game. No verdict depends on this.
#
# A *dive* is the search between two restarts. "Free" means that the talon's order does not matter
# and that cards may be taken back. Counts are in nodes.

from libc.stdint cimport uint64_t

from fastsolve._core.klondike.state cimport State
from fastsolve._core.klondike.talon cimport Talon, draws_one

cdef enum:
    # The first dive. A shorter one leaves a bad early move sooner, but cuts more easy wins short.
    FREE_ALLOWANCE = 150
    ORDERED_ALLOWANCE = 200
    RELAXED_ALLOWANCES = 4  # Between two dives, each relaxed game of the root gets this many.

    # Added to the move order at a restart, in its points. More noise strays further from the last
    # dive's mistake, and from the fitted order too.
    FREE_NOISE = 600
    ORDERED_NOISE = 800

    # A wider relaxed game refutes more positions, and costs more to decide.
    WIDTH_STEP = 6
    HARD_DEAL = 5000  # From here on the real game asks width 12 instead of 6,
    HARDEST_DEAL = 50000  # and from here on 18.

    # Asking a relaxed game is wasted on a position that is about to win, as most are early on.
    PATIENCE = 16  # So the real game first spends this much on a position,
    PATIENT_UNTIL = 1500  # until the deal has cost this much.
    LAST_PASS_PATIENCE = 200  # In the last pass, freeing the talon gives too much away.

    # Take-backs make a relaxed game quick to decide, but hide a loss that is due to their ban.
    KEEP_BAN_AFTER = 3000


cdef inline uint64_t first_allowance(bint free) noexcept nogil:
    return FREE_ALLOWANCE if free else ORDERED_ALLOWANCE


cdef inline uint64_t next_allowance(uint64_t allowance) noexcept nogil:
    return allowance + allowance // 2


cdef inline int noise_spread(bint free) noexcept nogil:
    return FREE_NOISE if free else ORDERED_NOISE


cdef inline int widest_relaxed_game(const Talon* talon, uint64_t nodes) noexcept nogil:
    if talon.limited:  # The sweep sees more than a width does, but for the front of draw three.
        return WIDTH_STEP if nodes > HARD_DEAL and not draws_one(talon) else 0
    return WIDTH_STEP * (1 + (nodes > HARD_DEAL) + (nodes > HARDEST_DEAL))


cdef inline int relaxation_delay(
    const Talon* talon, const State* state, bint real, uint64_t nodes
) noexcept nogil:
    """What a position may cost before the next looser game is asked about it."""
    if talon.limited:
        return PATIENCE if state.turnovers else LAST_PASS_PATIENCE
    if real:
        return PATIENCE if nodes <= PATIENT_UNTIL else 0
    return 1 if nodes <= HARD_DEAL else 0

# A whole game of the fair player. This is the only file here that touches a face-down card.

from fastsolve._core.bits cimport bit, lowest
from fastsolve._core.klondike.cards cimport Cards
from fastsolve._core.klondike.fair.endgame cimport can_win, is_all_known
from fastsolve._core.klondike.fair.network cimport Network
from fastsolve._core.klondike.fair.plans cimport Plan, goal_of
from fastsolve._core.klondike.fair.player cimport Effort, Player, choose, open_player
from fastsolve._core.klondike.fair.view cimport Hidden, View, lifted, look_at, turn_up
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.klondike.state cimport State
from fastsolve._core.notation cimport Card
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef struct Table:  # What the dealer knows.
    Card[64] under  # The face-down card beneath each base, and beneath each face-down card.


cdef inline void set_table(const Layout* layout, Table* table) noexcept nogil:
    cdef int column, row
    for column in range(COLUMNS):
        for row in range(layout.face_down[column]):
            table.under[layout.columns[column][row + 1]] = layout.columns[column][row]


cdef inline Cards card_under(
    const Table* table, const Hidden* hidden, const State* state
) noexcept nogil:
    """The card that really turns up where a base has left."""
    return bit(table.under[lowest(lifted(hidden, state))])


cdef inline void follow(const Table* table, const Plan* plan, View* view) noexcept nogil:
    """Carry a plan out, and see the card."""
    cdef Hidden hidden = view.hidden
    cdef State goal = goal_of(view, plan)
    turn_up(&hidden, &goal, card_under(table, &hidden, &goal), view)


cdef inline Verdict play_fairly(
    Budget* budget, const Network* network, const Effort* effort, const Layout* layout
) noexcept nogil:
    """What comes of following the advice. LOST says nothing of whether the deal could be won."""
    cdef Player* player = open_player(budget, network, effort)
    cdef bint won = player and wins_fairly(player, layout)
    return UNKNOWN if budget.stopped else WON if won else LOST


cdef inline bint wins_fairly(Player* player, const Layout* layout) noexcept nogil:
    """Whether following the advice wins. The answer means nothing if the budget has stopped."""
    cdef const Plan* plan
    cdef Table table
    cdef View view
    set_table(layout, &table)
    look_at(layout, &player.talon, &view)
    while not is_all_known(&view):
        plan = choose(player, &view)
        if not plan:
            return False
        follow(&table, plan, &view)
    return can_win(player.budget, &player.talon, &view)

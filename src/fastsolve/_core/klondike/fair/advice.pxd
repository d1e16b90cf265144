# The fair player at a real table: its next plan as moves, and the chance after a plan.

from fastsolve._core.klondike.fair.directions cimport write_plan
from fastsolve._core.klondike.fair.network cimport Chance, Network
from fastsolve._core.klondike.fair.plans cimport Plan
from fastsolve._core.klondike.fair.player cimport Effort, Player, chance_of, choose, open_player
from fastsolve._core.klondike.fair.view cimport View, look_at
from fastsolve._core.klondike.rules cimport COLUMNS, Layout, play
from fastsolve._core.notation cimport NO_CARD, Move
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.outcome cimport Line


cdef inline void advise(
    Budget* budget, const Network* network, const Effort* effort, const Layout* layout, Line* line
) noexcept nogil:
    """The line stays empty if no card can be turned up, or the budget stops before that is seen."""
    cdef Player* player = open_player(budget, network, effort)
    cdef Layout blind = _blinded(layout)
    cdef const Plan* plan
    cdef View view
    if player:
        look_at(&blind, &player.talon, &view)
        plan = choose(player, &view)
        if plan:
            write_plan(budget, &blind, &player.talon, &view, plan, line)


cdef inline Chance chance_after(
    Budget* budget, const Network* network, const Effort* effort, const Layout* layout, Move move
) noexcept nogil:
    """The move must turn a card up. The answer means nothing if the budget stops."""
    cdef Player* player = open_player(budget, network, effort)
    cdef Layout blind = _blinded(layout)
    cdef View before, after
    if not player:
        return 0
    look_at(&blind, &player.talon, &before)
    play(&blind, move)
    look_at(&blind, &player.talon, &after)
    return chance_of(player, &before.hidden, &after.state)


cdef inline Layout _blinded(const Layout* layout) noexcept nogil:
    cdef Layout blind = layout[0]
    cdef int column, row
    for column in range(COLUMNS):
        for row in range(blind.face_down[column]):
            blind.columns[column][row] = NO_CARD
    return blind

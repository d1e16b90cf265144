"""A person-like Klondike player, for levels.py. It sees no hidden card, and never undoes a move.

It takes the most attractive move that it notices, and taps when it notices none. It shares nothing
with the grading search but the rules.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport random_below
from fastsolve._core.boundary cimport layout_of
from fastsolve._core.klondike.rules cimport (
    COLUMNS, MAX_MOVES, NOWHERE, TALON_ROOM, Layout, can_turn, find_face_up, is_won, legal_moves,
    play, top_of_waste
)
from fastsolve._core.notation cimport (
    FOUNDATION, KING, TURN, Card, Move, moved_card, rank_of, target_of
)

cdef enum:
    OVERLOOKED = 10  # Of a hundred moves, each time that it looks.
    WHIM = 30  # The most that chance adds to the appeal of a move.
    PATIENCE = 60  # Looks in a row without moving a card. That is over two passes.


def wins(bytes packed, int games, uint64_t seed):
    """How many of so many games of one deal it wins."""
    cdef Layout deal = layout_of(packed)
    cdef int won = 0
    for _ in range(games):
        won += _plays_to_a_win(deal, &seed)
    return won


cdef bint _plays_to_a_win(Layout layout, uint64_t* chance) noexcept:
    cdef int idle = 0
    cdef Move move
    while idle < PATIENCE and not is_won(&layout):
        move = _choose(_as_seen(layout), chance)
        idle = idle + 1 if move == TURN else 0
        if move != TURN or can_turn(&layout):
            play(&layout, move)
    return is_won(&layout)


cdef Layout _as_seen(Layout layout) noexcept:
    """Without the face-down cards, and without any of the talon but the top of the waste."""
    cdef Card top = top_of_waste(&layout)
    cdef int column
    for column in range(COLUMNS):
        memset(layout.columns[column], 0, layout.face_down[column])
    memset(layout.talon, 0, TALON_ROOM)
    if top:
        layout.talon[layout.turned - 1] = top
    return layout


cdef Move _choose(Layout seen, uint64_t* chance) noexcept:
    cdef Move[MAX_MOVES] moves
    cdef Move chosen = TURN
    cdef int i, appeal, best = 0
    for i in range(legal_moves(&seen, moves)):
        appeal = 0 if moves[i] == TURN else _appeal(&seen, moves[i])
        if appeal and random_below(chance, 100) >= OVERLOOKED:
            appeal += random_below(chance, WHIM)
            if appeal > best:
                chosen, best = moves[i], appeal
    return chosen


cdef int _appeal(const Layout* seen, Move move) noexcept:
    """0 for a move that it never makes: taking a card back, or splitting a run."""
    cdef Card card = moved_card(move)
    cdef int row = 0
    cdef int column = find_face_up(seen, card, &row)
    cdef bint is_lowest = column != NOWHERE and row == seen.face_down[column]
    if is_lowest and row:  # A card turns up.
        return 70 + 4 * row
    if target_of(move) == FOUNDATION:
        return 90 - 5 * rank_of(card)
    if card == top_of_waste(seen):
        return 50
    return 40 if is_lowest and rank_of(card) != KING else 0

# A shorter line to the same score, by small edits. It is not proved to be the shortest.
#
# The search's line makes many moves that the score does not need, and taps far to make them. An
# edit drops one move, or plays a talon card at another time. The line is then played again, with
# fresh taps and without the moves that are no longer legal, and is kept if it scores sooner.

from fastsolve._core.bits cimport bit
from fastsolve._core.klondike.cards cimport Cards, ready, tops
from fastsolve._core.klondike.line_writer cimport (
    LineWriter, find_slot, from_column, from_home, from_talon, open_writer, raise_from_column,
    row_of
)
from fastsolve._core.klondike.rules cimport (
    NOWHERE, TALON_ROOM, Layout, can_turn, top_of_waste, turn
)
from fastsolve._core.klondike.score.record cimport Score, adopt_draft
from fastsolve._core.klondike.score.tally cimport cards_home
from fastsolve._core.notation cimport FOUNDATION, TURN, Card, Move, moved_card, target_of
from fastsolve._core.runtime.budget cimport Budget, in_time
from fastsolve._core.runtime.outcome cimport make_room, moves_of

cdef enum:
    MOST_TAPS = 2 * TALON_ROOM + 1  # The rest of one pass and all of the next show every card.
    DROPPED = -1


cdef inline void shorten_score_line(
    Budget* budget, const Layout* layout, Score* score
) noexcept nogil:
    """Dropping moves is quick, so that is done even when the budget has stopped."""
    cdef int size = score.line.size + 1
    while score.line.size < size:
        size = score.line.size
        _drop_moves(budget, layout, score)
        if score.line.size == size:
            _reorder_talon(budget, layout, score)


cdef inline void _drop_moves(Budget* budget, const Layout* layout, Score* score) noexcept nogil:
    cdef int index
    for index in range(score.line.size - 1, -1, -1):
        if _moves_card(score, index):
            _try_edit(budget, layout, score, index, DROPPED)


cdef inline void _reorder_talon(Budget* budget, const Layout* layout, Score* score) noexcept nogil:
    cdef Cards talon = 0
    cdef int index, before
    for index in range(layout.talon_size):
        talon |= bit(layout.talon[index])
    for index in range(score.line.size):
        if index >= score.line.size or not in_time(budget):  # The line shrinks as it is edited.
            return
        if not bit(moved_card(moves_of(&score.line)[index])) & talon:
            continue
        for before in range(score.line.size):
            if _moves_card(score, before) and _try_edit(budget, layout, score, index, before):
                break


cdef inline bint _moves_card(const Score* score, int index) noexcept nogil:
    return index < score.line.size and moves_of(&score.line)[index] != TURN


cdef inline bint _try_edit(
    Budget* budget, const Layout* layout, Score* score, int edited, int before
) noexcept nogil:
    """Make the move at `edited` just before another one, or not at all, if that is shorter."""
    cdef const Move* moves = moves_of(&score.line)
    cdef int index, size = score.line.size
    cdef LineWriter writer
    if not make_room(budget, &score.draft, size + 2 * (MOST_TAPS + 1)):  # So no move is lost.
        return False
    open_writer(budget, layout, &score.draft, &writer)
    for index in range(size):
        if index == before:
            _play_if_legal(&writer, moves[edited])
        if index != edited and moves[index] != TURN and cards_home(writer.layout.home) < score.home:
            _play_if_legal(&writer, moves[index])
        if score.draft.size >= size:
            return False
        if cards_home(writer.layout.home) == score.home:
            adopt_draft(score)
            return True
    return False


cdef inline void _play_if_legal(LineWriter* writer, Move move) noexcept nogil:
    """Send the move's card home, or to any column that takes it, from wherever it is now."""
    cdef const Layout* layout = &writer.layout
    cdef Card card = moved_card(move)
    cdef int target = FOUNDATION
    if target_of(move) != FOUNDATION:
        target = find_slot(writer, card)
    if target == NOWHERE or target == FOUNDATION and not bit(card) & ready(layout.home):
        return
    if bit(card) & writer.talon:
        if _comes_up(layout[0], card):
            from_talon(writer, card, target)
    elif bit(card) & layout.home:
        if layout.take_back and bit(card) & tops(layout.home):
            from_home(writer, card, target)
    elif row_of(writer, card) >= layout.face_down[writer.column[card]]:
        if target == FOUNDATION:
            raise_from_column(writer, card)
        else:
            from_column(writer, card, target)


cdef inline bint _comes_up(Layout layout, Card card) noexcept nogil:
    cdef int taps = 0
    while top_of_waste(&layout) != card and can_turn(&layout) and taps < MOST_TAPS:
        turn(&layout)
        taps += 1
    return top_of_waste(&layout) == card

# Whether a move can be the first to make a clause false: the checker's cases, in its own order.
#
# A case is *closed* when propagation finds it absurd. Each `_close` function splits a case further,
# and returns false once enough cases have stayed open.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport bit, count, pop_index
from fastsolve._core.klondike.cards cimport DECK, Cards
from fastsolve._core.klondike.losses.atoms cimport (
    HOME, LAID, LASTS, LAST_VARIABLE, NONE_PLAYED, PASSES, TALON, UNMOVED, Atoms, about, being,
    joined, meet, not_being, variables_of, without
)
from fastsolve._core.klondike.losses.model cimport (
    Model, Play, is_from_talon, is_move, is_ordered, list_places, needing_room, obstacles,
    rivals_of, state_after
)
from fastsolve._core.klondike.losses.propagation cimport Case, Reasoner, any_state, strike
from fastsolve._core.klondike.losses.samples cimport (
    Samples, add_state, state_at, state_without, walk
)
from fastsolve._core.klondike.rules cimport COLUMNS
from fastsolve._core.notation cimport Card
from fastsolve._core.runtime.budget cimport spend

cdef enum:
    WALKS_FROM_NEW_STATE = 8
    NODES_FOR_A_START = 8  # Drawing all the consequences of the clauses takes as long as so many.

cdef struct Prover:
    const Model* model
    Samples* samples
    Reasoner reasoner
    bint exploring  # An open case that holds a known state is played, which gives a new state.
    Play play  # The move in question.
    int open_cases
    int most_open
    Atoms first_open  # The atoms that are false in the first open case.


cdef inline int count_open(Prover* prover, int index, int most) noexcept nogil:
    """Count the open cases of a clause, up to `most`. With none, see `guesses_used`.

    The goal has one case: the win. A stopped budget leaves every clause open.
    """
    cdef Atoms clause = prover.reasoner.clauses.atoms[index]
    spend(prover.samples.budget, NODES_FOR_A_START * prover.reasoner.clauses.changed)
    cdef Case case = any_state(&prover.reasoner)
    cdef Cards cards = variables_of(clause) & DECK
    cdef Card card
    cdef int source, target
    prover.open_cases, prover.most_open = 0, most
    if index == prover.reasoner.clauses.goal:
        if strike(&prover.reasoner, &case, clause):
            _leave_open(prover, case)
        return prover.open_cases
    if clause.words[TALON]:
        cards |= prover.model.in_talon
    while cards:
        card = pop_index(&cards)
        for source in range(UNMOVED, HOME + 1):
            for target in range(LAID, HOME + 1):
                prover.play = Play(card, source, target, False)
                if is_move(prover.model, prover.play) and not _close_move(prover, case, clause):
                    return most
    return most if prover.samples.budget.stopped else prover.open_cases


cdef inline bint _suppose_not(Prover* prover, Case* case, Atoms atoms) noexcept nogil:
    return spend(prover.samples.budget, 1) and strike(&prover.reasoner, case, atoms)


cdef inline bint _close_move(Prover* prover, Case case, Atoms clause) noexcept nogil:
    """Suppose that the move leaves the clause false."""
    cdef const Model* model = prover.model
    cdef Play play = prover.play
    cdef Atoms ended = being(play.source, bit(play.card))
    cdef Atoms begun = being(play.target, bit(play.card))
    cdef Atoms unchanged = without(clause, about(clause, bit(play.card)))
    if is_from_talon(model, play):
        ended.words[TALON] = LASTS | PASSES
        begun.words[TALON] = bit(model.place[play.card])
        unchanged = without(unchanged, about(clause, LAST_VARIABLE))
    if meet(clause, begun) or not meet(clause, ended):
        return True
    if not _close_with(prover, case, unchanged):
        return False
    if not (model.counts_passes and is_from_talon(model, play)):
        return True
    cdef uint64_t passes_after = model.every.words[TALON] & PASSES & ~clause.words[TALON]
    unchanged.words[TALON] = PASSES & ~(passes_after >> 1)
    prover.play.turnover = True
    return _close_with(prover, case, unchanged)


cdef inline bint _close_with(Prover* prover, Case case, Atoms false) noexcept nogil:
    cdef Card guest = needing_room(prover.model, prover.play)
    if not _suppose_not(prover, &case, joined(false, obstacles(prover.model, prover.play))):
        return True
    return _close_room(prover, case, guest, 0, 0) if guest else _close_talon(prover, case)


cdef inline bint _close_room(
    Prover* prover, Case case, Card guest, int first_place, int opened
) noexcept nogil:
    """So many places are open already. Open one more, and let at most so many rivals be laid."""
    cdef Atoms[COLUMNS] shut
    cdef Cards away, rivals = rivals_of(guest)
    cdef Cards mover = bit(prover.play.card) & rivals  # It is not laid, so it counts as away.
    cdef Case wider, spare
    cdef int place
    for place in range(first_place, list_places(prover.model, guest, shut)):
        wider = case
        if not _suppose_not(prover, &wider, shut[place]):
            continue
        away = rivals
        while away:
            if count(away) == count(rivals) - opened and away & mover == mover:
                spare = wider
                if _suppose_not(prover, &spare, being(LAID, away)):
                    if not _close_talon(prover, spare):
                        return False
            away = away - 1 & rivals
        if opened + 1 < count(rivals):
            if not _close_room(prover, wider, guest, place + 1, opened + 1):
                return False
    return True


cdef inline bint _close_talon(Prover* prover, Case case) noexcept nogil:
    """Go through the ways in which the card can come to the top of the waste."""
    cdef const Model* model = prover.model
    cdef int gap, place = model.place[prover.play.card]
    if not is_ordered(model, prover.play):
        return _close_last(prover, case)
    if prover.exploring and _known_state(prover, case) < 0:
        return _leave_open(prover, case)  # A guess may close it whatever the order.
    if model.draw == 1:
        if prover.play.turnover:
            return _close_last(prover, case)
        if not _close_gaps(prover, case, bit(place + 1) - 1):
            return False
    elif not _close_threes(prover, case, place, 1):
        return False
    if prover.play.turnover:
        return True
    for gap in range(place + 1, model.talon_size):  # The cards between have gone.
        if not _close_gaps(prover, case, bit(gap)):
            return False
        if not _suppose_not(prover, &case, being(UNMOVED, bit(model.talon[gap]))):
            return True
    return _close_last(prover, case)  # It is the last of all.


cdef inline bint _close_threes(Prover* prover, Case case, int gap, int cards) noexcept nogil:
    """So many cards are left from the place `gap` up to the mover's. Count on backwards."""
    cdef const Model* model = prover.model
    if cards % 3 == 0:
        if gap == 0 and (prover.play.turnover or not model.counts_passes):
            return _close_last(prover, case)
        if not prover.play.turnover and not _close_gaps(prover, case, bit(gap)):
            return False
    if gap == 0:
        return True
    cdef Cards card = bit(model.talon[gap - 1])
    cdef Case gone = case
    if _suppose_not(prover, &gone, being(UNMOVED, card)):
        if not _close_threes(prover, gone, gap - 1, cards):
            return False
    if _suppose_not(prover, &case, not_being(UNMOVED, card)):
        return _close_threes(prover, case, gap - 1, cards + 1)
    return True


cdef inline bint _close_gaps(Prover* prover, Case case, uint64_t gaps) noexcept nogil:
    """Suppose that the last card played left the waste ending just before one of these places."""
    cdef uint64_t lasts = gaps | (gaps >> prover.model.turned & 1) << NONE_PLAYED
    if not _suppose_not(prover, &case, being(TALON, LASTS & ~lasts)):
        return True
    return _close_last(prover, case)


cdef inline bint _close_last(Prover* prover, Case case) noexcept nogil:
    """The case cannot be split further: every state in it allows the move."""
    cdef int known = _known_state(prover, case) if prover.exploring else -1
    if known < 0:
        return _leave_open(prover, case)
    cdef Atoms state = state_after(prover.model, state_at(prover.samples, known), prover.play)
    add_state(prover.samples, state)
    for _ in range(WALKS_FROM_NEW_STATE):
        walk(prover.samples, state)
    return False


cdef inline int _known_state(const Prover* prover, Case case) noexcept nogil:
    return state_without(prover.samples, without(prover.model.every, case.possible))


cdef inline bint _leave_open(Prover* prover, Case case) noexcept nogil:
    if not prover.open_cases:
        prover.first_open = without(prover.model.every, case.possible)
    prover.open_cases += 1
    return prover.open_cases < prover.most_open

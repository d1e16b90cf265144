# Unit propagation, as `Game.given` of the checker, with a record of the guesses that it uses.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport count, first, pop_index, rarely
from fastsolve._core.klondike.cards cimport KINGS, Cards
from fastsolve._core.klondike.losses.atoms cimport (
    ATOMS, HOME, LAID, LASTS, TALON, UNMOVED, Atoms, Variables, about, common, is_empty, joined,
    meet, no_atoms, variables_of, without
)
from fastsolve._core.klondike.losses.clauses cimport (
    MAX_WATCHES, ONE_LAST_WATCH, ClauseSet, Clauses, empty_set, list_watches, put, words_in_use
)
from fastsolve._core.klondike.rules cimport COLUMNS

cdef struct Case:
    Atoms possible
    int steps  # Those of the trail that led to it.

cdef struct Inference:
    Atoms struck
    int clause

cdef struct Reasoner:
    Clauses* clauses
    Atoms every
    Cards floors
    Case always  # What the live clauses imply, unless they have changed.
    Inference[ATOMS] trail  # Each strikes an atom at least.
    ClauseSet used  # The guesses behind the contradictions so far,
    Atoms needed  # but for those that make these atoms false in `always`.


cdef inline Case any_state(Reasoner* reasoner) noexcept nogil:
    """Begin an argument, from the live clauses. The start obeys them, so they are not absurd."""
    cdef Clauses* clauses = reasoner.clauses
    cdef Atoms struck = no_atoms()
    cdef uint64_t units
    cdef int word
    empty_set(&reasoner.used)
    reasoner.needed = no_atoms()
    if clauses.changed:
        clauses.changed = False
        reasoner.always = Case(reasoner.every, 0)
        for word in range(words_in_use(clauses)):
            units = clauses.units.words[word] & clauses.live.words[word]
            while units:
                _apply(reasoner, &reasoner.always, 64 * word + pop_index(&units), &struck)
        _propagate(reasoner, &reasoner.always, struck)
    return reasoner.always


cdef inline bint strike(Reasoner* reasoner, Case* case, Atoms atoms) noexcept nogil:
    """Take these atoms to be false, and draw the consequences. False if the case is absurd."""
    cdef Atoms struck = common(case.possible, atoms)
    case.possible = without(case.possible, atoms)
    cdef Variables emptied = variables_of(struck) & ~variables_of(case.possible)
    if emptied:
        _blame(reasoner, case, without(about(reasoner.every, first(emptied)), atoms))
        return False
    return _propagate(reasoner, case, struck)


cdef inline const ClauseSet* guesses_used(Reasoner* reasoner) noexcept nogil:
    """End an argument: the guesses on which its contradictions rest."""
    _trace(reasoner, reasoner.needed, 0, reasoner.always.steps)
    return &reasoner.used


cdef inline bint _propagate(Reasoner* reasoner, Case* case, Atoms struck) noexcept nogil:
    cdef const Clauses* clauses = reasoner.clauses
    cdef int[MAX_WATCHES] watches
    cdef uint64_t active, woken
    cdef bint kings_have_room
    cdef int total, word, index, i
    while not is_empty(struck):
        total = list_watches(struck, watches)
        if struck.words[TALON] & LASTS and count(case.possible.words[TALON] & LASTS) == 1:
            watches[total] = ONE_LAST_WATCH
            total += 1
        kings_have_room = _kings_have_room(reasoner, case.possible)
        struck = no_atoms()
        for word in range(words_in_use(clauses)):
            active = clauses.live.words[word]
            if kings_have_room:
                active &= ~clauses.of_kings.words[word]
            if not active:
                continue
            woken = 0
            for i in range(total):
                woken |= clauses.watching[watches[i]].words[word]
            woken &= active
            while woken:
                index = 64 * word + pop_index(&woken)
                if rarely(_tells(clauses.atoms[index], case.possible)):
                    if not _apply(reasoner, case, index, &struck):
                        return False
    return True


cdef inline bint _kings_have_room(const Reasoner* reasoner, Atoms possible) noexcept nogil:
    """Whether some column need not be taken, in which case their laws imply nothing."""
    cdef Cards unmoved = reasoner.floors & ~(possible.words[LAID] | possible.words[HOME])
    cdef Cards laid = KINGS & ~(possible.words[UNMOVED] | possible.words[HOME])
    return count(unmoved | laid) < COLUMNS


cdef inline bint _tells(Atoms clause, Atoms possible) noexcept nogil:
    """Whether at most one variable can still make the clause true, and that one need not."""
    cdef Variables able = variables_of(common(possible, clause))
    cdef Variables unsure = variables_of(without(possible, clause))
    return not (able & able - 1 | able & ~unsure)


cdef inline bint _apply(Reasoner* reasoner, Case* case, int index, Atoms* struck) noexcept nogil:
    """The one variable that can still make the clause true must do so. False if there is none."""
    cdef Atoms left = common(reasoner.clauses.atoms[index], case.possible)
    cdef Variables variables = variables_of(left)
    if not variables:
        _use(reasoner, index)
        _blame(reasoner, case, reasoner.clauses.atoms[index])
        return False
    cdef Atoms others = without(about(case.possible, variables), left)
    if not is_empty(others):
        reasoner.trail[case.steps] = Inference(others, index)
        case.steps += 1
        case.possible = without(case.possible, others)
        struck[0] = joined(struck[0], others)
    return True


cdef inline void _blame(Reasoner* reasoner, const Case* case, Atoms needed) noexcept nogil:
    """A contradiction rests on these atoms being false."""
    needed = _trace(reasoner, needed, reasoner.always.steps, case.steps)
    reasoner.needed = joined(reasoner.needed, needed)


cdef inline Atoms _trace(Reasoner* reasoner, Atoms needed, int begin, int end) noexcept nogil:
    """Go back over a part of the trail, noting the guesses that made these atoms false.

    Returns all the atoms that had to be false for that.
    """
    cdef const Inference* inference
    cdef int step
    for step in range(end - 1, begin - 1, -1):
        inference = &reasoner.trail[step]
        if meet(inference.struck, needed):
            _use(reasoner, inference.clause)
            needed = joined(needed, without(
                reasoner.clauses.atoms[inference.clause],
                about(reasoner.every, variables_of(inference.struck)),
            ))
    return needed


cdef inline void _use(Reasoner* reasoner, int index) noexcept nogil:
    if index > reasoner.clauses.goal:
        put(&reasoner.used, index, True)

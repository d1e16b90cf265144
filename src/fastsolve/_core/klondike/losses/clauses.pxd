# The clauses of a proof in the making: first the checker's laws, then the goal, then guesses.
#
# The goal says that some card is not home. It is to be shown, so it is never live.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, lowest, pop, pop_index, require
from fastsolve._core.klondike.cards cimport DECK, KINGS, Cards
from fastsolve._core.klondike.losses.atoms cimport (
    FIRST_PASS, HOME, LAID, LASTS, NONE_PLAYED, PASSES, TALON, UNMOVED, Atoms, Variables, about,
    being, joined, not_being, variables_of, without
)
from fastsolve._core.klondike.losses.model cimport Model, list_places, next_lower, rivals_of
from fastsolve._core.klondike.rules cimport COLUMNS
from fastsolve._core.notation cimport Card

cdef enum:
    MAX_CLAUSES = 4096  # The laws are under 1,000.
    SET_WORDS = MAX_CLAUSES // 64

    LAST_WATCH = 3 * 64  # Each atom of a card is a watch. These are for the other two variables,
    PASS_WATCH = LAST_WATCH + 1
    ONE_LAST_WATCH = LAST_WATCH + 2  # and this for the laws that wait until `last` is known.
    MAX_WATCHES = LAST_WATCH + 3

cdef struct ClauseSet:
    uint64_t[SET_WORDS] words

cdef struct Clauses:
    Atoms[MAX_CLAUSES] atoms
    ClauseSet[MAX_WATCHES] watching  # The clauses that must be looked at when an atom is struck.
    ClauseSet live  # Taken to be true.
    ClauseSet units  # About one variable.
    ClauseSet of_kings  # Their laws of room: a quarter of all, and seldom of use.
    ClauseSet checked  # No move is the first to make it false, given the guesses that it uses.
    int size
    int goal
    bint changed  # What is live, since its consequences were last drawn.


cdef inline void empty_set(ClauseSet* members) noexcept nogil:
    memset(members, 0, sizeof(ClauseSet))


cdef inline bint has(const ClauseSet* members, int index) noexcept nogil:
    return members.words[index >> 6] >> (index & 63) & 1


cdef inline void put(ClauseSet* members, int index, bint is_member) noexcept nogil:
    members.words[index >> 6] &= ~bit(index & 63)
    members.words[index >> 6] |= <uint64_t>is_member << (index & 63)


cdef inline int words_in_use(const Clauses* clauses) noexcept nogil:
    return clauses.size + 63 >> 6


cdef inline int next_guess(
    const Clauses* clauses, const ClauseSet* members, int index
) noexcept nogil:
    """The first member after this index, or 0. Begin with the goal."""
    cdef uint64_t later
    index += 1
    while index < clauses.size:
        later = members.words[index >> 6] >> (index & 63)
        if later:
            return index + lowest(later)
        index = (index | 63) + 1
    return 0


cdef inline int list_watches(Atoms atoms, int* watches) noexcept nogil:
    cdef int word, total = 0
    for word in range(TALON):
        while atoms.words[word]:
            watches[total] = 64 * word + pop_index(&atoms.words[word])
            total += 1
    watches[total] = LAST_WATCH
    total += atoms.words[TALON] & LASTS != 0
    watches[total] = PASS_WATCH
    return total + (atoms.words[TALON] & PASSES != 0)


cdef inline void set_live(Clauses* clauses, int index, bint live) noexcept nogil:
    put(&clauses.live, index, live)
    clauses.changed = True


cdef inline void add_clause(Clauses* clauses, Atoms atoms) noexcept nogil:
    require(clauses.size < MAX_CLAUSES)
    clauses.atoms[clauses.size] = atoms
    _enter(clauses, clauses.size, True)
    clauses.size += 1


cdef inline void remove_last_clause(Clauses* clauses) noexcept nogil:
    clauses.size -= 1
    _enter(clauses, clauses.size, False)


cdef inline void drop_guesses(Clauses* clauses) noexcept nogil:
    while clauses.size > clauses.goal + 1:
        remove_last_clause(clauses)
    put(&clauses.checked, clauses.goal, False)


cdef inline void open_clauses(Clauses* clauses, const Model* model) noexcept nogil:
    """Begin with the laws, as `Game.laws` of the checker gives them, and the goal."""
    cdef Cards cards = DECK
    cdef Card card
    memset(clauses.watching, 0, sizeof(clauses.watching))
    empty_set(&clauses.live)
    empty_set(&clauses.units)
    empty_set(&clauses.checked)
    clauses.size = 0
    _add_laws_of_room(clauses, model, lowest(KINGS))
    clauses.of_kings = clauses.live
    while cards:
        card = pop_index(&cards)
        if not model.start.words[UNMOVED] & bit(card):
            add_clause(clauses, not_being(UNMOVED, bit(card)))
        if next_lower(card):
            _add_either(clauses, not_being(HOME, bit(card)), being(HOME, next_lower(card)))
        if model.cover[card]:
            _add_either(clauses, being(UNMOVED, bit(card)), not_being(UNMOVED, model.cover[card]))
        if card == lowest(rivals_of(card)) and not bit(card) & KINGS:
            _add_laws_of_room(clauses, model, card)
    if model.width:
        _add_laws_of_last(clauses, model)
    if model.counts_passes:
        _add_laws_of_first_pass(clauses, model)
    clauses.goal = clauses.size
    add_clause(clauses, not_being(HOME, DECK))
    set_live(clauses, clauses.goal, False)


cdef inline void _enter(Clauses* clauses, int index, bint present) noexcept nogil:
    cdef int[MAX_WATCHES] watches
    cdef int i
    for i in range(list_watches(clauses.atoms[index], watches)):
        put(&clauses.watching[watches[i]], index, present)
    put(&clauses.units, index, present and count(variables_of(clauses.atoms[index])) == 1)
    put(&clauses.checked, index, False)
    set_live(clauses, index, present)


cdef inline void _add_either(Clauses* clauses, Atoms atoms, Atoms others) noexcept nogil:
    add_clause(clauses, joined(atoms, others))


cdef inline void _add_laws_of_last(Clauses* clauses, const Model* model) noexcept nogil:
    cdef uint64_t lasts = model.every.words[TALON] & LASTS
    cdef Cards card
    cdef int place
    for place in range(model.talon_size):
        card = bit(model.talon[place])
        _add_either(clauses, being(TALON, lasts ^ bit(place)), not_being(UNMOVED, card))
        _add_either(clauses, being(TALON, lasts ^ bit(NONE_PLAYED)), being(UNMOVED, card))
    clauses.watching[ONE_LAST_WATCH] = clauses.watching[LAST_WATCH]
    empty_set(&clauses.watching[LAST_WATCH])


cdef inline void _add_laws_of_first_pass(Clauses* clauses, const Model* model) noexcept nogil:
    cdef uint64_t later_passes = model.every.words[TALON] & PASSES ^ bit(FIRST_PASS)
    cdef Atoms clause
    cdef int place, later
    for place in range(1, model.talon_size):
        clause = not_being(UNMOVED, bit(model.talon[place]))
        clause.words[TALON] = model.every.words[TALON] & LASTS & 0 - bit(place) | later_passes
        for later in range(place + 1, model.talon_size):
            _add_either(clauses, clause, being(UNMOVED, bit(model.talon[later])))


cdef inline void _add_laws_of_room(Clauses* clauses, const Model* model, Card card) noexcept nogil:
    """So many laid rivals need as many open places."""
    cdef Atoms[COLUMNS] shut
    cdef int places = list_places(model, card, shut)
    cdef Cards rivals = rivals_of(card)
    cdef Cards laid = rivals
    cdef uint64_t chosen
    while laid:
        for chosen in range(bit(places)):
            if count(chosen) == places - count(laid) + 1:
                _add_one_is_open(clauses, model, not_being(LAID, laid), shut, chosen)
        laid = laid - 1 & rivals


cdef inline void _add_one_is_open(
    Clauses* clauses, const Model* model, Atoms clause, const Atoms* shut, uint64_t chosen
) noexcept nogil:
    """Add that the clause holds or a chosen place is open: once for each way to shut them all."""
    if not chosen:
        add_clause(clauses, clause)
        return
    cdef Atoms reasons = shut[pop_index(&chosen)]
    cdef Variables variables = variables_of(reasons)
    cdef Atoms opening
    while variables:
        opening = without(about(model.every, pop(&variables)), reasons)
        _add_one_is_open(clauses, model, joined(clause, opening), shut, chosen)

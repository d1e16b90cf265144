# The search for proofs of loss. Nothing here is trusted: losses/checker.py has the last word.
#
# A *trap* is what remains when every one-card fact that play has not shown is denied, and the
# denials that fail are dropped. Failing that, wider clauses are guessed. An open case either holds
# a known state, whose move refutes a guess, or suggests the next guess.

from libc.stdint cimport uint64_t

from fastsolve._core.bits cimport bit, count, pop_index, random_below
from fastsolve._core.klondike.cards cimport DECK, Cards
from fastsolve._core.klondike.losses.atoms cimport (
    HOME, LAID, Atoms, are_equal, is_empty, no_atoms, not_being, variables_of
)
from fastsolve._core.klondike.losses.cases cimport Prover, count_open
from fastsolve._core.klondike.losses.clauses cimport (
    MAX_CLAUSES, ClauseSet, Clauses, add_clause, drop_guesses, empty_set, has, next_guess,
    open_clauses, put, remove_last_clause, set_live, words_in_use
)
from fastsolve._core.klondike.losses.guesses cimport generalise
from fastsolve._core.klondike.losses.model cimport Model, open_model
from fastsolve._core.klondike.losses.propagation cimport guesses_used
from fastsolve._core.klondike.losses.samples cimport (
    Samples, is_full, open_samples, state_at, state_without, walk
)
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport claim, claim_data, reserve

cdef enum:
    WALKS_FOR_TRAP = 4
    FIRST_ALLOWANCE = 100  # Walks and guesses before the first restart. It doubles.
    MOST_WALKS = 400
    CANDIDATES = 10  # Weighed for each guess.
    VARIABLE_COST = 3  # A candidate costs this for each variable, and one for each open case,
    MOST_OPEN = 12  # of which no more than these are counted.
    NO_FAILURE = -1

cdef struct Finder:
    Budget* budget
    Model model
    Clauses clauses
    Samples samples
    Prover prover
    Block* uses  # A ClauseSet for the goal and each guess: what its last check used.
    ClauseSet proof  # The guesses on which the goal rests.
    int[MAX_CLAUSES] queue
    int most_clauses
    uint64_t give_up_at  # In nodes.


cdef inline Finder* open_finder(
    Budget* budget, const Layout* layout, int width, bint counts_passes
) noexcept nogil:
    """For the game of this width (see talon.pxd). NULL if the budget has stopped."""
    cdef Finder* finder = NULL if budget.stopped else <Finder*>claim_data(budget, sizeof(Finder))
    if not finder:
        return NULL
    finder.budget = budget
    open_model(&finder.model, layout, width, counts_passes)
    open_clauses(&finder.clauses, &finder.model)
    finder.prover.model, finder.prover.samples = &finder.model, &finder.samples
    finder.prover.reasoner.clauses = &finder.clauses
    finder.prover.reasoner.every = finder.model.every
    finder.prover.reasoner.floors = finder.model.floors
    finder.prover.exploring = False
    finder.uses = claim(budget, sizeof(ClauseSet))
    if not finder.uses or not open_samples(&finder.samples, budget, &finder.model, &finder.clauses):
        return NULL
    for _ in range(WALKS_FOR_TRAP):
        walk(&finder.samples, finder.model.start)
    return finder


cdef inline bint find_trap(Finder* finder) noexcept nogil:
    """Look for a proof whose facts each name one card."""
    cdef Clauses* clauses = &finder.clauses
    cdef Cards cards = DECK
    cdef int value, card
    drop_guesses(clauses)
    while cards:
        card = pop_index(&cards)
        for value in range(LAID, HOME + 1):
            if is_empty(finder.samples.seen_with[value][card]):
                add_clause(clauses, not_being(value, bit(card)))
    return _weed(finder, NULL)


cdef inline bint find_facts(Finder* finder) noexcept nogil:
    """Look for any proof, starting afresh with more states and more guesses until one is found."""
    cdef Samples* samples = &finder.samples
    cdef int allowance = FIRST_ALLOWANCE
    cdef int origin
    while _may_go_on(finder):
        drop_guesses(&finder.clauses)
        for _ in range(min(allowance, <int>MOST_WALKS)):
            origin = random_below(&samples.random, 2) * random_below(&samples.random, samples.size)
            walk(samples, state_at(samples, origin))
        if guess_a_proof(finder, allowance):
            return True
        allowance = min(2 * allowance, <int>MAX_CLAUSES)
    return False


cdef inline bint guess_a_proof(Finder* finder, int allowance) noexcept nogil:
    """Look for a proof with at most so many new guesses, from the states that are known."""
    cdef bint proved = False
    drop_guesses(&finder.clauses)
    finder.most_clauses = min(finder.clauses.size + allowance, <int>MAX_CLAUSES)
    finder.prover.exploring = finder.samples.refuted = True
    while finder.samples.refuted and not proved and _may_go_on(finder):
        finder.samples.refuted = False
        proved = _first_failure(finder) == NO_FAILURE
    finder.prover.exploring = False
    return proved


cdef inline bint shorten_proof(Finder* finder) noexcept nogil:
    """Try to do without each live guess, in a random order but the widest first.

    The guesses about one card alone go together at first, so that a proof names few cards.
    False if the budget stopped, which leaves no proof.
    """
    _try_dropping(finder, True)
    _try_dropping(finder, False)
    return _weed(finder, NULL)


cdef inline void drop_spares(Finder* finder) noexcept nogil:
    """Keep only the guesses of the proof."""
    cdef int index
    for index in range(finder.clauses.goal + 1, finder.clauses.size):
        set_live(&finder.clauses, index, has(&finder.proof, index))


cdef inline bint _may_go_on(const Finder* finder) noexcept nogil:
    return not (
        finder.budget.stopped or finder.budget.nodes >= finder.give_up_at
        or finder.samples.won or is_full(&finder.samples)
    )


cdef inline void _try_dropping(Finder* finder, bint by_cards) noexcept nogil:
    cdef Clauses* clauses = &finder.clauses
    cdef ClauseSet before, needed, untried = clauses.live
    cdef int index, other
    empty_set(&needed)
    while not finder.budget.stopped and finder.budget.nodes < finder.give_up_at:
        index = _widest(finder, &untried)
        if not index:
            return
        other = _fellow(clauses, index) if by_cards else index
        put(&untried, index, False)
        put(&untried, other, False)
        if not by_cards and _fellow(clauses, index) == index:  # It has been tried alone.
            continue
        before = clauses.live
        set_live(clauses, index, False)
        set_live(clauses, other, False)
        if not _weed(finder, &needed):
            clauses.live, clauses.changed = before, True
            put(&needed, index, index == other)


cdef inline int _fellow(const Clauses* clauses, int index) noexcept nogil:
    """The live guess beside this one that is about the same one card, or else this one."""
    cdef int other
    if has(&clauses.units, index):
        for other in range(max(index - 1, clauses.goal + 1), min(index + 2, clauses.size)):
            if other != index and has(&clauses.live, other):
                if variables_of(clauses.atoms[other]) == variables_of(clauses.atoms[index]):
                    return other
    return index


cdef inline int _widest(Finder* finder, const ClauseSet* members) noexcept nogil:
    """One of the live members with the most variables, or 0."""
    cdef const Clauses* clauses = &finder.clauses
    cdef int index = next_guess(clauses, members, clauses.goal)
    cdef int rating, best = 0, chosen = 0
    while index:
        if has(&clauses.live, index):
            rating = count(variables_of(clauses.atoms[index])) << 16
            rating += random_below(&finder.samples.random, 1 << 16)
            if rating > best:
                best, chosen = rating, index
        index = next_guess(clauses, members, index)
    return chosen


cdef inline bint _weed(Finder* finder, const ClauseSet* needed) noexcept nogil:
    """Drop the guesses that fail, until the rest prove the goal, or it or a needed one fails."""
    cdef int failed = _first_failure(finder)
    while failed > finder.clauses.goal and not (needed and has(needed, failed)):
        set_live(&finder.clauses, failed, False)
        failed = _first_failure(finder)
    return failed == NO_FAILURE


cdef inline int _first_failure(Finder* finder) noexcept nogil:
    """Check the goal and all that it rests on, breadth first. If nothing fails, that is `proof`."""
    cdef Clauses* clauses = &finder.clauses
    cdef uint64_t fresh
    cdef int index, word, done = 0, total = 1
    empty_set(&finder.proof)
    finder.queue[0] = clauses.goal
    while done < total:
        index = finder.queue[done]
        done += 1
        if not _is_settled(finder, index) and not _settle(finder, index):
            return index
        for word in range(clauses.goal >> 6, words_in_use(clauses)):
            fresh = _uses(finder, index).words[word] & ~finder.proof.words[word]
            finder.proof.words[word] |= fresh
            while fresh:
                finder.queue[total] = 64 * word + pop_index(&fresh)
                total += 1
    return NO_FAILURE


cdef inline ClauseSet* _uses(const Finder* finder, int index) noexcept nogil:
    return <ClauseSet*>finder.uses.data + (index - finder.clauses.goal)


cdef inline bint _is_settled(const Finder* finder, int index) noexcept nogil:
    """Whether the clause has been checked, and all that it used is still live."""
    cdef const Clauses* clauses = &finder.clauses
    cdef int word
    if not has(&clauses.checked, index):
        return False
    for word in range(clauses.goal >> 6, words_in_use(clauses)):
        if _uses(finder, index).words[word] & ~clauses.live.words[word]:
            return False
    return True


cdef inline bint _settle(Finder* finder, int index) noexcept nogil:
    """Close every case of the clause, with new guesses if the prover is exploring."""
    cdef Clauses* clauses = &finder.clauses
    while count_open(&finder.prover, index, 1):
        if not finder.prover.exploring or finder.samples.refuted:
            return False
        if clauses.size >= finder.most_clauses or not _may_go_on(finder):
            return False
        _guess(finder)
        if finder.samples.refuted:
            return False
    if not reserve(finder.budget, finder.uses, (clauses.size - clauses.goal) * sizeof(ClauseSet)):
        return False
    _uses(finder, index)[0] = guesses_used(&finder.prover.reasoner)[0]
    put(&clauses.checked, index, True)
    return True


cdef inline void _guess(Finder* finder) noexcept nogil:
    """Of several clauses that close the first open case, add the one that leaves least to do."""
    cdef Clauses* clauses = &finder.clauses
    cdef Samples* samples = &finder.samples
    cdef Atoms false = finder.prover.first_open
    cdef Atoms chosen = no_atoms()
    cdef Atoms[CANDIDATES] tried
    cdef uint64_t avoided = 0
    cdef int i, earlier, cost, least = 1 << 20
    for i in range(CANDIDATES):
        if state_without(samples, false) >= 0:  # The case has been reached after all.
            return
        if i:
            avoided = variables_of(tried[random_below(&samples.random, i)])
        tried[i] = generalise(samples, false, avoided)
        cost = VARIABLE_COST * count(variables_of(tried[i]))
        earlier = 0
        while not are_equal(tried[earlier], tried[i]):
            earlier += 1
        if earlier < i or cost >= least:
            continue
        add_clause(clauses, tried[i])
        cost += count_open(&finder.prover, clauses.size - 1, min(least - cost, <int>MOST_OPEN))
        if has(&clauses.live, clauses.size - 1) and cost < least:
            least, chosen = cost, tried[i]
        remove_last_clause(clauses)
    if state_without(samples, chosen) < 0:
        add_clause(clauses, chosen)

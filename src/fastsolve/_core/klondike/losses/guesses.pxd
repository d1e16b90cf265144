# Guessing a clause: a short one that is true of every known state, by a greedy set cover.

from libc.stdint cimport uint8_t, uint64_t

from fastsolve._core.bits cimport bit, count, pop, pop_index, random_below
from fastsolve._core.klondike.losses.atoms cimport (
    LAST_VARIABLE, PASS_VARIABLE, TALON, WORDS, Atoms, Variables, about, being, joined, no_atoms,
    variables_of, without
)
from fastsolve._core.klondike.losses.samples cimport (
    MAX_BATCHES, Batch, Samples, batch_count, batches_of, showing_any, shuffle, state_without
)
from fastsolve._core.runtime.budget cimport spend

cdef enum:
    LAST_HANDICAP = 8  # The last card played tells most states apart, and seldom for a reason.


cdef inline Atoms generalise(Samples* samples, Atoms allowed, Variables avoided) noexcept nogil:
    """A clause within these atoms, of which every known state shows one.

    For variety it does without some of the avoided variables, where it can.
    """
    cdef bint avoids_one = count(avoided) == 1
    cdef uint8_t[64] order
    cdef Variables variables
    cdef uint64_t bits
    cdef int word, i, total = 0
    spend(samples.budget, 4 * batch_count(samples))
    while avoided:
        variables = pop(&avoided)
        if avoids_one or random_below(&samples.random, 2):
            allowed = _dropping(samples, allowed, about(allowed, variables))
    variables = variables_of(allowed)
    while variables:
        order[total] = pop_index(&variables)
        total += 1
    shuffle(&samples.random, order, total)
    cdef Atoms clause = _cover(samples, allowed, order, total)
    for i in range(total):
        if variables_of(clause) & bit(order[i]):
            clause = _dropping(samples, clause, about(clause, bit(order[i])))
    for word in range(WORDS):
        bits = clause.words[word]
        while bits:
            clause = _dropping(samples, clause, being(word, pop(&bits)))
    return clause


cdef inline Atoms _dropping(const Samples* samples, Atoms clause, Atoms part) noexcept nogil:
    """The clause without that part, if it is then still true of every known state."""
    cdef Atoms rest = without(clause, part)
    return rest if state_without(samples, rest) < 0 else clause


cdef inline Atoms _cover(
    const Samples* samples, Atoms allowed, const uint8_t* order, int total
) noexcept nogil:
    """Take the variable that accounts for the most states, until none is left."""
    cdef const Batch* batches = batches_of(samples)
    cdef uint64_t[MAX_BATCHES] left
    cdef Atoms part, clause = no_atoms()
    cdef int batch, i, gain, most, best = 0
    for batch in range(batch_count(samples)):
        left[batch] = batches[batch].filled
    while True:
        most = 0
        for i in range(total):
            gain = _gain(samples, left, about(allowed, bit(order[i])), order[i])
            if gain > most:
                most, best = gain, order[i]
        if not most:
            return clause
        part = about(allowed, bit(best))
        clause = joined(clause, part)
        for batch in range(batch_count(samples)):
            left[batch] &= ~showing_any(&batches[batch], part)


cdef inline int _gain(
    const Samples* samples, const uint64_t* left, Atoms part, int variable
) noexcept nogil:
    """How many of the states that are left show one of these atoms of one variable."""
    cdef const Batch* batches = batches_of(samples)
    cdef int[TALON] shown
    cdef int batch, word, values = 0, gain = 0
    if bit(variable) & (LAST_VARIABLE | PASS_VARIABLE):
        for batch in range(batch_count(samples)):
            if left[batch]:
                gain += count(left[batch] & showing_any(&batches[batch], part))
        if bit(variable) == LAST_VARIABLE:
            return (gain + LAST_HANDICAP - 1) // LAST_HANDICAP
        return gain
    for word in range(TALON):  # A card has one or two atoms here, never all three.
        if part.words[word]:
            shown[values] = 64 * word + variable
            values += 1
    for batch in range(batch_count(samples)):
        gain += count(
            left[batch]
            & (batches[batch].showing[shown[0]] | batches[batch].showing[shown[values - 1]])
        )
    return gain

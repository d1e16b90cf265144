# What a proof of loss speaks of. losses/checker.py defines it; this is the same in bits.
#
# Each card is a *variable* with three values: unmoved, laid or home. Two more variables are the
# card last played from the waste, and the pass in which that was. An *atom* is a variable with one
# of its values, and is one bit of four words:
#
#   words 0 to 2   the cards that are unmoved, laid and home, as in cards.pxd
#   word 3         bits 0 to 23: the talon place last played; 24: none yet; from 32: the pass
#
# A set of atoms serves as a *state* (one atom of each variable), as a *case* (the atoms that are
# still possible), and as a *clause* (at least one of them is true), which denies one fact.

from libc.stdint cimport uint64_t

from fastsolve._core.klondike.cards cimport Cards

ctypedef uint64_t Variables  # Cards, and two bits that are no card.

cdef enum:
    UNMOVED = 0
    LAID = 1
    HOME = 2
    TALON = 3
    WORDS = 4
    ATOMS = 256

    NONE_PLAYED = 24  # Bits of the talon's word.
    FIRST_PASS = 32

    LAST_VARIABLE = 1
    PASS_VARIABLE = 1 << 16

cdef extern from *:
    const uint64_t LASTS "0x00000000ffffffffULL"
    const uint64_t PASSES "0xffffffff00000000ULL"

cdef struct Atoms:
    uint64_t[WORDS] words


cdef inline Atoms atoms_of(Cards unmoved, Cards laid, Cards home, uint64_t talon) noexcept nogil:
    cdef Atoms atoms
    atoms.words[UNMOVED], atoms.words[LAID], atoms.words[HOME] = unmoved, laid, home
    atoms.words[TALON] = talon
    return atoms


cdef inline Atoms no_atoms() noexcept nogil:
    return atoms_of(0, 0, 0, 0)


cdef inline Atoms being(int word, uint64_t bits) noexcept nogil:
    cdef Atoms atoms = no_atoms()
    atoms.words[word] = bits
    return atoms


cdef inline Atoms not_being(int value, Cards cards) noexcept nogil:
    """The other two atoms of each of the cards."""
    cdef Atoms atoms = atoms_of(cards, cards, cards, 0)
    atoms.words[value] = 0
    return atoms


cdef inline Atoms joined(Atoms atoms, Atoms others) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        atoms.words[word] |= others.words[word]
    return atoms


cdef inline Atoms common(Atoms atoms, Atoms others) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        atoms.words[word] &= others.words[word]
    return atoms


cdef inline Atoms without(Atoms atoms, Atoms others) noexcept nogil:
    cdef int word
    for word in range(WORDS):
        atoms.words[word] &= ~others.words[word]
    return atoms


cdef inline bint is_empty(Atoms atoms) noexcept nogil:
    return not (atoms.words[UNMOVED] | atoms.words[LAID] | atoms.words[HOME] | atoms.words[TALON])


cdef inline bint meet(Atoms atoms, Atoms others) noexcept nogil:
    return not is_empty(common(atoms, others))


cdef inline bint are_equal(Atoms atoms, Atoms others) noexcept nogil:
    return is_empty(joined(without(atoms, others), without(others, atoms)))


cdef inline Variables variables_of(Atoms atoms) noexcept nogil:
    return (
        atoms.words[UNMOVED] | atoms.words[LAID] | atoms.words[HOME]
        | (LAST_VARIABLE if atoms.words[TALON] & LASTS else 0)
        | (PASS_VARIABLE if atoms.words[TALON] & PASSES else 0)
    )


cdef inline Atoms about(Atoms atoms, Variables variables) noexcept nogil:
    """Those of the atoms that belong to these variables."""
    cdef uint64_t talon = (
        (LASTS if variables & LAST_VARIABLE else 0) | (PASSES if variables & PASS_VARIABLE else 0)
    )
    return common(atoms, atoms_of(variables, variables, variables, talon))

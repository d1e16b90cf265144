# All that the core can tell of a loss: which rule causes it, and a few proofs to choose from.

from libc.stdint cimport uint64_t

from fastsolve._core.klondike.losses.atoms cimport Atoms, about, variables_of, without
from fastsolve._core.klondike.losses.clauses cimport next_guess
from fastsolve._core.klondike.losses.finder cimport (
    FIRST_ALLOWANCE, Finder, drop_spares, find_facts, find_trap, guess_a_proof, open_finder,
    shorten_proof
)
from fastsolve._core.klondike.rules cimport TALON_ROOM, Layout, order_matters
from fastsolve._core.klondike.talon cimport relax
from fastsolve._core.klondike.verdict.context cimport Search, open_search
from fastsolve._core.klondike.verdict.dfs cimport decide
from fastsolve._core.klondike.weights cimport fitted_weights
from fastsolve._core.runtime.budget cimport Block, Budget
from fastsolve._core.runtime.memory cimport claim, release, reserve
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef enum:
    PROOFS = 4  # The most that are offered.
    PATIENCE = 20_000_000  # Nodes, to find a proof.
    PATIENCE_WITH_PASSES = 1_000_000
    POLISH = 100_000  # Nodes, to shorten it and to find others.
    POLISH_FOR_TRAP = 2_000

cdef struct Diagnosis:
    Verdict verdict
    int passes_needed  # The least that would win, if more passes are known to be enough; or 0.
    bint take_back_wins  # It is known that the ban on take-backs alone loses.
    bint draw_one_wins  # Likewise turning by threes.
    Block* facts  # Atoms: for each fact the values of its variables, proof after proof.
    int[PROOFS + 1] ends  # Proof i is facts[ends[i]:ends[i + 1]].
    int proofs


cdef inline void diagnose(Budget* budget, const Layout* layout, Diagnosis* found) noexcept nogil:
    cdef Layout looser = layout[0]
    found.passes_needed = found.take_back_wins = found.draw_one_wins = 0
    found.proofs = found.ends[0] = 0
    found.facts = claim(budget, sizeof(Atoms))
    found.verdict = _verdict(budget, layout, TALON_ROOM)
    if found.verdict != LOST:
        return
    if not layout.take_back:
        looser.take_back = True
        found.take_back_wins = _verdict(budget, &looser, TALON_ROOM) == WON
    looser = layout[0]
    looser.passes = 0
    if layout.passes and _verdict(budget, &looser, TALON_ROOM) == WON:
        found.passes_needed = _passes_needed(budget, layout)
        _prove(budget, layout, TALON_ROOM, True, found)
        return
    cdef int width = _narrowest_loss(budget, &looser)
    if width and not layout.passes:
        looser.draw = 1
        found.draw_one_wins = _verdict(budget, &looser, TALON_ROOM) == WON
    _prove(budget, layout, width, False, found)


cdef inline Verdict _verdict(Budget* budget, const Layout* layout, int width) noexcept nogil:
    """Of the game of this width; see talon.pxd."""
    cdef int claimed = budget.claimed
    cdef Verdict verdict = UNKNOWN
    cdef Search search
    if not budget.stopped and open_search(budget, layout, fitted_weights(), &search):
        if width < layout.talon_size:
            relax(&search.talon, &search.start, width)
            search.start.one_way = not layout.take_back
        verdict = decide(&search)
    release(budget, claimed)
    return verdict


cdef inline int _passes_needed(Budget* budget, const Layout* layout) noexcept nogil:
    """For a position that only its pass limit loses. A pass for each talon card is enough."""
    cdef Layout looser = layout[0]
    cdef Verdict verdict = LOST
    while verdict == LOST:
        looser.passes += 1
        verdict = _verdict(budget, &looser, TALON_ROOM)
    return looser.passes if verdict == WON else 0


cdef inline int _narrowest_loss(Budget* budget, const Layout* layout) noexcept nogil:
    """A proof for one width holds for all wider ones, and a narrow one is easier to find."""
    cdef int width = 0
    if order_matters(layout):
        while width < layout.talon_size and _verdict(budget, layout, width) == WON:
            width += 3
    return width


cdef inline void _prove(
    Budget* budget, const Layout* layout, int width, bint counts_passes, Diagnosis* found
) noexcept nogil:
    cdef Finder* finder = NULL if budget.stopped else open_finder(
        budget, layout, width, counts_passes
    )
    if not finder:
        return
    finder.give_up_at = budget.nodes + (PATIENCE_WITH_PASSES if counts_passes else PATIENCE)
    cdef bint is_trap = find_trap(finder)
    if not is_trap and not find_facts(finder):
        return
    cdef uint64_t enough = budget.nodes + (POLISH_FOR_TRAP if is_trap else POLISH)
    finder.give_up_at = budget.nodes + POLISH
    while _write_proof(finder, found):  # At once, so that a limit cannot take it away.
        if not is_trap:
            drop_spares(finder)
        if shorten_proof(finder):
            _write_proof(finder, found)
        found.proofs += 1
        if found.proofs == PROOFS or budget.stopped or budget.nodes >= enough:
            return
        if not (find_trap(finder) if is_trap else guess_a_proof(finder, FIRST_ALLOWANCE)):
            return


cdef inline bint _write_proof(const Finder* finder, Diagnosis* found) noexcept nogil:
    """Write the finder's proof after those that are counted, in place of any that is there."""
    cdef Atoms clause, fact
    cdef int end = found.ends[found.proofs]
    cdef int index = next_guess(&finder.clauses, &finder.proof, finder.clauses.goal)
    if not reserve(finder.budget, found.facts, (end + finder.clauses.size) * sizeof(Atoms)):
        return False
    while index:
        clause = finder.clauses.atoms[index]
        fact = without(about(finder.model.every, variables_of(clause)), clause)
        (<Atoms*>found.facts.data)[end] = fact
        end += 1
        index = next_guess(&finder.clauses, &finder.proof, index)
    found.ends[found.proofs + 1] = end
    return True

# Proofs of loss for Python.

from fastsolve._core.boundary cimport layout_of
from fastsolve._core.klondike.losses.atoms cimport Atoms
from fastsolve._core.klondike.losses.diagnosis cimport Diagnosis, diagnose
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.runtime.outcome cimport open_outcome


def diagnose_klondike(Solver solver, bytes packed, limits):
    """An answer without a line, some proofs, and the three causes of a Diagnosis.

    A proof is a list of facts, and a fact is the four words of its Atoms.
    """
    cdef Layout layout = layout_of(packed)
    cdef Diagnosis found
    cdef Atoms* facts
    cdef int proof, fact
    solver.begin(limits, None)
    with nogil:
        open_outcome(&solver.budget, &solver.outcome)
        diagnose(&solver.budget, &layout, &found)
    solver.outcome.verdict = found.verdict
    try:
        proofs = []
        for proof in range(found.proofs):
            facts = <Atoms*>found.facts.data
            proofs.append([
                tuple(facts[fact].words) for fact in range(found.ends[proof], found.ends[proof + 1])
            ])
    finally:
        answer = solver.finish()
    return answer, proofs, (found.passes_needed, found.take_back_wins, found.draw_one_wins)

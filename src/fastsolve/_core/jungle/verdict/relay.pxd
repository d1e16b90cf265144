# One beam after another, each of which uses what is known so far. It never proves a loss.
#
# A hard win has several narrow passes, and a beam seldom gets through them all. So a beam starts at
# a random point of the *lead*, the line that has placed the most cards lately. The narrowest pass
# is often the ending, so most beams also head for a board of the backward search, and win if they
# meet any of its boards with suits that fit.

from libc.stdint cimport uint32_t, uint64_t

from fastsolve._core.bits cimport pop_index, random_below
from fastsolve._core.jungle.rules cimport Cells, Grid, Step
from fastsolve._core.jungle.verdict.bundle cimport Bundle, renumber
from fastsolve._core.jungle.verdict.bundle_table cimport (
    BundleEntry, BundleTable, RankKey, entry_at, key_of, slot_of, unpack
)
from fastsolve._core.jungle.verdict.listing cimport NOBODY
from fastsolve._core.jungle.verdict.merged cimport MergedSearch, try_line
from fastsolve._core.jungle.verdict.rank_beam cimport (
    MAX_LAYERS, NO_CHILD, RankBeam, advance, follow, open_rank_beam, retrace
)
from fastsolve._core.jungle.verdict.rank_node cimport RankNode
from fastsolve._core.jungle.verdict.suits cimport realize
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport Line

cdef enum:
    PATIENCE = 5  # Beams that place no more cards, after which the lead is given up.
    UNAIMED = 4  # One beam in so many ignores the backward search.
    LEAST_PULL = 40  # What a beam adds to the score of each card that lies as in its target,
    PULL_SPREAD = 60  # and up to so much more.

cdef struct Relay:
    Budget* budget
    const Grid* grid
    const MergedSearch* backward  # NULL until there is one.
    uint64_t attempt
    Step[MAX_LAYERS] lead
    int lead_size
    int lead_placed
    int failures  # Since the lead last placed more cards.


cdef inline void open_relay(Relay* relay, Budget* budget, const Grid* grid) noexcept nogil:
    relay.budget, relay.grid, relay.backward, relay.attempt = budget, grid, NULL, 0
    _drop_lead(relay)


cdef inline bint run_beam(Relay* relay, int width, Line* line) noexcept nogil:
    """Look for a win without a redeal, and append it to the line, if one is given."""
    cdef RankBeam beam
    cdef bint won = False
    cdef int claimed = relay.budget.claimed
    if open_rank_beam(&beam, relay.budget, relay.grid, width, relay.attempt):
        won = _run(relay, &beam, line)
    release(relay.budget, claimed)
    relay.attempt += 1
    return won and not relay.budget.stopped


cdef inline bint _run(Relay* relay, RankBeam* beam, Line* line) noexcept nogil:
    cdef bint aimed = relay.backward != NULL and relay.backward.table.size > 1
    if relay.lead_size:
        follow(beam, relay.lead, random_below(&beam.random, relay.lead_size + 1))
    aimed = aimed and random_below(&beam.random, UNAIMED) != 0
    if aimed:
        _aim(beam, &relay.backward.table)
    while advance(beam):
        if aimed and _meets(beam, relay.backward, line):
            return True
    if beam.winner == NO_CHILD:
        _update_lead(relay, beam)
        return False
    if line:
        retrace(beam, beam.depth, beam.winner, relay.lead)
        realize(relay.budget, relay.grid, relay.lead, beam.depth, line)
    return True


cdef inline void _update_lead(Relay* relay, const RankBeam* beam) noexcept nogil:
    relay.failures = 0 if beam.most_placed > relay.lead_placed else relay.failures + 1
    if relay.failures == PATIENCE:
        _drop_lead(relay)
    elif beam.most_placed >= relay.lead_placed:
        relay.lead_size, relay.lead_placed = beam.last_gain, beam.most_placed
        retrace(beam, beam.last_gain, beam.leader, relay.lead)


cdef inline void _drop_lead(Relay* relay) noexcept nogil:
    relay.lead_size = relay.lead_placed = relay.failures = 0


cdef inline void _aim(RankBeam* beam, const BundleTable* table) noexcept nogil:
    """Pull the beam towards a random board of the table."""
    cdef Bundle target
    cdef Cells cards
    cdef int rank, pull = LEAST_PULL + random_below(&beam.random, PULL_SPREAD)
    unpack(entry_at(table, 1 + random_below(&beam.random, table.size - 1)), beam.ranks, &target)
    for rank in range(2, beam.ranks + 1):
        cards = target.board.where[rank]
        while cards:
            beam.noise[rank][pop_index(&cards)] += pull


cdef inline bint _meets(
    const RankBeam* beam, const MergedSearch* backward, Line* line
) noexcept nogil:
    """Whether a line of the backward search takes a node of the layer to a real win."""
    cdef Step[MAX_LAYERS] opening
    cdef RankKey key
    cdef uint32_t twin
    cdef int node
    for node in range(beam.size):
        key = key_of(&beam.layer[node].board)
        twin = slot_of(&backward.table, &key)[0]
        while twin != NOBODY:
            if _suits_may_fit(&beam.layer[node], entry_at(&backward.table, twin), beam.ranks):
                retrace(beam, beam.depth, node, opening)
                if not try_line(backward, opening, beam.depth, twin, line):
                    return True
            twin = entry_at(&backward.table, twin).twin
    return False


cdef inline bint _suits_may_fit(
    const RankNode* node, const BundleEntry* entry, int ranks
) noexcept nogil:
    cdef Bundle bundle
    cdef int rank
    bundle.board = node.board
    for rank in range(2, ranks + 1):
        bundle.possible[rank] = node.possible[rank]
        renumber(&bundle, rank)
        if not bundle.possible[rank] & entry.possible[rank - 2]:
            return False
    return True

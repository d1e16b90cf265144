# Branch and bound for the best score, on the states, moves and table of the verdict search.
#
# Here a position is *lost* if no line from it beats the best score so far. That stays true as the
# score rises, so the table and the sleep sets serve as they are. Their arguments carry over, as do
# those of the macro moves and of `auto_play`: each turns any line into one that is searched, and
# that ends with the same cards home or more, but for free cards (tally.pxd). A line that plays
# no further talon card is refuted by any one dominating entry, whatever its `reach`.
#
# The real game is never won: a line that beats the score raises it, and the search goes on. A
# relaxed game (talon.pxd) is won by such a line. It allows every real one, so its loss is real.

from libc.stdint cimport uint64_t

from fastsolve._core.klondike.cards cimport Cards
from fastsolve._core.klondike.forms cimport OrderedForm
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.score.bound cimport score_bound
from fastsolve._core.klondike.score.record cimport Score, raise_score
from fastsolve._core.klondike.score.tally cimport cards_home, cash_in, tally_bound
from fastsolve._core.klondike.state cimport Places, State, auto_play
from fastsolve._core.klondike.talon cimport abstract_talon, relax
from fastsolve._core.klondike.verdict.context cimport (
    Search, Variant, has_room, is_new_variant, open_search
)
from fastsolve._core.klondike.verdict.movegen cimport (
    HOME, Choices, card_of_choice, costly_raises, list_choices, make_choice, take_best
)
from fastsolve._core.klondike.verdict.ordering cimport perturb
from fastsolve._core.klondike.verdict.schedule cimport ORDERED_NOISE, WIDTH_STEP
from fastsolve._core.klondike.verdict.sleep_sets cimport may_sleep, put_to_sleep, tapped_past, wake
from fastsolve._core.klondike.verdict.transposition cimport VerdictTable, open_table, probe, store
from fastsolve._core.klondike.weights cimport Weights
from fastsolve._core.runtime.budget cimport Budget, spend
from fastsolve._core.runtime.memory cimport clear
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef enum:
    NO_WIDTH = -WIDTH_STEP

cdef struct ScoreSearch:
    Search search  # Its table holds only losses.
    VerdictTable wins  # Of relaxed games, since the score last rose.
    const Layout* layout
    Score* score


cdef inline bint open_score_search(
    Budget* budget, const Layout* layout, const Weights* weights, Score* score, ScoreSearch* scoring
) noexcept nogil:
    cdef Search* search = &scoring.search
    cdef State unused
    scoring.layout, scoring.score = layout, score
    if not (open_search(budget, layout, weights, search) and open_table(budget, &scoring.wins)):
        return False
    abstract_talon(layout, &search.talon, &unused)  # The ordered form reads it under any rules.
    score.upper_bound = score_bound(&search.dealt, &search.talon, &search.start)
    return True


cdef inline void dive(ScoreSearch* scoring, uint64_t allowance, int widest) noexcept nogil:
    """Search for so many nodes, asking relaxed games up to that width, if it is not NO_WIDTH.

    The next dive takes another order, and keeps what is proved.
    """
    cdef Search* search = &scoring.search
    search.restart_at = search.budget.nodes + allowance
    cdef OrderedForm form = OrderedForm(True, widest + WIDTH_STEP)
    if _search(scoring, form, &search.start, NULL, search.variants, search.moves) == LOST:
        scoring.score.upper_bound = scoring.score.home
    perturb(&search.ordering, ORDERED_NOISE)


cdef inline Verdict _search(
    ScoreSearch* scoring, OrderedForm form, State* state, Variant* previous, Variant* root,
    State* moves,
) noexcept nogil:
    """UNKNOWN means that the budget has stopped, or that it is time to restart.

    `root` and `moves` are the unused ends of the two stacks.
    """
    cdef Search* search = &scoring.search
    cdef State* position = &root.settled
    if search.budget.stopped:  # Perhaps while a table grew, which leaves it unfit to read.
        return UNKNOWN
    root.settled, root.raw, root.previous = state[0], state, previous
    auto_play(&search.dealt, position)
    if probe(form, &search.table, &search.talon, position) == LOST:
        return LOST
    if not form.real and probe(form, &scoring.wins, &search.talon, position) == WON:
        return WON
    if previous:
        wake(&previous.settled, state, position)
    cdef Verdict verdict = _expand(scoring, form, root, moves)
    if verdict == UNKNOWN:
        return UNKNOWN
    cdef VerdictTable* table = &search.table if verdict == LOST else &scoring.wins
    return store(search.budget, table, position, verdict)


cdef inline Verdict _expand(
    ScoreSearch* scoring, OrderedForm form, Variant* root, State* moves
) noexcept nogil:
    """Try the choices of the position, then those of each variant that a costly raise leads to."""
    cdef Search* search = &scoring.search
    cdef Variant* variant = root
    cdef Variant* end = root + 1
    cdef State* state
    cdef State* move
    cdef Choices choices
    cdef Verdict verdict
    if not _spend_node(search) or not has_room(search, end):
        return UNKNOWN
    cdef int bound = score_bound(&search.dealt, &search.talon, &root.settled)
    if form.real:
        bound = min(bound, scoring.score.upper_bound)
    if bound <= scoring.score.home:
        return LOST
    verdict = _solve_relaxed(scoring, form, &root.settled, end, moves)
    if verdict != WON:
        return verdict

    while variant < end and bound > scoring.score.home:
        if variant != root and not _spend_node(search):
            return UNKNOWN
        verdict = _tally(scoring, form, variant, end, moves)
        if verdict != LOST:
            return verdict
        state = &variant.settled
        list_choices(form, &search.dealt, &search.talon, &search.ordering, state, &choices)
        verdict = _try_choices(scoring, form, variant, &choices, bound, end, moves)
        if verdict != LOST:
            return verdict

        move, moves = moves, costly_raises(&search.room, &search.dealt, state, &choices.seen, moves)
        while move < moves and bound > scoring.score.home:
            end.settled, end.raw, end.previous = move[0], move, variant
            auto_play(&search.dealt, &end.settled)
            if end.settled.depths != state.depths or state.one_way:
                verdict = _search(scoring, form, move, variant, end, moves)
                if verdict != LOST:
                    return verdict
            elif is_new_variant(root, end):
                wake(state, move, &end.settled)
                end += 1
                if not has_room(search, end):
                    return UNKNOWN
            move += 1
        variant += 1
    return LOST


cdef inline Verdict _try_choices(
    ScoreSearch* scoring, OrderedForm form, Variant* variant, Choices* choices, int bound,
    Variant* variants, State* moves,
) noexcept nogil:
    cdef Search* search = &scoring.search
    cdef State* state = &variant.settled
    cdef State* move
    cdef State* last
    cdef Places refuted = 0  # Talon cards that sleep in the lines that tap past them.
    cdef Cards card, sleepers
    cdef Verdict verdict
    cdef int choice
    while choices.size and bound > scoring.score.home:
        choice, move = take_best(choices), moves
        last = make_choice(
            form, &search.room, &search.dealt, &search.talon, state, choices.seen.slot, choice,
            moves,
        )
        card, sleepers = card_of_choice(choice), 0
        if search.talon.limited and not card & state.base:
            sleepers = tapped_past(&search.talon, state, refuted, card)
            refuted |= may_sleep(&search.talon, state, choices.seen.slot, card, choice & HOME)
        while move < last:
            move.asleep |= sleepers
            verdict = _search(scoring, form, move, variant, variants, last)
            if verdict != LOST:
                return verdict
            move += 1
        if not choice & HOME:
            put_to_sleep(state, card)
    return LOST


cdef inline Verdict _tally(
    ScoreSearch* scoring, OrderedForm form, const Variant* variant, Variant* variants, State* moves
) noexcept nogil:
    """The verdict of ending the game at this variant, once the real game has raised the score."""
    cdef Search* search = &scoring.search
    if tally_bound(&variant.settled) <= scoring.score.home:
        return LOST
    cdef State end = variant.settled
    cash_in(&search.dealt, &end)
    if cards_home(end.home) <= scoring.score.home:
        return LOST
    if not form.real:
        return WON
    if not raise_score(search, scoring.layout, variant, &end, variants, moves, scoring.score):
        return UNKNOWN
    scoring.wins.size = 1
    return LOST if clear(search.budget, scoring.wins.head_block) else UNKNOWN


cdef inline Verdict _solve_relaxed(
    ScoreSearch* scoring, OrderedForm form, const State* state, Variant* variants, State* moves
) noexcept nogil:
    """Decide the next looser game. WON says nothing, and is also the answer if there is none."""
    cdef int width = form.width - WIDTH_STEP
    while width >= 0 and not state.ordered >> width:
        width -= WIDTH_STEP
    if width < 0:
        return WON
    cdef State relaxed = state[0]
    relax(&scoring.search.talon, &relaxed, width)
    return _search(scoring, OrderedForm(False, width), &relaxed, NULL, variants, moves)


cdef inline bint _spend_node(Search* search) noexcept nogil:
    return search.budget.nodes < search.restart_at and spend(search.budget, 1)

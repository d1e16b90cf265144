# The verdict search: depth first over macro moves, for every set of rules.
#
# Where order matters, a position that resists is put to a looser game (talon.pxd), whose loss is
# its own.
#
# Each level plays one base or one ordered talon card or, without take-backs, sends one card home
# for good. So no card makes more than two levels, and an Ace or a Two only one. With the looser
# games that is under 105 levels, of under 850 bytes each. docs/solving.md promises that 96 KiB of
# stack are enough.

from libc.stdint cimport UINT64_MAX, uint64_t

from fastsolve._core.klondike.cards cimport Cards, Kinds
from fastsolve._core.klondike.forms cimport Form, FreeForm, OrderedForm
from fastsolve._core.klondike.relaxation cimport relaxation_is_lost
from fastsolve._core.klondike.state cimport State, auto_play, hidden
from fastsolve._core.klondike.sweep cimport sweep_is_lost
from fastsolve._core.klondike.talon cimport Talon, relax
from fastsolve._core.klondike.verdict.context cimport Search, Variant, has_room, is_new_variant
from fastsolve._core.klondike.verdict.movegen cimport (
    HOME, Choices, card_of_choice, costly_raises, list_choices, make_choice, take_best
)
from fastsolve._core.klondike.verdict.ordering cimport perturb
from fastsolve._core.klondike.verdict.schedule cimport (
    KEEP_BAN_AFTER, RELAXED_ALLOWANCES, WIDTH_STEP, first_allowance, next_allowance, noise_spread,
    relaxation_delay, widest_relaxed_game
)
from fastsolve._core.klondike.verdict.sleep_sets cimport may_sleep, put_to_sleep, tapped_past, wake
from fastsolve._core.klondike.verdict.transposition cimport probe, store
from fastsolve._core.runtime.budget cimport Budget, spend
from fastsolve._core.runtime.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef enum Cutoff:  # What came of trying a short way to a loss.
    NO_CUTOFF  # Nothing is proved: search on.
    PROVED_LOST
    INTERRUPTED  # The budget has stopped, or it is time to restart.

cdef struct LazyCutoffs:  # About one position.
    const State* state
    bint checked  # The relaxation has nothing to add.
    bint suspect  # It is worth its time: the last move was risky, or a next one has lost.
    uint64_t relax_after  # In nodes.


cdef inline Verdict decide(Search* search) noexcept nogil:
    """Restart with a perturbed order and ever wider relaxed games. What is proved is kept."""
    cdef Budget* budget = search.budget
    cdef bint free = _is_free(&search.start)
    cdef uint64_t allowance = first_allowance(free)
    cdef Verdict verdict
    while True:
        search.widest = widest_relaxed_game(&search.talon, budget.nodes)
        verdict = _dive(search, OrderedForm(True, 0), &search.start, allowance)
        if verdict == UNKNOWN and not free:
            if _relaxed_loss(search, RELAXED_ALLOWANCES * allowance):
                return LOST
        if verdict != UNKNOWN or budget.stopped:
            return verdict
        perturb(&search.ordering, noise_spread(free))
        allowance = next_allowance(allowance)


cdef inline bint is_lost(Search* search, const State* state, uint64_t allowance) noexcept nogil:
    """Whether a later position is proved lost, even with take-backs, within so many nodes.

    It counts as a relaxed game, so its wins are stored too: a neighbour is often asked about next.
    """
    cdef State lenient = state[0]
    lenient.one_way = False
    search.failed_once = True
    return _dive(search, OrderedForm(False, 2 * WIDTH_STEP), &lenient, allowance) == LOST


cdef inline bint _relaxed_loss(Search* search, uint64_t allowance) noexcept nogil:
    cdef State relaxed
    cdef Verdict verdict = WON
    cdef int width = 0
    while verdict == WON and width <= search.widest:
        relaxed = search.start
        relaxed.one_way = False
        relax(&search.talon, &relaxed, width)
        verdict = _dive(search, OrderedForm(False, width), &relaxed, allowance)
        width += WIDTH_STEP
    return verdict == LOST


cdef inline Verdict _dive(
    Search* search, OrderedForm form, State* state, uint64_t allowance
) noexcept nogil:
    if search.budget.stopped:  # Perhaps while the table grew, which leaves it unfit to read.
        return UNKNOWN
    search.restart_at = search.budget.nodes + allowance
    return _enter(search, form, state, NULL, False, search.variants, search.moves)


cdef inline bint _is_free(const State* state) noexcept nogil:
    return not (state.ordered or state.one_way)


cdef inline Verdict _enter(
    Search* search, Form form, State* state, Variant* previous, bint checked, Variant* root,
    State* moves,
) noexcept nogil:
    """Search a position with the leanest code that can."""
    cdef FreeForm free_form = FreeForm(form.real)
    if Form is OrderedForm:
        if not _is_free(state):
            return _search(search, form, state, previous, checked, root, moves)
    return _search(search, free_form, state, previous, checked, root, moves)


cdef inline Verdict _search(
    Search* search, Form form, State* state, Variant* previous, bint checked, Variant* root,
    State* moves,
) noexcept nogil:
    """UNKNOWN means that the budget has stopped, or that it is time to restart.

    `root` and `moves` are the unused ends of the two stacks.
    """
    cdef State* position = &root.settled
    cdef Verdict verdict
    root.settled, root.raw, root.previous = state[0], state, previous
    auto_play(&search.dealt, position)
    if not hidden(&search.dealt, position) and not position.ordered:
        search.won = root
        return WON
    if search.failed_once or not form.real:
        verdict = probe(form, &search.table, &search.talon, position)
        if verdict != UNKNOWN:
            return verdict
    if previous:
        wake(&previous.settled, state, position)
    verdict = _expand(search, form, checked, root, moves)
    if verdict == LOST:
        search.failed_once = True
    elif verdict == UNKNOWN or form.real:
        return verdict
    return store(search.budget, &search.table, position, verdict)


cdef inline Verdict _expand(
    Search* search, Form form, bint checked, Variant* root, State* moves
) noexcept nogil:
    """Try the choices of the position, then those of each variant that a costly raise leads to."""
    cdef Budget* budget = search.budget
    cdef LazyCutoffs cutoffs = _plan_cutoffs(search, form, root, checked)
    cdef Variant* variant = root
    cdef Variant* end = root + 1
    cdef State* state
    cdef State* move
    cdef Choices choices
    cdef Cutoff cutoff
    cdef Verdict verdict
    while variant < end:
        if budget.nodes >= search.restart_at or not spend(budget, 1) or not has_room(search, end):
            return UNKNOWN
        if Form is OrderedForm:  # Many of these positions fail at once: list no moves for them.
            if _fails_relaxation(search, form, &cutoffs):
                return LOST
        state = &variant.settled
        list_choices(form, &search.dealt, &search.talon, &search.ordering, state, &choices)
        while choices.size:
            cutoff = _try_cutoffs(search, form, &cutoffs, end, moves)
            if cutoff != NO_CUTOFF:
                return LOST if cutoff == PROVED_LOST else UNKNOWN
            verdict = _try_best_choice(search, form, variant, &choices, &cutoffs, end, moves)
            if verdict != LOST:
                return verdict

        move, moves = moves, costly_raises(&search.room, &search.dealt, state, &choices.seen, moves)
        if move < moves:
            cutoffs.suspect = True
            cutoff = _try_cutoffs(search, form, &cutoffs, end, moves)
            if cutoff != NO_CUTOFF:
                return LOST if cutoff == PROVED_LOST else UNKNOWN
        while move < moves:
            end.settled, end.raw, end.previous = move[0], move, variant
            auto_play(&search.dealt, &end.settled)
            if end.settled.depths != state.depths or state.one_way:
                verdict = _enter(search, form, move, variant, False, end, moves)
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


cdef inline Verdict _try_best_choice(
    Search* search, Form form, Variant* variant, Choices* choices, LazyCutoffs* cutoffs,
    Variant* variants, State* moves,
) noexcept nogil:
    """Search every way to make the choice, and let its card sleep if all lose."""
    cdef State* state = &variant.settled
    cdef const Talon* talon = &search.talon
    cdef Kinds slot = choices.seen.slot
    cdef int choice = take_best(choices)
    cdef Cards card = card_of_choice(choice), sleepers = 0
    cdef State* end = make_choice(
        form, &search.room, &search.dealt, talon, state, slot, choice, moves
    )
    cdef Verdict verdict
    if Form is OrderedForm:
        if talon.limited and not card & state.base:
            sleepers = tapped_past(talon, state, choices.refuted, card)
            choices.refuted |= may_sleep(talon, state, slot, card, choice & HOME)
    while moves < end:
        moves.asleep |= sleepers
        verdict = _enter(search, form, moves, variant, False, variants, end)
        if verdict != LOST:
            return verdict
        cutoffs.suspect = True
        moves += 1
    if not choice & HOME:
        put_to_sleep(state, card)
    return LOST


cdef inline LazyCutoffs _plan_cutoffs(
    const Search* search, Form form, const Variant* root, bint checked
) noexcept nogil:
    cdef const State* state = &root.settled
    cdef uint64_t nodes = search.budget.nodes, relax_after = UINT64_MAX
    cdef bint sweeps = False  # Any move is risky where a tap buries cards.
    if Form is OrderedForm:
        relax_after = nodes + relaxation_delay(&search.talon, state, form.real, nodes)
        sweeps = search.talon.limited
    cdef bint suspect = search.failed_once and (sweeps or _is_risky(search, root))
    return LazyCutoffs(state, checked, suspect, relax_after)


cdef inline bint _is_risky(const Search* search, const Variant* variant) noexcept nogil:
    """Whether a card has just come to the columns. Other moves seldom spoil the relaxation."""
    if not variant.previous:
        return True
    cdef const State* before = &variant.previous.settled
    return (
        variant.raw.shown & ~(before.shown | hidden(&search.dealt, before))
        | variant.raw.open & ~before.open
    ) != 0


cdef inline Cutoff _try_cutoffs(
    Search* search, Form form, LazyCutoffs* cutoffs, Variant* variants, State* moves
) noexcept nogil:
    """Try each short way to a loss once, when its time has come."""
    if _fails_relaxation(search, form, cutoffs):
        return PROVED_LOST
    if Form is OrderedForm:
        if search.budget.nodes > cutoffs.relax_after:
            cutoffs.relax_after = UINT64_MAX
            return _solve_relaxed(search, form, cutoffs.state, variants, moves)
    return NO_CUTOFF


cdef inline bint _fails_relaxation(
    const Search* search, Form form, LazyCutoffs* cutoffs
) noexcept nogil:
    if cutoffs.checked or not cutoffs.suspect:
        return False
    cutoffs.checked = True
    if Form is OrderedForm:
        if search.talon.limited and cutoffs.state.ordered:
            return sweep_is_lost(&search.dealt, &search.talon, cutoffs.state)
    return relaxation_is_lost(form, &search.dealt, &search.talon, cutoffs.state)


cdef inline Cutoff _solve_relaxed(
    Search* search, OrderedForm form, const State* state, Variant* variants, State* moves
) noexcept nogil:
    """Decide the next looser game. Its loss holds for this state too; its win says nothing.

    Freeing talon cards is a relaxation with or without take-backs. Allowing them is another.
    """
    cdef int width = search.widest if form.real else min(form.width - WIDTH_STEP, search.widest)
    cdef Cutoff cutoff
    if form.real and state.one_way:
        cutoff = _ask(search, state, width, False, variants, moves)
        if cutoff != NO_CUTOFF or search.budget.nodes <= KEEP_BAN_AFTER:
            return cutoff
    while width >= 0 and not state.ordered >> width:  # That width would free no card.
        width -= WIDTH_STEP
    return _ask(search, state, width, state.one_way, variants, moves) if width >= 0 else NO_CUTOFF


cdef inline Cutoff _ask(
    Search* search, const State* state, int width, bint one_way, Variant* variants, State* moves
) noexcept nogil:
    cdef State relaxed = state[0]
    relaxed.one_way = one_way
    relax(&search.talon, &relaxed, width)
    cdef Verdict verdict = _enter(
        search, OrderedForm(False, width), &relaxed, NULL, True, variants, moves
    )
    return NO_CUTOFF if verdict == WON else PROVED_LOST if verdict == LOST else INTERRUPTED

# The verdict search: depth first over macro moves, for every set of rules.
#
# Each level plays one base or one ordered talon card, so the recursion is shallow. Where order
# matters, a position that resists is put to a looser game (talon.pxd), whose loss is its own.

from libc.stdint cimport UINT64_MAX, uint64_t

from fastsolve._core.bits cimport pop, rarely
from fastsolve._core.klondike.cards cimport (
    DECK, Cards, Kinds, cards_of, either, parents, ready, run_from_floor, safe
)
from fastsolve._core.klondike.games cimport FreeGame, Game, OrderedGame
from fastsolve._core.klondike.hopeless cimport hopeless
from fastsolve._core.klondike.known cimport Known, look_up, open_known, record
from fastsolve._core.klondike.macros cimport Room, copy_to, raise_card, with_slot
from fastsolve._core.klondike.ordering cimport (
    Ordering, begin_ordering, rate_base, rate_talon, shake
)
from fastsolve._core.klondike.rules cimport Layout, order_matters
from fastsolve._core.klondike.state cimport (
    Deal, State, abstract_columns, build_up_to, extend, fill_slot, hidden, leave_base, returnable,
    settle, slots, whole_pairs
)
from fastsolve._core.klondike.talon cimport (
    Talon, abstract_free_talon, abstract_talon, cards_at, leave_talon, on_offer, relax
)
from fastsolve._core.search.budget cimport OUT_OF_MEMORY, Budget, spend, stop
from fastsolve._core.search.memory cimport claim_data
from fastsolve._core.search.outcome cimport LOST, UNKNOWN, WON, Verdict

cdef enum:
    MOVE_ROOM = 4096
    VARIANT_ROOM = 2048
    WIDTH_STEP = 6  # From one relaxed game to the next.

cdef struct Variant:  # A position on the path, or one with its depths and other foundations.
    State raw
    State settled
    Variant* previous  # On the way from the first position.

cdef struct Search:
    Budget* budget
    Deal deal
    Talon talon
    Ordering ordering
    Known known
    State start
    State* moves  # A stack of the moves not yet tried.
    Room room
    Variant* variants  # A stack too.
    Variant* won  # The end of the winning line.
    uint64_t restart_at  # In nodes.
    int widest  # The relaxed game that the real one consults.
    bint failed_once  # The first dive does without the table and `hopeless`.


cdef inline bint open_search(Budget* budget, const Layout* layout, Search* search) noexcept nogil:
    search.budget = budget
    abstract_columns(layout, &search.deal, &search.start)
    if order_matters(layout) or not layout.take_back:
        abstract_talon(layout, &search.talon, &search.start)
    if not order_matters(layout):
        abstract_free_talon(layout, &search.start)
    begin_ordering(layout, &search.ordering)
    search.failed_once = False
    search.moves = <State*>claim_data(budget, MOVE_ROOM * sizeof(State))
    search.variants = <Variant*>claim_data(budget, VARIANT_ROOM * sizeof(Variant))
    if budget.stopped:
        return False
    search.room = Room(search.moves + MOVE_ROOM, budget)
    return open_known(budget, &search.known)


cdef inline Verdict decide(Search* search) noexcept nogil:
    """Restart with a shaken order and ever wider relaxed games. What is proved is kept."""
    cdef Budget* budget = search.budget
    cdef bint free = _is_free(&search.start)
    cdef uint64_t allowance = 150 if free else 300
    cdef Verdict verdict
    while True:
        search.widest = WIDTH_STEP * (1 + (budget.nodes > 5000) + (budget.nodes > 50000))
        search.restart_at = budget.nodes + allowance
        verdict = _enter(
            search, OrderedGame(True, 0), &search.start, NULL, False, search.variants, search.moves
        )
        if verdict == UNKNOWN and not free and _relaxed_loss(search, 4 * allowance):
            verdict = LOST
        if verdict != UNKNOWN or budget.stopped:
            return verdict
        shake(&search.ordering, 400 if free else 800)
        allowance += allowance // 2 if free else allowance


cdef inline bint is_lost(Search* search, const State* state, uint64_t allowance) noexcept nogil:
    """Whether a later position is proved lost, even with take-backs, within so many nodes.

    It counts as a relaxed game, so its wins are stored too: a neighbour is often asked about next.
    """
    cdef State lenient = state[0]
    lenient.one_way = False
    search.failed_once = True
    search.restart_at = search.budget.nodes + allowance
    return LOST == _enter(
        search, OrderedGame(False, 2 * WIDTH_STEP), &lenient, NULL, False, search.variants,
        search.moves,
    )


cdef inline bint _relaxed_loss(Search* search, uint64_t allowance) noexcept nogil:
    cdef State relaxed
    cdef Verdict verdict = WON
    cdef int width = 0
    while verdict == WON and width <= search.widest and not search.budget.stopped:
        relaxed = search.start
        relax(&search.talon, &relaxed, width)
        search.restart_at = search.budget.nodes + allowance
        verdict = _enter(
            search, OrderedGame(False, width), &relaxed, NULL, False, search.variants, search.moves
        )
        width += WIDTH_STEP
    return verdict == LOST


cdef inline bint _is_free(const State* state) noexcept nogil:
    return not (state.talon or state.one_way)


cdef inline Verdict _enter(
    Search* search, Game game, const State* state, Variant* previous, bint checked,
    Variant* root, State* moves,
) noexcept nogil:
    """Search a position with the leanest code that can."""
    cdef FreeGame free_game = FreeGame(game.real)
    if Game is OrderedGame:
        if not _is_free(state):
            return _search(search, game, state, previous, checked, root, moves)
    return _search(search, free_game, state, previous, checked, root, moves)


cdef inline Verdict _search(
    Search* search, Game game, const State* state, Variant* previous, bint checked,
    Variant* root, State* moves,
) noexcept nogil:
    """UNKNOWN means that the budget has stopped, or that it is time to restart.

    `checked` says that `hopeless` has nothing to add. `root` and `moves` are the unused ends of
    the two stacks.
    """
    cdef State* position = &root.settled
    cdef Verdict verdict
    root.raw = root.settled = state[0]
    root.previous = previous
    settle(&search.deal, position)
    if not hidden(&search.deal, position) and not position.talon:
        search.won = root
        return WON
    if search.failed_once or not game.real:
        verdict = look_up(game, &search.known, &search.talon, position)
        if verdict != UNKNOWN:
            return verdict
    verdict = _expand(search, game, checked, root, moves)
    if verdict == LOST:
        search.failed_once = True
    elif verdict == UNKNOWN or game.real:
        return verdict
    return record(search.budget, &search.known, position, verdict)


cdef inline Verdict _expand(
    Search* search, Game game, bint checked, Variant* root, State* moves
) noexcept nogil:
    cdef Budget* budget = search.budget
    cdef uint64_t consult_after = UINT64_MAX
    cdef Variant* variant = root
    cdef Variant* end = root + 1
    cdef State* last
    cdef State* move
    cdef Verdict verdict
    if Game is OrderedGame:  # Ask once this position has cost a few nodes; at once on a hard deal.
        consult_after = budget.nodes + (1 if not game.real else 4 if budget.nodes <= 500 else 0)

    while variant < end:
        if budget.nodes >= search.restart_at or not spend(budget, 1) or not _has_room(search, end):
            return UNKNOWN
        last = NULL
        while True:
            if search.failed_once and not checked:
                checked = True
                if hopeless(game, &search.deal, &search.talon, &root.settled):
                    return LOST
            if last == moves:
                break
            if Game is OrderedGame:
                if budget.nodes > consult_after:
                    consult_after = UINT64_MAX
                    verdict = _consult(search, game, &root.settled, end, last if last else moves)
                    if verdict != WON:
                        return verdict
            if not last:
                last = _moves(search, game, &variant.settled, moves)
                continue
            move = _best(moves, last)
            verdict = _enter(search, game, move, variant, False, end, last)
            if verdict != LOST:
                return verdict
            last -= 1
            move[0] = last[0]

        last = _raises(search, &variant.settled, moves)
        move = moves
        while move < last:
            end.raw = end.settled = move[0]
            end.previous = variant
            settle(&search.deal, &end.settled)
            if end.settled.depths != root.settled.depths or move.one_way:
                verdict = _enter(search, game, move, variant, False, end, last)
                if verdict != LOST:
                    return verdict
            elif _is_new(root, end):
                end += 1
                if not _has_room(search, end):
                    return UNKNOWN
            move += 1
        variant += 1
    return LOST


cdef inline bint _has_room(Search* search, const Variant* variant) noexcept nogil:
    if rarely(variant == search.variants + VARIANT_ROOM):
        stop(search.budget, OUT_OF_MEMORY)
        return False
    return True


cdef inline Verdict _consult(
    Search* search, OrderedGame game, const State* state, Variant* variants, State* moves
) noexcept nogil:
    """Decide the next looser game. LOST holds for this state too; WON says nothing about it."""
    cdef State relaxed = state[0]
    cdef int width = search.widest if game.real else game.width - WIDTH_STEP
    while width >= 0 and not state.talon >> width and not state.one_way:
        width -= WIDTH_STEP
    if width < 0:
        return WON
    relax(&search.talon, &relaxed, width)
    return _enter(search, OrderedGame(False, width), &relaxed, NULL, True, variants, moves)


cdef inline Kinds _within_reach(const State* state, Kinds slot) noexcept nogil:
    """The kinds for which a macro move might make a slot."""
    return extend(slot, either(state.stock | returnable(state)))


cdef inline State* _moves(Search* search, Game game, const State* state, State* out) noexcept nogil:
    """Every way to play a base or an ordered card, each with its priority."""
    cdef const Deal* deal = &search.deal
    cdef Kinds slot = slots(state)
    cdef Kinds within_reach = _within_reach(state, slot)
    cdef Cards next_home = ready(run_from_floor(state.home | state.stock))
    cdef Cards card, rest
    cdef State* end
    if Game is OrderedGame:
        out = _talon_moves(search, state, slot, within_reach, next_home, out)
    rest = state.base & cards_of(within_reach)
    while rest:
        card = pop(&rest)
        end = with_slot(&search.room, state, either(card), slot, out)
        while out < end:
            fill_slot(out, card)
            leave_base(deal, out, card)
            out.priority = rate_base(&search.ordering, deal, state, out, card)
            out += 1
    rest = state.base & next_home & cards_of(parents(within_reach))
    while rest:
        card = pop(&rest)
        end = raise_card(&search.room, deal, state, card, out)
        while out < end:
            out.priority = rate_base(&search.ordering, deal, state, out, card)
            out += 1
    return out


cdef inline State* _talon_moves(
    Search* search, const State* state, Kinds slot, Kinds within_reach, Cards next_home, State* out
) noexcept nogil:
    """Ordered cards are never postponed or played unasked, not even Aces."""
    cdef const Talon* talon = &search.talon
    cdef Cards offered = cards_at(talon, on_offer(talon, state))
    cdef Cards card, rest = offered & next_home
    cdef State* end
    while rest:
        card = pop(&rest)
        if copy_to(&search.room, state, out) > out:
            build_up_to(&search.deal, out, card)
            out.home |= card
            leave_talon(talon, out, card)
            out.priority = rate_talon(&search.ordering, talon, state, out, card)
            out += 1
    # A card that can go home at once goes only there: the talon ends up the same, and the card
    # can come back, or is safe.
    rest = offered & cards_of(within_reach)
    rest &= ~(ready(state.home) & (safe(state.home) if state.one_way else DECK))
    while rest:
        card = pop(&rest)
        end = with_slot(&search.room, state, either(card), slot, out)
        while out < end:
            fill_slot(out, card)
            leave_talon(talon, out, card)
            out.priority = rate_talon(&search.ordering, talon, state, out, card)
            out += 1
    return out


cdef inline State* _raises(Search* search, const State* state, State* out) noexcept nogil:
    """Every way to send a loose card home at a cost: in stock cards, twins, or for good."""
    cdef Kinds slot = slots(state)
    cdef Cards buildable = run_from_floor(state.home | state.stock)
    cdef Cards rest = (
        ready(buildable) & state.shown & ~state.base & cards_of(parents(_within_reach(state, slot)))
        | buildable & cards_of(state.open & parents(slot))
    )
    while rest:
        out = raise_card(&search.room, &search.deal, state, pop(&rest), out)
    return out


cdef inline State* _best(State* moves, State* end) noexcept nogil:
    cdef State* best = moves
    while moves < end:
        best = moves if moves.priority > best.priority else best
        moves += 1
    return best


cdef inline bint _is_new(const Variant* earlier, const Variant* variant) noexcept nogil:
    """False if an earlier variant has the same cards home, and at least this stock."""
    cdef const State* state = &variant.settled
    while earlier < variant:
        if earlier.settled.home == state.home and not (
            state.stock & ~earlier.settled.stock | whole_pairs(state) & earlier.settled.open
        ):
            return False
        earlier += 1
    return True

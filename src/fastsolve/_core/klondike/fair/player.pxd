# The fair player. It lists the plans, and the network rates each. The best of them then *race*:
# the hidden cards are supposed to turn up one by one, each plan is rated by the best next plan, and
# one that falls too far behind drops out. A second race rates each next plan by a race of its own.
#
# After `seen` of `cards` hidden cards, a plan's rating has moved by its total surprise over
#
#   seen + trust * (cards - seen) / cards
#
# so the earlier rating counts as `trust` cards at first, and for nothing once all are seen.

from libc.stdint cimport int64_t, uint64_t

from fastsolve._core.bits cimport count, first, pop, random_below
from fastsolve._core.klondike.cards cimport Cards
from fastsolve._core.klondike.fair.endgame cimport can_win, is_all_known
from fastsolve._core.klondike.fair.features cimport describe
from fastsolve._core.klondike.fair.layers cimport Features
from fastsolve._core.klondike.fair.network cimport (
    CACHE_LINE, CERTAIN, Activity, Chance, Network, aligned, forget, rate
)
from fastsolve._core.klondike.fair.plans cimport Lister, Plan, Plans, list_plans, open_lister
from fastsolve._core.klondike.fair.view cimport Hidden, View, turn_up
from fastsolve._core.klondike.state cimport State
from fastsolve._core.klondike.talon cimport Talon
from fastsolve._core.runtime.budget cimport Budget, spend
from fastsolve._core.runtime.memory cimport claim_data

cdef enum:
    MAX_RACES = 2
    MAX_RUNNERS = 16
    MAX_HIDDEN = 21

cdef struct Race:
    int runners  # The most plans that start.
    int margin  # How far behind they may be, in thousandths of sqrt(p * (1 - p)) at chance p,
    int trifle  # less these ten-thousandths: a difference that is not worth the time.
    int trust

cdef struct Effort:
    int positions  # To expand for a real decision,
    int supposed_positions  # and for one after a supposed card.
    int depth  # The number of races.
    Race[MAX_RACES] races
    Race supposed_race  # Within the second.

cdef struct Player:
    Activity activity
    Budget* budget
    const Network* network
    Effort effort
    Talon talon
    Lister lister
    Plans* plans[MAX_RACES + 1]  # By the number of supposed cards.

cdef struct Runner:
    Plan* plan
    Chance start  # Its rating before this race.
    Chance surprise  # How much better the cards so far were than expected, in all.
    Chance[MAX_HIDDEN] expected  # With each card.

cdef struct Field:
    const Hidden* hidden
    int level  # The number of supposed cards.
    int size
    Runner[MAX_RUNNERS] runners


cdef inline void* claim_aligned(Budget* budget, size_t size) noexcept nogil:
    """NULL if the budget has no room."""
    return aligned(claim_data(budget, size + CACHE_LINE))


cdef inline Player* open_player(
    Budget* budget, const Network* network, const Effort* effort
) noexcept nogil:
    """NULL if the budget has no room. `look_at` must fill its talon before it decides."""
    cdef Player* player = <Player*>claim_aligned(budget, sizeof(Player))
    cdef int level
    if not player:
        return NULL
    player.budget, player.network, player.effort = budget, network, effort[0]
    forget(&player.activity)
    for level in range(MAX_RACES + 1):
        player.plans[level] = <Plans*>claim_data(budget, sizeof(Plans))
    return player if open_lister(budget, &player.talon, &player.lister) else NULL


cdef inline const Plan* choose(Player* player, const View* view) noexcept nogil:
    """The best plan, or NULL without any. If the budget stops, it is the best so far."""
    cdef Effort* effort = &player.effort
    cdef Plans* plans = rated_plans(player, view, 0)
    cdef Field field
    cdef int stage
    if not plans.size:
        return NULL
    _line_up(plans, &view.hidden, 0, effort.races[0].runners if effort.depth else 1, &field)
    for stage in range(effort.depth):
        _race(
            player, &field, stage, &effort.races[stage],
            &effort.races[stage + 1] if stage + 1 < effort.depth else NULL,
        )
    return field.runners[0].plan


cdef inline Plans* rated_plans(Player* player, const View* view, int level) noexcept nogil:
    """The plans of a view, each with the network's rating."""
    cdef Plans* plans = player.plans[level]
    cdef int positions = player.effort.supposed_positions if level else player.effort.positions
    cdef Features features
    cdef int i
    list_plans(&player.lister, view, positions, plans)
    spend(player.budget, plans.size)
    for i in range(plans.size):
        describe(&player.talon, &view.hidden, &plans.items[i].state, &features)
        plans.items[i].chance = rate(player.network, &features, &player.activity)
    return plans


cdef inline Chance chance_with(
    Player* player, const Hidden* hidden, const State* state, Cards card, int level, bint racing
) noexcept nogil:
    """The chance of the best next plan, if this card turns up after a plan of this level."""
    cdef View view
    cdef Field field
    turn_up(hidden, state, card, &view)
    if is_all_known(&view):
        return CERTAIN if can_win(player.budget, &player.talon, &view) else 0
    cdef Plans* plans = rated_plans(player, &view, level + 1)
    if not plans.size:
        return 0
    _line_up(
        plans, &view.hidden, level + 1, player.effort.supposed_race.runners if racing else 1, &field
    )
    if racing:
        _race(player, &field, 0, &player.effort.supposed_race, NULL)
    return field.runners[0].plan.chance


cdef inline void bring_forward(Plans* plans, int wanted) noexcept nogil:
    """Put the best plans first, in order. Of equal ones the earlier is the shorter, and leads."""
    cdef int place, i, best
    for place in range(min(wanted, plans.size)):
        best = place
        for i in range(place + 1, plans.size):
            if plans.items[i].chance > plans.items[best].chance:
                best = i
        plans.items[place], plans.items[best] = plans.items[best], plans.items[place]


cdef inline void _line_up(
    Plans* plans, const Hidden* hidden, int level, int most, Field* field
) noexcept nogil:
    cdef int i, turn
    bring_forward(plans, most)
    field.hidden, field.level, field.size = hidden, level, min(most, plans.size)
    for i in range(field.size):
        field.runners[i].plan = &plans.items[i]
        for turn in range(count(hidden.cards)):
            field.runners[i].expected[turn] = plans.items[i].chance


cdef inline void _race(
    Player* player, Field* field, int stage, const Race* race, const Race* following
) noexcept nogil:
    """Leave the field in order. Those that could start the following race stay in this one.

    A real decision needs only the winner. A supposed one needs its rating too, so there it runs on
    alone.
    """
    cdef Cards card, rest = field.hidden.cards
    cdef int i, seen, cards = count(rest)
    cdef int64_t weight, doubt = _deviation(field.runners[0].plan.chance)
    cdef Chance chance, spared = max(_margin(following, doubt), 0) if following else 0
    cdef uint64_t order = 0
    cdef Runner* runner
    field.size = min(field.size, race.runners)
    for i in range(field.size):
        field.runners[i].start, field.runners[i].surprise = field.runners[i].plan.chance, 0
    _drop_behind(field, _margin(race, doubt) + spared)
    for seen in range(1, cards + 1):
        if field.size == 1 and not field.level:
            return
        card = _take_any(&rest, &order)
        for i in range(field.size):
            runner = &field.runners[i]
            chance = chance_with(player, field.hidden, &runner.plan.state, card, field.level, stage)
            runner.surprise += chance - runner.expected[seen - 1]
            runner.expected[seen - 1] = chance
        if player.budget.stopped:
            return
        weight = seen * cards + race.trust * (cards - seen)
        for i in range(field.size):
            runner = &field.runners[i]
            runner.plan.chance = runner.start + <int64_t>runner.surprise * cards // weight
        # What is left of the doubt is the share of the weight that the earlier rating keeps.
        _drop_behind(field, spared + _margin(
            race, _square_root(doubt * doubt * (weight - seen * cards) // weight)
        ))


cdef inline void _drop_behind(Field* field, Chance margin) noexcept nogil:
    cdef Runner* runners = field.runners
    cdef int i, place
    for i in range(1, field.size):
        place = i
        while place and runners[place].plan.chance > runners[place - 1].plan.chance:
            runners[place], runners[place - 1] = runners[place - 1], runners[place]
            place -= 1
    while field.size > 1 and runners[0].plan.chance - runners[field.size - 1].plan.chance > margin:
        field.size -= 1


cdef inline Chance _margin(const Race* race, int64_t doubt) noexcept nogil:
    return doubt * race.margin // 1000 - <int64_t>CERTAIN * race.trifle // 10000


cdef inline int64_t _deviation(int64_t chance) noexcept nogil:
    """Of a game's result. The errors of a rating grow with it."""
    return _square_root(max(chance * (CERTAIN - chance), 0))


cdef inline int64_t _square_root(int64_t number) noexcept nogil:
    """Rounded down, of a number up to CERTAIN squared."""
    cdef int64_t root = 0, step = CERTAIN
    while step:
        root += step if (root + step) * (root + step) <= number else 0
        step >>= 1
    return root


cdef inline Cards _take_any(Cards* cards, uint64_t* order) noexcept nogil:
    """Take the next card of a fixed, scrambled order."""
    cdef Cards rest = cards[0]
    for _ in range(random_below(order, count(rest))):
        pop(&rest)
    cards[0] ^= first(rest)
    return first(rest)


cdef inline Chance chance_of(
    Player* player, const Hidden* hidden, const State* state
) noexcept nogil:
    """The average over all hidden cards. It is steadier than the rating that chose the plan."""
    cdef Cards rest = hidden.cards
    cdef int64_t total = 0
    while rest:
        total += chance_with(player, hidden, state, pop(&rest), 0, False)
    return total // count(hidden.cards)

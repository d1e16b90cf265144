"""The inner loops of fit_fair.py: the fair player's games against the deck, and learning from them.

A lesson is one decision: the plan played and its two closest rivals, which are all shown the same
card. Their luck is then alike, and cancels in their differences, which alone decide a move.
"""

from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport count, pop_index, random_below
from fastsolve._core.boundary cimport pack, unpack
from fastsolve._core.dealer cimport PYSOL, Dealer, deal_klondike, open_dealer
from fastsolve._core.klondike.cards cimport Cards
from fastsolve._core.klondike.fair.endgame cimport can_win, is_all_known
from fastsolve._core.klondike.fair.features cimport describe
from fastsolve._core.klondike.fair.game cimport Table, card_under, follow, set_table
from fastsolve._core.klondike.fair.layers cimport (
    FEATURES, HEIGHT, LAYERS, LIFTED, Features, differing
)
from fastsolve._core.klondike.fair.network cimport (
    CERTAIN, MIX_BITS, POOL_BITS, ROW, ROW_BITS, TOP, WHOLE, WIDE, Activity, Network, forget, rate,
    sum_of
)
from fastsolve._core.klondike.fair.plans cimport Plan, Plans
from fastsolve._core.klondike.fair.player cimport (
    Effort, Player, bring_forward, chance_of, chance_with, choose, claim_aligned, open_player,
    rated_plans
)
from fastsolve._core.klondike.fair.view cimport Hidden, View, look_at
from fastsolve._core.klondike.rules cimport Layout, clear_layout
from fastsolve._core.runtime.budget cimport Budget, start
from fastsolve._core.runtime.memory cimport free_blocks

cdef enum:
    RIVALS = 3  # With the plan played, which comes first.
    BATCH = 256
    REMEMBERED = 1 << 16  # Lessons.
    WARM_UP = 500  # Batches.
    DECISIONS = 21
    ONE_WAY_GAMES = 12  # One game in so many has no take-backs.

cdef float LAMBDA = 0.6  # Of TD(lambda).
cdef float CONTRAST = 4  # How much more an error in a difference counts than one in the mean.
cdef float REPLAYS = 1.5  # How often a lesson is learned, on average.
cdef float DECAY = 0.1
cdef float DECIDED = 0.01  # So near to a win or a loss, most games are not worth playing out.

cdef struct Lesson:
    int size
    float[RIVALS] targets
    Features[RIVALS] features

cdef struct Weights:  # A Network before it is rounded.
    float[FEATURES][ROW] rows
    float[TOP][WIDE] mix
    float[TOP] out

cdef struct School:
    Network network
    Weights weights
    Weights gradient
    Weights momentum
    Weights variance
    Activity activity
    Lesson[REMEMBERED] lessons


cdef void start_unlimited(Budget* budget):
    memset(budget, 0, sizeof(Budget))
    budget.max_nodes = budget.max_memory = -1
    budget.max_seconds = budget.next_watch = float("inf")
    start(budget)


cdef Layout dealt(uint64_t number, int draw, bint take_back) noexcept:
    cdef Dealer dealer
    cdef Layout layout
    clear_layout(&layout, draw, 0, take_back)
    open_dealer(&dealer, PYSOL, &number, 1)
    deal_klondike(&dealer, &layout)
    return layout


def record_games(bytes packed, Effort effort, int draw, uint64_t first_game, int games):
    """Each game's result and decisions. A decision is (hidden cards, rating, luck), where luck is
    how much better the card that turned up was than the average."""
    cdef Budget budget
    cdef Layout layout
    start_unlimited(&budget)
    cdef Network* network = <Network*>claim_aligned(&budget, sizeof(Network))
    cdef Player* player = open_player(&budget, network, &effort)
    try:
        if budget.stopped:
            raise MemoryError
        unpack(packed, network, sizeof(Network))
        records = []
        for number in range(first_game, first_game + games):
            layout = dealt(number, draw, True)
            records.append(record_game(player, &layout))
        return records
    finally:
        free_blocks(&budget)


cdef tuple record_game(Player* player, const Layout* layout):
    cdef const Plan* plan
    cdef Table table
    cdef View view
    cdef Cards card
    cdef double chance, met
    decisions = []
    set_table(layout, &table)
    look_at(layout, &player.talon, &view)
    while not is_all_known(&view):
        plan = choose(player, &view)
        if not plan:
            return False, decisions
        card = card_under(&table, &view.hidden, &plan.state)
        chance = chance_of(player, &view.hidden, &plan.state) / <double>CERTAIN
        met = chance_with(player, &view.hidden, &plan.state, card, 0, False) / <double>CERTAIN
        decisions.append((count(view.hidden.cards), chance, met - chance))
        follow(&table, plan, &view)
    return can_win(player.budget, &player.talon, &view), decisions


cdef class Trainer:
    cdef Budget budget
    cdef School* school
    cdef Player* player
    cdef uint64_t first_game, random
    cdef int draw
    cdef long games, lessons, batches

    def __cinit__(self, int draw, uint64_t first_game, uint64_t seed):
        cdef Effort effort
        memset(&effort, 0, sizeof(Effort))
        start_unlimited(&self.budget)
        self.school = <School*>claim_aligned(&self.budget, sizeof(School))
        self.player = open_player(&self.budget, &self.school.network, &effort)
        if self.budget.stopped:
            raise MemoryError
        memset(self.school, 0, sizeof(School))
        self.draw, self.first_game, self.random = draw, first_game, seed
        self.start_weights()

    def __dealloc__(self):
        free_blocks(&self.budget)

    def network(self):
        return pack(&self.school.network, sizeof(Network))

    def train(self, int games, float step, int positions):
        """Play and learn from so many games. Returns the share won."""
        cdef double won = 0
        self.player.effort.positions = self.player.effort.supposed_positions = positions
        for _ in range(games):
            won += self.play()
            while (self.batches + 1) * BATCH <= self.lessons * <double>REPLAYS:
                self.batches += 1
                self.learn_batch(step * min(1, self.batches / <float>WARM_UP))
        if self.budget.stopped:
            raise MemoryError
        return won / games

    cdef float noise(self) noexcept:
        return random_below(&self.random, 1 << 24) / <float>(1 << 23) - 1

    cdef void start_weights(self) noexcept:
        """Most rows start at zero, so that a rare feature adds no noise."""
        cdef Weights* weights = &self.school.weights
        cdef int row, i
        for row in range(HEIGHT, LIFTED):
            for i in range(ROW):
                weights.rows[row][i] = 0.2 * self.noise()
        for row in range(TOP):
            weights.out[row] = 0.25 * self.noise()
            for i in range(WIDE):
                weights.mix[row][i] = 0.12 * self.noise()
        round_weights(weights, &self.school.network)

    cdef float play(self) noexcept:
        """Play one game, remember its lessons, and return its result or a late estimate of it."""
        cdef Player* player = self.player
        cdef Layout layout
        cdef Table table
        cdef View view
        cdef Plans* plans
        cdef Cards card
        cdef float[DECISIONS] ratings
        cdef float result
        cdef int size = 0
        cdef bint to_the_end = random_below(&self.random, 8) == 0
        self.games += 1
        layout = dealt(self.first_game + self.games - 1, self.draw, self.games % ONE_WAY_GAMES != 0)
        set_table(&layout, &table)
        look_at(&layout, &player.talon, &view)
        while True:
            if is_all_known(&view):
                result = can_win(&self.budget, &player.talon, &view)
                break
            plans = rated_plans(player, &view, 0)
            bring_forward(plans, RIVALS)
            result = plans.items[0].chance / <float>CERTAIN if plans.size else 0
            if not plans.size or not (to_the_end or DECIDED < result < 1 - DECIDED):
                break
            card = card_under(&table, &view.hidden, &plans.items[0].state)
            self.note(&view.hidden, plans, card, self.lesson(size))
            ratings[size] = result
            size += 1
            follow(&table, &plans.items[0], &view)
        self.set_targets(ratings, size, result)
        self.lessons += size
        return result

    cdef Lesson* lesson(self, int decision) noexcept:
        return &self.school.lessons[(self.lessons + decision) % REMEMBERED]

    cdef void note(self, const Hidden* hidden, Plans* plans, Cards card, Lesson* lesson) noexcept:
        cdef const Plan* plan
        cdef int i
        lesson.size = min(plans.size, RIVALS)
        for i in range(lesson.size):
            plan = &plans.items[i]
            if i == RIVALS - 1 and random_below(&self.random, 10) < 3:  # Poor plans teach too.
                plan += random_below(&self.random, plans.size - i)
            describe(&self.player.talon, hidden, &plan.state, &lesson.features[i])
            if i:
                lesson.targets[i] = (
                    chance_with(self.player, hidden, &plan.state, card, 0, False) / <float>CERTAIN
                )

    cdef void set_targets(self, const float* ratings, int size, float result) noexcept:
        """The rivals share the later luck of the plan played."""
        cdef float following = result
        cdef Lesson* lesson
        cdef int decision, i
        for decision in range(size - 1, -1, -1):
            lesson = self.lesson(decision)
            lesson.targets[0] = following
            for i in range(lesson.size):
                lesson.targets[i] += result - following
            following = ratings[decision]
            result = LAMBDA * result + (1 - LAMBDA) * following

    cdef void learn_batch(self, float step) noexcept:
        cdef School* school = self.school
        cdef int remembered = min(self.lessons, REMEMBERED)
        for _ in range(BATCH):
            learn(school, &school.lessons[random_below(&self.random, remembered)])
        adam_step(
            <float*>&school.weights, <float*>&school.gradient, <float*>&school.momentum,
            <float*>&school.variance, step,
        )
        round_weights(&school.weights, &school.network)
        forget(&self.player.activity)


cdef void learn(School* school, const Lesson* lesson) noexcept:
    """Add the gradient of the cross-entropy, with the differences counted CONTRAST times."""
    cdef Activity[RIVALS] activities
    cdef float[RIVALS] errors
    cdef float[RIVALS][WHOLE + 1][ROW] slopes
    cdef float mean = 0
    cdef int i
    forget(&school.activity)
    for i in range(lesson.size):
        errors[i] = rate(&school.network, &lesson.features[i], &school.activity) / <float>CERTAIN
        errors[i] -= lesson.targets[i]
        mean += errors[i] / lesson.size
        activities[i] = school.activity
    for i in range(lesson.size):
        propagate(
            school, &activities[i], mean / lesson.size + CONTRAST * (errors[i] - mean), slopes[i]
        )
    add_to_rows(&school.gradient, lesson, slopes)


cdef void propagate(
    School* school, const Activity* activity, float error, float[ROW]* slopes
) noexcept:
    """Back from the output to the sums of rows, whose slopes it writes."""
    cdef float[WIDE] pooled, pooled_slopes
    cdef float[4][WIDE] suits
    cdef float slope
    cdef int unit, suit, i
    memset(slopes[WHOLE], 0, ROW * sizeof(float))
    slopes[WHOLE][2 * WIDE] = error
    for i in range(WIDE):
        pooled[i], pooled_slopes[i] = activity.pooled[i] / <float>(1 << POOL_BITS), 0
    for unit in range(TOP):
        if activity.top[unit]:
            school.gradient.out[unit] += error * activity.top[unit] / (1 << ROW_BITS)
            slope = slopes[WHOLE][WIDE + unit] = error * school.weights.out[unit]
            for i in range(WIDE):
                school.gradient.mix[unit][i] += slope * pooled[i]
                pooled_slopes[i] += slope * school.weights.mix[unit][i]
    for suit in range(4):
        for i in range(WIDE):
            suits[suit][i] = (activity.suits[suit][i] > 0) * pooled_slopes[i]
    for suit in range(4):
        for i in range(WIDE):
            slopes[WHOLE][i] += suits[suit][i]
            slopes[suit][i] = suits[suit][i]
            slopes[suit][WIDE + i] = suits[suit ^ 2][i]
            slopes[suit][2 * WIDE + i] = suits[suit ^ 1][i] + suits[suit ^ 3][i]


cdef void add_to_rows(
    Weights* gradient, const Lesson* lesson, float[WHOLE + 1][ROW]* slopes
) noexcept:
    """A feature that all the rivals share gets the sum of their slopes, in one addition."""
    cdef float[WHOLE + 1][ROW] together
    cdef uint64_t unshared
    cdef int layer, rival, card
    memset(together, 0, sizeof(together))
    for rival in range(lesson.size):
        for card in range(WHOLE + 1):
            add_row(together[card], slopes[rival][card])
    for layer in range(LAYERS):
        unshared = 0
        for rival in range(1, lesson.size):
            unshared |= differing(
                lesson.features[0].layers[layer], lesson.features[rival].layers[layer]
            )
        add_to_layer(gradient, &lesson.features[0], layer, ~unshared, together)
        for rival in range(lesson.size):
            add_to_layer(gradient, &lesson.features[rival], layer, unshared, slopes[rival])


cdef inline void add_to_layer(
    Weights* gradient, const Features* features, int layer, Cards cards, float[ROW]* slopes
) noexcept:
    cdef uint16_t[64] nothing
    cdef int card
    memset(nothing, 0, sizeof(nothing))
    cards &= differing(features.layers[layer], nothing)
    while cards:
        card = pop_index(&cards)
        add_row(gradient.rows[features.layers[layer][card]], slopes[sum_of(layer, card)])


cdef inline void add_row(float* total, const float* row) noexcept:
    cdef int i
    for i in range(ROW):
        total[i] += row[i]


cdef void adam_step(
    float* weights, float* gradient, float* momentum, float* variance, float step
) noexcept:
    """AdamW. The tiny terms keep idle weights clear of denormal numbers, which are slow."""
    cdef float fast = 0.1, slow = 0.002, tiny = 1e-12, floor = 0.01, decay = DECAY, mean
    cdef size_t i
    for i in range(sizeof(Weights) // sizeof(float)):
        mean = momentum[i] + fast * (gradient[i] - momentum[i])
        momentum[i] = mean * (fabsf(mean) > tiny)
        variance[i] += slow * (gradient[i] * gradient[i] + tiny - variance[i])
        weights[i] -= step * (momentum[i] / (sqrtf(variance[i]) + floor) + decay * weights[i])
        gradient[i] = 0


cdef void round_weights(const Weights* weights, Network* network) noexcept:
    round_all(&weights.rows[0][0], &network.rows[0][0], FEATURES * ROW, ROW_BITS)
    round_all(&weights.mix[0][0], &network.mix[0][0], TOP * WIDE, MIX_BITS)
    round_all(weights.out, network.out, TOP, MIX_BITS)


cdef void round_all(const float* numbers, int16_t* rounded, size_t size, int bits) noexcept:
    cdef float scale = 1 << bits, offset = 32768.5  # The cast rounds down only above zero.
    cdef size_t i
    for i in range(size):
        rounded[i] = <int>(numbers[i] * scale + offset) - 32768

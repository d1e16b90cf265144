# Klondike as a game for IDA* and the beam; games.pxd says what each function promises.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from fastsolve._core.bits cimport bit, count, mix, pop_index
from fastsolve._core.klondike.cards cimport Cards, either
from fastsolve._core.klondike.forms cimport OrderedForm
from fastsolve._core.klondike.lines.estimate cimport estimate_length
from fastsolve._core.klondike.lines.heuristic cimport (
    Bounds, open_bounds, set_quick_bound, swept_bound
)
from fastsolve._core.klondike.lines.node cimport RAISE, KlondikeNode, is_crossed
from fastsolve._core.klondike.lines.replay cimport replay
from fastsolve._core.klondike.lines.sleep_sets cimport SleepSet
from fastsolve._core.klondike.lines.steps cimport (
    Steps, begin_steps, list_steps, raise_safe_cards, take_step
)
from fastsolve._core.klondike.relaxation cimport relaxation_is_lost
from fastsolve._core.klondike.rules cimport COLUMNS, Layout, length_of, order_matters
from fastsolve._core.klondike.state cimport State
from fastsolve._core.klondike.talon cimport abstract_talon, cards_at, next_pass, this_pass
from fastsolve._core.klondike.verdict.context cimport Search
from fastsolve._core.klondike.verdict.dfs cimport is_lost
from fastsolve._core.klondike.weights cimport EstimateWeights, Weights, estimate_weights
from fastsolve._core.runtime.budget cimport Budget
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport Counting, Line, Outcome, moves_of, open_line, publish

cdef enum:
    KEY_WORDS = 2
    NODES_PER_QUESTION = 1000  # For the verdict search, in a careful beam.

cdef struct Problem:
    const Layout* layout
    Search* search  # The verdict search of the same layout, with all that it has learnt.
    Outcome* outcome
    Counting counting
    Steps steps
    Bounds bounds
    const EstimateWeights* weights
    KlondikeNode start  # Before any safe card has gone home.
    bint careful  # The beam keeps only what the verdict search cannot refute.


cdef inline bint open_problem(
    Search* search, const Layout* layout, const Weights* weights, Counting counting,
    Outcome* outcome, Problem* problem, KlondikeNode* root,
) noexcept nogil:
    """`root` becomes the layout's node, once its safe cards have gone home."""
    problem.layout, problem.search, problem.outcome = layout, search, outcome
    problem.counting, problem.careful = counting, False
    problem.weights = estimate_weights(weights, layout, counting)
    begin_steps(layout, &search.dealt, &search.talon, counting, &problem.steps)
    root.state = search.start
    abstract_talon(layout, &search.talon, &root.state)
    root.state.free = cards_at(&search.talon, root.state.ordered)
    root.waste = 0 if problem.steps.free_stock else (1U << layout.turned) - 1
    root.move = root.cost = root.laid = root.is_swept = 0
    _fix_runs(layout, root)
    problem.start = root[0]
    if not open_bounds(search.budget, layout, &problem.steps, &root.state, &problem.bounds):
        return False
    raise_safe_cards(&problem.steps, root, NULL)
    set_quick_bound(&problem.bounds, &problem.steps, root)
    return True


cdef inline void _fix_runs(const Layout* layout, KlondikeNode* node) noexcept nogil:
    cdef Cards child
    cdef int column, row
    node.fixed = node.crossed = 0
    for column in range(COLUMNS):
        for row in range(layout.face_down[column] + 1, layout.size[column]):
            child = bit(layout.columns[column][row])
            node.fixed |= either(child)
            node.crossed |= either(child) * is_crossed(child, bit(layout.columns[column][row - 1]))


cdef inline int successors(
    const Problem* problem, const KlondikeNode* node, SleepSet asleep, KlondikeNode* out
) noexcept nogil:
    cdef Cards raises, lays
    cdef int size = 0
    list_steps(&problem.steps, node, &raises, &lays)
    raises &= ~asleep.raises
    lays &= ~asleep.lays
    while raises | lays:
        out[size] = node[0]
        take_step(
            &problem.steps, &out[size], RAISE | pop_index(&raises) if raises else pop_index(&lays),
            NULL,
        )
        set_quick_bound(&problem.bounds, &problem.steps, &out[size])
        size += 1
    return size


cdef inline State _for_verdict(const Problem* problem, const KlondikeNode* node) noexcept nogil:
    cdef State state = node.state
    if order_matters(problem.layout):
        state.free = 0
        state.reach = this_pass(problem.steps.talon, state.ordered, count(node.waste))
        state.reach |= next_pass(problem.steps.talon, &state)
    else:
        state.ordered = state.reach = 0
    return state


cdef inline int full_bound(const Problem* problem, KlondikeNode* node, int enough) noexcept nogil:
    return swept_bound(&problem.bounds, &problem.steps, node, enough)


cdef inline bint examine(const Problem* problem, const KlondikeNode* node) noexcept nogil:
    """The full bound is left out: its jumps mislead the estimate."""
    cdef const Steps* steps = &problem.steps
    cdef State state = _for_verdict(problem, node)
    if problem.careful:
        return not is_lost(problem.search, &state, NODES_PER_QUESTION)
    return not relaxation_is_lost(OrderedForm(True, 0), steps.dealt, steps.talon, &state)


cdef inline int estimate(const Problem* problem, const KlondikeNode* node) noexcept nogil:
    return estimate_length(problem.weights, &problem.bounds, &problem.steps, node)


cdef inline uint64_t fingerprint(const KlondikeNode* node) noexcept nogil:
    """It ignores what lies on what: variety in that would only crowd the beam."""
    cdef uint64_t[KEY_WORDS] key
    write_key(node, key)
    return mix(mix(key[1]) + <uint16_t>key[0])


cdef inline void write_key(const KlondikeNode* node, uint64_t* key) noexcept nogil:
    """The face-up cards follow from the rest. A laid card and a pass limit never meet.

      key[0]   fixed and crossed: 48 | turnovers or laid: 8 | 0: 8
      key[1]   talon: 24 | waste: 5 | foundations: 16 | depths: 16
    """
    cdef const State* state = &node.state
    cdef uint64_t heights = 0
    cdef int suit
    for suit in range(4):
        heights = heights << 4 | count(state.home >> 16 * suit & 0x3ffe)
    key[0] = (
        (_squeeze(node.fixed) << 24 | _squeeze(node.crossed)) << 8 | state.turnovers | node.laid
    ) << 8
    cdef uint64_t talon = <uint64_t>state.ordered << 5 | count(node.waste)
    key[1] = (talon << 16 | heights) << 16 | state.depths


cdef inline uint64_t _squeeze(uint32_t kinds) noexcept nogil:
    """Kinds from Ace to Queen, in 24 bits."""
    return kinds >> 1 & 0xfff | kinds >> 17 << 12


cdef inline void report(Problem* problem, const uint16_t* moves, int size) noexcept nogil:
    cdef Budget* budget = problem.search.budget
    cdef int claimed = budget.claimed
    cdef Line line
    if open_line(budget, &line) and replay(
        budget, problem.layout, &problem.steps, &problem.start, moves, size, &line
    ):
        publish(
            budget, problem.outcome, moves_of(&line), line.size,
            length_of(problem.layout, moves_of(&line), line.size, problem.counting),
        )
    release(budget, claimed)

# The search for a win: a beam over ranks, with lazy suits. It drops positions freely, so its
# failure proves nothing.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, highest, mix, pop_index, random_below
from fastsolve._core.jungle.deadlock cimport at_home, deadlocked, home_column
from fastsolve._core.jungle.evaluation cimport FRONTS, card_score, front_score, run_length
from fastsolve._core.jungle.rules cimport (
    CELLS, FIRST_COLUMN, GAP, MAX_MOVES, ROWS, Board, Cells, Grid, Step, live_gaps, rank_at, slide,
    wanted_rank
)
from fastsolve._core.jungle.suits cimport (
    AS_DEALT, GIVES, Assignments, linked, permuted, realize, tokens_in, wrong_suits
)
from fastsolve._core.notation cimport KING
from fastsolve._core.search.budget cimport Block, Budget, in_time, spend
from fastsolve._core.search.memory cimport claim, claim_data, clear, memory_left, release
from fastsolve._core.search.outcome cimport Line

cdef enum:
    MAX_LAYERS = 256
    MAX_STALL = 30  # Layers without one more card in its final cell.
    MAX_WIDTH = 1 << 17
    SEEN_PER_NODE = 256
    GRADES = 128  # Children are sorted only into so many grades, from the best one down,
    GRADE_SHIFT = 3  # each 8 points wide.
    NO_CHILD = -1

cdef struct Taste:  # What one beam likes beyond the evaluation.
    int16_t[KING + 1][CELLS] bias  # For a rank in a cell.
    int wrong_suit_cost
    int noise

cdef struct RankNode:
    Board board  # Of tokens.
    Assignments[KING + 1] possible
    Assignments[KING + 1] best  # Those of `possible` with the fewest wrong suits.
    uint8_t[KING + 1] wrong  # That number.
    int all_wrong
    int score
    Cells home
    uint64_t hash  # Of the ranks.

cdef struct RankChild:
    int score
    int priority
    int next  # Of the same grade.
    uint32_t link
    int all_wrong

cdef struct RankBeam:
    Budget* budget
    int ranks
    int width
    uint64_t random
    Taste taste
    RankNode* layer
    RankNode* next_layer
    int size  # Of the layer.
    RankChild* children
    int born
    uint32_t* trail  # [depth][node]: its link, `parent << 12 | source << 6 | gap`.
    uint32_t* seen  # Lossy: a miss costs time, and a false hit one child.
    int seen_shift


cdef inline int widest_beam(const Budget* budget) noexcept nogil:
    """The greatest width that fits into the memory left."""
    cdef size_t each = (
        2 * sizeof(RankNode) + MAX_MOVES * sizeof(RankChild)
        + (MAX_LAYERS + SEEN_PER_NODE) * sizeof(uint32_t)
    )
    return min(memory_left(budget) // each, <size_t>MAX_WIDTH)


cdef inline bint rank_beam(
    Budget* budget, const Grid* grid, int width, uint64_t attempt, Line* line
) noexcept nogil:
    """Look for a win without a redeal, and append it to the line if there is one."""
    cdef RankBeam beam
    cdef int claimed = budget.claimed
    beam.budget, beam.ranks, beam.width, beam.random = budget, grid.ranks, width, mix(attempt + 1)
    _shake(&beam, attempt)
    cdef bint won = _claim_beam(&beam) and _sweep(&beam, grid, line)
    release(budget, claimed)
    return won and not budget.stopped


cdef inline void _shake(RankBeam* beam, uint64_t attempt) noexcept nogil:
    """Give each attempt a taste of its own, so that it does not repeat the last one's mistake."""
    cdef uint64_t* random = &beam.random
    cdef int strength = min(attempt // 2, 16ULL)  # Sixteenths: the first few stay near the weights.
    cdef int spread = random_below(random, 260) * strength // 16
    cdef int last_column = random_below(random, 120) * strength // 16
    cdef int row, rank, column, hurry
    cdef int16_t* bias
    beam.taste.wrong_suit_cost = 60 - random_below(random, 50) * strength // 16
    beam.taste.noise = 30 if attempt else 0
    for row in range(ROWS):
        hurry = random_below(random, 110) * strength // 16
        for rank in range(2, beam.ranks + 1):
            bias = &beam.taste.bias[rank][16 * row]
            for column in range(1, beam.ranks + 1):
                bias[column] = random_below(random, spread + 1)
            bias[rank - 1] += hurry
            bias[beam.ranks] -= last_column * (beam.ranks - rank) // 8  # Low cards get stranded.


cdef inline bint _claim_beam(RankBeam* beam) noexcept nogil:
    cdef Budget* budget = beam.budget
    cdef size_t width = beam.width
    cdef int seen_bits = highest(width * SEEN_PER_NODE)
    cdef Block* seen = claim(budget, bit(seen_bits) * sizeof(uint32_t))
    beam.layer = <RankNode*>claim_data(budget, 2 * width * sizeof(RankNode))
    beam.children = <RankChild*>claim_data(budget, width * MAX_MOVES * sizeof(RankChild))
    beam.trail = <uint32_t*>claim_data(budget, width * MAX_LAYERS * sizeof(uint32_t))
    if budget.stopped:
        return False
    beam.next_layer = beam.layer + width
    beam.seen, beam.seen_shift = <uint32_t*>seen.data, 64 - seen_bits
    return clear(budget, seen)


cdef inline bint _sweep(RankBeam* beam, const Grid* grid, Line* line) noexcept nogil:
    cdef RankNode* node
    cdef int i, depth, placed, most_placed = 0, last_gain = 0
    _plant(beam.layer, grid)
    beam.size = 1
    for depth in range(MAX_LAYERS):
        beam.born = 0
        for i in range(beam.size):
            node = &beam.layer[i]
            placed = count(node.home) - node.all_wrong
            if placed == ROWS * beam.ranks:
                if line:
                    _retrace(beam, grid, depth, i, line)
                return True
            if placed > most_placed:
                most_placed, last_gain = placed, depth
            if not _expand(beam, node, i):
                return False
        if beam.born == 0 or depth - last_gain >= MAX_STALL:
            break
        _select(beam, &beam.trail[depth * beam.width])
    return False


cdef inline void _plant(RankNode* root, const Grid* grid) noexcept nogil:
    cdef int rank
    memset(root, 0, sizeof(RankNode))
    root.board = grid.board
    root.home = at_home(&grid.board, grid.ranks)
    for rank in range(2, grid.ranks + 1):
        root.possible[rank] = AS_DEALT
        _recount(root, rank)
    _widen(root, grid.ranks)


cdef inline bint _expand(RankBeam* beam, RankNode* node, int parent) noexcept nogil:
    """Score the children of a node. The card is put down once for a gap, then lifted four ways."""
    cdef Board* board = &node.board
    cdef Cells home, sources, gaps = live_gaps(board, beam.ranks)
    cdef RankChild* child = &beam.children[beam.born]
    cdef const int16_t* bias
    cdef Assignments best
    cdef const Assignments* gives
    cdef int gap, source, rank, row, run, column, arrived, score, wrong
    if not spend(beam.budget, 4 * count(gaps)):
        return False
    beam.born += 4 * count(gaps)
    while gaps:
        gap = pop_index(&gaps)
        rank, row = wanted_rank(board, gap), gap >> 4
        bias, best, sources = beam.taste.bias[rank], node.best[rank], board.where[rank]
        home = node.home | bit(gap) & home_column(rank)
        arrived = node.score + bias[gap] + card_score(board, gap, rank)
        arrived -= front_score(board, row, run_length(node.home, row))
        board.cells[gap] = 4 * rank
        arrived += front_score(board, row, run_length(home, row))
        for _ in range(4):
            source = pop_index(&sources)
            column, run = source & 15, run_length(home, source >> 4)
            score = arrived - bias[source] - card_score(board, source, rank)
            score += (column <= run) * (
                FRONTS[column][<int>GAP] - front_score(board, source >> 4, run)
            )
            gives = GIVES[board.cells[source] & 3]
            wrong = node.all_wrong + ((gap & 15 == rank - 1) & (best & gives[row] == 0))
            wrong -= (column == rank - 1) & (best & ~gives[source >> 4] != 0)
            child.score, child.all_wrong = score, wrong
            child.priority = score - beam.taste.wrong_suit_cost * wrong
            child.priority += random_below(&beam.random, beam.taste.noise)
            child.link = parent << 12 | source << 6 | gap
            child += 1
        board.cells[gap] = GAP
    return True


cdef inline void _select(RankBeam* beam, uint32_t* trail) noexcept nogil:
    """Make the next layer of the best children that are neither seen before nor deadlocked."""
    cdef int[GRADES] heads
    cdef RankChild* children = beam.children
    cdef int i, grade, size = 0, top = children[0].priority
    for i in range(beam.born):
        top = max(top, children[i].priority)
    memset(heads, NO_CHILD, sizeof(heads))
    for i in range(beam.born):
        grade = min((top - children[i].priority) >> GRADE_SHIFT, GRADES - 1)
        children[i].next, heads[grade] = heads[grade], i
    for grade in range(GRADES):
        i = heads[grade]
        while i != NO_CHILD and size < beam.width:
            if i & 1023 == 1023 and not in_time(beam.budget):
                break
            if _admit(beam, &children[i], &beam.next_layer[size]):
                trail[size] = children[i].link
                size += 1
            i = children[i].next
        if size == beam.width:
            break
    beam.layer, beam.next_layer, beam.size = beam.next_layer, beam.layer, size


cdef inline bint _admit(RankBeam* beam, const RankChild* child, RankNode* node) noexcept nogil:
    cdef const RankNode* parent = &beam.layer[child.link >> 12]
    cdef int source = child.link >> 6 & 63, gap = child.link & 63
    cdef int rank = rank_at(&parent.board, source)
    cdef uint64_t hash = parent.hash ^ mix(CELLS * rank + source) ^ mix(CELLS * rank + gap)
    cdef uint64_t key = mix(hash + child.all_wrong + 1)
    cdef uint32_t* seen = &beam.seen[key >> beam.seen_shift]
    if seen[0] == <uint32_t>key:
        return False
    seen[0] = <uint32_t>key
    node[0] = parent[0]
    slide(&node.board, source, gap)
    node.home ^= (bit(source) | bit(gap)) & home_column(rank)
    node.hash, node.score = hash, child.score
    _recount(node, rank)
    _widen(node, beam.ranks)
    if linked(&parent.board, rank) & bit(source):  # It can move back, so nothing is lost.
        return True
    return not deadlocked(&node.board, beam.ranks, _must_leave(node, beam.ranks))


cdef inline void _widen(RankNode* node, int ranks) noexcept nogil:
    """Add the assignments that the live gaps could arrange."""
    cdef Cells cards, gaps = live_gaps(&node.board, ranks)
    cdef Assignments grown
    cdef int rank
    while gaps:
        rank = wanted_rank(&node.board, pop_index(&gaps))
        cards = linked(&node.board, rank)
        if cards & (cards - 1):
            grown = permuted(node.possible[rank], tokens_in(&node.board, cards))
            if grown != node.possible[rank]:
                node.possible[rank] = grown
                _recount(node, rank)


cdef inline void _recount(RankNode* node, int rank) noexcept nogil:
    cdef int wrong = wrong_suits(&node.board, rank, node.possible[rank], &node.best[rank])
    node.all_wrong += wrong - node.wrong[rank]
    node.wrong[rank] = wrong


cdef inline Cells _must_leave(const RankNode* node, int ranks) noexcept nogil:
    cdef Cells cards = FIRST_COLUMN * (bit(ranks + 1) - 1) & ~node.home
    cdef int rank
    for rank in range(2, KING + 1):
        cards |= node.board.where[rank] if node.wrong[rank] else 0
    return cards


cdef inline void _retrace(
    const RankBeam* beam, const Grid* grid, int size, int node, Line* line
) noexcept nogil:
    cdef Step[MAX_LAYERS] path
    cdef uint32_t link
    cdef int depth
    for depth in range(size - 1, -1, -1):
        link = beam.trail[depth * beam.width + node]
        path[depth], node = Step(link >> 6 & 63, link & 63), link >> 12
    realize(beam.budget, grid, path, size, line)

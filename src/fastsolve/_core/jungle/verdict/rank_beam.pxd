# The search for a win: a beam over ranks, with lazy suits. It drops positions freely, so its
# failure proves nothing.

from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, highest, mix, pop_index, random_below
from fastsolve._core.jungle.deadlock cimport home_column
from fastsolve._core.jungle.evaluation cimport FRONTS, card_score, front_score, run_length
from fastsolve._core.jungle.rules cimport (
    CELLS, GAP, MAX_MOVES, ROWS, Board, Cells, Grid, Step, live_gaps, rank_at, wanted_rank
)
from fastsolve._core.jungle.verdict.rank_node cimport (
    RankNode, hash_after, is_deadlocked, move_token, placed, plant, wrong_after
)
from fastsolve._core.jungle.verdict.suits cimport linked
from fastsolve._core.notation cimport KING
from fastsolve._core.runtime.budget cimport Block, Budget, in_time, spend
from fastsolve._core.runtime.memory cimport claim, claim_data, clear, memory_left

cdef enum:
    MAX_LAYERS = 256
    MAX_STALL = 30  # Layers without one more card in its final cell.
    MAX_WIDTH = 1 << 17
    SEEN_PER_NODE = 256
    WRONG_SUIT_COST = 45
    LEAST_JITTER = 20
    WILD_ATTEMPTS = 32  # After so many the evaluation is suspect, and is shaken harder.
    BUCKETS = 64  # Children are sorted only into so many buckets below the best one,
    BUCKET_SHIFT = 3  # each 8 points wide.
    NO_CHILD = -1

cdef struct RankChild:
    uint32_t link  # parent << 12 | source << 6 | gap
    int score
    int all_wrong
    int priority
    int next  # Of the same bucket.

cdef struct RankBeam:
    Budget* budget
    int ranks
    int width
    uint64_t random
    int16_t[KING + 1][CELLS] noise  # What this beam adds to the score of a rank in a cell.
    int jitter  # It adds up to so much to each child, at random.
    RankNode* layer
    RankNode* next_layer
    int size  # Of the layer.
    int depth
    int most_placed
    int last_gain  # The depth at which that many cards were first placed,
    int leader  # and by which node of that layer.
    int winner  # Its index in the layer, or NO_CHILD.
    RankChild* successors
    int generated
    uint32_t* trail  # The link of each node, layer after layer.
    uint32_t* seen  # Lossy: a miss costs time, and a false hit one child.
    int seen_shift


cdef inline int widest_beam(const Budget* budget) noexcept nogil:
    """The greatest width that fits into the memory left."""
    cdef size_t each = (
        2 * sizeof(RankNode) + MAX_MOVES * sizeof(RankChild)
        + (MAX_LAYERS + SEEN_PER_NODE) * sizeof(uint32_t)
    )
    return min(memory_left(budget) // each, <size_t>MAX_WIDTH)


cdef inline bint open_rank_beam(
    RankBeam* beam, Budget* budget, const Grid* grid, size_t width, uint64_t attempt
) noexcept nogil:
    """Claim blocks, which the caller releases, and make the grid the first layer."""
    cdef int seen_bits = highest(width * SEEN_PER_NODE)
    cdef Block* seen = claim(budget, bit(seen_bits) * sizeof(uint32_t))
    beam.layer = <RankNode*>claim_data(budget, 2 * width * sizeof(RankNode))
    beam.successors = <RankChild*>claim_data(budget, width * MAX_MOVES * sizeof(RankChild))
    beam.trail = <uint32_t*>claim_data(budget, width * MAX_LAYERS * sizeof(uint32_t))
    if budget.stopped or not clear(budget, seen):
        return False
    beam.budget, beam.ranks, beam.width = budget, grid.ranks, width
    beam.seen, beam.seen_shift = <uint32_t*>seen.data, 64 - seen_bits
    beam.next_layer = beam.layer + width
    beam.size, beam.winner = 1, NO_CHILD
    beam.depth = beam.most_placed = beam.last_gain = 0
    plant(beam.layer, grid)
    _perturb(beam, attempt)
    return True


cdef inline void follow(RankBeam* beam, const Step* path, int size) noexcept nogil:
    """Make a new beam begin with these steps."""
    cdef int depth
    spend(beam.budget, size)
    for depth in range(size):
        beam.trail[depth * beam.width] = path[depth].source << 6 | path[depth].gap
        move_token(beam.layer, beam.ranks, path[depth].source, path[depth].gap)
    beam.depth = size


cdef inline bint advance(RankBeam* beam) noexcept nogil:
    """Go one move deeper. False if the layer holds a win, or the beam has failed."""
    cdef int i, cards
    beam.generated = 0
    for i in range(beam.size):
        cards = placed(&beam.layer[i])
        if cards == ROWS * beam.ranks:
            beam.winner = i
            return False
        if cards > beam.most_placed:
            beam.most_placed, beam.last_gain, beam.leader = cards, beam.depth, i
        if not _expand(beam, i):
            return False
    if beam.generated == 0 or beam.depth == MAX_LAYERS or beam.depth - beam.last_gain == MAX_STALL:
        return False
    _select(beam)
    beam.depth += 1
    return beam.size > 0


cdef inline void retrace(const RankBeam* beam, int depth, int node, Step* path) noexcept nogil:
    """Write the steps that lead to a node of the layer at this depth."""
    cdef uint32_t link
    while depth:
        depth -= 1
        link = beam.trail[depth * beam.width + node]
        path[depth], node = Step(link >> 6 & 63, link & 63), link >> 12


cdef inline void _perturb(RankBeam* beam, uint64_t attempt) noexcept nogil:
    """Give each attempt noise of its own, so that it does not repeat the last one's mistake."""
    cdef uint64_t random = mix(attempt + 1)
    cdef int strength = random_below(&random, min(attempt, 32ULL) + 1)  # In 32nds.
    cdef int spread = random_below(&random, 150) * strength // 32
    cdef int last_column = random_below(&random, 25) * strength // 32
    cdef int row, rank, column, hurry
    cdef int16_t* noise
    beam.jitter = LEAST_JITTER
    if attempt >= WILD_ATTEMPTS:
        spread += random_below(&random, 200)
        beam.jitter += random_below(&random, 120)
    for row in range(ROWS):
        hurry = random_below(&random, 80) * strength // 32
        for rank in range(2, beam.ranks + 1):
            noise = &beam.noise[rank][16 * row]
            for column in range(1, beam.ranks + 1):
                noise[column] = random_below(&random, spread + 1)
            noise[rank - 1] += hurry
            noise[beam.ranks] -= last_column * (beam.ranks - rank)  # Low cards get stranded there.
    beam.random = random


cdef inline bint _expand(RankBeam* beam, int parent) noexcept nogil:
    """Score a node's successors. A rank is put down once in a gap, then lifted in four places."""
    cdef RankNode* node = &beam.layer[parent]
    cdef Board* board = &node.board
    cdef Cells home, sources, gaps = live_gaps(board, beam.ranks)
    cdef RankChild* child = &beam.successors[beam.generated]
    cdef int gap, source, rank, row, run, column, arrived, score, wrong
    cdef uint64_t random = beam.random
    if not spend(beam.budget, 4 * count(gaps)):
        return False
    beam.generated += 4 * count(gaps)
    while gaps:
        gap = pop_index(&gaps)
        rank, row = wanted_rank(board, gap), gap >> 4
        home = node.home | bit(gap) & home_column(rank)
        arrived = node.score + beam.noise[rank][gap] + card_score(board, gap, rank)
        arrived -= front_score(board, row, run_length(node.home, row))
        board.cells[gap] = 4 * rank
        arrived += front_score(board, row, run_length(home, row))
        sources = board.where[rank]
        for _ in range(4):
            source = pop_index(&sources)
            row, column = source >> 4, source & 15
            run = run_length(home, row)
            score = arrived - beam.noise[rank][source] - card_score(board, source, rank)
            score += (column <= run) * (FRONTS[column][<int>GAP] - front_score(board, row, run))
            wrong = wrong_after(node, rank, source, gap)
            child.link = parent << 12 | source << 6 | gap
            child.score, child.all_wrong = score, wrong
            child.priority = score - WRONG_SUIT_COST * wrong
            child.priority += random_below(&random, beam.jitter)
            child += 1
        board.cells[gap] = GAP
    beam.random = random
    return True


cdef inline void _select(RankBeam* beam) noexcept nogil:
    """Make the next layer of the best successors that are neither seen before nor deadlocked."""
    cdef int[BUCKETS] heads
    cdef RankChild* successors = beam.successors
    cdef uint32_t* trail = &beam.trail[beam.depth * beam.width]
    cdef uint64_t buckets = 0
    cdef int i, bucket, size = 0, top = successors[0].priority
    for i in range(beam.generated):
        top = max(top, successors[i].priority)
    memset(heads, NO_CHILD, sizeof(heads))
    for i in range(beam.generated):
        bucket = min((top - successors[i].priority) >> BUCKET_SHIFT, BUCKETS - 1)
        successors[i].next, heads[bucket] = heads[bucket], i
        buckets |= bit(bucket)
    i = NO_CHILD
    while size < beam.width and (buckets or i != NO_CHILD):
        if i == NO_CHILD:
            i = heads[pop_index(&buckets)]
        if i & 1023 == 1023 and not in_time(beam.budget):
            break
        trail[size] = successors[i].link
        size += _admit(beam, &successors[i], &beam.next_layer[size])
        i = successors[i].next
    beam.layer, beam.next_layer, beam.size = beam.next_layer, beam.layer, size


cdef inline bint _admit(RankBeam* beam, const RankChild* child, RankNode* node) noexcept nogil:
    cdef const RankNode* parent = &beam.layer[child.link >> 12]
    cdef int source = child.link >> 6 & 63, gap = child.link & 63
    cdef uint64_t key = hash_after(parent, source, gap) + 0x9e3779b97f4a7c15ULL * child.all_wrong
    cdef uint32_t* seen = &beam.seen[key >> beam.seen_shift]
    if seen[0] == <uint32_t>key:
        return False
    seen[0] = <uint32_t>key
    node[0] = parent[0]
    node.score = child.score
    move_token(node, beam.ranks, source, gap)
    cdef bint reversible = linked(&parent.board, rank_at(&parent.board, source)) & bit(source) != 0
    return reversible or not is_deadlocked(node, beam.ranks)

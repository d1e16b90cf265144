# States that play has reached. A fact that none of them shows is worth guessing never to hold.

from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, lowest, pop_index, random_below
from fastsolve._core.klondike.cards cimport DECK, Cards
from fastsolve._core.klondike.losses.atoms cimport (
    ATOMS, HOME, LAID, TALON, WORDS, Atoms, is_empty, joined, meet, without
)
from fastsolve._core.klondike.losses.clauses cimport ClauseSet, Clauses, set_live, words_in_use
from fastsolve._core.klondike.losses.model cimport Model, Play, is_from_talon, is_legal, state_after
from fastsolve._core.notation cimport DECK_SIZE
from fastsolve._core.runtime.budget cimport Block, Budget, spend
from fastsolve._core.runtime.memory cimport claim, reserve

cdef enum:
    MAX_BATCHES = 1024
    ROUNDS = 12  # Of a walk. Each tries every move once.

cdef struct Batch:  # Up to 64 states, and the same turned about: a bit for each state.
    Atoms[64] states
    uint64_t[ATOMS] showing
    uint64_t filled

cdef struct Samples:
    Budget* budget
    const Model* model
    Clauses* clauses
    Block* block
    int size
    Atoms[TALON][64] seen_with  # For each atom of a card, all that some state shows beside it.
    uint64_t random
    bint won
    bint refuted  # A new state has made a guess false.


cdef inline bint open_samples(
    Samples* samples, Budget* budget, const Model* model, Clauses* clauses
) noexcept nogil:
    memset(samples, 0, sizeof(Samples))
    samples.budget, samples.model, samples.clauses = budget, model, clauses
    samples.block = claim(budget, sizeof(Batch))
    if samples.block:
        add_state(samples, model.start)
    return samples.block != NULL


cdef inline Batch* batches_of(const Samples* samples) noexcept nogil:
    """Valid until a state is added."""
    return <Batch*>samples.block.data


cdef inline int batch_count(const Samples* samples) noexcept nogil:
    return samples.size + 63 >> 6


cdef inline Atoms state_at(const Samples* samples, int index) noexcept nogil:
    return batches_of(samples)[index >> 6].states[index & 63]


cdef inline bint is_full(const Samples* samples) noexcept nogil:
    return samples.size == 64 * MAX_BATCHES


cdef inline uint64_t showing_any(const Batch* batch, Atoms atoms) noexcept nogil:
    cdef uint64_t states = 0
    cdef int word
    for word in range(WORDS):
        while atoms.words[word]:
            states |= batch.showing[64 * word + pop_index(&atoms.words[word])]
    return states


cdef inline int state_without(const Samples* samples, Atoms atoms) noexcept nogil:
    """The index of a state that shows none of the atoms, or -1."""
    cdef const Batch* batches = batches_of(samples)
    cdef int[ATOMS] listed
    cdef uint64_t states
    cdef int word, batch, i, total = 0
    for word in range(WORDS):
        while atoms.words[word]:
            listed[total] = 64 * word + pop_index(&atoms.words[word])
            total += 1
    for batch in range(batch_count(samples) - 1, -1, -1):
        states = batches[batch].filled
        for i in range(total):
            states &= ~batches[batch].showing[listed[i]]
        if states:
            return 64 * batch + lowest(states)
    return -1


cdef inline void add_state(Samples* samples, Atoms state) noexcept nogil:
    """Keep a state, if there is room, and drop the guesses that it refutes."""
    cdef Clauses* clauses = samples.clauses
    cdef int index = samples.size & 63
    cdef uint64_t bits
    cdef int word, guess, atom
    samples.won |= state.words[HOME] == DECK
    for word in range(clauses.goal >> 6, words_in_use(clauses)):
        bits = clauses.live.words[word]
        while bits:
            guess = 64 * word + pop_index(&bits)
            if not meet(clauses.atoms[guess], state):
                set_live(clauses, guess, False)
                samples.refuted = True
    if is_full(samples):
        return
    if not reserve(samples.budget, samples.block, (samples.size // 64 + 1) * sizeof(Batch)):
        return
    cdef Batch* batch = &batches_of(samples)[samples.size // 64]
    if index == 0:
        memset(batch, 0, sizeof(Batch))
    batch.states[index] = state
    batch.filled |= bit(index)
    samples.size += 1
    for word in range(WORDS):
        bits = state.words[word]
        while bits:
            atom = pop_index(&bits)
            batch.showing[64 * word + atom] |= bit(index)
            if word != TALON:
                samples.seen_with[word][atom] = joined(samples.seen_with[word][atom], state)


cdef inline void walk(Samples* samples, Atoms state) noexcept nogil:
    """Play at random. Keep the states that tell something new.

    Each walk leaves out a few moves altogether, and may be slow to bring cards to the columns:
    states in which something has not happened are the ones that a guess overlooks.
    """
    cdef const Model* model = samples.model
    cdef uint8_t[2 * DECK_SIZE] moves  # Twice the card, and one more if it goes home.
    cdef int total = _choose_moves(samples, moves)
    cdef int reluctance = 1 + random_below(&samples.random, 3)
    cdef bint could_move
    cdef Play play
    cdef int i
    for _ in range(ROUNDS):
        if not spend(samples.budget, 1):
            return
        shuffle(&samples.random, moves, total)
        could_move = False
        for i in range(total):
            play.card, play.target = moves[i] >> 1, LAID + (moves[i] & 1)
            if not is_legal(model, &state, &play):
                continue
            could_move = True
            if play.target == LAID and (play.source == HOME or is_from_talon(model, play)):
                if random_below(&samples.random, reluctance):
                    continue
            state = state_after(model, state, play)
            if _is_news(samples, state, play):
                add_state(samples, state)
        if not could_move:
            return


cdef inline void shuffle(uint64_t* random, uint8_t* items, int total) noexcept nogil:
    cdef int i, other
    for i in range(total):
        other = random_below(random, i + 1)
        items[i], items[other] = items[other], items[i]


cdef inline int _choose_moves(Samples* samples, uint8_t* moves) noexcept nogil:
    cdef unsigned left_out = random_below(&samples.random, 4)  # In sixteenths.
    cdef Cards cards = DECK
    cdef int card, move, total = 0
    while cards:
        card = pop_index(&cards)
        for move in range(2 * card, 2 * card + 2):
            if random_below(&samples.random, 16) >= left_out:
                moves[total] = move
                total += 1
    return total


cdef inline bint _is_news(const Samples* samples, Atoms state, Play play) noexcept nogil:
    """Whether the move has led to a new pair of atoms, or made a guess about its card false."""
    cdef const Clauses* clauses = samples.clauses
    cdef const ClauseSet* watching = &clauses.watching[64 * play.source + play.card]
    cdef uint64_t guesses = UINT64_MAX << (clauses.goal & 63)
    cdef int word
    if not is_empty(without(state, samples.seen_with[play.target][play.card])):
        return True
    for word in range(clauses.goal >> 6, words_in_use(clauses)):
        guesses &= watching.words[word] & clauses.live.words[word]
        while guesses:
            if not meet(clauses.atoms[64 * word + pop_index(&guesses)], state):
                return True
        guesses = UINT64_MAX
    return False

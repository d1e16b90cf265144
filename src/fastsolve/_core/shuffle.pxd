# How PySolFC turns a game number into a shuffled pack, and the parts that others share.

from libc.stdint cimport uint32_t, uint64_t

from fastsolve._core.notation cimport DECK_SIZE, KING, SUITS, Card, card_named

cdef enum:
    DEAL_DRAWS = 51
    REDEAL_DRAWS = 47  # Jungle shuffles at most 48 cards again.
    TWISTER_WORDS = 624
    TWISTER_SHIFT = 397

cdef struct Draws:  # The random numbers of one game, before they are scaled to a range.
    uint64_t[DEAL_DRAWS + REDEAL_DRAWS] values
    bint microsoft  # Remainders are taken of these; the Twister's are 53-bit fractions.

cdef struct Twister:  # One Mersenne Twister, which gives its outputs one by one.
    uint32_t[TWISTER_WORDS] words
    int next


cdef inline void microsoft_draws(uint64_t number, int wanted, Draws* draws) noexcept nogil:
    """The first `wanted` draws of games 1 to 31999, and of those written `msN`."""
    cdef uint32_t state = <uint32_t>number
    cdef int i
    draws.microsoft = True
    for i in range(wanted):
        state = state * 214013U + 2531011U
        if number >> 32:
            draws.values[i] = (state >> 16) + 1
        elif number >> 31:
            draws.values[i] = state >> 16 | 0x8000
        else:
            draws.values[i] = state >> 16 & 0x7fff


cdef inline void seed_twisters(
    const uint32_t* keys, int key_words, int lanes, uint32_t* states
) noexcept nogil:
    """Seed `lanes` Mersenne Twisters as Python's `random.Random(number)` does.

    Word w of a lane is at `w * lanes + lane`, in `keys` and in `states`. Seeding is one long
    chain of multiplications, so many lanes take hardly longer than one.
    """
    cdef uint32_t fixed = 19650218
    cdef uint32_t last
    cdef int _, step, lane, word = 1, key = 0
    for step in range(TWISTER_WORDS):
        for lane in range(lanes):
            states[step * lanes + lane] = fixed
        fixed = 1812433253U * (fixed ^ fixed >> 30) + <uint32_t>step + 1
    for _ in range(max(<int>TWISTER_WORDS, key_words)):
        for lane in range(lanes):
            last = states[(word - 1) * lanes + lane]
            states[word * lanes + lane] ^= (last ^ last >> 30) * 1664525U
            states[word * lanes + lane] += keys[key * lanes + lane] + <uint32_t>key
        word = _next_word(states, word, lanes)
        key = key + 1 if key + 1 < key_words else 0
    for _ in range(TWISTER_WORDS - 1):
        for lane in range(lanes):
            last = states[(word - 1) * lanes + lane]
            states[word * lanes + lane] ^= (last ^ last >> 30) * 1566083941U
            states[word * lanes + lane] -= <uint32_t>word
        word = _next_word(states, word, lanes)
    for lane in range(lanes):
        states[lane] = 0x80000000U


cdef inline int _next_word(uint32_t* states, int word, int lanes) noexcept nogil:
    cdef int lane
    if word + 1 < TWISTER_WORDS:
        return word + 1
    for lane in range(lanes):
        states[lane] = states[word * lanes + lane]
    return 1


cdef inline void run_twisters(uint32_t* states, int lanes, int wanted) noexcept nogil:
    """Replace the first words of freshly seeded lanes with the outputs for `wanted` draws.

    The first 227 outputs depend on the seeded words alone, and a game needs at most 196.
    """
    cdef int i
    for i in range(2 * wanted * lanes):
        states[i] = _tempered(
            _twisted(states[i], states[i + lanes], states[i + TWISTER_SHIFT * lanes])
        )


cdef inline uint32_t _twisted(uint32_t word, uint32_t following, uint32_t far) noexcept nogil:
    cdef uint32_t y = word & 0x80000000U | following & 0x7fffffffU
    return far ^ y >> 1 ^ -(y & 1) & 0x9908b0dfU


cdef inline uint32_t _tempered(uint32_t y) noexcept nogil:
    y ^= y >> 11
    y ^= y << 7 & 0x9d2c5680U
    y ^= y << 15 & 0xefc60000U
    return y ^ y >> 18


cdef inline void seed_as_cpp(Twister* twister, uint32_t seed) noexcept nogil:
    """Seed a Twister as C++'s `mt19937(seed)` does."""
    cdef int word
    for word in range(TWISTER_WORDS):
        twister.words[word] = seed
        seed = 1812433253U * (seed ^ seed >> 30) + <uint32_t>word + 1
    twister.next = 0


cdef inline uint32_t next_output(Twister* twister) noexcept nogil:
    cdef uint32_t* words = twister.words
    cdef int word = twister.next
    cdef int far = (word + TWISTER_SHIFT) % TWISTER_WORDS
    twister.next = (word + 1) % TWISTER_WORDS
    words[word] = _twisted(words[word], words[twister.next], words[far])
    return _tempered(words[word])


cdef inline void twister_draws(
    const uint32_t* outputs, int lanes, int wanted, Draws* draws
) noexcept nogil:
    """The first `wanted` draws of the lane that starts at `outputs`, once it has been run."""
    cdef uint64_t high
    cdef int i
    draws.microsoft = False
    for i in range(wanted):
        high = outputs[2 * i * lanes] >> 5
        draws.values[i] = high << 26 | outputs[(2 * i + 1) * lanes] >> 6


cdef inline void shuffle(Card* cards, int size, const Draws* draws, int used) noexcept nogil:
    """Shuffle with the draws after the first `used`. Cards are then dealt from the end."""
    cdef uint64_t value
    cdef int place, other
    for place in range(size - 1, 0, -1):
        value = draws.values[used + size - 1 - place]
        if draws.microsoft:
            other = <uint32_t>value % <uint32_t>(place + 1)
        else:
            other = <int>(<double><long long>value / 9007199254740992.0 * (place + 1))
        cards[place], cards[other] = cards[other], cards[place]


cdef inline void shuffled_pack(const Draws* draws, Card* pack) noexcept nogil:
    if draws.microsoft:
        pack_by_rank(pack, b"CDHS")
    else:
        pack_by_suit(pack, b"CSHD")
    shuffle(pack, DECK_SIZE, draws, 0)


cdef inline void pack_by_suit(Card* pack, const char* suits) noexcept nogil:
    """A new pack: each of these suits in turn, from Ace to King."""
    cdef int suit, rank
    for suit in range(SUITS):
        for rank in range(KING):
            pack[KING * suit + rank] = card_named(c"A", suits[suit]) + rank


cdef inline void pack_by_rank(Card* pack, const char* suits) noexcept nogil:
    """A new pack: the Aces in this order of suits, then the Twos, and so on."""
    cdef int suit, rank
    for suit in range(SUITS):
        for rank in range(KING):
            pack[SUITS * rank + suit] = card_named(c"A", suits[suit]) + rank

# A position as the network sees it: a base has just left, and the card beneath is not yet seen.
#
# Each docstring gives the digits of a feature, highest first, with the number of their values; see
# layers.pxd. No feature names a suit. Changing anything here calls for new weights.

from libc.stdint cimport uint16_t
from libc.string cimport memset

from fastsolve._core.bits cimport count, deposit, extract, first, lowest, pop, pop_index
from fastsolve._core.klondike.cards cimport (
    DECK, KINGS, Cards, both, children, either, parents, suit_below, suits_from, twins
)
from fastsolve._core.klondike.fair.layers cimport (
    BASE, BELOW, BELOW_LAYER, CARD, CARD_LAYER, COVER, COVER_LAYER, DEEP_COUNT, EMPTY, FAMILY,
    FAMILY_LAYER, FATE, FATE_LAYER, FOUNDATION_LAYER, HEIGHT, HIDDEN_COUNT, KEY, KEYS, LIFTED, LUCK,
    NEXT_HOME, NO_FEATURE, ONE_WAY, PLACE, PLACE_LAYER, PROSPECT_LAYER, SUPPORT, TALON_SIZE,
    TURNING, WHOLE_LAYER, Features, add_where, copy_where
)
from fastsolve._core.klondike.fair.outlook cimport Outlook, outlook, rehearse
from fastsolve._core.klondike.fair.view cimport MAX_DEPTH, Hidden, deep, depth_of, lifted
from fastsolve._core.klondike.state cimport Places, State, loose, slots
from fastsolve._core.klondike.talon cimport Talon, cards_at, last_place
from fastsolve._core.notation cimport rank_of

cdef struct Survey:  # What several layers need to know.
    Outlook hope
    Outlook back  # The rehearsals.
    Outlook front
    Cards near  # The talon cards that might come to the top.
    Cards far  # The others.
    Cards hopeful  # The cards that might be played.
    Cards sure  # Those that could be played in a rehearsal.
    Cards wanted  # Those that a deep base with no hope waits for.
    Cards slot_keys  # The hidden cards that would give a slot to a deep base that is not sure.
    Cards home_keys  # Those that would let one go home.
    int free_bases  # Deep bases that are sure: none, one, or more.
    uint16_t[64] role  # Hidden, near, far, a base on 0, 1 to 2 or more cards, or loose.


cdef inline void describe(
    const Talon* talon, const Hidden* hidden, const State* state, Features* features
) noexcept nogil:
    cdef Survey survey
    _survey(talon, hidden, state, &survey)
    memset(features, 0, sizeof(Features))
    _describe_cards(talon, hidden, state, &survey, features.layers[CARD_LAYER])
    _describe_families(hidden, state, &survey, features.layers[FAMILY_LAYER])
    _describe_below(hidden, state, &survey, features.layers[BELOW_LAYER])
    _describe_foundations(state, &survey, features.layers[FOUNDATION_LAYER])
    _describe_bases(talon, hidden, state, &survey, features.layers[PROSPECT_LAYER])
    _describe_keys(hidden, &survey, features.layers[PROSPECT_LAYER])
    _describe_supports(hidden, state, &survey, features.layers[PROSPECT_LAYER])
    if state.ordered:
        _describe_turning(talon, state, &survey, features.layers[PROSPECT_LAYER])
        _describe_fates(talon, state, &survey, features.layers[FATE_LAYER])
        _describe_order(talon, state, features.layers[PLACE_LAYER], features.layers[COVER_LAYER])
    _describe_whole(hidden, state, &survey, features.layers[WHOLE_LAYER])


cdef inline void _survey(
    const Talon* talon, const Hidden* hidden, const State* state, Survey* survey
) noexcept nogil:
    survey.hope = survey.back = survey.front = outlook(talon, hidden, state)
    if state.ordered:
        survey.back = survey.front = rehearse(talon, hidden, state, True)
        if survey.back.gone:
            survey.front = rehearse(talon, hidden, state, False)
    survey.near = state.free | cards_at(talon, survey.hope.met)
    survey.far = cards_at(talon, state.ordered & ~survey.hope.met)
    survey.hopeful = survey.hope.fits | survey.hope.homes
    survey.sure = survey.back.fits | survey.back.homes | survey.front.fits | survey.front.homes
    survey.free_bases = min(count(deep(hidden, state) & survey.sure), 2)
    cdef Cards stuck = deep(hidden, state) & ~survey.hopeful
    survey.wanted = parents(either(stuck))
    while stuck:
        survey.wanted |= suit_below(pop(&stuck))
    memset(survey.role, 0, sizeof(survey.role))
    add_where(survey.role, survey.near | deep(hidden, state), 1)
    add_where(survey.role, state.base & hidden.over[2], 1)
    add_where(survey.role, survey.far, 2)
    add_where(survey.role, state.base, 3)
    add_where(survey.role, loose(state), 6)


cdef inline void _describe_cards(
    const Talon* talon, const Hidden* hidden, const State* state, const Survey* survey,
    uint16_t* layer,
) noexcept nogil:
    """Where it lies (12), how it might be played (4), its rank (13)."""
    cdef Cards slot = slots(state), on_offer = cards_at(talon, state.reach)
    cdef Cards later = survey.hope.fits & ~slot & ~loose(state)
    cdef Cards now = (survey.hope.homes | slot) & ~loose(state) | parents(slot) & loose(state)
    cdef uint16_t[64] numbers
    cdef int i
    for i in range(64):
        numbers[i] = CARD + (i & 15) - 1
    add_where(numbers, survey.hope.homes | later, 13)
    add_where(numbers, now, 2 * 13)
    add_where(numbers, survey.near | state.base, 52)
    add_where(numbers, survey.far | on_offer, 2 * 52)
    add_where(numbers, state.shown, 4 * 52)
    for i in range(MAX_DEPTH):
        add_where(numbers, state.base & hidden.over[i], 52)
    copy_where(layer, DECK & ~state.home, numbers)


cdef inline void _describe_families(
    const Hidden* hidden, const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """Its role (7), where its parents lie or whether a King has room (18), and its twin (6)."""
    cdef Cards[4] from_level  # Home is level 0; then come hidden, near, far and shown.
    cdef uint16_t[64] numbers
    cdef int i
    from_level[3] = state.shown
    from_level[2] = from_level[3] | survey.far
    from_level[1] = from_level[2] | survey.near
    from_level[0] = from_level[1] | hidden.cards
    _start_with_role(numbers, FAMILY, survey, 18 * 6)
    for i in range(4):  # The unordered pair of levels is high * (high + 1) / 2 + low.
        add_where(numbers, children(either(from_level[i])), (i + 1) * 6)
        add_where(numbers, children(both(from_level[i])), 6)
        add_where(numbers, twins(from_level[i]), 1)
    add_where(numbers, twins(state.base), 1)
    add_where(numbers, KINGS, (17 if state.empty else 16 if survey.hope.fits & KINGS else 15) * 6)
    copy_where(layer, DECK & ~state.home, numbers)


cdef inline void _describe_below(
    const Hidden* hidden, const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """Its role (7), and what holds its suit up: hidden cards (4), bases (3), loose and far (4)."""
    cdef Cards unseen = hidden.cards, bases = state.base & ~survey.hope.homes
    cdef uint16_t[64] numbers
    _start_with_role(numbers, BELOW, survey, 48)
    for _ in range(3):
        add_where(numbers, _above(unseen), 12)
        unseen &= _above(unseen)
    for _ in range(2):
        add_where(numbers, _above(bases), 4)
        bases &= _above(bases)
    add_where(numbers, _above(loose(state) & ~survey.hope.homes), 2)
    add_where(numbers, _above(survey.far), 1)
    copy_where(layer, DECK & ~state.home, numbers)


cdef inline void _describe_foundations(
    const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """Each height; and of the next four cards, role (7), twin suit ahead (2) and distance (4)."""
    cdef bint twin_ahead
    cdef int card, floor, distance
    for floor in range(0, 64, 16):
        card = floor + count(state.home >> floor & 0xffff)
        layer[floor] = HEIGHT + card - floor - 1
        twin_ahead = twins(state.home) >> card & 1
        for distance in range(min(4, floor + 14 - card)):
            layer[card + distance] = (
                NEXT_HOME + survey.role[card + distance] * 8 + twin_ahead * 4 + distance
            )


cdef inline void _describe_bases(
    const Talon* talon, const Hidden* hidden, const State* state, Survey* survey, uint16_t* layer
) noexcept nogil:
    """Its depth (4), its keys or whether it is sure (4), the free bases (3). Notes the keys."""
    cdef Cards at_hand = state.free | cards_at(talon, survey.back.met | survey.front.met)
    cdef Cards no_obstacle = (
        state.home | at_hand | loose(state) | survey.back.homes | survey.front.homes
    )
    cdef Cards base, chain, slot_keys, home_key, rest = state.base
    cdef int depth, prospect
    survey.slot_keys = survey.home_keys = 0
    while rest:
        base, prospect = pop(&rest), 3
        if not base & survey.sure:
            chain, slot_keys = parents(either(base)), 0
            while chain:
                slot_keys |= chain & hidden.cards
                chain = parents(either(chain & at_hand))
            home_key = suit_below(base) & ~no_obstacle
            home_key = home_key & hidden.cards if home_key == first(home_key) else 0
            prospect = min(count(slot_keys | home_key), 2)
            if base & hidden.over[0]:
                survey.slot_keys |= slot_keys
                survey.home_keys |= home_key
        depth = count(base & hidden.over[0]) + count(base & hidden.over[1])
        depth += count(base & hidden.over[3])
        layer[lowest(base)] = BASE + depth * 12 + prospect * 3 + survey.free_bases


cdef inline void _describe_keys(
    const Hidden* hidden, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """A hidden card that would help: as which key (4), how played (4), no free base (2)."""
    cdef uint16_t[64] numbers
    _start(numbers, KEY + (not survey.free_bases))
    add_where(numbers, survey.slot_keys, 16)
    add_where(numbers, survey.home_keys, 8)
    add_where(numbers, survey.back.fits | survey.front.fits, 4)
    add_where(numbers, survey.back.homes | survey.front.homes, 2)
    copy_where(layer, _helpful(hidden, survey), numbers)


cdef inline void _describe_supports(
    const Hidden* hidden, const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """A loose or free card: which (2), its hidden children (3), its children that are bare or deep
    bases (3), whether a slot for them is open (2), wanted (2), sure (2)."""
    cdef uint16_t[64] numbers
    _start(numbers, SUPPORT)
    add_where(numbers, state.free, 72)
    add_where(numbers, parents(either(hidden.cards)), 24)
    add_where(numbers, parents(both(hidden.cards)), 24)
    add_where(numbers, parents(either(state.base)), 8)
    add_where(numbers, parents(either(deep(hidden, state))), 8)
    add_where(numbers, parents(slots(state)), 4)
    add_where(numbers, survey.wanted, 2)
    add_where(numbers, survey.sure, 1)
    copy_where(layer, loose(state) | state.free, numbers)


cdef inline void _describe_turning(
    const Talon* talon, const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """A talon card: its place in its three, or last (4), the cards that might go before it (4)
    and of the two after it (4), hopeful (2), wanted (2)."""
    cdef Places last = last_place(state.ordered), gone = survey.hope.gone
    cdef Places followed = deposit(extract(gone, state.ordered) >> 1, state.ordered)
    cdef Places followed_later = deposit(extract(gone, state.ordered) >> 2, state.ordered)
    cdef uint16_t[64] numbers
    _start(numbers, TURNING)
    add_where(numbers, cards_at(talon, _thirds(talon, state.ordered, 1) | last), 64)
    add_where(numbers, cards_at(talon, _thirds(talon, state.ordered, 2) | last), 2 * 64)
    for _ in range(3):
        add_where(numbers, cards_at(talon, state.ordered & (gone ^ 0 - gone)), 16)
        gone &= gone - 1
    add_where(numbers, cards_at(talon, followed_later), 8)
    add_where(numbers, cards_at(talon, followed), 4)
    add_where(numbers, survey.hopeful, 2)
    add_where(numbers, survey.wanted, 1)
    copy_where(layer, survey.near & ~state.free | survey.far, numbers)


cdef inline void _describe_fates(
    const Talon* talon, const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    """A talon card: unseen, met or played in each rehearsal (3, 3), its place in its three after
    the first of them (3), sure (2), wanted (2)."""
    cdef Places left = state.ordered & ~survey.back.gone
    cdef uint16_t[64] numbers
    _start(numbers, FATE)
    add_where(numbers, cards_at(talon, survey.back.met), 36)
    add_where(numbers, cards_at(talon, survey.back.gone), 36)
    add_where(numbers, cards_at(talon, survey.front.met), 12)
    add_where(numbers, cards_at(talon, survey.front.gone), 12)
    add_where(numbers, cards_at(talon, _thirds(talon, left, 1)), 4)
    add_where(numbers, cards_at(talon, _thirds(talon, left, 2)), 8)
    add_where(numbers, survey.sure, 2)
    add_where(numbers, survey.wanted, 1)
    copy_where(layer, survey.near & ~state.free | survey.far, numbers)


cdef inline void _describe_order(
    const Talon* talon, const State* state, uint16_t* places, uint16_t* covers
) noexcept nogil:
    """A talon card: its place (12) and rank (13). Unless it tops its three: whether that is the
    first (2), whether it is the middle card (2), its relations to the next two cards (6, 6)."""
    cdef int[26] pile
    cdef Cards rest = state.ordered
    cdef int i, size = count(rest)
    for i in range(size):
        pile[i] = lowest(talon.card[pop_index(&rest)])
    for i in range(size - 1):
        places[pile[i]] = PLACE + (i if i < 9 else 9 + (i % 3 == 2)) * 13 + rank_of(pile[i]) - 1
        if i % 3 < 2:
            covers[pile[i]] = (
                COVER + (i > 2) * 72 + i % 3 * 36 + _relation(pile[i], pile[i + 1]) * 6
                + (_relation(pile[i], pile[i + 2]) if i + 2 < size else 0)
            )
    places[pile[size - 1]] = PLACE + 11 * 13 + rank_of(pile[size - 1]) - 1


cdef inline void _describe_whole(
    const Hidden* hidden, const State* state, const Survey* survey, uint16_t* layer
) noexcept nogil:
    cdef int unseen = count(hidden.cards), depth = depth_of(hidden, lifted(hidden, state))
    cdef int movable = min(count(deep(hidden, state) & survey.hopeful), 3)
    cdef int helpful = min(10 * count(_helpful(hidden, survey)) // unseen, 9) * 2 // 3
    cdef int level, deepest = 0
    for level in range(MAX_DEPTH):
        deepest += hidden.over[level] & state.base != 0
    layer[0] = HIDDEN_COUNT + min(unseen, 21)
    layer[1] = LIFTED + depth * 4 + movable
    layer[2] = EMPTY + min(state.empty, 3) * 5 + count(KINGS & ~state.home & ~loose(state))
    layer[3] = LUCK + 8 * count(hidden.cards & survey.hopeful) // unseen * 4 + movable
    layer[4] = KEYS + helpful * 9 + survey.free_bases * 3 + min(depth - 1, 2)
    layer[5] = TALON_SIZE + count(state.ordered) + count(state.free)
    layer[6] = DEEP_COUNT + count(deep(hidden, state)) * 7 + deepest
    layer[7] = ONE_WAY if state.one_way else NO_FEATURE


cdef inline void _start(uint16_t* numbers, int group) noexcept nogil:
    cdef int i
    for i in range(64):
        numbers[i] = group


cdef inline void _start_with_role(
    uint16_t* numbers, int group, const Survey* survey, int worth
) noexcept nogil:
    cdef int i
    for i in range(64):
        numbers[i] = group + survey.role[i] * worth


cdef inline Cards _helpful(const Hidden* hidden, const Survey* survey) noexcept nogil:
    return hidden.cards & (survey.slot_keys | survey.home_keys | survey.sure)


cdef inline Cards _above(Cards cards) noexcept nogil:
    """The cards that have one of these below them in their suit."""
    return suits_from(cards) << 1 & DECK


cdef inline Places _thirds(const Talon* talon, Places places, int offset) noexcept nogil:
    """The first (0), middle (1) or top (2) card of each three."""
    return deposit(talon.stride << offset, places)


cdef inline int _relation(int card, int cover) noexcept nogil:
    """Nothing, lower or higher in its suit, its twin, its parent, or its child."""
    cdef int step = rank_of(cover) - rank_of(card), suits = (card ^ cover) >> 4
    return (
        (suits == 0) * (1 + (step > 0)) + ((suits == 2) & (step == 0)) * 3
        + (suits & 1) * ((step == 1) * 4 + (step == -1) * 5)
    )

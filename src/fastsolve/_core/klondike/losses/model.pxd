# Klondike as a proof sees it: a move changes one card between unmoved, laid and home.
#
# Taps, shifts between twins and a King's move from one empty column to another change nothing.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastsolve._core.bits cimport bit, count, lowest, pop_index
from fastsolve._core.klondike.cards cimport DECK, KINGS, Cards, children, either, parents
from fastsolve._core.klondike.losses.atoms cimport (
    FIRST_PASS, HOME, LAID, LASTS, NONE_PLAYED, PASSES, TALON, UNMOVED, Atoms, atoms_of, being,
    joined, not_being, without
)
from fastsolve._core.klondike.rules cimport COLUMNS, TALON_ROOM, Layout
from fastsolve._core.notation cimport Card

cdef struct Model:
    Atoms start
    Atoms every
    Cards[64] cover  # The card on each face-down card.
    Cards[COLUMNS] floor  # The deepest card of each column, if it has one.
    Cards floors
    Cards in_talon
    Card[TALON_ROOM] talon
    uint8_t[64] place  # Of each talon card.
    int talon_size
    int turned
    int draw
    int width  # Talon cards from this place on are taken to be always at hand.
    bint counts_passes
    bint take_back

cdef struct Play:  # A move of the model.
    Card card
    int source
    int target
    bint turnover  # It takes a pass that is counted.


cdef inline void open_model(
    Model* model, const Layout* layout, int width, bint counts_passes
) noexcept nogil:
    cdef Cards laid = 0, home = layout.home & DECK
    cdef const Card* pile
    cdef int column, row, place
    memset(model, 0, sizeof(Model))
    for column in range(COLUMNS):
        pile = layout.columns[column]
        model.floor[column] = bit(pile[0]) & DECK
        model.floors |= model.floor[column]
        for row in range(layout.face_down[column]):
            model.cover[pile[row]] = bit(pile[row + 1])
        for row in range(layout.face_down[column] + 1, layout.size[column]):
            laid |= bit(pile[row])
    for place in range(layout.talon_size):
        model.talon[place] = layout.talon[place]
        model.place[layout.talon[place]] = place
        model.in_talon |= bit(layout.talon[place])
    model.talon_size, model.turned, model.draw = layout.talon_size, layout.turned, layout.draw
    model.width, model.counts_passes, model.take_back = width, counts_passes, layout.take_back
    cdef uint64_t lasts = bit(layout.talon_size) - 1 | bit(NONE_PLAYED)
    cdef uint64_t passes = bit(layout.passes if counts_passes else 1) - 1 << FIRST_PASS
    model.every = atoms_of(DECK, DECK, DECK, lasts | passes)
    model.start = atoms_of(DECK ^ laid ^ home, laid, home, bit(NONE_PLAYED) | bit(FIRST_PASS))


cdef inline Cards next_lower(Card card) noexcept nogil:
    return bit(card) >> 1 & DECK


cdef inline Cards next_higher(Card card) noexcept nogil:
    return bit(card) << 1 & DECK


cdef inline Cards rivals_of(Card card) noexcept nogil:
    """The cards that compete with this one for a place, itself among them."""
    return KINGS if bit(card) & KINGS else either(bit(card))


cdef inline int list_places(const Model* model, Card card, Atoms* shut) noexcept nogil:
    """For each place where the card might be laid, write the atoms that shut it."""
    cdef Cards hosts = parents(either(bit(card))) & DECK
    cdef int host, total = 0
    if bit(card) & KINGS:
        for total in range(COLUMNS):
            shut[total] = being(UNMOVED, model.floor[total])
        return COLUMNS
    while hosts:
        host = pop_index(&hosts)
        if model.in_talon & bit(host):
            shut[total] = not_being(LAID, bit(host))
        else:
            shut[total] = atoms_of(model.cover[host], 0, bit(host), 0)
        total += 1
    return total


cdef inline bint is_from_talon(const Model* model, Play play) noexcept nogil:
    return play.source == UNMOVED and model.in_talon & bit(play.card) != 0


cdef inline bint is_ordered(const Model* model, Play play) noexcept nogil:
    """Whether the card must first come to the top of the waste."""
    return is_from_talon(model, play) and model.place[play.card] < model.width


cdef inline bint is_move(const Model* model, Play play) noexcept nogil:
    """Whether the rules have such a move at all."""
    if play.source == HOME:
        return play.target == LAID and model.take_back
    if play.source == UNMOVED and play.target == LAID:
        return not model.floors & KINGS & bit(play.card)
    return play.source != play.target


cdef inline Atoms obstacles(const Model* model, Play play) noexcept nogil:
    """The atoms that each prevent the move."""
    cdef Atoms atoms = not_being(play.source, bit(play.card))
    if play.source == UNMOVED:
        atoms.words[UNMOVED] |= model.cover[play.card]
    if play.source == HOME:
        atoms.words[HOME] |= next_higher(play.card)
    if play.target == HOME:
        atoms = joined(atoms, not_being(HOME, next_lower(play.card)))
    return atoms


cdef inline Card needing_room(const Model* model, Play play) noexcept nogil:
    """A card for which the move needs a spare place, or 0.

    A column's card can be uncovered just when there is a spare place for its children.
    """
    cdef Cards child = children(bit(play.card)) & DECK
    if play.target == LAID:
        return play.card
    return lowest(child) if child and not is_from_talon(model, play) else 0


cdef inline bint is_legal(const Model* model, const Atoms* state, Play* play) noexcept nogil:
    """Whether the card can go to its target. Fills in the rest of the move."""
    cdef Card card = play.card
    play.source = (state.words[LAID] >> card & 1) + 2 * (state.words[HOME] >> card & 1)
    play.turnover = False
    if model.cover[card] & state.words[UNMOVED] or not is_move(model, play[0]):
        return False
    if (next_lower(card) & ~state.words[HOME] if play.target == HOME
            else next_higher(card) & state.words[HOME]):
        return False
    cdef Card guest = needing_room(model, play[0])
    if guest and not _has_room(model, state, guest):
        return False
    return not is_ordered(model, play[0]) or _comes_up(model, state, play)


cdef inline Atoms state_after(const Model* model, Atoms state, Play play) noexcept nogil:
    if is_from_talon(model, play):
        state.words[TALON] = (
            (state.words[TALON] & PASSES) << play.turnover | bit(model.place[play.card])
        )
    state = without(state, being(play.source, bit(play.card)))
    return joined(state, being(play.target, bit(play.card)))


cdef inline bint _has_room(const Model* model, const Atoms* state, Card card) noexcept nogil:
    cdef Cards unmoved = state.words[UNMOVED]
    cdef Cards hosts = (
        parents(either(bit(card))) & DECK & ~state.words[HOME] & ~(model.in_talon & unmoved)
    )
    cdef int places = COLUMNS - count(model.floors & unmoved) if bit(card) & KINGS else 0
    while hosts:
        places += not model.cover[pop_index(&hosts)] & unmoved
    return places > count(rivals_of(card) & state.words[LAID])


cdef inline bint _comes_up(const Model* model, const Atoms* state, Play* play) noexcept nogil:
    cdef Cards cards = model.in_talon & state.words[UNMOVED]
    cdef uint32_t left = 0
    while cards:
        left |= 1U << model.place[pop_index(&cards)]
    cdef int last = lowest(state.words[TALON] & LASTS)
    cdef int in_waste = count(left & bit(model.turned if last == NONE_PLAYED else last) - 1)
    cdef int number = count(left & bit(model.place[play.card] + 1) - 1)
    if number == count(left) or (number >= in_waste and (number - in_waste) % model.draw == 0):
        return True
    play.turnover = model.counts_passes
    cdef uint64_t next_pass = (state.words[TALON] & PASSES) << play.turnover
    return number % model.draw == 0 and next_pass & model.every.words[TALON] != 0

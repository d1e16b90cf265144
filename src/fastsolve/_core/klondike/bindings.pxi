# Klondike positions for Python. Piles and decks from outside are checked here, and nowhere else.

cimport fastsolve._core.klondike.rules as klondike_rules
from fastsolve._core.bits cimport bit
from fastsolve._core.boundary cimport (
    card_from, cards_from, check_cards, deck_from, draws_of, integers_of, items_of, layout_of, pack
)
from fastsolve._core.dealer cimport Numbering, deal_foreign
from fastsolve._core.klondike.cards cimport Cards
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.notation cimport (
    DECK_SIZE, FOUNDATION, KING, SUITS, Card, Move, card_of_integer, integer_of, rank_of
)
from fastsolve._core.shuffle cimport Draws, shuffled_pack
from libc.stdint cimport uint32_t

from fastsolve.cards import NAMES
from fastsolve.errors import FastsolveError, quote, whole_number
from fastsolve.rules import TALON_SIZE


def klondike_pack(columns, face_down, stock, waste, foundations, tuple rules):
    """A layout from the arguments of Klondike's constructor, if a game can reach it."""
    cdef list piles = [cards_from("a column", pile) for pile in items_of("columns", columns)]
    cdef list hidden = [
        count if type(count) is int else whole_number("a face-down count", count)
        for count in items_of("face_down", face_down)
    ]
    cdef bytes turned = cards_from("waste", waste)
    cdef bytes talon = turned + cards_from("stock", stock)
    cdef bytes home = cards_home(items_of("foundations", foundations))
    check_cards(b"".join([*piles, talon, home]), KING)
    check_columns(piles, hidden)
    if len(talon) > TALON_SIZE:
        raise FastsolveError(
            f"stock and waste hold {len(talon)} cards; a game has at most {TALON_SIZE} there"
        )

    cdef Layout layout
    cdef Card card
    cdef int column
    clear_under(&layout, rules)
    for column in range(COLUMNS):
        layout.face_down[column] = hidden[column]
        for card in <bytes>piles[column]:
            klondike_rules.put(&layout, card, column)
    for card in home:
        klondike_rules.put(&layout, card, FOUNDATION)
    for card in talon:
        layout.talon[layout.talon_size] = card
        layout.talon_size += 1
    layout.turned = len(turned)
    return pack(&layout, sizeof(Layout))


cdef bytes cards_home(list tops):
    """Every card on the foundations, from their top cards."""
    cdef Card[DECK_SIZE] home
    cdef Card top
    cdef int suit, below, total = 0
    if len(tops) != SUITS:
        raise FastsolveError(f"expected 4 foundations, found {len(tops)}")
    for suit in range(SUITS):
        if tops[suit] is None:
            continue
        top = card_from(tops[suit])
        if integer_of(top) // KING != suit:
            raise FastsolveError(
                f"{NAMES[top]} lies on foundation {'CDHS'[suit]}; their order is C D H S"
            )
        for below in range(rank_of(top)):
            home[total] = top - below
            total += 1
    return pack(home, total)


cdef int check_columns(list columns, list face_down) except -1:
    cdef int column
    if len(columns) != COLUMNS:
        raise FastsolveError(f"expected 7 columns, found {len(columns)}")
    if len(face_down) != COLUMNS:
        raise FastsolveError(f"expected 7 face-down counts, found {len(face_down)}")
    for column in range(COLUMNS):
        check_column(column + 1, columns[column], face_down[column])
    # The searches number the depths of all columns together, below 8! = 40320.
    cdef int[COLUMNS] depths = face_down
    cdef int allowed
    for allowed in range(COLUMNS):
        column = shallowest(depths)
        if depths[column] > allowed:
            raise FastsolveError(
                f"column {column + 1} has too many face-down cards ({face_down[column]}): "
                "in rising order, the columns hold at most 0, 1, 2, 3, 4, 5 and 6"
            )
        depths[column] = DECK_SIZE  # Out of the running.
    return 0


cdef int shallowest(const int* depths) noexcept:
    cdef int column, least = 0
    for column in range(COLUMNS):
        if depths[column] < depths[least]:
            least = column
    return least


cdef int check_column(int number, bytes column, hidden) except -1:
    cdef const Card* cards = column
    cdef Py_ssize_t row, size = len(column)
    if not 0 <= hidden <= size:
        raise FastsolveError(f"column {number} has {size} cards, so not {quote(hidden)} face down")
    if size and hidden == size:
        raise FastsolveError(f"column {number} has its top card, {NAMES[column[-1]]}, face down")
    for row in range(<Py_ssize_t>hidden + 1, size):
        if not klondike_rules.goes_on(cards[row], cards[row - 1]):
            raise FastsolveError(
                f"column {number} has {NAMES[cards[row]]} face up on {NAMES[cards[row - 1]]}; "
                "face-up cards fall by one rank and alternate in colour"
            )
    return 0


cdef int clear_under(Layout* layout, tuple rules) except -1:
    klondike_rules.clear_layout(layout, rules[0], rules[1], rules[2])
    return 0


def klondike_from_deck(cards, bint in_rows, tuple rules):
    """Every order of the whole deck is a legal deal."""
    cdef Card[DECK_SIZE] deck
    cdef Layout layout
    deck_from(cards, deck)
    clear_under(&layout, rules)
    klondike_rules.deal_deck(&layout, deck, in_rows)
    return pack(&layout, sizeof(Layout))


def klondike_deal(number, bint microsoft, tuple rules):
    cdef Card[DECK_SIZE] cards
    cdef Draws draws
    cdef Layout layout
    draws_of(number, microsoft, &draws)
    shuffled_pack(&draws, cards)
    clear_under(&layout, rules)
    klondike_rules.deal(&layout, cards)
    return pack(&layout, sizeof(Layout))


def klondike_deal_foreign(Numbering numbering, long long number, tuple rules):
    cdef Layout layout
    clear_under(&layout, rules)
    deal_foreign(&layout, numbering, <uint32_t>number)
    return pack(&layout, sizeof(Layout))


def klondike_piles(bytes packed):
    """The piles that `klondike_pack` takes, by their names, with each card as its integer."""
    cdef Layout layout = layout_of(packed)
    cdef int i
    return {
        "columns": [integers_of(layout.columns[i], layout.size[i]) for i in range(COLUMNS)],
        "face_down": pack(layout.face_down, COLUMNS),
        "stock": integers_of(layout.talon + layout.turned, layout.talon_size - layout.turned),
        "waste": integers_of(layout.talon, layout.turned),
        "foundations": [top_integer(layout.home, i) for i in range(SUITS)],
    }


cdef object top_integer(Cards home, int suit):
    """Of the top card of a foundation, or None. The suits are in the order of the integers."""
    cdef int integer
    for integer in reversed(range(KING * suit, KING * (suit + 1))):
        if home & bit(card_of_integer(integer)):
            return integer
    return None


def klondike_columns(bytes packed):
    cdef Layout layout = layout_of(packed)
    return [pack(layout.columns[column], layout.size[column]) for column in range(COLUMNS)]


def klondike_face_down(bytes packed):
    cdef Layout layout = layout_of(packed)
    return pack(layout.face_down, COLUMNS)


def klondike_talon(bytes packed):
    """The waste and the stock."""
    cdef Layout layout = layout_of(packed)
    talon = pack(layout.talon, layout.talon_size)
    return talon[:layout.turned], talon[layout.turned:]


def klondike_home(bytes packed):
    return layout_of(packed).home


def klondike_is_won(bytes packed):
    cdef Layout layout = layout_of(packed)
    return klondike_rules.is_won(&layout)


def klondike_moves(bytes packed):
    cdef Layout layout = layout_of(packed)
    cdef Move[klondike_rules.MAX_MOVES] moves
    return [moves[i] for i in range(klondike_rules.legal_moves(&layout, moves))]


def klondike_play(bytes packed, Move move):
    """The position after a legal move, and the passes that remain."""
    cdef Layout layout = layout_of(packed)
    klondike_rules.play(&layout, move)
    return pack(&layout, sizeof(Layout)), layout.passes

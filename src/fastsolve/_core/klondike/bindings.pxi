# Klondike positions for Python. klondike.py has checked whatever arrives here.

cimport fastsolve._core.klondike.rules as klondike_rules
from fastsolve._core.boundary cimport draws_of, layout_of, pack
from fastsolve._core.klondike.rules cimport COLUMNS, Layout
from fastsolve._core.notation cimport DECK_SIZE, FOUNDATION, Card, Move
from fastsolve._core.shuffle cimport Draws, shuffled_pack


def klondike_pack(columns, face_down, bytes stock, bytes waste, bytes home, rules):
    cdef Layout layout
    klondike_rules.clear_layout(&layout, rules[0], rules[1], rules[2])
    for column in range(COLUMNS):
        layout.face_down[column] = face_down[column]
        for card in columns[column]:
            klondike_rules.put(&layout, card, column)
    for card in home:
        klondike_rules.put(&layout, card, FOUNDATION)
    for place, card in enumerate(waste + stock):
        layout.talon[place] = card
    layout.turned, layout.talon_size = len(waste), len(waste) + len(stock)
    return pack(&layout, sizeof(Layout))


def klondike_deal(number, bint microsoft, rules):
    cdef Card[DECK_SIZE] cards
    cdef Draws draws
    cdef Layout layout
    draws_of(number, microsoft, &draws)
    shuffled_pack(&draws, cards)
    klondike_rules.clear_layout(&layout, rules[0], rules[1], rules[2])
    klondike_rules.deal(&layout, cards)
    return pack(&layout, sizeof(Layout))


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

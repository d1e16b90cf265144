# Jungle positions for Python. Rows and decks from outside are checked here, and nowhere else.

cimport fastsolve._core.jungle.rules as jungle_rules
from fastsolve._core.boundary cimport (
    card_from, check_cards, deck_from, draws_of, grid_of, items_of, pack, unpack
)
from fastsolve._core.jungle.rules cimport CELLS, ROWS, Grid
from fastsolve._core.notation cimport DECK_SIZE, KING, NO_CARD, Card, Move, rank_of
from fastsolve._core.shuffle cimport Draws

from fastsolve.cards import NAMES
from fastsolve.errors import FastsolveError
from fastsolve.moves import ROW_NAMES
from fastsolve.rules import FULL_WIDTH, LEAST_WIDTH


def jungle_pack(rows, number):
    """A grid from its rows, if a game can reach it. With a game number it has a redeal in hand."""
    cdef list cells = [cells_from(row) for row in items_of("rows", rows)]
    cdef int ranks = check_rows(cells)
    cdef Card[CELLS] cards
    cdef Draws draws
    cdef Grid grid
    unpack(b"".join([row.ljust(16, b"\0") for row in cells]), cards, CELLS)
    jungle_rules.lay_out(&grid, cards, ranks)
    if number is not None:
        if ranks != KING:
            raise FastsolveError("a miniature has no redeal, so it takes no number")
        draws_of(number.value, number.microsoft, &draws)
        jungle_rules.grant_redeal(&grid, &draws)
    return pack(&grid, sizeof(Grid))


cdef bytes cells_from(row):
    cdef list cells = items_of("a row", row)
    return bytes([<Card>NO_CARD if cell is None else card_from(cell) for cell in cells])


cdef int check_rows(list rows) except -1:
    """Refuse what no game can reach, and return the number of ranks."""
    if len(rows) != ROWS:
        raise FastsolveError(f"expected 4 rows, found {len(rows)}")
    widths = [len(row) for row in rows]
    width = max(widths, key=widths.count)
    for name, row in zip(ROW_NAMES, rows):
        if len(row) != width:
            raise FastsolveError(f"row {name} has {len(row)} cells where another has {width}")
    if not LEAST_WIDTH <= width <= FULL_WIDTH:
        raise FastsolveError(
            f"a row has {FULL_WIDTH} cells, or at least {LEAST_WIDTH} in a miniature; not {width}"
        )
    check_cards(b"".join(rows).replace(b"\0", b""), width - 1)
    for name, row in zip(ROW_NAMES, rows):
        if rank_of(row[0]) != 1:
            first = NAMES.get(row[0], "a gap")
            raise FastsolveError(f"row {name} starts with {first}, not with an Ace")
    return width - 1


def jungle_from_deck(cards):
    cdef Card[DECK_SIZE] deck
    cdef Grid grid
    deck_from(cards, deck)
    jungle_rules.deal_deck(&grid, deck)
    return pack(&grid, sizeof(Grid))


def jungle_deal(number, bint microsoft, int redeals):
    cdef Draws draws
    cdef Grid grid
    draws_of(number, microsoft, &draws)
    jungle_rules.deal(&grid, &draws)
    if redeals:
        jungle_rules.grant_redeal(&grid, &draws)
    return pack(&grid, sizeof(Grid))


def jungle_rows(bytes packed):
    cdef Grid grid = grid_of(packed)
    cdef Card[CELLS] cards
    cdef int cell, row
    for cell in range(CELLS):
        cards[cell] = jungle_rules.card_at(&grid, &grid.board, cell)
    return [pack(&cards[16 * row], grid.ranks + 1) for row in range(ROWS)]


def jungle_seated(bytes packed):
    cdef Grid grid = grid_of(packed)
    return [jungle_rules.seated(&grid.board, row) for row in range(ROWS)]


def jungle_is_won(bytes packed):
    cdef Grid grid = grid_of(packed)
    return jungle_rules.is_won(&grid.board, grid.ranks)


def jungle_moves(bytes packed):
    cdef Grid grid = grid_of(packed)
    cdef Move[jungle_rules.MAX_MOVES] moves
    return [moves[i] for i in range(jungle_rules.legal_moves(&grid, moves))]


def jungle_play(bytes packed, Move move):
    """The position after a legal move."""
    cdef Grid grid = grid_of(packed)
    jungle_rules.play(&grid, move)
    return pack(&grid, sizeof(Grid))

# Jungle positions for Python. jungle.py has checked whatever arrives here.

cimport fastsolve._core.jungle.rules as jungle_rules
from fastsolve._core.boundary cimport draws_of, grid_of, pack, unpack
from fastsolve._core.jungle.rules cimport CELLS, ROWS, Grid
from fastsolve._core.notation cimport Card, Move
from fastsolve._core.shuffle cimport Draws


def jungle_pack(rows, number):
    """A grid from its rows; with a game number, it has a redeal in hand."""
    cdef Card[CELLS] cards
    cdef Draws draws
    cdef Grid grid
    unpack(b"".join([row.ljust(16, b"\0") for row in rows]), cards, CELLS)
    jungle_rules.lay_out(&grid, cards, len(rows[0]) - 1)
    if number is not None:
        draws_of(number.value, number.microsoft, &draws)
        jungle_rules.grant_redeal(&grid, &draws)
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

# The test of the backward search: whether a line from the start might lead to a given bundle.
#
# Seeds (deadlock.pxd) are cells of the start here. Three relaxations follow one another, and each
# uses what the ones before have proved about *every* line from the start to the bundle.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from fastsolve._core.bits cimport bit, first, highest, lowest, pop_index
from fastsolve._core.jungle.deadlock cimport all_cells
from fastsolve._core.jungle.rules cimport CELLS, FIRST_COLUMN, GAP, ROWS, Board, Cells, rank_at
from fastsolve._core.jungle.verdict.bundle cimport Bundle, in_place, pin
from fastsolve._core.notation cimport KING

cdef enum:
    COLUMNS = KING + 1

cdef struct Origin:
    Board start
    int ranks
    Cells[2 * KING + 1] seeds  # Of each diagonal.
    # [column][rank]: where the rank can come to from the seeds of that column,
    Cells[COLUMNS][KING + 1] from_left  # and of those on its left,
    Cells[COLUMNS][KING + 1] from_right  # or on its right.

cdef struct History:  # What holds of every line from the start to a bundle.
    Cells unmoved  # These cards have never moved,
    Cells may_be_unmoved  # and all others than these have.
    Cells[KING + 1] visited  # No rank has been in another cell than these.
    uint8_t[CELLS] greatest_seed  # The greatest column that each card's seed can have.


cdef inline void open_origin(Origin* origin, const Board* start, int ranks) noexcept nogil:
    cdef Cells left, right, cards = all_cells(ranks) & ~start.where[GAP]
    cdef int cell, column, rank
    memset(origin, 0, sizeof(Origin))
    origin.start, origin.ranks = start[0], ranks
    while cards:
        cell = pop_index(&cards)
        origin.seeds[_diagonal(start, cell)] |= bit(cell)
    for column in range(ranks + 1):
        left = right = 0
        for rank in range(1, ranks + 1):
            left = left << 1 | start.where[rank] & FIRST_COLUMN * (bit(column + 1) - 1)
            right = right << 1 | start.where[rank] & ~(FIRST_COLUMN * (bit(column) - 1))
            origin.from_left[column][rank] = left = left & all_cells(ranks)
            origin.from_right[column][rank] = right = right & all_cells(ranks)


cdef inline bint may_follow(const Origin* origin, Bundle* bundle) noexcept nogil:
    """False proves that no line leads from the start to a position of the bundle. Otherwise the
    bundle may lose assignments, but only such as no line gives."""
    cdef History history
    history.may_be_unmoved = in_place(bundle, &origin.start, origin.ranks)
    return (
        _find_seeds(origin, &bundle.board, &history)
        and _play_forwards(origin, &bundle.board, &history)
        and _play_backwards(origin, &bundle.board, &history)
        and pin(bundle, &origin.start, history.unmoved)
    )


cdef inline bint last_sources(
    const Origin* origin, const Board* board, Cells* sources
) noexcept nogil:
    """Write for each rank the gaps that it may have left in the last move of a line to this board.

    They are its places in the first round of `_play_backwards`. False proves that there is no line.
    """
    cdef History history
    cdef int rank
    history.may_be_unmoved = all_cells(origin.ranks)
    if not _find_seeds(origin, board, &history):
        return False
    memset(sources, 0, (KING + 1) * sizeof(Cells))
    _add_places(origin, &history, board.where[GAP], board.where[GAP], sources)
    for rank in range(2, KING + 1):
        sources[rank] &= history.visited[rank]
    return True


cdef inline int _diagonal(const Board* board, int cell) noexcept nogil:
    return KING + rank_at(board, cell) - (cell & 15)


cdef inline Cells _seeds_for(
    const Origin* origin, const Board* board, const History* history, int cell
) noexcept nogil:
    """Those on the card's diagonal and left of it, and its own cell if it may never have moved."""
    cdef Cells cells = (bit(cell) - bit(cell & ~15)) | bit(cell) & history.may_be_unmoved
    return origin.seeds[_diagonal(board, cell)] & cells


cdef inline bint _find_seeds(
    const Origin* origin, const Board* board, History* history
) noexcept nogil:
    """Fill in the history, from `may_be_unmoved`. False if the cards cannot all have seeds."""
    if not _find_least_seeds(origin, board, history):
        return False
    _find_greatest_seeds(origin, board, history)
    return True


cdef inline bint _find_least_seeds(
    const Origin* origin, const Board* board, History* history
) noexcept nogil:
    """Give each card the least seed that it can have, since seeds never fall along a row.

    Call the seed of the nearest card at or left of a cell its *level*. A card that lands takes the
    level that its gap had, and one that leaves can only lower levels. So no level ever rises, and
    every card that has been in a cell had a seed at or right of the cell's level now.
    """
    cdef Cells[COLUMNS] levels  # The cells, by the column of the least level that each can have.
    cdef Cells seeds, cards = all_cells(origin.ranks) & ~board.where[GAP]
    cdef int cell, column, rank, seed = 0
    memset(levels, 0, sizeof(levels))
    history.unmoved = 0
    while cards:
        cell = pop_index(&cards)
        seeds = _seeds_for(origin, board, history, cell) & ~(bit(seed) - 1)
        if not seeds:
            return False
        seed = lowest(seeds)
        history.unmoved |= first(seeds) & bit(cell)
        levels[seed & 15] |= first(cards) - bit(cell)  # The card, and the gaps that follow it.
    memset(history.visited, 0, sizeof(history.visited))
    for column in range(origin.ranks + 1):
        for rank in range(2, KING + 1):
            history.visited[rank] |= origin.from_right[column][rank] & levels[column]
    return True


cdef inline void _find_greatest_seeds(
    const Origin* origin, const Board* board, History* history
) noexcept nogil:
    """Likewise the greatest. A card whose seed is not its own cell has moved."""
    cdef Cells seeds, own = 0, cards = all_cells(origin.ranks) & ~board.where[GAP]
    cdef int cell, row, seed = CELLS - 2
    while cards:
        cell = highest(cards)
        cards ^= bit(cell)
        seeds = _seeds_for(origin, board, history, cell) & (bit(seed + 1) - 1)
        seed = highest(seeds)  # There is one: the least seeds are a way.
        history.greatest_seed[cell] = seed & 15
        own |= bit(seed) & bit(cell)
    for row in range(ROWS):  # The end of a row holds no seed back.
        history.greatest_seed[16 * row + origin.ranks + 1] = origin.ranks
    history.may_be_unmoved = own


cdef inline bint _play_forwards(
    const Origin* origin, const Board* board, History* history
) noexcept nogil:
    """Play from the start as `openable` does, but leave the unmoved cards alone, and bring a rank
    only where it may have been. Every card of the board must turn up."""
    cdef const Board* start = &origin.start
    cdef Cells[KING + 1] reach
    cdef Cells targets, missed = 0, before = 0, opened = start.where[GAP]
    cdef int rank
    memcpy(reach, start.where, sizeof(reach))
    while opened != before:
        before = opened
        for rank in range(2, origin.ranks + 1):
            targets = reach[rank - 1] << 1 & opened & history.visited[rank]
            reach[rank] |= targets
            opened |= start.where[rank] & ~history.unmoved if targets else 0
    for rank in range(2, origin.ranks + 1):
        history.visited[rank] = reach[rank]
        missed |= board.where[rank] & ~reach[rank]
    return not missed and _never_opened(history, all_cells(origin.ranks) & ~opened)


cdef inline bint _play_backwards(
    const Origin* origin, const Board* board, History* history
) noexcept nogil:
    """Take moves back from the board, and pretend that open cells stay open and ranks stay where
    they have been. Every card of the start must turn up.

    A card can go back if it is linked, and its rank has a place: an open cell that the rank may
    have visited, with a seed at or left of the wall's. The wall is the next closed cell on the
    right, as in `walled_in`. If the card that goes back is the wall's own, its left neighbour has
    the same seed and lies right of the place. By induction over the moves taken back, no other cell
    opens.
    """
    cdef Cells[KING + 1] reach, places
    cdef Cells movers, missed = 0, before = 0, opened = board.where[GAP]
    cdef int rank
    memcpy(reach, board.where, sizeof(reach))
    memset(places, 0, sizeof(places))
    while opened != before:
        _add_places(origin, history, opened, opened & ~before, places)
        before = opened
        for rank in range(2, origin.ranks + 1):
            places[rank] &= history.visited[rank]
            movers = board.where[rank] & reach[rank - 1] << 1 & ~history.unmoved
            opened |= movers if places[rank] else 0
            reach[rank] |= places[rank] if movers else 0
    for rank in range(2, origin.ranks + 1):
        missed |= origin.start.where[rank] & ~reach[rank]
    return not missed and _never_opened(history, all_cells(origin.ranks) & ~opened)


cdef inline void _add_places(
    const Origin* origin, const History* history, Cells opened, Cells fresh, Cells* places
) noexcept nogil:
    """Go through the stretches of open cells that hold a fresh one."""
    cdef Cells wall, stretch
    cdef int rank, column
    while opened:
        wall = (opened + first(opened)) & ~opened
        stretch = opened & (wall - 1)
        opened ^= stretch
        if stretch & fresh:
            column = history.greatest_seed[lowest(wall)]
            for rank in range(2, KING + 1):
                places[rank] |= origin.from_left[column][rank] & stretch


cdef inline bint _never_opened(History* history, Cells closed) noexcept nogil:
    """Note that these cells have kept their first cards. False if one of them cannot have."""
    history.unmoved |= closed
    return not closed & ~history.may_be_unmoved

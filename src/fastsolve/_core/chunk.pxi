# Many solves for each release of the GIL.

cimport cython
from cpython.long cimport PyLong_AsUnsignedLongLongMask
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

cimport fastsolve._core.jungle.rules as jungle_rules
cimport fastsolve._core.klondike.rules as klondike_rules
from fastsolve._core.boundary cimport ascii_of, integers_of, unpack
from fastsolve._core.dealer cimport Dealer, Numbering, deal_jungle, deal_klondike, open_dealer
from fastsolve._core.jungle.rules cimport Grid
from fastsolve._core.jungle.solve cimport solve_jungle
from fastsolve._core.klondike.rules cimport Layout
from fastsolve._core.klondike.solve cimport solve_klondike
from fastsolve._core.notation cimport (
    DECK_SIZE, KING, Card, Move, card_named, is_whole_deck, read_deck
)
from fastsolve._core.runtime.budget cimport CANCELLED, Block, Budget, Stop, now, start
from fastsolve._core.runtime.memory cimport release
from fastsolve._core.runtime.outcome cimport (
    LOST, UNKNOWN, WON, Counting, Goal, Line, Outcome, moves_of, open_outcome
)

from fastsolve.errors import FastsolveError

cdef struct Deal:
    bint jungle  # Which of the next two it is.
    Grid grid
    Layout layout

cdef struct Entry:  # One finished solve. In the log, the moves of its line follow it.
    Outcome outcome
    uint64_t nodes
    double seconds
    Stop stopped

cdef packed struct Row:  # Of the table that batch/arrays.py returns.
    uint8_t winnable
    uint8_t unwinnable
    int64_t nodes
    double seconds
    int32_t length


@cython.final
cdef class Chunk:
    """Solves deals in order, each under the same limits, and keeps the answers.

    It is over when it is cancelled, which drops the deal in hand, or when a deal ends more than
    `patience` seconds after the chunk was made. It then leaves any further deals unsolved.
    """

    cdef readonly bint is_over
    cdef Solver solver
    cdef Goal goal
    cdef Counting counting
    cdef double deadline
    cdef Dealer dealer
    cdef Block log
    cdef bint log_is_full
    cdef Py_ssize_t[3] verdicts

    def __cinit__(self, spell, Goal goal, Counting counting, limits, double patience):
        """`spell` turns the code of a move into what a line should hold."""
        self.solver = Solver(spell)
        self.solver.begin(limits, None)
        self.goal, self.counting = goal, counting
        self.deadline = now() + patience
        self.is_over = self.solver.budget.stopped == CANCELLED

    def __dealloc__(self):
        free(self.log.data)

    def solve_numbers(self, numbers, bytes sample, bint jungle, Numbering numbering):
        """Games of that numbering, whose numbers fit 64 bits, under the rules of a sample deal."""
        cdef Py_ssize_t i, count = len(numbers)
        cdef bytearray room = bytearray(count * sizeof(uint64_t))
        cdef uint64_t* words = <uint64_t*><char*>room
        cdef Deal deal
        for i, number in zip(range(count), numbers):
            words[i] = PyLong_AsUnsignedLongLongMask(number)
        unpack_deal(sample, jungle, &deal)
        open_dealer(&self.dealer, numbering, words, count)
        with nogil:
            while self.dealer.left and not self.is_over:
                if jungle:
                    deal_jungle(&self.dealer, &deal.grid)
                else:
                    deal_klondike(&self.dealer, &deal.layout)
                self.solve(&deal)
        self.finish()

    def solve_decks(self, bytes decks, bytes sample, bint jungle, bint in_rows):
        """Decks of 52 integers, one after another, under the rules of a fresh sample deal."""
        cdef const uint8_t* integers = decks
        cdef Py_ssize_t left = len(decks) // DECK_SIZE
        cdef Card[DECK_SIZE] deck
        cdef Deal deal
        unpack_deal(sample, jungle, &deal)
        with nogil:
            while left and not self.is_over and read_deck(integers, deck):
                if jungle:
                    jungle_rules.deal_deck(&deal.grid, deck)
                else:
                    klondike_rules.deal_deck(&deal.layout, deck, in_rows)
                self.solve(&deal)
                integers += DECK_SIZE
                left -= 1
        self.finish()
        if left and not self.is_over:
            raise FastsolveError("a deck was changed while the batch ran, and is no longer whole")

    def solve_positions(self, positions, progress):
        """Each is a packed position, and whether it is of Jungle."""
        cdef Py_ssize_t i, count = len(positions)
        cdef bytearray room = bytearray(count * sizeof(Deal))
        cdef Deal* deals = <Deal*><char*>room
        for i, (packed, jungle) in enumerate(positions):
            unpack_deal(packed, jungle, &deals[i])
        self.solver.progress = progress
        with nogil:
            for i in range(count):
                if not self.is_over:
                    self.solve(&deals[i])
        self.finish()

    def tally(self):
        return self.verdicts[<int>WON], self.verdicts[<int>LOST], self.verdicts[<int>UNKNOWN]

    def answers(self):
        """Those of the solves since the last call, as a Solver gives them."""
        cdef list answers = []
        cdef size_t offset = 0
        cdef Entry entry
        cdef Block moves
        while offset < self.log.size:
            memcpy(&entry, <char*>self.log.data + offset, sizeof(Entry))
            moves.data = <char*>self.log.data + offset + sizeof(Entry)
            entry.outcome.line.block = &moves
            answers.append(
                self.solver.answer_of(&entry.outcome, entry.nodes, entry.seconds, entry.stopped)
            )
            offset += entry_size(&entry.outcome.line)
        self.log.size = 0
        return answers

    def rows(self):
        """The same answers without their lines, as the bytes of a Row for each."""
        cdef bytearray room = bytearray(self.log.size // sizeof(Entry) * sizeof(Row))
        cdef Row* rows = <Row*><char*>room
        cdef size_t count = 0, offset = 0
        cdef Entry entry
        while offset < self.log.size:
            memcpy(&entry, <char*>self.log.data + offset, sizeof(Entry))
            rows[count].winnable = entry.outcome.verdict == WON
            rows[count].unwinnable = entry.outcome.verdict == LOST
            rows[count].nodes, rows[count].seconds = entry.nodes, entry.seconds
            rows[count].length = entry.outcome.length
            count += 1
            offset += entry_size(&entry.outcome.line)
        self.log.size = 0
        return (<char*>rows)[:count * sizeof(Row)]

    cdef void solve(self, const Deal* deal) noexcept nogil:
        cdef Budget* budget = &self.solver.budget
        cdef Outcome* outcome = &self.solver.outcome
        start(budget)
        self.solver.next_progress = budget.started + PROGRESS_INTERVAL
        if open_outcome(budget, outcome):
            if deal.jungle:
                solve_jungle(budget, &deal.grid, self.goal, outcome)
            else:
                solve_klondike(budget, &deal.layout, self.goal, self.counting, outcome)
        cdef double moment = now()
        cdef Entry entry = Entry(outcome[0], budget.nodes, moment - budget.started, budget.stopped)
        self.is_over = entry.stopped == CANCELLED or not self.keep(entry) or moment >= self.deadline
        release(budget, 0)
        self.solver.next_progress = INFINITY
        if moment >= budget.next_watch and not self.is_over:  # An easy deal never looks by itself.
            self.is_over = budget.watch(budget.watcher)
            budget.next_watch = now() + budget.watch_interval

    cdef bint keep(self, Entry entry) noexcept nogil:
        cdef const Line* line = &entry.outcome.line
        cdef size_t size = self.log.size + entry_size(line)
        cdef void* grown
        if size > self.log.capacity:
            grown = realloc(self.log.data, 2 * size)
            if not grown:
                self.log_is_full = True
                return False
            self.log.data, self.log.capacity = grown, 2 * size
        cdef char* end = <char*>self.log.data + self.log.size
        memcpy(end, &entry, sizeof(Entry))
        if line.size:
            memcpy(end + sizeof(Entry), moves_of(line), line.size * sizeof(Move))
        self.log.size = size
        self.verdicts[<int>entry.outcome.verdict] += 1
        return True

    cdef int finish(self) except -1:
        self.solver.progress = None
        if self.solver.interruption is not None:
            raise self.solver.interruption
        if self.log_is_full:
            raise MemoryError("no room for the answers of a batch")
        return 0


def count_whole_decks(bytes decks not None):
    """How many decks of 52 integers come before the first faulty one."""
    cdef const uint8_t* integers = decks
    cdef Card[DECK_SIZE] deck
    cdef Py_ssize_t whole = 0, count = len(decks) // DECK_SIZE
    while whole < count and read_deck(integers + whole * DECK_SIZE, deck):
        whole += 1
    return whole


def clean_deck(text):
    """The integers of a whole deck in our own names, with one space or comma between two cards.

    None for any other text, which is for the readers of formats/.
    """
    cdef const uint8_t* letters = ascii_of(text, 3 * DECK_SIZE - 1)
    cdef Card[DECK_SIZE] deck
    cdef int i
    if not letters:
        return None
    for i in range(DECK_SIZE):
        if i and letters[3 * i - 1] not in b" ,":
            return None
        deck[i] = card_named(letters[3 * i], letters[3 * i + 1])
    return integers_of(deck, DECK_SIZE) if is_whole_deck(deck, DECK_SIZE, KING) else None


cdef inline size_t entry_size(const Line* line) noexcept nogil:
    return sizeof(Entry) + line.size * sizeof(Move)


cdef int unpack_deal(bytes packed, bint jungle, Deal* deal) except -1:
    deal.jungle = jungle
    if jungle:
        return unpack(packed, &deal.grid, sizeof(Grid))
    return unpack(packed, &deal.layout, sizeof(Layout))

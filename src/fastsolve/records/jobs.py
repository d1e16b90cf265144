"""What `batch` and `rate` ask of a worker: a chunk of deals in, records and counts out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from fastsolve._core import engine
from fastsolve.batch.chunks import PORTION, Dealer, Search, portions, solve_positions
from fastsolve.batch.rate import WinRate, check_fair, fair_games
from fastsolve.errors import FastsolveError
from fastsolve.formats import Request
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import Cancel
from fastsolve.parsing import deal_numbered
from fastsolve.records.encoders import RecordFormat, RowEncoder
from fastsolve.records.entry import BareDeck, Entry, Reader
from fastsolve.records.extras import check_extras, extras_of
from fastsolve.records.record import VERSION, Record
from fastsolve.result import Answer, result_of
from fastsolve.rules import Rules

if TYPE_CHECKING:
    from fastsolve.fair.player import Effort

D = TypeVar("D")

_ROWS_AT_ONCE = 1024  # Writing them holds the GIL for about a millisecond.
_FIRST_LINE = re.compile(r"^line 1: ")  # To the parser, each deal is a text of one line.


class Tally(NamedTuple):
    counts: WinRate = WinRate()
    unreadable: int = 0

    @property
    def deals(self) -> int:
        return self.counts._deals + self.unreadable

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.counts + other.counts, self.unreadable + other.unreadable)


class Output(NamedTuple):
    rows: bytes
    tally: Tally
    errors: list[str]


class JobOptions(NamedTuple):
    """What is asked about every deal of a job."""

    search: Search
    record_format: RecordFormat | None  # None to count the verdicts and write nothing.
    extras: tuple[str, ...]  # Keys of EXTRAS.
    recorded: Record  # The options that are not the defaults. Each record carries them.
    effort: "Effort | None" = None  # To count the games of the fair player, and not verdicts.

    def check(self, position: Klondike | Jungle) -> None:
        """Refuse a position of which this cannot be asked."""
        check_extras(self.extras, position)
        if self.effort:
            check_fair(position, self.effort)


class Identity(NamedTuple):
    """What the record of a deal says of the deal itself."""

    id: str
    checksum: str | None
    rules: Rules | None  # They tell the game too. None if the deal cannot be read.


class _Deal(NamedTuple):
    id: str
    checksum: str | None
    position: Klondike | Jungle | None
    error: str = ""


class Job(ABC, Generic[D]):
    def __init__(self, options: JobOptions) -> None:
        self.options = options

    @abstractmethod
    def identify(self, deal: D) -> Identity: ...

    @abstractmethod
    def _prepare(self, deal: D) -> _Deal: ...

    def marks(self) -> Record:
        """What every record of this job has."""
        return {"options": self.options.recorded}

    def work(self, deals: Sequence[D], stop: Cancel) -> tuple[int, Output]:
        if self.options.effort:
            return self._play(deals, self.options.effort, stop)
        record_format = self.options.record_format
        chunk = self.options.search.new_chunk(stop, record_format.spell if record_format else str)
        rows, errors = self._solve(deals, chunk, stop)
        tally = Tally(WinRate(*chunk.tally()), len(errors))
        return tally.deals, Output(b"".join(rows), tally, errors)

    def _play(self, deals: Sequence[D], effort: "Effort", stop: Cancel) -> tuple[int, Output]:
        errors: list[str] = []

        def positions() -> Iterator[Klondike | Jungle]:
            for deal in map(self._prepare, deals):
                if deal.position is None:
                    errors.append(deal.error)
                else:
                    yield deal.position

        counts = fair_games(positions(), effort, self.options.search.limits, stop)
        tally = Tally(counts, len(errors))
        return tally.deals, Output(b"", tally, errors)

    def _solve(
        self, deals: Sequence[D], chunk: engine.Chunk, stop: Cancel
    ) -> tuple[list[bytes], list[str]]:
        writer = _Writer(self.options, stop)
        errors: list[str] = []
        for portion in portions(deals, chunk, 1 if self.options.extras else PORTION):
            prepared = [self._prepare(deal) for deal in portion]
            solve_positions([deal.position for deal in prepared if deal.position], chunk)
            answers = iter(chunk.answers())
            for deal in prepared:
                if deal.position is None:
                    errors.append(deal.error)
                    writer.add_error(deal)
                elif answer := next(answers, None):
                    writer.add(deal, deal.position, answer)
                else:
                    break
        return writer.rows, errors


class NumberJob(Job[int]):
    def __init__(self, options: JobOptions, dealer: Dealer) -> None:
        super().__init__(options)
        self.dealer = dealer
        options.check(dealer.sample)

    def identify(self, deal: int) -> Identity:
        return Identity(self.dealer.id_of(deal), None, self.dealer.sample.rules)

    def marks(self) -> Record:
        dealer = self.dealer
        return {"game": dealer.game, "rules": dealer.sample.rules.to_dict()} | super().marks()

    def _prepare(self, deal: int) -> _Deal:
        return _Deal(self.dealer.id_of(deal), None, self.dealer.deal(deal))

    def _solve(
        self, deals: Sequence[int], chunk: engine.Chunk, stop: Cancel
    ) -> tuple[list[bytes], list[str]]:
        if self.options.extras:
            return super()._solve(deals, chunk, stop)
        record_format = self.options.record_format
        if record_format is None:
            self.dealer.solve(deals, chunk)
            return [], []
        rows = RowEncoder(record_format, self.dealer.sample, {"options": self.options.recorded})
        written = []
        for numbers in portions(deals, chunk, _ROWS_AT_ONCE):
            self.dealer.solve(numbers, chunk)
            id_cells = self._id_cells(numbers, record_format)
            written.append(rows.write(id_cells, chunk.answers(), record_format.cell(None)))
        return written, []

    def _id_cells(self, numbers: Sequence[int], record_format: RecordFormat) -> Iterator[str]:
        if self.dealer.microsoft or min(numbers[0], numbers[-1]) < 0:
            return map(record_format.cell, map(self.dealer.id_of, numbers))
        return map(record_format.cell("%d").__mod__, numbers)  # Digits alone need no escaping.


class FileJob(Job[Entry]):
    def __init__(self, options: JobOptions, request: Request) -> None:
        super().__init__(options)
        self._reader = Reader(request)
        if options.extras or options.effort:
            options.check(deal_numbered(request, request.game or "klondike", 1))

    def identify(self, deal: Entry) -> Identity:
        if deck := self._reader.clean_deck(deal):
            return Identity(deal.id, deal.checksum(), deck[1])
        id, checksum, position, _ = self._prepare(deal)
        return Identity(id, checksum, position.rules if position else None)

    def _prepare(self, deal: Entry) -> _Deal:
        try:
            position = self._reader.read(deal)
            self.options.check(position)
        except FastsolveError as error:
            cause = " ".join(_FIRST_LINE.sub("", str(error)).split())
            return _Deal(deal.id, deal.checksum(), None, f"line {deal.line}: {cause}")
        return _Deal(deal.id, deal.checksum(position), position)

    def _solve(
        self, deals: Sequence[Entry | BareDeck], chunk: engine.Chunk, stop: Cancel
    ) -> tuple[list[bytes], list[str]]:
        """Bare decks come only when no records are written."""
        rows, errors = [], []
        for rules, group in groupby(deals, lambda deal: deal[1] if type(deal) is tuple else None):
            run: list[Any] = list(group)
            if chunk.is_over:
                break
            if rules is None:
                more_rows, more_errors = super()._solve(run, chunk, stop)
                rows += more_rows
                errors += more_errors
            else:
                decks, sample = b"".join([deck for deck, _ in run]), Klondike._dealt(*run[0])
                chunk.solve_decks(decks, sample._packed, jungle=False, in_rows=False)
                chunk.rows()  # Only their tally is wanted, and the next run must not get them.
        return rows, errors


class _Writer:
    """The rows of a chunk whose deals come one by one, and may differ in game and rules."""

    def __init__(self, options: JobOptions, stop: Cancel) -> None:
        self.rows: list[bytes] = []
        self._options = options
        self._limits = options.search.limits._replace(cancel=stop)
        self._shapes: dict[Rules, RowEncoder] = {}

    def add(self, deal: _Deal, position: Klondike | Jungle, answer: Answer) -> None:
        record_format, extras = self._options.record_format, self._options.extras
        if record_format is None:
            return
        marks = {"options": self._options.recorded}
        rows: RowEncoder | None
        if extras:
            assert isinstance(position, Klondike)
            verdict = result_of(answer, position.rules).verdict
            added = extras_of(extras, position, verdict, self._limits)
            cells = {key: record_format.nested(value) for key, value in added.items()}
            rows = RowEncoder(record_format, position, cells | marks)
        elif not (rows := self._shapes.get(position.rules)):
            rows = self._shapes[position.rules] = RowEncoder(record_format, position, marks)
        self.rows.append(
            rows.write([record_format.cell(deal.id)], [answer], record_format.cell(deal.checksum))
        )

    def add_error(self, deal: _Deal) -> None:
        if self._options.record_format:
            record = {"version": VERSION, "id": deal.id, "error": deal.error}
            marks = {"options": self._options.recorded, "checksum": deal.checksum}
            self.rows.append(self._options.record_format.row(record | marks))

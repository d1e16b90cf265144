"""Recognising the records that an earlier run of the same batch has left."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, BinaryIO, NoReturn

from fastsolve.batch.feed import Feed
from fastsolve.batch.rate import WinRate
from fastsolve.errors import FastsolveError, quote
from fastsolve.records.encoders import RecordFormat, as_words
from fastsolve.records.extras import EXTRAS
from fastsolve.records.jobs import Identity, Job, Tally
from fastsolve.records.record import VERSION, Record
from fastsolve.result import Verdict
from fastsolve.rules import JungleRules, Rules

_LONGEST_ROW = 2**24
_VERDICTS = tuple(verdict.value for verdict in Verdict)
_FIGURES = ("nodes", "seconds", "length", "lower_bound", "is_shortest", "stopped")
# What stands for each hole of a usual row: a plain id, a verdict, a figure, moves and a checksum.
_HOLES = {
    "<id>": r"([\w#][\w #.:-]*+)",
    "<verdict>": f"({'|'.join(_VERDICTS)})",
    "<figure>": r'[\w."]*+',
    "<line>": r'[\w", -]*?',
    "<checksum>": r'"?(\w*+)"?',
}


class ResumeCheck:
    """Checks the rows of a file against a job, and takes the deals that they answer from the feed.

    Any row that this job would not have written raises a FastsolveError.
    """

    def __init__(self, job: Job[Any], record_format: RecordFormat, feed: Feed[Any]) -> None:
        self.size = 0  # In bytes, of the rows that are whole.
        self.lacks_header = bool(record_format.header)
        self._job, self._format, self._feed = job, record_format, feed
        self._usual_rows: dict[Rules, re.Pattern[str]] = {}
        self._no_checksum = record_format.cell(None)
        self._verdicts: Counter[str | None] = Counter()
        self._line_number = 0

    def read(self, file: BinaryIO, advance: Callable[[int], object]) -> None:
        while raw := file.readline(_LONGEST_ROW):
            self._line_number += 1
            if len(raw) == _LONGEST_ROW:
                self._refuse("is not a record")
            data = raw if self.size else raw.removeprefix(codecs.BOM_UTF8)
            if not data.endswith(b"\n"):
                self._check_torn(data)
                return
            self.size += len(raw)
            row = data.decode(errors="replace").strip()
            if row and self.lacks_header:
                self._check_header(row)
            elif row:
                deal = self._identity(self._feed.take(1))
                self._verdicts[self._usual_verdict(row, deal) or self._check_record(row, deal)] += 1
                advance(1)

    def tally(self) -> Tally:
        return Tally(WinRate(*(self._verdicts[each] for each in _VERDICTS)), self._verdicts[None])

    def _identity(self, deals: Sequence[Any]) -> Identity:
        if not deals:
            self._refuse("comes after the last of these deals")
        return self._job.identify(deals[0])

    def _check_header(self, row: str) -> None:
        header = row.replace('"', "") + "\n"
        if header != self._format.header:
            found, wanted = header.strip().split(","), self._format.header.strip().split(",")
            for name, (key, *_) in EXTRAS.items():
                if found[:2] == wanted[:2] and (key in found) != (key in wanted):
                    self._refuse(f"was written {'with' if key in found else 'without'} --{name}")
            self._refuse("is not the header of records; has a spreadsheet saved the file again?")
        self.lacks_header = False

    def _usual_verdict(self, row: str, deal: Identity) -> str | None:
        """That of a row just as this job writes it. Parsing it would take as long as solving."""
        id, checksum, rules = deal
        if rules is None:
            return None
        match = (self._usual_rows.get(rules) or self._usual_row(rules)).fullmatch(row)
        if match and match[1] == id and match[3] == (checksum or self._no_checksum):
            return match[2]
        return None

    def _usual_row(self, rules: Rules) -> re.Pattern[str]:
        record = {"version": VERSION, "id": "<id>", **_game_and(rules), "verdict": "<verdict>"}
        cells = {key: self._format.cell(value) for key, value in record.items()}
        cells |= dict.fromkeys(_FIGURES, "<figure>") | {"line": self._format.line_cell("<line>")}
        cells |= {"options": self._format.cell(self._job.options.recorded)}
        pattern = re.escape(self._format.join(cells | {"checksum": "<checksum>"}).strip())
        for hole, filling in _HOLES.items():
            pattern = pattern.replace(hole, filling)
        self._usual_rows[rules] = re.compile(pattern, re.ASCII)
        return self._usual_rows[rules]

    def _check_record(self, row: str, deal: Identity) -> str | None:
        """The record's verdict; None for a deal that could not be read."""
        record_format, (id, checksum, rules) = self._format, deal
        try:
            record = record_format.read(row)
        except ValueError:
            self._refuse("is not a record")
        verdict: str | None = record.get("verdict") or None
        if not (verdict in _VERDICTS if verdict else record.get("error")):
            self._refuse("is not a record")
        if record.get("version") != record_format.as_read(VERSION):
            self._refuse(f"has format version {quote(record.get('version'))}, not {VERSION}")
        if record.get("id") != record_format.as_read(id):
            self._refuse(f"is about deal {quote(record.get('id'))}, where {quote(id)} is next")
        if record.get("checksum") != record_format.as_read(checksum):
            self._refuse(f"is about another deal with the id {quote(id)}")
        if bool(verdict) != bool(rules):
            self._refuse(
                f"answers about deal {quote(id)}, which cannot be read"
                if verdict
                else f"is an error, but deal {quote(id)} can be read"
            )
        self._check_marks(record, (_game_and(rules) if rules else {}) | self._job.marks())
        return verdict

    def _check_marks(self, record: Record, marks: Record) -> None:
        for key, value in marks.items():
            mark = self._format.as_read(value)
            if key not in record:
                self._refuse(f"has no {key}, so no batch wrote it")
            if record[key] != mark:
                found, wanted = (
                    as_words(each)[:200] or "the defaults" for each in (record[key], mark)
                )
                self._refuse(f"has {key}: {found}; this run has {wanted}")

    def _check_torn(self, data: bytes) -> None:
        """A last row without its line end is written again, if it is the start of the right one."""
        data = data.rstrip(b"\0").strip()  # A power cut can leave zeros.
        if not data:
            return
        if self.lacks_header:
            if not self._format.header.encode().startswith(data):
                self._check_header(data.decode(errors="replace"))
                self.lacks_header = True
            return
        deal = self._identity(self._feed.peek())
        row = data.decode(errors="replace")
        try:
            record = self._format.read(row)
        except ValueError:
            record = {}
        if record.get("verdict") or record.get("error"):
            self._check_record(row, deal)
        else:
            opening = self._format.opening(deal.id).encode()
            if data[: len(opening)] != opening[: len(data)]:
                self._refuse(f"is not the record of deal {quote(deal.id)}")

    def _refuse(self, reason: str) -> NoReturn:
        raise FastsolveError(f"line {self._line_number} {reason}") from None


def _game_and(rules: Rules) -> Record:
    game = "jungle" if isinstance(rules, JungleRules) else "klondike"
    return {"game": game, "rules": rules.to_dict()}

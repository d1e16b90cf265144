"""The file that a batch writes. It only grows, and in input order, so any start of it resumes."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO, Literal

from fastsolve.batch.feed import Feed
from fastsolve.errors import FastsolveError
from fastsolve.records.encoders import Csv, JsonLines, RecordFormat
from fastsolve.records.extras import EXTRAS
from fastsolve.records.jobs import Job, Tally
from fastsolve.records.resume import ResumeCheck

Mode = Literal["new", "resume", "overwrite"]


def record_format_for(path: Path | None, extras: Iterable[str]) -> RecordFormat:
    suffix = "" if path is None else path.suffix.lower()
    if suffix == ".csv":
        return Csv(key for name in extras for key in EXTRAS[name])
    if suffix in ("", ".jsonl", ".ndjson", ".json"):
        return JsonLines()
    raise FastsolveError(f"cannot write a {suffix} file; name it .jsonl or .csv")


class RecordFile:
    """The file, for this run alone. Opening changes nothing in it, unless to overwrite it."""

    def __init__(self, path: Path, mode: Mode) -> None:
        self._path = path
        is_special = path.exists() and not path.is_file()  # Such as a pipe, which holds nothing.
        if is_special and mode == "resume":
            raise FastsolveError(f"cannot resume {path}: it is not a regular file")
        try:
            self._file = path.open("xb" if mode == "new" and not is_special else "ab", buffering=0)
        except FileExistsError:
            raise FastsolveError(
                f"{path} exists; add --resume to finish it, or --overwrite to replace it"
            ) from None
        except OSError as error:
            raise FastsolveError(f"cannot write {path}: {error.strerror}") from None
        if not is_special and not _lock(self._file):
            self.close()
            raise FastsolveError(f"another batch is writing {path}")
        if not is_special and mode == "overwrite":
            self._file.truncate(0)

    def resume(
        self,
        job: Job[Any],
        record_format: RecordFormat,
        feed: Feed[Any],
        advance: Callable[[int], object],
    ) -> Tally:
        """Move the feed past the deals that the file answers, and make ready for the next."""
        check = ResumeCheck(job, record_format, feed)
        try:
            with self._path.open("rb") as rows:
                check.read(rows, advance)
        except FastsolveError as error:
            message = f"cannot resume {self._path}, which is left as it was: {error}"
            raise FastsolveError(message) from None
        if check.size < self._path.stat().st_size:
            self._file.truncate(check.size)
        if check.lacks_header:
            self.append(record_format.header.encode())
        return check.tally()

    def append(self, rows: bytes) -> None:
        try:
            write(self._file, rows)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise FastsolveError(
                f"cannot write {self._path}: {error.strerror}. What it holds is kept, and "
                "--resume will finish it"
            ) from None

    def close(self) -> None:
        self._file.close()


def write(file: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
    file.flush()


def _lock(file: BinaryIO) -> bool:
    """False if another process has the lock. It goes with the file, or with the process."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # Some network file systems have no locks, and do without.
            return not isinstance(error, BlockingIOError)
    return True

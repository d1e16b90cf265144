"""`fastsolve batch`."""

import argparse
import os
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from fastsolve.batch.workers import Workers
from fastsolve.cli.batch_input import Deals, add_deals_argument, extras_in, read_deals
from fastsolve.cli.deal_input import STANDARD_INPUT
from fastsolve.cli.options import add_limit_options, add_line_options
from fastsolve.cli.output import Status, counted, say
from fastsolve.cli.running import Run, add_worker_options, open_workers
from fastsolve.errors import FastsolveError
from fastsolve.records.encoders import RecordFormat
from fastsolve.records.output_file import Mode, RecordFile, record_format_for, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deals_argument(parser)
    parser.add_argument(
        "--out", metavar="FILE", help="a .jsonl or .csv file (default: JSON Lines, printed)"
    )
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="finish FILE, if it has been begun")
    existing.add_argument("--overwrite", action="store_true", help="replace FILE, if it exists")
    add_line_options(parser, default="none")
    add = parser.add_argument_group("what to add for each Klondike deal").add_argument
    add("--grade", action="store_true", help="its level")
    add("--why", action="store_true", help="a certificate of its loss, if it is lost")
    add("--best", action="store_true", help="the most cards that it can bring home")
    add_worker_options(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    path = None if args.out in (None, "-") else Path(args.out)
    mode: Mode = "resume" if args.resume else "overwrite" if args.overwrite else "new"
    if path is None and mode == "resume":
        raise FastsolveError("--resume needs the file to finish: add --out FILE")
    if path is None and sys.stdout is None:
        raise FastsolveError("standard output is closed; add --out FILE")
    record_format = record_format_for(path, extras_in(args))
    deals = read_deals(args, record_format)
    batch = Run(deals, show_bar=path is not None or not sys.stdout.isatty())
    try:
        with open_workers(args) as workers:
            if path is None:
                batch.solve(workers, partial(write, sys.stdout.buffer))
            else:
                _check_apart(deals, path)
                _to_file(batch, deals, workers, record_format, path, mode)
    except KeyboardInterrupt:
        say(batch.summary())
        if path is not None:
            instead = " in place of --overwrite" if args.overwrite else ""
            say(f"To finish {path}, run this again with --resume{instead}.")
        raise
    say(batch.summary())
    return batch.status


def _to_file(
    batch: Run, deals: Deals, workers: Workers, record_format: RecordFormat, path: Path, mode: Mode
) -> None:
    with closing(RecordFile(path, mode)) as file:
        if mode == "resume":
            with batch.progress("checking") as advance:
                batch.tally = file.resume(deals.job, record_format, deals.feed, advance)
            if batch.tally.deals:
                say(f"{path} has {counted(batch.tally.deals, 'record')} already.")
        else:
            file.append(record_format.header.encode())
        batch.solve(workers, file.append)


def _check_apart(deals: Deals, path: Path) -> None:
    if isinstance(deals.source, str):
        with suppress(OSError):
            is_piped = deals.source == STANDARD_INPUT
            read = os.fstat(sys.stdin.fileno()) if is_piped else Path(deals.source).stat()
            if path.is_file() and os.path.samestat(read, path.stat()):
                raise FastsolveError(f"{path} is the file of deals; write the records elsewhere")

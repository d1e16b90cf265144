"""`fastsolve rate`."""

import argparse
from dataclasses import asdict

from fastsolve.cli.batch_input import Deals, add_deals_argument, read_deals
from fastsolve.cli.options import add_json_option, add_limit_options
from fastsolve.cli.output import Status, print_json
from fastsolve.cli.running import Run, add_worker_options, open_workers
from fastsolve.errors import FastsolveError
from fastsolve.fair.player import EFFORTS
from fastsolve.records.encoders import as_words
from fastsolve.records.jobs import NumberJob
from fastsolve.records.record import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deals_argument(parser)
    parser.add_argument(
        "--fair",
        action="store_true",
        help="count the Klondike games won by following `advise`, which sees no face-down card",
    )
    parser.add_argument("--effort", choices=EFFORTS, help="with --fair (default: normal)")
    add_json_option(parser)
    add_worker_options(parser)
    add_limit_options(parser)
    parser.set_defaults(line="none", count="actions")


def run(args: argparse.Namespace) -> Status:
    if args.effort and not args.fair:
        raise FastsolveError("--effort is that of the fair player, and needs --fair")
    deals = read_deals(args, None, (args.effort or "normal") if args.fair else None)
    batch = Run(deals)
    with open_workers(args) as workers:
        try:
            batch.solve(workers)
        finally:  # Hours of work are not lost to Ctrl-C, or to a cluster that has gone.
            _report(deals, batch, args.json)
    return batch.status


def _report(deals: Deals, batch: Run, as_json: bool) -> None:
    sample = _sample(deals, batch.tally.deals)
    counts, unreadable = batch.tally
    if as_json:
        figures = asdict(counts) | {"unreadable": unreadable, "interval": counts.interval}
        print_json(sample | figures)
        return
    for name, value in sample.items():
        if value:
            print(f"{name.title()}: {as_words(value)}")
    print(batch.summary(), flush=True)


def _sample(deals: Deals, finished: int) -> Record:
    """Which deals were counted: always the first ones."""
    job, _, source = deals
    if not (isinstance(job, NumberJob) and isinstance(source, range)):
        return {"file": source} | job.marks()
    ends = (source[0], source[finished - 1]) if finished else ()
    return job.marks() | {"numbers": "-".join(map(job.dealer.id_of, ends))}

"""The DEALS argument of `batch` and `rate`: a range of game numbers, or a file."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from fastsolve.batch.chunks import Dealer, Search
from fastsolve.batch.feed import Feed, IteratorFeed, RangeFeed
from fastsolve.cli.deal_input import opened, split_game
from fastsolve.cli.options import add_rule_options, limits_of, request_of
from fastsolve.cli.output import say
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request
from fastsolve.formats.decoding import read_lines
from fastsolve.formats.text import normalise
from fastsolve.limits import DEFAULT_MEMORY, DEFAULT_NODES, Limits, check_limits
from fastsolve.numbering.pysol import plain_number
from fastsolve.records.deal_file import DealFile
from fastsolve.records.encoders import RecordFormat
from fastsolve.records.entry import BareDeck, Entry
from fastsolve.records.extras import EXTRAS
from fastsolve.records.jobs import FileJob, Job, JobOptions, NumberJob
from fastsolve.records.record import Record

if TYPE_CHECKING:
    from fastsolve.fair.player import Effort

_NUMBER = r"-?(?:[0-9]+|[1-9][0-9]{0,2}(?:[,._][0-9]{3})+)"
_RANGE = re.compile(
    rf"#?(?P<ms>ms)?(?P<first>{_NUMBER})(?: *(?:-|\.\.) *#?(?(ms)(?:ms)?)(?P<last>{_NUMBER}))?",
    re.IGNORECASE,
)
_MEANT_AS_RANGE = re.compile(r"(?:ms|to|[-#0-9\s.,_:e])*[0-9]-?", re.IGNORECASE)
_DEFAULT_OPTIONS = {
    "line": "none",
    "count": "actions",
    "draw": 1,
    "take_back": True,
    "numbering": "pysol",
    "max_seconds": "inf",
    "max_memory": DEFAULT_MEMORY,
}


class Deals(NamedTuple):
    job: Job[Any]
    feed: Feed[Any]
    source: range | str  # The numbers, or the name of the file.


def add_deals_argument(parser: argparse.ArgumentParser) -> None:
    """DEALS, with the rule options."""
    parser.usage = "%(prog)s DEALS [options]"
    parser.add_argument(
        "deals",
        nargs="+",
        metavar="DEALS",
        help="klondike 1-1000000, jungle 1-500, a file with one deal a line, "
        "or - for standard input",
    )
    add_rule_options(parser)


def extras_in(args: argparse.Namespace) -> tuple[str, ...]:
    return tuple(name for name in EXTRAS if getattr(args, name, False))


def read_deals(
    args: argparse.Namespace, record_format: RecordFormat | None, effort: "Effort | None" = None
) -> Deals:
    """Whatever is wrong with the arguments, or with the start of a file, is refused here."""
    game, words = split_game(args.deals)
    request = request_of(args, game)
    if "number" in request.rules:
        raise FastsolveError("--number is for a single grid; in a table, name a column number")
    if not words:
        raise FastsolveError(f"{game} needs game numbers or a file, as in: {game} 1-1000")
    source = " ".join(words)
    limits = check_limits(**limits_of(args), cancel=None)
    search = Search.of(args.line, args.count, limits)
    options = _options(args, request, limits) | ({"fair": True, "effort": effort} if effort else {})
    match = _RANGE.fullmatch(normalise(source))
    if game and match:
        dealer = Dealer(game, request, microsoft=bool(match["ms"]))
        numbers = _numbers(match)
        dealer.check(numbers)
        if match["last"] is None and numbers[0] > 1:
            say(f"fastsolve: this is one game; a range is written as: {game} 1-{match['first']}")
        # The records of numbered deals show their rules already.
        options = {name: value for name, value in options.items() if name not in request.rules}
        job = NumberJob(JobOptions(search, record_format, extras_in(args), options, effort), dealer)
        return Deals(job, RangeFeed(numbers), numbers)
    if _MEANT_AS_RANGE.fullmatch(source) and not os.path.lexists(source):
        raise FastsolveError(
            f"{quote(source)} is not a range of game numbers; write one as: {game} 1-1000"
            if game
            else f"name the game, as in: klondike {source}"
        )
    feed = IteratorFeed(_entries(source, request, bare=not (record_format or effort)))
    feed.peek()
    options |= {"game": game} if game else {}
    file_job = FileJob(JobOptions(search, record_format, extras_in(args), options, effort), request)
    return Deals(file_job, feed, source)


def _numbers(match: re.Match[str]) -> range:
    first, last = plain_number(match["first"]), plain_number(match["last"] or match["first"])
    if last < first:
        raise FastsolveError(f"the range {quote(match[0])} ends before it starts")
    return range(first, last + 1)


def _options(args: argparse.Namespace, request: Request, limits: Limits) -> Record:
    """Whatever could change a record, unless it has its default value."""
    options = {
        "line": args.line,
        "count": args.count,
        **dict.fromkeys(extras_in(args), True),
        **request.rules,
        "numbering": request.numbering,
        "format": request.format,
        "max_nodes": _amount(limits.nodes),
        "max_seconds": _amount(limits.seconds),
        "max_memory": _amount(limits.memory),
    }
    is_timed = options["max_seconds"] != "inf"
    defaults = _DEFAULT_OPTIONS | {"max_nodes": "inf" if is_timed else DEFAULT_NODES}
    return {
        name: value for name, value in options.items() if value not in (None, defaults.get(name))
    }


def _amount(value: float) -> float | str:
    return value if value < sys.maxsize else "inf"  # JSON has no infinity.


def _entries(source: str, request: Request, bare: bool) -> Iterator[Entry | BareDeck]:
    with opened(source) as file:
        yield from DealFile(read_lines(file), request, lambda note: say(f"fastsolve: {note}"), bare)

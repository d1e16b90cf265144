"""`fastsolve deal`."""

import argparse
import csv
import secrets
import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice
from typing import Any

from fastsolve.cli.deal_input import add_deal_argument, add_played_option, read_played, split_game
from fastsolve.cli.options import add_json_option, how_many, request_of
from fastsolve.cli.output import Status, about, print_json, say, show
from fastsolve.errors import FastsolveError
from fastsolve.formats.request import FORMATS, Request
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.parsing import GAMES, deal_numbered
from fastsolve.play.grades import LEVELS
from fastsolve.pools import FoundDeal, find_deals, numbers_of
from fastsolve.records.encoders import as_words
from fastsolve.rules import DEFAULT_RULES

_POOL_OPTIONS = ("winnable", "level", "deals", "seed", "workers")
_UNRECOGNISED = ("minimalklondike", "exact", "integers")  # Read only when they are named.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    parser.usage = "%(prog)s DEAL [options]\n       %(prog)s klondike|jungle [options]"
    parser.add_argument("--to", choices=(*FORMATS, "svg"), help="the format (default: board)")
    add_played_option(parser)
    add_json_option(parser)
    add = parser.add_argument_group("random deals, when only the game is named").add_argument
    add("--deals", type=how_many, metavar="N", help="how many (default: 1)")
    add("--winnable", action="store_true", default=None, help="only deals that can be won")
    add("--level", choices=LEVELS, help="only winnable Klondike deals of this level")
    add("--seed", type=int, metavar="N", help="the same seed gives the same deals")
    add("--workers", type=int, metavar="N", help="how many deals at once (default: all cores)")


def run(args: argparse.Namespace) -> Status:
    game, words = split_game(args.deal)
    if game and not words:
        _print_pool(game, args)
        return Status.ANSWERED
    for option in _POOL_OPTIONS:
        if getattr(args, option) is not None:
            raise FastsolveError(f"--{option} is for random deals; name only the game")
    deal = read_played(args)
    position = deal.position
    text = _written(position, args.to or "board")
    if args.json:
        print_json(about(deal.id, position) | {"position": position.to_dict(), "text": text})
    elif args.to in (None, "board"):
        show(text)
    else:
        print(text)
        if options := _options_to_read(position, args.to):
            say(f"fastsolve: to read this text as the same deal, add {' '.join(options)}")
    return Status.ANSWERED


def _options_to_read(position: Klondike | Jungle, format: str) -> list[str]:
    """What a text leaves unsaid, in a format that is not the board."""
    if format == "svg":
        return []
    if isinstance(position, Jungle):
        return [f"--number {position._number}"] if position.rules.redeals else []
    rules = position.rules
    is_needed = {
        f"--format {format}": format in _UNRECOGNISED,
        f"--draw {rules.draw}": rules.draw != DEFAULT_RULES.draw,
        f"--passes {rules.passes}": rules.passes is not None,
        "--no-take-back": not rules.take_back,
    }
    return [option for option in is_needed if is_needed[option]]


def _written(position: Klondike | Jungle, format: str) -> str:
    return position.to_svg() if format == "svg" else position.to_text(format)


def _print_pool(game: str, args: argparse.Namespace) -> None:
    request = request_of(args, game)
    _check_pool(request, args)
    sample = deal_numbered(request, game, 1)
    if args.to:
        _written(sample, args.to)  # A format of the other game is refused before any search.
    seed = secrets.randbelow(10**15) if args.seed is None else args.seed
    with closing(_pool(game, request, seed, args)) as pool:
        deals = islice(pool, 1 if args.deals is None else args.deals)
        if args.json:
            asked = {"game": game, "rules": sample.rules.to_dict(), "level": args.level}
            _print_object(deals, asked | {"seed": seed}, args.to)
        else:
            _print_table(deals, sample, args.level, args.to)


def _print_object(deals: Iterable[FoundDeal], asked: dict[str, Any], format: str | None) -> None:
    found = []
    try:
        for deal in deals:
            text = {"text": _written(deal.position, format)} if format else {}
            found.append(deal.to_dict() | text)
    finally:  # Ctrl-C loses none of those found so far.
        print_json(asked | {"deals": found})


def _print_table(
    deals: Iterable[FoundDeal], sample: Klondike | Jungle, level: str | None, format: str | None
) -> None:
    shared = {name: as_words(rule) or "unlimited" for name, rule in sample.rules.to_dict().items()}
    shared |= {"level": level} if level else {}
    # `batch` reads a column named cards, and else deals the number.
    heading = format if format in _UNRECOGNISED else "cards"
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["game", "number", *shared, *([heading] if format else [])])
    for deal in deals:
        cards = [_written(deal.position, format)] if format else []
        table.writerow([sample._game, deal.number, *shared.values(), *cards])


def _check_pool(request: Request, args: argparse.Namespace) -> None:
    if args.moves or "number" in request.rules or request.numbering or request.format:
        raise FastsolveError("--moves, --number, --numbering and --format are for a given deal")
    if args.deals is not None and not 1 <= args.deals <= sys.maxsize:
        raise FastsolveError(f"--deals must be from 1 to {sys.maxsize}")
    if args.to == "svg" and not args.json:
        raise FastsolveError("a table holds no pictures; give one deal, or add --json")
    if args.to == "minimalklondike" and not args.json:
        raise FastsolveError(
            "in a table, that format would be read as the deck line of another deal; "
            "use --to digits, which MinimalKlondike reads too, or add --json"
        )
    if sys.stdout is None:
        raise FastsolveError("standard output is closed")


def _pool(
    game: str, request: Request, seed: int, args: argparse.Namespace
) -> Generator[FoundDeal, None, None]:
    if args.winnable or args.level:
        options = {"level": args.level, "seed": seed, "workers": args.workers}
        return find_deals(GAMES[game], **options, **request.rules)
    return (FoundDeal(number, deal_numbered(request, game, number)) for number in numbers_of(seed))

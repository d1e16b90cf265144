"""`fastsolve deal`."""

import argparse
import csv
import secrets
import sys
from collections.abc import Generator
from contextlib import closing
from itertools import islice

from fastsolve.cli.deal_input import add_deal_argument, add_played_option, read_played, split_game
from fastsolve.cli.options import add_json_option, request_of
from fastsolve.cli.output import Status, about, print_json, show
from fastsolve.errors import FastsolveError
from fastsolve.formats.request import FORMATS, Request
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.parsing import GAMES, deal_numbered
from fastsolve.play.grades import LEVELS
from fastsolve.pools import FoundDeal, find_deals, numbers_of
from fastsolve.records.encoders import as_words

_POOL_OPTIONS = ("winnable", "level", "deals", "seed", "workers")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    parser.usage = "%(prog)s DEAL [options]\n       %(prog)s klondike|jungle [options]"
    parser.add_argument("--to", choices=(*FORMATS, "svg"), help="the format (default: board)")
    add_played_option(parser)
    add_json_option(parser)
    add = parser.add_argument_group("random deals, when only the game is named").add_argument
    add("--deals", type=int, metavar="N", help="how many (default: 1)")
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
    return Status.ANSWERED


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
            listed = [
                deal.to_dict() | ({"text": _written(deal.position, args.to)} if args.to else {})
                for deal in deals
            ]
            asked = {"game": game, "rules": sample.rules.to_dict(), "level": args.level}
            print_json(asked | {"seed": seed, "deals": listed})
            return
        rules = sample.rules.to_dict().items()
        shared = {name: as_words(value) or "unlimited" for name, value in rules}
        shared |= {"level": args.level} if args.level else {}
        table = csv.writer(sys.stdout, lineterminator="\n")
        table.writerow(["game", "number", *shared, *(["cards"] if args.to else [])])
        for deal in deals:
            cards = [_written(deal.position, args.to)] if args.to else []
            table.writerow([game, deal.number, *shared.values(), *cards])


def _check_pool(request: Request, args: argparse.Namespace) -> None:
    if args.moves or "number" in request.rules or request.numbering or request.format:
        raise FastsolveError("--moves, --number, --numbering and --format are for a given deal")
    if args.deals is not None and not 1 <= args.deals <= sys.maxsize:
        raise FastsolveError(f"--deals must be from 1 to {sys.maxsize}")
    if args.to == "svg" and not args.json:
        raise FastsolveError("a table holds no pictures; give one deal, or add --json")


def _pool(
    game: str, request: Request, seed: int, args: argparse.Namespace
) -> Generator[FoundDeal, None, None]:
    if args.winnable or args.level:
        options = {"level": args.level, "seed": seed, "workers": args.workers}
        return find_deals(GAMES[game], **options, **request.rules)
    return (FoundDeal(number, deal_numbered(request, game, number)) for number in numbers_of(seed))

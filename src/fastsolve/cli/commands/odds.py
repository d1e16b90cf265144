"""`fastsolve odds`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_played_option
from fastsolve.cli.options import add_json_option, add_limit_options, how_many, limits_of
from fastsolve.cli.output import Status, counted, percent, print_json, show_board
from fastsolve.cli.view_input import read_view
from fastsolve.fair.odds import DEFAULT_SAMPLES, Odds, odds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_played_option(parser)
    parser.add_argument(
        "--samples",
        type=how_many,
        default=DEFAULT_SAMPLES,
        metavar="N",
        help=f"how many placings of the unknown cards to solve (default: {DEFAULT_SAMPLES:,})",
    )
    parser.add_argument("--seed", type=int, default=0, help="which ones (default: 0)")
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    seen = read_view(args)
    view = seen.view
    if not args.json:
        show_board(view)
    found = odds(view, samples=args.samples, seed=args.seed, **limits_of(args))
    if args.json:
        print_json(seen.opening_keys() | {"seed": args.seed} | found.to_dict())
    else:
        _report(found, len(view.unknown))
    return Status.ANSWERED if found.won or found.lost else Status.UNKNOWN


def _report(found: Odds, cards: int) -> None:
    total, (low, high) = found.won + found.lost + found.unknown, found.interval
    which = f"all {total:,}" if found.is_exact else f"{total:,} at random"
    print(f"Placings: {which}, of {counted(cards, 'unknown card')}")
    for name, count in ("Won", found.won), ("Lost", found.lost), ("Unknown", found.unknown):
        print(f"{name}: {count:,} ({percent(count / total, 1)})")
    share = percent(low, 1) if low == high else f"{percent(low, 1)} to {percent(high, 1)}"
    label = "Odds" if found.is_exact else "95% interval"
    print(f"{label}: {share} winnable, with every card known")
    print("No player who has to guess can expect more.")

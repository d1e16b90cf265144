"""`fastsolve daily`."""

import argparse
from datetime import date

from fastsolve.cli.options import add_json_option
from fastsolve.cli.output import Status, print_json, show
from fastsolve.errors import quote
from fastsolve.play.dailies import daily
from fastsolve.play.grades import LEVELS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--date",
        type=_date,
        default="today",
        help="as in 2027-03-14 (default: today, where you are)",
    )
    parser.add_argument(
        "--level", choices=LEVELS, help="show this level's board (default: list all four numbers)"
    )
    parser.add_argument(
        "--draw", type=int, default=1, metavar="{1,3}", help="cards turned by a tap (default: 1)"
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> Status:
    levels = [args.level] if args.level else LEVELS
    deals = {level: daily(args.date, level, draw=args.draw) for level in levels}
    if args.json:
        listed = [{"level": level} | deal.to_dict() for level, deal in deals.items()]
        print_json({"date": str(args.date), "draw": args.draw, "deals": listed})
        return Status.ANSWERED
    for level, deal in deals.items():
        named = f"klondike {deal.number}" + (" --draw 3" if args.draw == 3 else "")
        if args.level:
            # The heading is a comment, so that the other commands can read all of this as a deal.
            show(f"# {args.date}, {level}: {named}\n{deal.position}")
        else:
            print(f"{args.date}  {level:6}  {named}")
    return Status.ANSWERED


def _date(text: str) -> date:
    try:
        return date.today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        message = f"expected a date such as 2027-03-14, not {quote(text)}"
        raise argparse.ArgumentTypeError(message) from None

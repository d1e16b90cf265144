"""`fastsolve daily`."""

import argparse
from datetime import date

from fastsolve.cli.output import Status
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


def run(args: argparse.Namespace) -> Status:
    if args.level:
        deal = daily(args.date, args.level)
        # The heading is a comment, so that the other commands can read all of this as a deal.
        print(f"# {args.date}, {args.level}: klondike {deal.number}\n{deal.position}")
    else:
        for level in LEVELS:
            print(f"{args.date}  {level:6}  klondike {daily(args.date, level).number}")
    return Status.ANSWERED


def _date(text: str) -> date:
    try:
        return date.today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        message = f"expected a date such as 2027-03-14, not {quote(text)}"
        raise argparse.ArgumentTypeError(message) from None

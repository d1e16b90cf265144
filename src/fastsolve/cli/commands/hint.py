"""`fastsolve hint`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_played_option, read_moves, read_played
from fastsolve.cli.options import add_json_option, add_limit_options, limits_of
from fastsolve.cli.output import (
    Status,
    about,
    print_json,
    show,
    show_board,
    status_of,
    verdict_text,
)
from fastsolve.play.hints import hint
from fastsolve.result import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_played_option(parser)
    parser.add_argument(
        "--plan", default="", help="the plan that the last hint printed; hints can loop without it"
    )
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    plan, deal = read_moves(args, "plan"), read_played(args)
    position = deal.position
    if not args.json:
        show_board(position)
    found = hint(position, plan=plan or deal.plan, **limits_of(args))
    if args.json:
        print_json(about(deal.id, position) | found.to_dict())
        return status_of(found.verdict)
    print(f"Verdict: {verdict_text(found.verdict, position)}")
    if found.move:
        show(f"Hint: {found.move}")
    elif found.verdict is Verdict.WINNABLE:
        print("The game is won.")
    elif found.verdict is Verdict.UNKNOWN:
        print("A limit ended the search.")
    if found.plan:
        show(f"Plan: {' '.join(map(str, found.plan))}")
    return status_of(found.verdict)

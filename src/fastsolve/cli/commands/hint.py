"""`fastsolve hint`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, read_deal, read_moves
from fastsolve.cli.options import add_limit_options, limits_of
from fastsolve.cli.output import Status, show_board, status_of, verdict_text
from fastsolve.play.hints import hint
from fastsolve.play.lines import positions_along
from fastsolve.result import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    parser.add_argument("--moves", default="", help="the moves played so far, given as to `verify`")
    parser.add_argument(
        "--plan", default="", help="the plan that the last hint printed; hints can loop without it"
    )
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    moves, plan = read_moves(args), read_moves(args, "plan")
    deal = read_deal(args)
    position = positions_along(deal.position, moves)[-1]
    plan = plan or (() if moves else deal.plan)
    show_board(position)
    found = hint(position, plan=plan, **limits_of(args))
    print(f"Verdict: {verdict_text(found.verdict, position)}")
    if found.move:
        print(f"Hint: {found.move}")
    elif found.verdict is Verdict.WINNABLE:
        print("The game is won.")
    elif found.verdict is Verdict.UNKNOWN:
        print("A limit ended the search.")
    if found.plan:
        print("Plan:", *found.plan)
    return status_of(found.verdict)

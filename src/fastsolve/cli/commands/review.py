"""`fastsolve review`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_line_option, read_with_line
from fastsolve.cli.options import add_json_option, add_limit_options, limits_of
from fastsolve.cli.output import (
    Status,
    about,
    counted,
    limit_text,
    print_json,
    show,
    show_board,
    status_of,
    verdict_text,
)
from fastsolve.play.lines import positions_along
from fastsolve.play.reviews import review
from fastsolve.result import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_line_option(parser)
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    deal = read_with_line(args)
    moves, positions = deal.history, positions_along(deal.start, deal.history)
    if not args.json:
        show_board(deal.start)
    found = review(deal.start, moves, **limits_of(args))
    if args.json:
        print_json(about(deal.id, deal.start) | found.to_dict())
        return status_of(found.verdict)
    print(f"After {counted(len(moves), 'move')}: {verdict_text(found.verdict, positions[-1])}")
    if (index := found.losing_move) is not None:
        show(f"Losing move: {moves[index]} (move {index + 1})")
        show(f"Better: {found.better}")
        show(f"\nThe board before it:\n\n{positions[index]}")
    elif found.stopped:
        print(f"Stopped: by {limit_text(found.stopped)}, before any move was proved to lose")
    elif found.verdict is Verdict.UNWINNABLE:
        print("No move is to blame: the game could not be won from the start.")
    return status_of(found.verdict)

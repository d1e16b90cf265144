"""`fastsolve verify`."""

import argparse

from fastsolve.cli.deal_input import Deal, add_deal_argument, add_line_option, read_with_line
from fastsolve.cli.options import add_json_option
from fastsolve.cli.output import Status, about, counted, print_json, show, show_board
from fastsolve.errors import FastsolveError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_line_option(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> Status:
    return _verify_line(read_with_line(args), args.json)


def _verify_line(deal: Deal, as_json: bool) -> Status:
    position, legal, objection = deal.start, 0, None
    try:
        for move in deal.history:
            position, legal = position.play(move), legal + 1
    except FastsolveError as error:
        objection = str(error)
    wins = position.is_won and not objection
    if as_json:
        answer = {"verified": wins, "legal_moves": legal, "error": objection}
        print_json(about(deal.id, deal.start) | answer | {"position": position.to_dict()})
    else:
        show_board(deal.start)
        played = counted(legal, "legal move")
        if objection:
            show(f"Move {legal + 1}: {objection}. The board before it:\n\n{position}")
        elif wins:
            print(f"The line wins, in {played}.")
        else:
            show(f"The game is not won after {played}. The board then:\n\n{position}")
    return Status.ANSWERED if wins else Status.FAILED

"""`fastsolve grade`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, read_deal
from fastsolve.cli.options import add_json_option
from fastsolve.cli.output import Status, about, print_json, show_board
from fastsolve.play.grades import grade


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> Status:
    deal = read_deal(args)
    found = grade(deal.position)
    if args.json:
        print_json(about(deal.id, deal.position) | found.to_dict())
        return Status.ANSWERED
    show_board(deal.position)
    if found.level is None:
        print("Level: none, as the deal is unwinnable")
    else:
        print(f"Level: {found.level}\nPositions: {found.positions:,}")
    return Status.ANSWERED

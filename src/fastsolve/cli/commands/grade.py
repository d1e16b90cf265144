"""`fastsolve grade`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, read_deal
from fastsolve.cli.output import Status, show_board
from fastsolve.play.grades import grade


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)


def run(args: argparse.Namespace) -> Status:
    position = read_deal(args).position
    found = grade(position)
    show_board(position)
    if found.level is None:
        print("Level: none, as the deal is unwinnable")
    else:
        print(f"Level: {found.level}\nPositions: {found.positions:,}")
    return Status.ANSWERED

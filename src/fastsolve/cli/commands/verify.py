"""`fastsolve verify`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_line_option, read_start_and_line
from fastsolve.cli.output import Status, counted, show_board
from fastsolve.errors import FastsolveError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_line_option(parser)


def run(args: argparse.Namespace) -> Status:
    position, moves = read_start_and_line(args)
    show_board(position)
    for number, move in enumerate(moves, 1):
        try:
            position = position.play(move)
        except FastsolveError as error:
            print(f"Move {number}: {error}. The board before it:\n\n{position}")
            return Status.FAILED
    played = counted(len(moves), "legal move")
    if not position.is_won:
        print(f"The game is not won after {played}. The board then:\n\n{position}")
        return Status.FAILED
    print(f"The line wins, in {played}.")
    return Status.ANSWERED

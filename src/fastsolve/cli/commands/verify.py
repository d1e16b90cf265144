"""`fastsolve verify`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_moves_option, read_deal, read_moves
from fastsolve.cli.output import Status, counted, show_board
from fastsolve.errors import FastsolveError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_moves_option(parser)


def run(args: argparse.Namespace) -> Status:
    moves = read_moves(args)
    position = read_deal(args).position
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

"""`fastsolve review`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_line_option, read_start_and_line
from fastsolve.cli.options import add_limit_options, limits_of
from fastsolve.cli.output import Status, counted, limit_text, show_board, status_of, verdict_text
from fastsolve.play.lines import positions_along
from fastsolve.play.reviews import review
from fastsolve.result import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_line_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    start, moves = read_start_and_line(args)
    positions = positions_along(start, moves)
    show_board(positions[0])
    found = review(positions[0], moves, **limits_of(args))
    print(f"After {counted(len(moves), 'move')}: {verdict_text(found.verdict, positions[-1])}")
    if (index := found.losing_move) is not None:
        print(f"Losing move: {moves[index]} (move {index + 1})")
        print(f"Better: {found.better}")
        print(f"\nThe board before it:\n\n{positions[index]}")
    elif found.stopped:
        print(f"Stopped: by {limit_text(found.stopped)}, before any move was proved to lose")
    elif found.verdict is Verdict.UNWINNABLE:
        print("No move is to blame: the game could not be won from the start.")
    return status_of(found.verdict)

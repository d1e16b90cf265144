"""`fastsolve best`."""

import argparse

from fastsolve.cli.deal_input import add_deal_argument, add_played_option, read_played
from fastsolve.cli.options import add_json_option, add_limit_options, limits_of
from fastsolve.cli.output import Status, about, counted, limit_text, print_json, show, show_board
from fastsolve.errors import FastsolveError
from fastsolve.formats.move_list import write_line
from fastsolve.klondike import Klondike
from fastsolve.scores import VEGAS_PER_CARD, VEGAS_STAKE, Score, best_score, vegas_return


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_played_option(parser)
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    deal = read_played(args)
    position = deal.position
    if not isinstance(position, Klondike):
        raise FastsolveError("only Klondike has a best score, not Jungle")
    if not args.json:
        show_board(position)
    score = best_score(position, **limits_of(args))
    if args.json:
        vegas = {"vegas": vegas_return(score.home)}
        print_json(about(deal.id, position) | vegas | score.to_dict())
    else:
        _report(score)
    return Status.ANSWERED if score.is_best else Status.UNKNOWN


def _report(score: Score) -> None:
    proof = "the best" if score.is_best else f"and the best is at most {score.upper_bound}"
    print(f"Score: {counted(score.home, 'card')} home, {proof}")
    print(f"Vegas: {vegas_return(score.home):+} ({VEGAS_PER_CARD} a card, less {VEGAS_STAKE})")
    if score.stopped:
        print(f"Stopped: by {limit_text(score.stopped)}")
    print(f"Line: {counted(len(score.line), 'move')}")
    if score.line:
        show(f"\n{write_line(score.line)}")

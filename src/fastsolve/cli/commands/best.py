"""`fastsolve best`."""

import argparse
import json

from fastsolve.cli.deal_input import add_deal_argument, read_deal, read_moves
from fastsolve.cli.options import add_limit_options, limits_of
from fastsolve.cli.output import Status, counted, limit_text, show_board
from fastsolve.errors import FastsolveError
from fastsolve.formats.move_list import write_line
from fastsolve.klondike import Klondike
from fastsolve.play.lines import positions_along
from fastsolve.scores import VEGAS_PER_CARD, VEGAS_STAKE, Score, best_score, vegas_return

JSON_VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    parser.add_argument("--moves", default="", help="the moves played so far, given as to `verify`")
    parser.add_argument("--json", action="store_true", help="print one object, and nothing else")
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    moves, deal = read_moves(args), read_deal(args)
    position = positions_along(deal.position, moves)[-1]
    if not isinstance(position, Klondike):
        raise FastsolveError("only Klondike has a best score, not Jungle")
    if not args.json:
        show_board(position)
    score = best_score(position, **limits_of(args))
    if args.json:
        about = {"id": deal.id, "game": "klondike", "rules": position.rules.to_dict()}
        vegas = {"vegas": vegas_return(score.home)}
        print(json.dumps({"version": JSON_VERSION, **about, **vegas, **score.to_dict()}))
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
        print(f"\n{write_line(score.line)}")

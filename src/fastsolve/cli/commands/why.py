"""`fastsolve why`."""

import argparse
import json
import textwrap

from fastsolve.cli.deal_input import add_deal_argument, read_deal, read_moves
from fastsolve.cli.options import add_limit_options, limits_of
from fastsolve.cli.output import Status, limit_text, show_board, status_of
from fastsolve.errors import FastsolveError
from fastsolve.klondike import Klondike
from fastsolve.losses.explanation import explain
from fastsolve.play.lines import positions_along

_JSON_VERSION = 1
_WIDTH = 79


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    parser.add_argument("--moves", default="", help="the moves played so far, given as to `verify`")
    parser.add_argument("--full", action="store_true", help="tell every step, however many")
    parser.add_argument(
        "--json",
        action="store_true",
        help="print one object, which `verify --certificate` checks, and nothing else",
    )
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    moves, deal = read_moves(args), read_deal(args)
    position = positions_along(deal.position, moves)[-1]
    if not isinstance(position, Klondike):
        raise FastsolveError("only a Klondike loss can be explained; for Jungle, try solve")
    if not args.json:
        show_board(position)
    found = explain(position, **limits_of(args))
    text = found.full_text if args.full else found.text
    if args.json:
        about = {"id": deal.id, "game": "klondike", "rules": position.rules.to_dict()}
        print(json.dumps({"version": _JSON_VERSION, **about, **found.to_dict(), "text": text}))
        return status_of(found.verdict)
    print(f"Verdict: {found.verdict}")
    if found.stopped:
        print(f"Stopped: by {limit_text(found.stopped)}")
    for paragraph in text.split("\n\n"):
        print(f"\n{textwrap.fill(paragraph, _WIDTH)}")
    if found.certificate:
        more = "" if args.full else "--full tells every step, and "
        print(f"\nThe proof has been checked; {more}--json prints it.")
    return status_of(found.verdict)

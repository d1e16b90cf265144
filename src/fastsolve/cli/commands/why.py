"""`fastsolve why`."""

import argparse
import textwrap

from fastsolve.cli.deal_input import add_deal_argument, add_played_option, read_played
from fastsolve.cli.options import add_json_option, add_limit_options, limits_of
from fastsolve.cli.output import Status, about, limit_text, print_json, show_board, status_of
from fastsolve.errors import FastsolveError
from fastsolve.klondike import Klondike
from fastsolve.losses.explanation import explain

_WIDTH = 79


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_played_option(parser)
    parser.add_argument("--full", action="store_true", help="tell every step, however many")
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    deal = read_played(args)
    position = deal.position
    if not isinstance(position, Klondike):
        raise FastsolveError("only a Klondike loss can be explained; for Jungle, try solve")
    if not args.json:
        show_board(position)
    found = explain(position, **limits_of(args))
    text = found.full_text if args.full else found.text
    if args.json:
        print_json({**about(deal.id, position), **found.to_dict(), "text": text})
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

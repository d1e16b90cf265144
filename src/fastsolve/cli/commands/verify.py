"""`fastsolve verify`."""

import argparse

from fastsolve.cli.deal_input import (
    STANDARD_INPUT,
    Deal,
    add_deal_argument,
    add_line_option,
    opened,
    read_played,
    read_with_line,
)
from fastsolve.cli.options import add_json_option
from fastsolve.cli.output import Status, about, counted, print_json, show, show_board
from fastsolve.errors import FastsolveError
from fastsolve.formats.decoding import read_text
from fastsolve.klondike import Klondike


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_line_option(parser)
    parser.usage = "%(prog)s DEAL (--moves MOVES | --certificate FILE) [options]"
    parser.add_argument(
        "--certificate",
        metavar="FILE",
        help="check a proof of loss, as `why --json` prints it, for the position after any moves",
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> Status:
    if args.certificate is None:
        return _verify_line(read_with_line(args), args.json)
    if args.certificate == STANDARD_INPUT and STANDARD_INPUT in (*args.deal, args.moves):
        raise FastsolveError("standard input can give only one of the deal, moves and certificate")
    args.moves = args.moves or ""
    return _verify_loss(read_played(args), args.certificate, args.json)


def _verify_loss(deal: Deal, source: str, as_json: bool) -> Status:
    from fastsolve.losses import certificates

    if not isinstance(deal.position, Klondike):
        raise FastsolveError("only a Klondike loss has a certificate, not Jungle")
    with opened(source) as file:
        text = read_text(file, certificates.MAX_CERTIFICATE_LENGTH)
        certificate = certificates.read_certificate(text)
    objection = None
    try:
        certificates.check_loss(deal.position, certificate)
    except certificates.NotProvedError as error:
        objection = str(error)
    if as_json:
        print_json(about(deal.id, deal.position) | {"verified": not objection, "error": objection})
    else:
        show_board(deal.position)
        show(
            f"Not proved: {objection}"
            if objection
            else "The certificate proves this position lost."
        )
    return Status.FAILED if objection else Status.ANSWERED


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

"""`fastsolve advise`."""

import argparse

from fastsolve.cli.advice_words import chance_text, directions, ending_text
from fastsolve.cli.deal_input import (
    STANDARD_INPUT,
    add_deal_argument,
    add_played_option,
    read_moves,
)
from fastsolve.cli.follower import Follower
from fastsolve.cli.options import add_json_option, add_limit_options, limits_of
from fastsolve.cli.output import Status, limit_text, print_json, show, show_board
from fastsolve.cli.view_input import read_view
from fastsolve.errors import FastsolveError
from fastsolve.fair.advice import Advice, advise
from fastsolve.fair.player import EFFORTS, check_player
from fastsolve.view import View


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_played_option(parser)
    add = parser.add_argument
    add("--effort", choices=EFFORTS, default="normal", help="more wins more (default: normal)")
    add("--plan", default="", help="the plan that the last advice printed")
    add("--follow", action="store_true", help="play along with a real game, and ask for its cards")
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    if args.follow and (args.json or args.plan):
        raise FastsolveError("--follow is a dialogue; it takes neither --json nor --plan")
    if args.follow and STANDARD_INPUT in (*args.deal, args.moves):
        raise FastsolveError("--follow reads its answers from standard input; give DEAL as a file")
    plan, seen = read_moves(args, "plan"), read_view(args)
    view = seen.view
    check_player(view.rules, args.effort)

    def adviser(view: View) -> Advice:
        return advise(view, plan=plan, effort=args.effort, **limits_of(args))

    if not args.json:
        show_board(view)
    if args.follow:
        return _status(Follower(view, adviser).run())
    advice = adviser(view)
    if args.json:
        print_json(seen.opening_keys() | {"effort": args.effort} | advice.to_dict())
    else:
        _report(view, advice)
    return _status(advice)


def _report(view: View, advice: Advice) -> None:
    if advice.move is None or advice.chance is None:
        print(ending_text(view, advice))
        return
    show(f"Advice: {advice.move}")
    if advice.plan:
        show(f"Plan: {' '.join(map(str, advice.plan))}")
    print(chance_text(advice.chance))
    if advice.stopped:
        print(f"{limit_text(advice.stopped)} cut the search short.")
    show("\n".join(["", *directions(view, (advice.move, *advice.plan))]))


def _status(advice: Advice | None) -> Status:
    return Status.UNKNOWN if advice and advice.stopped and not advice.move else Status.ANSWERED

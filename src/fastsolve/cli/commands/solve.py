"""`fastsolve solve`."""

import argparse
from dataclasses import replace

from fastsolve.cli.deal_input import Deal, add_deal_argument, add_played_option, read_played
from fastsolve.cli.options import add_json_option, add_limit_options, add_line_options, limits_of
from fastsolve.cli.output import (
    Status,
    counted,
    limit_text,
    print_json,
    say,
    show,
    show_board,
    status_of,
    verdict_text,
)
from fastsolve.formats.move_list import write_line
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.play.lines import positions_along
from fastsolve.position import Position
from fastsolve.result import Result
from fastsolve.solver import solve

_COUNTED = {"actions": "", "classic": " (turning the waste over is free)", "cards": " of cards"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal_argument(parser)
    add_line_options(parser, default="short")
    add_played_option(parser)
    parser.add_argument("--steps", action="store_true", help="show the line as sentences")
    parser.add_argument(
        "--workers",
        type=int,
        default=1,
        metavar="N",
        help="threads for --line shortest (default: 1)",
    )
    add_json_option(parser)
    add_limit_options(parser)


def run(args: argparse.Namespace) -> Status:
    deal = read_played(args)
    position = deal.position
    if not args.json:
        show_board(position)
    bounds = _Bounds()
    progress = bounds.show if args.line == "shortest" else None
    try:
        result = solve(
            position,
            line=args.line,
            count=args.count,
            workers=args.workers,
            progress=progress,
            **limits_of(args),
        )
    except KeyboardInterrupt:
        if bounds.best:
            _print(deal, replace(bounds.best, stopped="cancelled"), args)
        raise
    _print(deal, result, args)
    return status_of(result.verdict)


def _print(deal: Deal, result: Result, args: argparse.Namespace) -> None:
    position, line = deal.position, result.line
    steps = (
        list(map(Position.describe, positions_along(position, line), line)) if args.steps else []
    )
    if args.json:
        more = {"steps": [step.to_dict() for step in steps]} if args.steps else {}
        print_json({"id": deal.id} | result.to_dict() | more)
        return
    _report(position, result, args.count)
    if steps:
        width = len(str(len(steps)))
        show("".join(f"\n{number:{width}}. {step}" for number, step in enumerate(steps, 1)))
    elif line:
        show(f"\n{write_line(line)}")


class _Bounds:
    """Shows the bounds on the shortest line whenever they have moved, and keeps the best line."""

    def __init__(self) -> None:
        self.best: Result | None = None
        self._shown: tuple[int, int] | None = None

    def show(self, result: Result) -> None:
        if result.length is None:
            return
        self.best = result
        if result.lower_bound is None:
            return
        if self._shown != (result.lower_bound, result.length):
            self._shown = result.lower_bound, result.length
            say(
                f"shortest line: at least {result.lower_bound}, at most {result.length} "
                f"({_effort(result)})"
            )


def _report(position: Klondike | Jungle, result: Result, count: str) -> None:
    print(f"Verdict: {verdict_text(result.verdict, position)}")
    print(f"Search: {_effort(result)}")
    if result.stopped:
        print(f"Stopped: by {limit_text(result.stopped)}")
    if result.length is not None:
        unit = _COUNTED[count] if isinstance(position, Klondike) else ""
        print(f"Line: {counted(result.length, 'move')}{unit}{_proof(position, result)}")


def _effort(result: Result) -> str:
    seconds = result.seconds
    time = f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.2f} ms"
    return f"{counted(result.nodes, 'node')} in {time}"


def _proof(position: Klondike | Jungle, result: Result) -> str:
    if result.lower_bound is None:
        return ""
    scope = " without a redeal" if isinstance(position, Jungle) and position.rules.redeals else ""
    if result.is_shortest:
        return f", the shortest{scope}"
    return f"; the shortest{scope} has at least {result.lower_bound}"

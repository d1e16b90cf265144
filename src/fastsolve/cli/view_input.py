"""DEAL and `--moves`, for the commands that take a board with unknown cards."""

import argparse

from fastsolve.cli.deal_input import Deal, deal_in, read_moves, read_source
from fastsolve.errors import FastsolveError
from fastsolve.fair.advice import shows_unknown
from fastsolve.formats import Request, views
from fastsolve.klondike import Klondike
from fastsolve.play.lines import positions_along
from fastsolve.view import View


def read_view(args: argparse.Namespace) -> View:
    """A board with unknown cards as it is; of any other deal, what a player would see of it."""
    moves = read_moves(args)
    given = read_source(args, _view_or_deal_in)
    if isinstance(given, Deal):
        position = positions_along(given.position, moves)[-1]
        if not isinstance(position, Klondike):
            raise FastsolveError("this is for Klondike; in Jungle, every card is face up")
        return position.view()
    for number, move in enumerate(moves, 1):
        try:
            if len(given.unknown) > 1 and shows_unknown(given, move):
                raise FastsolveError(f"{move} shows an unknown card; give the board after it")
            given = given.play(move)
        except FastsolveError as error:
            raise FastsolveError(f"move {number}: {error}") from None
    return given


def _view_or_deal_in(text: str, source: str, request: Request) -> View | Deal:
    if views.has_unknown_cards(text):
        return View(**views.read(text, request))
    return deal_in(text, source, request)

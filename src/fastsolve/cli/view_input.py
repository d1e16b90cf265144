"""DEAL and `--moves`, for the commands that take a board with unknown cards."""

import argparse
from typing import NamedTuple

from fastsolve.cli.deal_input import Deal, deal_in, read_moves, read_source
from fastsolve.cli.output import about
from fastsolve.errors import FastsolveError
from fastsolve.formats import Request, views
from fastsolve.klondike import Klondike
from fastsolve.play.lines import positions_along
from fastsolve.view import View


class Seen(NamedTuple):
    id: str  # As for a Deal.
    view: View

    def opening_keys(self) -> dict[str, object]:
        """Of an answer in JSON."""
        return about(self.id, self.view) | {"view": self.view.to_dict()}


def read_view(args: argparse.Namespace) -> Seen:
    """A board with unknown cards as it is; of any other deal, what a player would see of it."""
    moves = read_moves(args)
    given = read_source(args, _view_or_deal_in)
    if isinstance(given, Deal):
        position = positions_along(given.position, moves)[-1]
        if not isinstance(position, Klondike):
            raise FastsolveError("this is for Klondike; in Jungle, every card is face up")
        return Seen(given.id, position.view())
    view = given.view
    for number, move in enumerate(moves, 1):
        try:
            if view._needs_reveals(move):
                raise FastsolveError(f"{move} shows an unknown card; give the board after it")
            view = view.play(move)
        except FastsolveError as error:
            raise FastsolveError(f"move {number}: {error}") from None
    return Seen(given.id, view)


def _view_or_deal_in(text: str, source: str, request: Request) -> Seen | Deal:
    if views.has_unknown_cards(text):
        return Seen(source, View(**views.read(text, request)))
    return deal_in(text, source, request)

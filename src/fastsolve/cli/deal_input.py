"""The DEAL argument and `--moves`: from the command line itself, a file or standard input."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from fastsolve.cli.options import WarnIfRepeated, add_rule_options, request_of
from fastsolve.cli.output import say
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats.decoding import read_text
from fastsolve.formats.move_list import MAX_LINE_LENGTH, read_line
from fastsolve.formats.request import Request
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.numbering.pysol import game_number, plain_number
from fastsolve.parsing import GAMES, read_numbered, read_position
from fastsolve.play.lines import positions_along
from fastsolve.play.saved import MAX_CHARACTERS, read_game

T = TypeVar("T")

STANDARD_INPUT = "-"

_NUMBER = re.compile(r"[#\s]*+(ms)?[-0-9\s._,]*+(?<=[0-9])", re.IGNORECASE)
_OTHER_GAME = re.compile(r"(?!game|deal|klondike |jungle )([a-z]{3,}) [0-9]+", re.IGNORECASE)
_SAVED_GAME = re.compile(r'\s*+\{\s*+"(?:version|start|moves|plan)"')
_OUR_OTHER_OUTPUT = {  # How it starts, and what it is.
    re.compile(r'{"version": ?1, ?"(id|game|date)"'): "an answer in JSON; `deal` prints a board",
    re.compile("game,number,"): "a table of deals, which `batch` and `rate` read",
}
# Unbroken, in thousands, or in the groups of five that PySolFC shows.
_CLEARLY_ONE_NUMBER = re.compile(
    r"[^0-9]*+(?:[0-9]+|[0-9]{1,3}(?:[,_][0-9]{3})+|[0-9]{1,5}(?:-[0-9]{5}){2,})"
)
_EXACT_LENGTHS = range(60, 69)  # 52! has 68 digits.
_PATH = re.compile(r"\S{1,200}\.[a-z]{2,5}|\S{0,200}/\S{1,200}")
_FILE_NAME = re.compile(r"[^{]*(/|\\|\.[a-zA-Z]\w*$)|[\w-]{1,50}$")


class Deal(NamedTuple):
    id: str  # Its game number, or where it was read from.
    position: Klondike | Jungle
    start: Klondike | Jungle  # The position before the history.
    history: tuple[Move, ...] = ()
    plan: tuple[Move, ...] = ()  # That of a saved game's hints.


def add_deal_argument(parser: argparse.ArgumentParser) -> None:
    """DEAL, with the rule options."""
    parser.usage = "%(prog)s DEAL [options]"
    parser.add_argument(
        "deal",
        nargs="+",
        metavar="DEAL",
        help="klondike 24, jungle 24, a file, - for standard input, or the cards themselves",
    )
    add_rule_options(parser)


def split_game(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """The game that the first word names, if it names one, and the other words."""
    if words[0].lower() in GAMES:
        return words[0].lower(), list(words[1:])
    return None, list(words)


def read_deal(args: argparse.Namespace) -> Deal:
    return read_source(args, deal_in)


def read_source(args: argparse.Namespace, read: Callable[[str, str, Request], T]) -> T:
    """What `read` makes of the text of DEAL, the name of its source, and the rule options."""
    game, words = split_game(args.deal)
    request = request_of(args, game)
    if not words:
        raise FastsolveError(f"{game} needs a game number or a file, as in: {game} 24")
    source = " ".join(words)
    if len(words) > 1 and _is_move(words[-1]) and not os.path.lexists(source):
        raise FastsolveError(
            f'{words[-1]} is a move, and no part of DEAL; put a line in quotes: --moves "AC-F turn"'
        )
    if _names_file(source, game):
        with opened(source) as file:
            return read(read_text(file, MAX_CHARACTERS), source, request)
    return read(source, "arguments", request)


def deal_in(text: str, source: str, request: Request) -> Deal:
    try:
        return _deal_or_saved_game(text, source, request)
    except FastsolveError:
        for opening, kind in _OUR_OTHER_OUTPUT.items():
            if opening.match(text):
                raise FastsolveError(f"this is not a deal, but {kind}") from None
        raise


def _deal_or_saved_game(text: str, source: str, request: Request) -> Deal:
    if _SAVED_GAME.match(text):
        start, history, plan = read_game(text)
        read_position(str(start), request)  # The options must agree with it.
        return Deal(source, positions_along(start, history)[-1], start, history, plan)
    position, typed = read_numbered(text, request)
    return Deal(source if typed is None else _number_as_read(typed, request), position, position)


def _is_move(word: str) -> bool:
    try:
        Move(word)
    except FastsolveError:
        return False
    return True


def _names_file(source: str, game: str | None) -> bool:
    """Whether DEAL is the name of a file, rather than the deal itself."""
    if _NUMBER.fullmatch(source):
        return game is None and os.path.lexists(source)
    if source == STANDARD_INPUT or os.path.lexists(source):
        return True
    if match := _OTHER_GAME.fullmatch(source):
        raise FastsolveError(f"the games are klondike and jungle, not {quote(match[1])}")
    if "\n" not in source and _FILE_NAME.match(source):
        raise FastsolveError(f"{source}: no such file" + (", nor a game number" if game else ""))
    return False


def _number_as_read(typed: str, request: Request) -> str:
    """The number in its plain form, with a warning where something else may have been meant."""
    number = str(game_number(typed) if request.is_pysol else plain_number(typed))
    if not _CLEARLY_ONE_NUMBER.fullmatch(typed.strip()):
        say(f"fastsolve: {typed} is read as game {number}")
    if len(number) in _EXACT_LENGTHS and request.is_pysol and request.numbering is None:
        say("fastsolve: this is read as PySolFC's number; lonelybot's needs --format exact")
    return number


def add_played_option(parser: argparse.ArgumentParser) -> None:
    """`--moves`, for the commands that answer about the position after them."""
    parser.add_argument(
        "--moves",
        action=WarnIfRepeated,
        default="",
        help="the moves played so far, given as to `verify`",
    )


def read_played(args: argparse.Namespace) -> Deal:
    """DEAL, at the position after `--moves`."""
    moves = read_moves(args)
    deal = read_deal(args)
    if not moves:
        return deal
    position = positions_along(deal.position, moves)[-1]
    return Deal(deal.id, position, deal.start, deal.history + moves)


def add_line_option(parser: argparse.ArgumentParser) -> None:
    """`--moves`, for the commands that go through a line."""
    parser.usage = "%(prog)s DEAL --moves MOVES [options]"
    parser.add_argument(
        "--moves",
        action=WarnIfRepeated,
        help='the line, as in "turn 7H-3 AS-F", numbered or not; a file; or - for standard input. '
        "It follows the moves of a saved game, which needs none",
    )


def read_with_line(args: argparse.Namespace) -> Deal:
    """DEAL at its start, with `--moves` added to its history. They may be illegal."""
    moves = () if args.moves is None else read_moves(args)
    deal = read_deal(args)
    if args.moves is None and not deal.history:
        raise FastsolveError("--moves is required, unless DEAL is a saved game with moves")
    return Deal(deal.id, deal.start, deal.start, deal.history + moves)


def read_moves(args: argparse.Namespace, option: str = "moves") -> tuple[Move, ...]:
    """The line that an option gives: itself, or in a file or standard input."""
    source = getattr(args, option)
    if source == STANDARD_INPUT:
        if STANDARD_INPUT in args.deal:
            raise FastsolveError(f"standard input can give the deal or the {option}, but not both")
        return _moves_in(source)
    try:
        return read_line(source)
    except FastsolveError as error:
        if not os.path.lexists(source):
            cause = f"{source}: no such file" if _PATH.fullmatch(source) else error
            raise FastsolveError(f"--{option}: {cause}") from None
    return _moves_in(source)


def _moves_in(source: str) -> tuple[Move, ...]:
    with opened(source) as file:
        moves = read_line(read_text(file, MAX_LINE_LENGTH))
        if not moves:
            raise FastsolveError("the text is empty")
    return moves


@contextmanager
def opened(source: str) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`. An error about what it holds gains its name."""
    try:
        if source != STANDARD_INPUT:
            with Path(source).open("rb") as file:
                yield file
        elif sys.stdin is None:
            raise FastsolveError("it is closed")
        else:
            yield sys.stdin.buffer
    except FastsolveError as error:
        name = "standard input" if source == STANDARD_INPUT else source
        raise FastsolveError(f"{name}: {error}") from None

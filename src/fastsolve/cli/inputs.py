"""The DEAL argument and `--moves`: from the command line itself, a file or standard input."""

import argparse
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fastsolve.cli.options import add_rule_options, request_of
from fastsolve.cli.output import say
from fastsolve.errors import FastsolveError
from fastsolve.formats import read_numbered
from fastsolve.formats.decoding import read_text
from fastsolve.formats.line import MAX_LINE_LENGTH, read_line
from fastsolve.formats.request import GAMES
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.numbers import game_number, plain_number

STANDARD_INPUT = "-"

_NUMBER = re.compile(r"[#\s]*(ms)?[-0-9\s._,]*[0-9]", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^{]*(/|\\|\.[a-zA-Z]\w*$)|[\w-]{1,50}$")


class Deal(NamedTuple):
    id: str  # Its game number, or where it was read from.
    position: Klondike | Jungle


def add_deal_argument(parser: argparse.ArgumentParser) -> None:
    """DEAL, with the rule options."""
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
    game, words = split_game(args.deal)
    request = request_of(args, game)
    if not words:
        raise FastsolveError(f"{game} needs a game number or a file, as in: {game} 24")
    source = " ".join(words)
    is_number = _NUMBER.fullmatch(source) and (game or not os.path.lexists(source))
    if is_number or not _names_file(source):
        position, typed = read_numbered(source, request)
        source = "arguments"
    else:
        with opened(source) as file:
            position, typed = read_numbered(read_text(file), request)
    if typed is None:
        return Deal(source, position)
    is_pysol = request.numbering in (None, "pysol") and request.format != "exact"
    number = str(game_number(typed) if is_pysol else plain_number(typed))
    if re.fullmatch(r"[0-9]+[-. ][0-9]+", typed):  # It may have been meant as two numbers.
        say(f"fastsolve: {typed} is read as game {number}")
    return Deal(number, position)


def add_moves_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--moves",
        required=True,
        help='the line, as in "turn 7H-3 AS-F", numbered or not; a file; or - for standard input',
    )


def read_moves(args: argparse.Namespace) -> tuple[Move, ...]:
    source = args.moves
    if source == STANDARD_INPUT and STANDARD_INPUT in args.deal:
        raise FastsolveError("standard input can give the deal or the moves, but not both")
    try:
        return read_line(source) if source != STANDARD_INPUT else _moves_in(source)
    except FastsolveError as error:
        if source == STANDARD_INPUT:
            raise
        if not os.path.lexists(source):
            raise FastsolveError(f"--moves: {error}") from None
    return _moves_in(source)


def _moves_in(source: str) -> tuple[Move, ...]:
    with opened(source) as file:
        moves = read_line(read_text(file, MAX_LINE_LENGTH))
        if not moves:
            raise FastsolveError("the text is empty")
    return moves


def _names_file(source: str) -> bool:
    """Whether an argument is the name of a file, or was meant as one."""
    return os.path.lexists(source) or ("\n" not in source and bool(_FILE_NAME.match(source)))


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

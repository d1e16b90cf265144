"""Saved games: one JSON object with the start as board text, and moves as tokens."""

import json
from typing import NamedTuple

from fastsolve.errors import FastsolveError, quote, wrong_type
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.moves import Move
from fastsolve.parsing import parse

VERSION = 1
MAX_CHARACTERS = 2**20  # Over 100,000 moves.
MAX_BRACKETS = 100  # Counting them bounds the nesting before the JSON reader recurses.


class SavedGame(NamedTuple):
    start: Klondike | Jungle
    moves: tuple[Move, ...]
    plan: tuple[Move, ...]


def write_game(game: SavedGame) -> str:
    text = json.dumps(
        {
            "version": VERSION,
            "start": game.start.to_text("board"),
            "moves": list(map(str, game.moves)),
            "plan": list(map(str, game.plan)),
        }
    )
    _check_size(text)  # Never write what cannot be read back.
    return text


def read_game(text: str) -> SavedGame:
    """The parts of a saved game. Whether its moves are legal is not checked here."""
    if not isinstance(text, str):
        raise wrong_type("a saved game", "a string", text)
    _check_size(text)
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise FastsolveError("this is not a saved game: it has too many nested parts")
    try:
        saved = json.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        raise FastsolveError(f"this is not a saved game, nor JSON: {error}") from None
    if not isinstance(saved, dict) or "version" not in saved:
        raise FastsolveError("this is not a saved game: it has no version")
    if type(saved["version"]) is not int or saved["version"] != VERSION:
        raise FastsolveError(
            f"the saved game has version {quote(saved['version'])}; this release reads {VERSION}"
        )
    if not isinstance(saved.get("start"), str):
        raise FastsolveError("a saved game needs `start`, a board as text")
    return SavedGame(
        parse(saved["start"], format="board"),
        _read_moves("moves", saved.get("moves")),
        _read_moves("plan", saved.get("plan", [])),
    )


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise FastsolveError(
            f"a saved game has at most {MAX_CHARACTERS:,} characters, not {len(text):,}"
        )


def _read_moves(key: str, tokens: object) -> tuple[Move, ...]:
    if not (isinstance(tokens, list) and all(isinstance(token, str) for token in tokens)):
        raise FastsolveError(f"a saved game needs `{key}`, a list of moves as text")
    return tuple(map(Move, tokens))

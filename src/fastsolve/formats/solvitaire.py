"""The JSON of Solvitaire and of lonelybot, in which a lower-case suit is a face-down card."""

import re
from collections.abc import Sequence
from itertools import accumulate

from fastsolve.cards import card_named, rank_of, up_to
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats.piles import Column, assemble, columns_of
from fastsolve.formats.request import Request
from fastsolve.formats.text import TextLine, without_title
from fastsolve.formats.values import (
    Piles,
)
from fastsolve.rules import KlondikeTable, is_run

MAX_NESTING = 20

_KEYS = ("tableau piles", "stock", "waste", "foundations")
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def recognises(lines: Sequence[TextLine]) -> bool:
    return any(map(_opens_object, lines))


def read(lines: Sequence[TextLine], request: Request) -> Piles:
    rules = request.rules_for("klondike")
    piles = _load(without_title(lines, lambda line: not _opens_object(line)))
    if not isinstance(piles, dict) or "tableau piles" not in piles:
        raise FastsolveError('expected a JSON object with "tableau piles"')
    columns = [
        _pile(f"column {number}", column)
        for number, column in enumerate(_list("tableau piles", piles["tableau piles"]), 1)
    ]
    if not any(hidden for column in columns for _, hidden in column) and not all(
        is_run([card for card, _ in column]) for column in columns
    ):
        raise FastsolveError(
            "no card is face down: write each hidden card with a lower-case suit, as in 7h"
        )
    foundations = _list("foundations", piles.get("foundations", []))
    groups = [group if isinstance(group, list) else [group] for group in foundations]
    home = [card for group in groups for card, _ in _pile("foundations", group)]
    stock, waste = ([card for card, _ in _pile(key, piles.get(key, []))] for key in _KEYS[1:3])
    return assemble(columns, stock[::-1], waste, home, rules)


def write(position: KlondikeTable) -> str:
    import json

    home = sorted((card for top in position.foundations for card in up_to(top)), key=rank_of)
    piles = (
        [[_spelt(card, hidden) for card, hidden in column] for column in columns_of(position)],
        *([*map(_spelt, cards)] for cards in (position.stock[::-1], position.waste, home)),
    )
    return json.dumps(dict(zip(_KEYS, piles, strict=True)))


def _spelt(card: str, hidden: bool = False) -> str:
    return card[0].replace("T", "10") + (card[1].lower() if hidden else card[1])


def _opens_object(line: TextLine) -> bool:
    return re.match(r"[\s\[]*\{\s*(?:[\"'}]|$)", line.text) is not None


def _load(lines: Sequence[TextLine]) -> object:
    import json

    text = " ".join(line.text for line in lines)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", _unquoted(text)))
    if any(depth > MAX_NESTING for depth in accumulate(steps)):
        raise FastsolveError(f"the JSON is nested too deeply: the limit is {MAX_NESTING} levels")
    try:
        # No number is a card, and as a float even a long one is read quickly.
        return json.loads(text, object_pairs_hook=_checked_object, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        ends = accumulate(len(line.text) + 1 for line in lines)
        line = next(line for line, end in zip(lines, ends, strict=True) if end > error.pos)
        place = quote(text[error.pos :][:20]) if text[error.pos :] else "the end"
        cause = error.msg.removesuffix(" at").lower()
        raise line.error(f"the JSON is broken: {cause} at {place}") from None


def _unquoted(text: str) -> str:
    return re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)


def _checked_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    piles: dict[str, object] = {}
    for written, value in pairs:
        key = " ".join(written.lower().split())
        key = "foundations" if key == "foundation" else key
        if key not in _KEYS:
            raise FastsolveError(f"the JSON key {quote(written)} is none of {', '.join(_KEYS)}")
        if key in piles:
            raise FastsolveError(f"the JSON has {quote(key)} twice")
        piles[key] = value
    return piles


def _list(name: str, value: object) -> list[object]:
    if not isinstance(value, list):
        raise FastsolveError(f"{name} must be a list, not {quote(value)}")
    return value


def _pile(name: str, value: object) -> Column:
    pile = []
    for entry in _list(name, value):
        word = entry.strip() if isinstance(entry, str) else ""
        card = card_named(_NUMBERED_RANKS.get(word[:-1], word[:-1]) + word[-1:])
        if card is None:
            advice = "; the solver must see the face-down cards too" if word == "##" else ""
            raise FastsolveError(f"{name}: {quote(entry)} is not a card{advice}")
        pile.append((card, word[-1].islower()))
    return pile

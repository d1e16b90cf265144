"""Cards and facts in a player's words."""

from collections.abc import Iterable

from fastsolve.cards import is_red
from fastsolve.losses.checker import (
    ANYWHERE,
    HOME,
    LAID,
    MOVED,
    NOT_HOME,
    NOT_LAID,
    UNMOVED,
    Fact,
    Game,
    Values,
    kind,
)

_RANKS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_NEGATIVE = (UNMOVED, NOT_LAID, NOT_HOME)


def named(card: str) -> str:
    return f"the {_RANKS.get(card[0], card[0])} of {_SUITS[card[1]]}"


def listed(phrases: Iterable[str], joint: str = "and") -> str:
    *most, last = phrases
    return f"{', '.join(most)} {joint} {last}" if most else last


def all_named(cards: Iterable[str], joint: str = "and") -> str:
    return listed(map(named, cards), joint)


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def parent_kind(card: str) -> str:
    """As in `black King`."""
    parent = kind(card, 1)[0]
    return f"{'red' if is_red(parent) else 'black'} {_RANKS.get(parent[0], parent[0])}"


def going(game: Game, card: str, target: Values) -> str:
    """What follows `go`."""
    if target == HOME:
        return "home"
    if is_floor_king(game, card):
        return "back from home"
    return "to an empty column" if card[0] == "K" else f"onto a {parent_kind(card)}"


def is_floor_king(game: Game, card: str) -> bool:
    """Such a King may change columns, and still counts as unmoved until it goes home."""
    return card[0] == "K" and card in game.floors


def never_holds(game: Game, fact: Fact) -> str:
    """The sentence that denies a fact, with as few negatives as it can."""
    negative = [name for name in fact if fact[name] in _NEGATIVE]
    given = [_part(game, name, fact[name]) for name in fact if name not in negative]
    then = [_part(game, name, ANYWHERE - fact[name]) for name in negative]
    if not then:
        return f"It never happens that {listed(given)}."
    opening = f"Whenever {listed(given)}" if given else "At all times"
    return f"{opening}, {listed(then, 'or')}."


def _part(game: Game, name: str, values: Values) -> str:
    if name == "pass":
        numbers = listed(map(str, sorted(values)), "or")
        return f"the cards played from the waste have taken {numbers} of the passes"
    if name == "last":
        return _last_played(game, values)
    if values == HOME:
        state = "is home"
    elif is_floor_king(game, name):
        state = "has been home" if values == MOVED else "is back from home"
    elif values == LAID:
        state = "starts a column" if name[0] == "K" else f"is built on a {parent_kind(name)}"
    else:
        state = "has been played" if name in game.talon else "has moved"
    return f"{named(name)} {state}"


def _last_played(game: Game, values: Values) -> str:
    among = [named(card) for card in game.talon if card in values]
    others = [named(card) for card in game.talon if card not in values]
    if "none" not in values and 0 < len(others) < len(among):
        return f"the last card played from the waste is other than {listed(others, 'or')}"
    none = ["none yet"] if "none" in values else []
    return f"the last card played from the waste is {listed(among + none, 'or')}"

"""Positions and real play, followed in the terms of a certificate without the checker's help."""

import copy
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from fastsolve import DECK, FastsolveError, Klondike, solve
from tests.core.klondike_samples import small_position
from tests.playing import is_winnable

WORDS = ("unmoved", "laid", "home", "moved", "not laid", "not home")
RULE_SETS = [
    {"draw": 1},
    {"draw": 3},
    {"draw": 1, "passes": 1},
    {"draw": 1, "passes": 2, "take_back": False},
    {"draw": 3, "passes": 3},
    {"draw": 3, "take_back": False},
]


class Moment(NamedTuple):
    position: Klondike
    values: dict  # Of every card, `last` and `pass`.
    move: object = None  # The one that led here.


def first_values(position):
    values = dict.fromkeys(DECK, "home") | {"last": "none", "pass": 1}
    values |= dict.fromkeys(position.stock + position.waste, "unmoved")
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        values |= {card: "laid" if row > hidden else "unmoved" for row, card in enumerate(column)}
    return values


def tops_in_this_pass(position):
    tops = set(position.waste[-1:])
    while position.stock:
        position = position.play("turn")
        tops.add(position.waste[-1])
    return tops


def follow(position, choose):
    """Each moment of a game in which `choose` gives the move for a position, or None to stop."""
    values, after_last_card = first_values(position), position
    yield Moment(position, values)
    while move := choose(position):
        card, before, position = move.card, position, position.play(move)
        if move.target == "F":
            values = values | {card: "home"}
        elif card and not any(
            column[:1] == (card,) and card[0] == "K" for column in before.columns
        ):
            values = values | {card: "laid"}
        if before.waste[-1:] == (card,):
            turned_over = card not in tops_in_this_pass(after_last_card)
            values = values | {"last": card, "pass": values["pass"] + turned_over}
            after_last_card = position
        yield Moment(position, values, move)


def random_game(random, position, steps):
    """Some games tap much and some little, so that both ends of the talon get played."""
    left, tapping = iter(range(steps)), random.random() / 2

    def choose(position):
        moves = position.moves()
        if not moves or next(left, None) is None:
            return None
        is_tap = moves[-1].card is None and random.random() < tapping
        return moves[-1] if is_tap else random.choice(moves)

    return follow(position, choose)


def winning_game(position):
    line = iter(solve(position).line)
    return follow(position, lambda _: next(line, None))


def any_position(random, rules):
    """A deal, a half-played deal or a small position."""
    if random.random() < 1 / 3:
        return small_position(random, random.randrange(12, 36), **rules)
    deal = Klondike.deal(random.randrange(10**12, 10**13), **rules)
    *_, last = random_game(random, deal, random.choice((0, random.randrange(60))))
    return last.position


def lost_position(random, rules):
    while True:
        position = any_position(random, rules)
        if solve(position, line="none", max_nodes=20_000).verdict == "unwinnable":
            return position


def brink(random, deals):
    """A winnable half-played position, and a lost one that is one move on."""
    for deal in filter(is_winnable, deals):
        before = deal
        for moment in random_game(random, deal, 300):
            if not is_winnable(moment.position):
                return before, moment.position
            before = moment.position
    raise AssertionError("no game was thrown away")


def deals_from(number, **rules):
    return (Klondike.deal(each, **rules) for each in count(number))


def neighbour(random, position, cards):
    """The position with two cards exchanged, the first of them often one of these."""
    text = str(position)
    while True:
        one, other = random.choice(random.choice([cards or DECK, DECK])), random.choice(DECK)
        with suppress(FastsolveError):
            return Klondike.parse(text.replace(one, "??").replace(other, one).replace("??", other))


def mutant(random, certificate):
    """A well-formed certificate with one change."""
    changed = copy.deepcopy(certificate)
    facts = changed["never"]
    fact = random.choice(facts)
    name = random.choice(list(fact))
    match random.randrange(5):
        case 0 if len(facts) > 1:
            facts.remove(fact)
        case 1 if len(fact) > 1:
            del fact[name]
        case 2 | 3 if name == "pass":
            fact[name] = [random.randrange(1, 5)]
        case 2 | 3 if name == "last":
            fact[name] = [*fact[name][1:], random.choice(DECK)]
        case 2:
            fact[name] = random.choice([word for word in WORDS if word != fact[name]])
        case 3:
            fact[random.choice(DECK)] = fact.pop(name)
        case _:
            facts.append({random.choice(DECK): random.choice(WORDS)})
    return changed

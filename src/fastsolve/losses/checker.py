"""Check a proof that a Klondike position is lost. This file needs only Python, and can run alone:

    fastsolve why klondike 12 --json > why.json
    python checker.py why.json

Each card is *unmoved*, *laid* (on a parent, or a King in an emptied column) or *home*. A move
changes one card: a run's move changes only its lowest. Taps, shifts of laid cards, and a move of
the King at the bottom of a column to another column change nothing. Two more variables follow the
waste: `last` is the card last played from it, and `pass` is the least number of passes in which
the cards played from it so far could have been played in that order.

A *fact* gives some variables a set of values each, and holds when each has one of its values. A
certificate lists facts that never hold. It is a proof by induction if none holds now, no move can
make one the first to hold, and one holds in the won game.

A *case* gives every variable the values that it may still have. The methods of `Game` split cases
and yield those that are not absurd. They may yield too many, but never lose a real position.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from pathlib import Path
from reprlib import repr as brief
from typing import Any, NamedTuple

Values = frozenset[str | int]
Fact = dict[str, Values]
Case = Fact

VERSION = 1
MOST_FACTS = 1000
MOST_WORK = 5_000_000  # Parts looked at: a few seconds.

RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
UNMOVED, LAID, HOME = (Values({word}) for word in ("unmoved", "laid", "home"))
ANYWHERE = UNMOVED | LAID | HOME
MOVED, NOT_LAID, NOT_HOME = ANYWHERE - UNMOVED, ANYWHERE - LAID, ANYWHERE - HOME
WORDS = {"unmoved": UNMOVED, "laid": LAID, "home": HOME}
WORDS |= {"moved": MOVED, "not laid": NOT_LAID, "not home": NOT_HOME}
LISTS: dict[str, tuple[Sequence[object], str]] = {
    "last": (["none", *DECK], 'cards, or "none"'),
    "pass": (range(1, 26), "numbers from 1 to 25"),
}
MOVES = [(UNMOVED, LAID), (UNMOVED, HOME), (LAID, HOME), (HOME, LAID)]


class MalformedError(ValueError):
    """It is no certificate, or too large a one."""


class Law(NamedTuple):
    """At most so many of these parts hold together. A part is a variable with some values."""

    parts: list[tuple[str, Values]]
    most: int


class Move(NamedTuple):
    card: str
    source: Values
    target: Values
    from_waste: bool


@cache
def near(card: str, step: int, suits: str) -> tuple[str, ...]:
    """The cards of these suits that are `step` ranks higher."""
    rank = RANKS.index(card[0]) + step
    return tuple(RANKS[rank] + suit for suit in suits if 0 <= rank < len(RANKS))


@cache
def kind(card: str, step: int) -> tuple[str, ...]:
    """A card's two children (-1), itself and its twin (0), or its two parents (1)."""
    return near(card, step, "DH" if (card[1] in "DH") == (step == 0) else "CS")


@cache
def rivals(card: str) -> tuple[str, ...]:
    """The cards that compete with this one for a place, itself among them."""
    return near(card, 0, "CDHS") if card[0] == "K" else kind(card, 0)


def never(fact: Fact) -> Law:
    return Law([*fact.items()], len(fact) - 1)


class Game:
    """The rules, as they apply from one position on."""

    def __init__(self, position: Mapping[str, Any]) -> None:
        """Takes a sound position, as `Klondike.to_dict` writes it. Cards in no pile are home."""
        columns = list(zip(position["columns"], position["face_down"], strict=True))
        dealt = [column[: hidden + 1] for column, hidden in columns]
        self.cover = {card: above for pile in dealt for card, above in pairwise(pile)}
        self.floors = [pile[0] for pile in dealt if pile]
        self.talon = [*position["waste"], *position["stock"]]
        self.turned = len(position["waste"])
        self.draw, self.take_back = position["draw"], position["take_back"]
        passes = position["passes"] or len(self.talon) + 1  # Each card needs one more at most.

        self.start: Case = dict.fromkeys(DECK, HOME)
        self.start |= {card: LAID for column, _ in columns for card in column}
        self.start |= {card: UNMOVED for pile in [*dealt, self.talon] for card in pile}
        self.start |= {"last": frozenset({"none"}), "pass": frozenset({1})}
        self.anything: Case = {c: ANYWHERE if self.start[c] == UNMOVED else MOVED for c in DECK}
        self.anything["last"] = frozenset({"none", *self.talon})
        self.anything["pass"] = frozenset(range(1, passes + 1))

        self.watching: dict[str, list[tuple[Values, Law]]] = {name: [] for name in self.start}
        self.work = 0
        self.obey(self.laws())
        if position["passes"]:
            self.obey(self.laws_of_first_pass())

    def laws(self) -> Iterator[Law]:
        """What is true of every position that play can reach."""
        for card, above in self.cover.items():  # A card moves only after the one on it.
            yield never({card: MOVED, above: UNMOVED})
        for card in DECK:  # Foundations have no gaps.
            for lower in near(card, -1, card[1]):
                yield never({card: HOME, lower: NOT_HOME})
        for card in self.talon:  # This is what `last` means.
            yield never({"last": frozenset({card}), card: UNMOVED})
            yield never({"last": frozenset({"none"}), card: MOVED})
        for cards in dict.fromkeys(map(rivals, DECK)):  # Each laid rival needs an open place.
            places = self.places(cards[0])
            for needs in product(*(place.items() for place in places if place)):
                shut = [(name, ANYWHERE - values) for name, values in needs]
                yield Law([(card, LAID) for card in cards] + shut, len(places))

    def laws_of_first_pass(self) -> Iterator[Law]:
        """Within one pass, play goes back down the waste only through cards that have gone."""
        for place, card in enumerate(self.talon):
            behind = {"pass": Values({1}), "last": Values(self.talon[:place])}
            for later in self.talon[place + 1 :]:
                yield never(behind | {card: UNMOVED, later: MOVED})

    def places(self, card: str) -> list[Fact]:
        """For each place where the card might lie, what holds when it is open, taken or not."""
        if card[0] == "K":
            return [{floor: MOVED} for floor in self.floors] + [{}] * (7 - len(self.floors))
        return [self.face_up(parent) for parent in kind(card, 1)]

    def face_up(self, card: str) -> Fact:
        """What holds when the card is face up in a column."""
        if card in self.talon:
            return {card: LAID}
        return {card: NOT_HOME} | ({self.cover[card]: MOVED} if card in self.cover else {})

    def obey(self, laws: Iterable[Law]) -> None:
        for law in laws:
            for name, values in law.parts:
                self.watching[name].append((values, law))

    def given(self, case: Case, *facts: Fact) -> Iterator[Case]:
        """Yield the case in which these facts hold too, unless it is absurd.

        This is unit propagation: once as many parts of a law hold as may, the others do not.
        """
        case, todo = dict(case), [part for fact in facts for part in fact.items()]
        for name, values in todo:
            if case[name] <= values:
                continue
            case[name] &= values
            self.spend(len(self.watching[name]))
            if not case[name]:
                return
            for watched, (parts, most) in self.watching[name]:
                if case[name] <= watched:
                    self.spend(len(parts))
                    others = [(other, some) for other, some in parts if not case[other] <= some]
                    if len(parts) - len(others) > most:
                        return
                    if len(parts) - len(others) == most:
                        todo += [(other, case[other] - some) for other, some in others]
        yield case

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise MalformedError("the certificate takes too long to check")

    def assume(self, facts: list[Fact]) -> Case:
        """Deny facts that do not hold at the start. Returns the case that then always holds."""
        self.obey(map(never, facts))
        denials = [
            {name: self.anything[name] - fact[name]}
            for fact in facts
            for name in fact
            if all(self.anything[other] <= fact[other] for other in fact if other != name)
        ]
        return next(self.given(self.anything, *denials))

    def moves_into(self, fact: Fact) -> Iterator[Move]:
        """The moves that change a variable of the fact, and leave it as the fact has it."""
        follows_waste = "last" in fact or "pass" in fact
        for card in DECK if follows_waste else fact:
            for source, target in MOVES:
                move = Move(card, source, target, source == UNMOVED and card in self.talon)
                if source == HOME and not self.take_back:
                    continue
                if (source, target) == (UNMOVED, LAID) and card[0] == "K" and card in self.floors:
                    continue
                if move.from_waste and card not in fact.get("last", {card}):
                    continue
                if target <= fact.get(card, ANYWHERE) and (card in fact or move.from_waste):
                    yield move

    def before(self, case: Case, move: Move, fact: Fact) -> Iterator[Case]:
        """The cases in which the move is legal, and makes the fact hold."""
        card = move.card
        changed = (card, "last", "pass") if move.from_waste else (card,)
        needs = [{name: fact[name] for name in fact if name not in changed}, {card: move.source}]
        if card in self.cover:
            needs.append({self.cover[card]: MOVED})
        if move.source == HOME:
            needs.append(dict.fromkeys(near(card, 1, card[1]), NOT_HOME))
        if move.target == HOME:
            needs.append(dict.fromkeys(near(card, -1, card[1]), HOME))
        for ready in self.given(case, *needs):
            if move.target == LAID:
                roomy = self.with_room(ready, card)
            elif move.from_waste or card[0] == "A":
                roomy = iter([ready])
            else:  # Nothing lies on it, so it is itself a spare place for its children.
                roomy = self.with_room(ready, kind(card, -1)[0])
            for each in roomy:
                yield from self.on_waste(each, card, fact) if move.from_waste else [each]

    def with_room(self, case: Case, card: str) -> Iterator[Case]:
        """The cases with a spare place for the card: n are open, and under n rivals are laid."""
        for n in range(1, len(rivals(card)) + 1):
            for opened in combinations(self.places(card), n):
                for roomy in self.given(case, *opened):
                    for away in combinations(rivals(card), len(rivals(card)) - n + 1):
                        yield from self.given(roomy, dict.fromkeys(away, NOT_LAID))

    def on_waste(self, case: Case, card: str, fact: Fact) -> Iterator[Case]:
        """The cases in which taps can bring the card up, in a pass that the fact allows."""
        place = self.talon.index(card)
        passes = self.anything["pass"] & fact.get("pass", self.anything["pass"])
        same, previous = {"pass": passes}, {"pass": Values(int(n) - 1 for n in passes)}
        for either in self.given(case, {"pass": passes | previous["pass"]}):
            for stepped, gap in self.in_step(either, place, 1):
                yield from self.given(stepped, same, self.waste_ends(gap))
                if gap == 0:  # The waste may be turned over first.
                    yield from self.given(stepped, previous)
            for now in self.given(either, same):
                yield from self.uncovered(now, place + 1)

    def in_step(self, case: Case, gap: int, cards: int) -> Iterator[tuple[Case, int]]:
        """Each case and place in the talon from which whole taps end on a certain card.

        So many cards are left from the place `gap` up to that card. This counts on backwards.
        """
        if cards % self.draw == 0:
            yield case, gap
        if gap and self.draw == 1:
            yield from self.in_step(case, gap - 1, cards)
        elif gap:
            for gone in self.given(case, {self.talon[gap - 1]: MOVED}):
                yield from self.in_step(gone, gap - 1, cards)
            for left in self.given(case, {self.talon[gap - 1]: UNMOVED}):
                yield from self.in_step(left, gap - 1, cards + 1)

    def uncovered(self, case: Case, gap: int) -> Iterator[Case]:
        """The cases in which the cards from this place on have gone, as far as the waste reaches.

        If all have gone, the card before them is the last of the talon, and every pass ends on it.
        """
        if gap == len(self.talon):
            yield case
            return
        yield from self.given(case, self.waste_ends(gap))
        for gone in self.given(case, {self.talon[gap]: MOVED}):
            yield from self.uncovered(gone, gap + 1)

    def waste_ends(self, gap: int) -> Fact:
        """That the last card played left the waste ending just before this place in the talon."""
        return {"last": frozenset([self.talon[gap], *["none"] * (gap == self.turned)])}


def facts_of(certificate: object) -> list[Fact]:
    """Read {"version": 1, "never": [{"7H": "moved", "8S": "not home", "pass": [2, 3]}, ...]}."""
    if not isinstance(certificate, dict) or "version" not in certificate:
        raise MalformedError('a certificate is an object with "version" and "never"')
    if type(certificate["version"]) is not int or certificate["version"] != VERSION:
        raise MalformedError(
            f"this checker reads certificates whose version is the integer {VERSION}"
        )
    facts = certificate.get("never")
    if len(certificate) != 2 or not isinstance(facts, list):
        raise MalformedError('a certificate has only "version", and "never" with a list of facts')
    if len(facts) > MOST_FACTS:
        raise MalformedError(f"a certificate has at most {MOST_FACTS} facts, not {len(facts)}")
    for number, fact in enumerate(facts, 1):
        if not isinstance(fact, dict):
            raise MalformedError(f'fact {number} is not an object, such as {{"7H": "moved"}}')
    return [
        {name: values_of(name, value, number) for name, value in fact.items()}
        for number, fact in enumerate(facts, 1)
    ]


def values_of(name: str, value: object, number: int) -> Values:
    if name in DECK:
        if isinstance(value, str) and value in WORDS:
            return WORDS[value]
        raise MalformedError(f"fact {number}: {name} must be one of: {', '.join(WORDS)}")
    if name not in LISTS:
        raise MalformedError(f"fact {number}: {brief(name)} is not a card such as TH, last or pass")
    allowed, described = LISTS[name]
    if isinstance(value, list) and len(value) <= len(allowed):  # noqa: SIM102
        if all(type(each) is type(allowed[0]) and each in allowed for each in value):
            return frozenset(value)
    raise MalformedError(f"fact {number}: {name} must be a list of {described}")


def objection(position: Mapping[str, Any], certificate: object) -> str | None:
    """The step at which the proof fails, or None if it proves the position lost."""
    facts, game = facts_of(certificate), Game(position)
    for number, fact in enumerate(facts, 1):
        if all(game.start[name] <= fact[name] for name in fact):
            return f"fact {number} holds already"
    always = game.assume(facts)
    if any(game.given(always, dict.fromkeys(DECK, HOME))):
        return "the facts do not rule out a win"
    for number, fact in enumerate(facts, 1):
        for move in game.moves_into(fact):
            if any(game.before(always, move, fact)):
                way = "home" if move.target == HOME else "to a column"
                return f"a move of {move.card} {way} may make fact {number} hold"
    return None


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    answer = json.loads(Path(sys.argv[1]).read_bytes())
    if fault := objection(answer["position"], answer["certificate"]):
        sys.exit(f"Not proved: {fault}.")
    print("The position is lost.")

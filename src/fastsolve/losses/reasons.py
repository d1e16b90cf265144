"""Why one move cannot be made, in a player's words. "By then" means: when it would be made."""

from collections.abc import Iterable

from fastsolve.cards import up_to
from fastsolve.losses.checker import (
    HOME,
    LAID,
    MOVED,
    UNMOVED,
    Case,
    Fact,
    Game,
    MalformedError,
    Move,
    Values,
    kind,
    near,
    rivals,
)
from fastsolve.losses.phrases import all_named, is_floor_king, named, parent_kind
from fastsolve.losses.tracing import Cause, Tracer
from fastsolve.rules import COLUMNS

_MOST_NAMED = 3  # Cards in a list of dead ends, unless the reasons are to be thorough.
_NEEDS = {MOVED: "move", LAID: "take a new place", HOME: "go home"}
_PLURALS = {
    "lies": "both lie",
    "is still": "both are still",
    "is home": "both are home",
    "never": "neither ever",
    "is in no": "neither is in a",
    "is not": "neither is",
}


class Reasons:
    """Reasons, and the stuck cards that they mention: or, if `thorough`, that they rest on."""

    def __init__(self, game: Game, facts: list[Fact], thorough: bool) -> None:
        self.game, self.facts, self.thorough = game, facts, thorough
        self.always = game.assume(facts)
        self.stuck: dict[str, Values] = {}  # Where each card never goes, in the order of mention.

    def cite(self, card: str, targets: Values) -> bool:
        """Whether the card never goes there. If so, the root of that is noted as stuck."""
        if not targets or not self.always[card].isdisjoint(targets):
            return False
        card, targets = self._root(card, targets)
        self.stuck[card] = self.stuck.get(card, targets) | targets
        return True

    def is_pinned(self, card: str) -> bool:
        """Whether it is a column's card that never moves."""
        return self.always[card] == UNMOVED and card not in self.game.talon

    def stays_buried(self, case: Case, card: str) -> bool:
        """Whether it is a card of the stock or the waste that no tap can bring to the top."""
        if card not in self.game.talon or case[card] != UNMOVED:
            return False
        try:
            return not any(self.game.on_waste(case, card, {}))
        except MalformedError:  # There are too many ways to look at.
            return False
        finally:
            self.game.work = 0

    def why_buried(self, cards: list[str]) -> str:
        tracer = self._tracer()
        ways = (way for card in cards for way in tracer.on_waste(self.always, card, {}))
        return f"that {self._dead_ends(tracer, ways)}"

    def why_illegal(self, moves: list[Move], fact: Fact, mover: str = "") -> str:
        """Why none of the moves can make the fact hold, from the checker's own cases."""
        tracer = self._tracer()
        ways = (way for move in moves for way in tracer.before(self.always, move, fact))
        return f"that {self._dead_ends(tracer, ways, mover)}"

    def why_not(self, case: Case, fact: Fact, card: str, target: Values) -> str:
        """Why the card cannot make the fact hold by going there, in the case where it would."""
        self.game.work = 0
        reason = self._plain_reason(case, card, target)
        if reason and not self.thorough:
            return reason
        moves = [m for m in self.game.moves_into(fact) if (m.card, m.target) == (card, target)]
        traced = self.why_illegal(moves, fact, card)  # This also notes what a plain one rests on.
        return reason or traced

    def _plain_reason(self, case: Case, card: str, target: Values) -> str | None:
        """A reason that a player can see in the cards, if there is one."""
        if under := self._under(case, card, card):
            return f"it {under}"
        if self.stays_buried(case, card):
            return "it cannot come to the top of the waste by then"
        uncovered = {self.game.cover[card]: MOVED} if card in self.game.cover else {}
        ready = next(self.game.given(case, uncovered), None)
        if ready is None:
            return f"uncovering it {self._why_absurd(case, uncovered, card)}"
        if target == HOME:
            return self._why_not_home(ready, card)
        return self._why_no_column(ready) if card[0] == "K" else self._why_no_parent(ready, card)

    def _why_not_home(self, case: Case, card: str) -> str | None:
        missing = [lower for lower in up_to(card)[:-1] if case[lower].isdisjoint(HOME)]
        for lower in missing:
            if under := self._under(case, lower, card):
                return f"{named(lower)} {under}"
        if not missing:
            return None
        is_stuck = self.cite(missing[0], HOME)
        return f"{named(missing[0])} {'never gets there' if is_stuck else 'is not there by then'}"

    def _why_no_column(self, case: Case) -> str | None:
        holders = [king for king in rivals("KC") if case[king] == LAID]
        floors = [floor for floor in self.game.floors if case[floor] == UNMOVED]
        if len(holders) + len(floors) < COLUMNS:
            return None
        for floor in floors:
            holders.append(self._blocker(case, floor) or floor)
            self.cite(holders[-1], MOVED)
        return f"the seven columns are held by {all_named(holders)}"

    def _why_no_parent(self, case: Case, card: str) -> str | None:
        game, parents = self.game, kind(card, 1)
        [twin] = set(rivals(card)) - {card}
        face_up = {parent: next(game.given(case, game.face_up(parent)), None) for parent in parents}
        if any(each and each[twin] != LAID for each in face_up.values()):
            return None
        shut = {
            parent: self._why_shut(case, parent, card) for parent in parents if not face_up[parent]
        }
        if len(shut) == 2 and len(set(shut.values())) == 1:
            return _of_both(shut[parents[0]])
        if shut:
            reasons = [f"{named(parent)} {reason}" for parent, reason in shut.items()]
            return ", and ".join([*reasons, f"{named(twin)} must take the other"][:2])
        if any(game.given(case, *game.places(card))):
            return None
        return f"at most one {parent_kind(card)} is face up by then, and {named(twin)} must take it"

    def _why_shut(self, case: Case, parent: str, card: str) -> str:
        """What is said of a parent that is not face up in a column."""
        if under := self._under(case, parent, card):
            return under
        if case[parent] == HOME:
            self.cite(parent, LAID)
            return "is home by then"
        if parent in self.game.talon and case[parent].isdisjoint(LAID):
            return "never enters a column" if self.cite(parent, LAID) else "is in no column by then"
        ends = self._why_absurd(case, self.game.face_up(parent), card)
        return f"is not free by then (that {ends})"

    def _under(self, case: Case, card: str, mover: str) -> str | None:
        """As in `lies under it`, if the card stays face down."""
        blocker = self._blocker(case, card, mover)
        if blocker is None:
            return None
        if blocker == mover:
            return "lies under it"
        return f"{'lies' if self.cite(blocker, MOVED) else 'is still'} under {named(blocker)}"

    def _blocker(self, case: Case, card: str, preferred: str = "") -> str | None:
        """A card above this one that has not moved: one that is known already, or the highest."""
        cover, above = self.game.cover, list[str]()
        while card in cover and case[cover[card]] == UNMOVED:
            card = cover[card]
            above.append(card)
        if preferred in above:
            return preferred
        pinned = [each for each in above if self.is_pinned(each)]
        best = [each for each in pinned if each in self.stuck] or pinned or above
        return best[-1] if best else None

    def _root(self, card: str, targets: Values) -> tuple[str, Values]:
        """The stuck card that keeps this one from going there, which may be itself."""
        if blocker := self._blocker(self.always, card):
            return blocker, MOVED
        if is_floor_king(self.game, card) and self.always[card] == UNMOVED:
            targets = HOME
        for lower in near(card, -1, card[1]):
            if targets == HOME and self.always[lower].isdisjoint(HOME):
                return self._root(lower, HOME)
        return card, targets

    def _tracer(self) -> Tracer:
        return Tracer(self.game, self.always, self.facts)

    def _why_absurd(self, case: Case, fact: Fact, mover: str) -> str:
        tracer = self._tracer()
        return self._dead_ends(tracer, tracer.given(self.always, case, fact), mover)

    def _dead_ends(self, tracer: Tracer, ways: Iterable[Case], mover: str = "") -> str:
        """What stops every way of doing something, as in `would leave no place for ...`.

        An argument that ends in a contradiction can be told as breaking any one of its causes.
        """
        if any(ways):  # The move is legal, but what follows from it goes against a fact.
            return "would break another point"
        crowded: dict[str, None] = {}
        needed: dict[str, Values] = {}
        ends = []
        for causes in filter(None, tracer.dead_ends):
            cause = min(causes, key=lambda each: _vagueness(each, mover))
            if cause.sort == "needs a place":
                crowded[cause.card] = None
            elif cause.sort == "wider fact":
                ends = ["break another point"]
            elif cause.card != mover:  # That it has not gone there yet needs no telling.
                card, targets = self._root(cause.card, cause.target)
                if card == mover:
                    card, targets = cause.card, cause.target
                needed[card] = needed.get(card, targets) | targets
            for each in causes if self.thorough else ():
                self.cite(each.card, each.target)
        if len(crowded) + len(needed) > _MOST_NAMED and not self.thorough:
            return "would leave some card without a place, or break another point"
        for card, targets in needed.items():
            self.cite(card, targets)
        for targets, verb in _NEEDS.items():
            if cards := [card for card in needed if needed[card] == targets]:
                ends.insert(0, f"need {all_named(cards, 'or')} to {verb}")
        if crowded:
            ends.insert(0, f"leave no place for {all_named(crowded, 'or')}")
        return f"would {', or '.join(ends or ['go against the order of the cards'])}"


def _of_both(said: str) -> str:
    """What is said of each of two cards, of the two together."""
    opening = next(filter(said.startswith, _PLURALS))
    return _PLURALS[opening] + said.removeprefix(opening)


def _vagueness(cause: Cause, mover: str) -> tuple[bool, int]:
    return cause.card == mover, ("needs a place", "is stuck", "wider fact").index(cause.sort)

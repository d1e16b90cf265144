"""A proof of loss in a player's words. It retells the checker's cases, and adds nothing to them.

The story has a *point* for each stuck card and for each wider fact. A point says what never
happens, and why no move can be the first to do it.
"""

from collections.abc import Iterator

from fastsolve.cards import DECK
from fastsolve.klondike import Klondike
from fastsolve.losses.certificates import Certificate, cards_of
from fastsolve.losses.checker import HOME, LAID, MOVED, Fact, Game, Values, facts_of
from fastsolve.losses.phrases import all_named, going, named, never_holds, sentence
from fastsolve.losses.reasons import Reasons

_MOST_IN_HEADLINE = 4  # Cards in each sentence.
_LONGEST = 1000  # Characters of points. A longer story is cut short.
_MOST_IN_SUMMARY = 8  # Cards.


def full_story(position: Klondike, certificate: Certificate) -> list[str]:
    story = Story(position, certificate, thorough=True)
    return [story.headline, *story.points()]


def short_story(position: Klondike, certificate: Certificate) -> list[str]:
    """The paragraphs of the story, or if it is long its opening and a summary."""
    story = Story(position, certificate, thorough=False)
    points = story.first_points()
    if _length(points) <= _LONGEST:
        return [story.headline, *points]
    cards, facts = cards_of(certificate), len(certificate["never"])
    about = all_named(cards) if 0 < len(cards) <= _MOST_IN_SUMMARY else f"{len(cards)} cards"
    summary = f"Its proof has {facts} fact{'s' * (facts != 1)}, about {about}."
    opening = points[:1] if len(points[0]) <= _LONGEST // 2 else []
    return [story.headline, *opening, f"The whole story is long. {summary}"]


def story_length(position: Klondike, certificate: Certificate) -> int:
    """In characters. It is the same for all the stories that are cut short."""
    return min(_length(Story(position, certificate, thorough=False).first_points()), _LONGEST + 1)


def _length(points: list[str]) -> int:
    return sum(map(len, points))


class Story:
    """The words for a certificate. A `thorough` one has a point for every card that it rests on."""

    def __init__(self, position: Klondike, certificate: Certificate, *, thorough: bool) -> None:
        self._game = Game(position.to_dict())
        self._reasons = reasons = Reasons(self._game, facts_of(certificate), thorough)
        self._told: dict[str, Values] = {}
        self._wider: list[Fact] = []
        for fact in reasons.facts:
            name, *others = fact
            if others or name not in DECK:
                self._wider.append(fact)
            else:
                reasons.cite(name, MOVED if reasons.is_pinned(name) else fact[name] & MOVED)
        reasons.stuck = dict(sorted(reasons.stuck.items(), key=self._prominence))
        self.headline = self._headline()

    def points(self) -> Iterator[str]:
        """A paragraph for each point. A stuck card that one of them mentions gets a later one."""
        reasons = self._reasons
        while (untold := self._untold()) or self._wider:
            if not untold:
                yield self._wider_point(self._wider.pop(0))
            elif reasons.stays_buried(reasons.always, untold[0]):
                yield self._buried_point(
                    [c for c in untold if reasons.stays_buried(reasons.always, c)]
                )
            else:
                yield self._stuck_point(untold[0])

    def first_points(self) -> list[str]:
        """All the points, or just enough of them to be too long."""
        points = []
        for point in self.points():
            points.append(point)
            if _length(points) > _LONGEST:
                break
        return points

    def _untold(self) -> list[str]:
        stuck = self._reasons.stuck
        return [card for card in stuck if stuck[card] != self._told.get(card)]

    def _prominence(self, stuck: tuple[str, Values]) -> tuple[bool, int]:
        card, targets = stuck
        return card in self._game.talon, (MOVED, HOME, LAID).index(targets)

    def _headline(self) -> str:
        """The stuck cards, in one or two sentences."""
        groups: dict[str, list[str]] = {}
        for card, targets in self._reasons.stuck.items():
            if targets == HOME:
                groups.setdefault("go home", []).append(card)
            elif targets == MOVED:
                verb = "be played" if card in self._game.talon else "move"
                groups.setdefault(verb, []).append(card)
        said = [
            sentence(f"{all_named(cards[:_MOST_IN_HEADLINE])} can never {verb}")
            for verb, cards in groups.items()
        ]
        said += [
            sentence(f"{all_named(fact)} can never be home together")
            for fact in self._wider
            if not groups and all(values >= HOME for values in fact.values())
        ]
        return " ".join(said[:2]) or "No line of play brings every card home."

    def _stuck_point(self, card: str) -> str:
        reasons, targets = self._reasons, self._reasons.stuck[card]
        untold, self._told[card] = targets - self._told.get(card, Values()), targets
        (way, reason), *more = [
            (
                going(self._game, card, target),
                reasons.why_not(reasons.always, {card: targets}, card, target),
            )
            for target in (LAID, HOME)
            if target <= untold
        ]
        if more and more[0][1] == reason:
            return sentence(f"{named(card)} can never move: {reason}")
        said = [sentence(f"{named(card)} can never go {way}: {reason}")]
        return " ".join(said + [f"Nor can it go {way}: {reason}." for way, reason in more])

    def _buried_point(self, cards: list[str]) -> str:
        self._reasons.stuck |= dict.fromkeys(cards, MOVED)
        self._told |= dict.fromkeys(cards, MOVED)
        reason = f": {self._reasons.why_buried(cards)}" if self._reasons.thorough else ""
        return f"No tap ever leaves {all_named(cards, 'or')} on top of the waste{reason}."

    def _wider_point(self, fact: Fact) -> str:
        reasons, said = self._reasons, [never_holds(self._game, fact)]
        moves = []
        for move in self._game.moves_into(fact):
            if move.source | move.target <= reasons.always[move.card]:
                moves.append(move)
            elif reasons.thorough and move.card in fact:
                reasons.cite(move.card, move.target)
        previous = None
        for card, target in dict.fromkeys((m.card, m.target) for m in moves if m.card in fact):
            others = {name: fact[name] for name in fact if name in DECK and name != card}
            for case in self._game.given(reasons.always, others):
                opening = "nor" if card == previous else f"{named(card)} cannot break this"
                reason = reasons.why_not(case, fact, card, target)
                said.append(
                    sentence(f"{opening} by going {going(self._game, card, target)}: {reason}")
                )
                previous = card
        if unnamed := [move for move in moves if move.card not in fact]:
            reason = reasons.why_illegal(unnamed, fact)
            said.append(f"No other card can break this by leaving the waste: {reason}.")
        return " ".join(said)

"""Why a position is lost."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fastsolve._core import engine
from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.losses.certificates import Certificate, certificate_of, check_klondike, check_loss
from fastsolve.losses.phrases import all_named
from fastsolve.losses.story import Story
from fastsolve.result import Stopped, Verdict, result_of
from fastsolve.rules import is_fresh
from fastsolve.solver import borrow_solver, return_solver

_LONGEST_TEXT = 1000  # Characters of reasons. A longer story is cut short.
_MOST_LISTED = 8  # Cards, in the summary of a story that is cut short.
_SLACK = 1  # A proof that names this many more variables than the least may still tell shorter.
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}
_NOT_LOST = {
    Verdict.WINNABLE: "This position can be won.",
    Verdict.UNKNOWN: "A limit ended the search before it knew whether this position can be won.",
}


@dataclass(frozen=True)
class Explanation:
    """Whether a Klondike position is lost, and why."""

    position: Klondike = field(repr=False)
    verdict: Verdict
    certificate: Certificate | None = field(hash=False)  # Only one that `check_loss` has accepted.
    cards: tuple[str, ...]  # Those that the certificate names.
    text: str = field(repr=False)  # Paragraphs for a player: the stuck cards, then the reasons.
    stopped: Stopped | None  # The limit that ended the search, if one did.
    _remedy: str = field(repr=False)

    @property
    def full_text(self) -> str:
        """The text with every step, however long. It is worked out when it is asked for."""
        if self.certificate is None:
            return self.text
        story = Story(self.position, self.certificate, thorough=True)
        return _paragraphs(story.headline, *story.points(), self._remedy)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, with all that the checker needs."""
        return {
            "position": self.position.to_dict(),
            "verdict": self.verdict.value,
            "certificate": self.certificate,
            "cards": list(self.cards),
            "text": self.text,
            "stopped": self.stopped,
        }


class _Telling(NamedTuple):
    is_cut: bool
    length: int
    text: str
    certificate: Certificate


def explain(
    position: Klondike,
    *,
    max_nodes: float | None = None,
    max_seconds: float | None = None,
    max_memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> Explanation:
    """Say why a Klondike position is lost, with a proof that `check_loss` accepts.

    The limits are those of `solve`, and hold for the verdict and the search for a proof together.
    Checking and wording the proof come after them. A loss may have no certificate: a limit cut
    in, or the search gave up. The text then says what is known.
    """
    check_klondike(position)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    solver = borrow_solver()
    try:
        answer, proofs, causes = engine.diagnose_klondike(solver, position._packed, limits)
    finally:
        return_solver(solver)
    result = result_of(answer, position.rules)
    verdict, stopped, remedy = result.verdict, result.stopped, _remedy(position, *causes)
    if verdict is not Verdict.UNWINNABLE:
        return Explanation(position, verdict, None, (), _NOT_LOST[verdict], stopped, "")
    told = _shortest_telling(position, [certificate_of(position, proof) for proof in proofs])
    if told is None:
        cause = "a limit ended the search for a proof" if stopped else "no short proof was found"
        text = _paragraphs(f"Every line of play loses, but {cause}.", remedy)
        return Explanation(position, verdict, None, (), text, stopped, remedy)
    cards, text = _cards_of(told.certificate), _paragraphs(told.text, remedy)
    return Explanation(position, verdict, told.certificate, cards, text, stopped, remedy)


def _shortest_telling(position: Klondike, certificates: list[Certificate]) -> _Telling | None:
    """The best story among those of the certificates that the checker accepts."""
    least = min(map(_size, certificates), default=0)
    tellings = [
        _tell(position, certificate)
        for index, certificate in enumerate(certificates)
        if _size(certificate) <= least + _SLACK and certificate not in certificates[:index]
    ]
    for told in sorted(tellings, key=lambda told: (told.is_cut, told.length)):
        with suppress(FastsolveError):  # It is too large for the checker.
            check_loss(position, told.certificate)
            return told
    return None


def _tell(position: Klondike, certificate: Certificate) -> _Telling:
    story = Story(position, certificate, thorough=False)
    points: list[str] = []
    for point in story.points():
        points.append(point)
        if sum(map(len, points)) > _LONGEST_TEXT:
            opening = points[0] if len(points[0]) <= _LONGEST_TEXT // 2 else ""
            text = _paragraphs(story.headline, opening, _summary(certificate))
            return _Telling(True, _size(certificate), text, certificate)
    text = _paragraphs(story.headline, *points)
    return _Telling(False, len(text), text, certificate)


def _summary(certificate: Certificate) -> str:
    cards, facts = _cards_of(certificate), len(certificate["never"])
    about = all_named(cards) if 0 < len(cards) <= _MOST_LISTED else f"{len(cards)} cards"
    return (
        f"The whole story is long. Its proof has {facts} fact{'s' * (facts != 1)}, about {about}."
    )


def _remedy(position: Klondike, passes: int, take_back_wins: bool, draw_one_wins: bool) -> str:
    """The changes of rule that are known to make the position winnable."""
    said = []
    if passes and position.rules.passes:
        more = passes - position.rules.passes
        if more == 1 and is_fresh(position) and passes in _ORDINALS:
            said.append(f"It can be won with a {_ORDINALS[passes]} pass.")
        else:
            amount = "one more pass" if more == 1 else f"{more} more passes, and no fewer"
            said.append(f"It can be won with {amount}.")
    if take_back_wins:
        said.append("It can be won if cards may come back from home.")
    if draw_one_wins:
        said.append("It can be won if a tap turns one card instead of three.")
    return " ".join(said)


def _cards_of(certificate: Certificate) -> tuple[str, ...]:
    names = (name for fact in certificate["never"] for name in [*fact, *fact.get("last", ())])
    return tuple(name for name in dict.fromkeys(names) if name in DECK)


def _size(certificate: Certificate) -> int:
    return sum(map(len, certificate["never"]))


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))

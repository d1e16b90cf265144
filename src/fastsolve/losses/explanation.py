"""Why a position is lost."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fastsolve._core import engine
from fastsolve.errors import FastsolveError
from fastsolve.klondike import Klondike
from fastsolve.limits import DEFAULT_MEMORY, Cancel, check_limits
from fastsolve.losses.certificates import (
    Certificate,
    cards_of,
    certificate_of,
    check_loss,
)
from fastsolve.losses.story import full_story, short_story, story_length
from fastsolve.result import Stopped, Verdict, result_of
from fastsolve.rules import is_fresh
from fastsolve.solver import borrowed_solver, check_klondike

_SLACK = 1.25  # A proof so many times the size of the smallest may still have the shortest story.
# With more facts, a story is nearly always cut short, so the smallest proof is best.
_MOST_FACTS_TOLD = 6
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}
_NOT_LOST = {
    Verdict.WINNABLE: "This position can be won.",
    Verdict.UNKNOWN: "A limit ended the search before it knew whether this position can be won.",
}


@dataclass(frozen=True)
class Explanation:
    """Whether a Klondike position is lost, and why. The words are worked out when they are read."""

    position: Klondike = field(repr=False)
    verdict: Verdict
    certificate: Certificate | None = field(hash=False)  # Only one that `check_loss` has accepted.
    stopped: Stopped | None  # The limit that ended the search, if one did.
    _remedy: str = field(repr=False)

    @property
    def cards(self) -> tuple[str, ...]:
        """Those that the certificate names."""
        return cards_of(self.certificate) if self.certificate else ()

    @cached_property
    def text(self) -> str:
        """Paragraphs for a player: the stuck cards, then the reasons or a summary of them."""
        return self._told(short_story)

    @cached_property
    def full_text(self) -> str:
        """The same with every step, however many."""
        return self._told(full_story)

    def _told(self, tell: Callable[[Klondike, Certificate], list[str]]) -> str:
        if self.verdict in _NOT_LOST:
            return _NOT_LOST[self.verdict]
        if self.certificate:
            story = tell(self.position, self.certificate)
        elif self.stopped:
            story = ["Every line of play loses, but a limit ended the search for a proof."]
        else:
            story = ["Every line of play loses, but no short proof of that was found."]
        return "\n\n".join(filter(None, [*story, self._remedy]))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, with all that the checker needs."""
        return {
            "position": self.position.to_dict(),
            "verdict": self.verdict.value,
            "certificate": deepcopy(self.certificate),
            "cards": list(self.cards),
            "text": self.text,
            "stopped": self.stopped,
        }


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
    Checking the proof comes after them. A loss may have no certificate: a limit cut in, or the
    search gave up. The text then says what is known.
    """
    check_klondike(position)
    limits = check_limits(max_nodes, max_seconds, max_memory, cancel)
    with borrowed_solver() as solver:
        answer, proofs, causes = engine.diagnose_klondike(solver, position._packed, limits)
    result = result_of(answer, position.rules)
    certificate = _choose(position, [certificate_of(position, proof) for proof in proofs])
    return Explanation(
        position, result.verdict, certificate, result.stopped, _remedy(position, *causes)
    )


def _choose(position: Klondike, certificates: list[Certificate]) -> Certificate | None:
    """Of the certificates that the checker accepts, the one with the shortest story."""
    least = min(map(_size, certificates), default=0)
    rivals = [
        certificate
        for index, certificate in enumerate(certificates)
        if _size(certificate) <= least * _SLACK and certificate not in certificates[:index]
    ]
    rivals.sort(key=_size)
    if len(rivals) > 1 and len(rivals[0]["never"]) <= _MOST_FACTS_TOLD:
        rivals.sort(key=lambda certificate: story_length(position, certificate))
    for certificate in rivals:
        with suppress(FastsolveError):  # It is too large for the checker.
            check_loss(position, certificate)
            return certificate
    return None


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


def _size(certificate: Certificate) -> int:
    return sum(map(len, certificate["never"]))

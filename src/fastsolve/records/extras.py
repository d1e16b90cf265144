"""What `--grade`, `--why` and `--best` add to the record of a Klondike deal."""

from collections.abc import Collection
from typing import Any

from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError
from fastsolve.jungle import Jungle
from fastsolve.klondike import Klondike
from fastsolve.limits import Limits
from fastsolve.play.grades import Grade, check_gradable, grade_winnable
from fastsolve.records.record import Record
from fastsolve.result import Verdict

# The keys of each, in the order of the columns.
EXTRAS = {"grade": ("level", "positions"), "why": ("certificate",), "best": ("home", "is_best")}


def check_extras(extras: Collection[str], position: Klondike | Jungle) -> None:
    if "grade" in extras:
        check_gradable(position)
    if extras and isinstance(position, Jungle):
        raise FastsolveError(f"--{min(extras)} is for Klondike, not Jungle")


def extras_of(
    extras: Collection[str], position: Klondike, verdict: Verdict, limits: Limits
) -> Record:
    """The search for a proof and that for a score each have the limits afresh."""
    names = "max_nodes", "max_seconds", "max_memory", "cancel"
    budget: dict[str, Any] = dict(zip(names, limits, strict=True))
    is_won = verdict is Verdict.WINNABLE
    record: Record = {}
    if "grade" in extras:
        record |= (grade_winnable(position) if is_won else Grade(None, None)).to_dict()
    if "why" in extras:
        from fastsolve.losses.explanation import explain

        is_lost = verdict is Verdict.UNWINNABLE
        record["certificate"] = explain(position, **budget).certificate if is_lost else None
    if "best" in extras:
        from fastsolve.scores import best_score

        record |= {"home": len(DECK), "is_best": True}
        if not is_won:
            score = best_score(position, **budget)
            record |= {"home": score.home, "is_best": score.is_best}
    return record

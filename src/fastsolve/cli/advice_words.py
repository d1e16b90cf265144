"""Advice in words, for a person with real cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from fastsolve.cli.output import counted, limit_text, percent
from fastsolve.fair.advice import Advice
from fastsolve.moves import Move
from fastsolve.steps import Step
from fastsolve.view import UNKNOWN, View


def chance_text(chance: float) -> str:
    return f"Chance: {percent(chance)} to win, remembering the stock and seeing no face-down card"


def ending_text(view: View, advice: Advice) -> str:
    """Why there is no move."""
    if advice.stopped:
        return f"{limit_text(advice.stopped)} ended the search."
    if view.is_won:
        return "The game is won."
    if len(view.unknown) <= 1:
        return "The game cannot be won."
    return "No way to turn up another card was found."


def directions(view: View, line: Sequence[Move]) -> Iterator[str]:
    """A sentence for each move of a plan, and one for each run of turns."""
    steps = []
    for move in line:
        steps.append(replace(view._describe(move), reveals=None))
        if not view._needs_reveals(move):
            view = view.play(move)
    for kind, group in groupby(steps, lambda step: step.kind):
        run = list(group)
        yield from [_turns_text(run)] if kind == "turn" else map(str, run)


def _turns_text(turns: Sequence[Step]) -> str:
    times = "once" if len(turns) == 1 else counted(len(turns), "time")
    top = turns[-1].cards[-1]
    return f"Turn the stock {times}" + ("." if top == UNKNOWN else f", to {top}.")

"""Advice in words, for a person with real cards, and the dialogue of `advise --follow`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from fastsolve.cli.output import counted, limit_text, show, show_board
from fastsolve.errors import FastsolveError
from fastsolve.fair.advice import Advice
from fastsolve.moves import Move
from fastsolve.steps import Step
from fastsolve.view import UNKNOWN, View

_LONGEST_ANSWER = 200
_HELP = "Answer with a card such as 7H or 10s; or undo, board or quit."


def chance_text(chance: float) -> str:
    """Only a certainty is rounded to 0% or 100%."""
    shown = chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)
    return f"Chance: {shown:.0%} to win, remembering the stock and seeing no face-down card"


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


class Follower:
    """Plays along with a real game: it says what to do, and asks which card turned up."""

    def __init__(self, view: View, advise: Callable[[View], Advice]) -> None:
        self._view, self._advise = view, advise
        self._question: Move | None = None  # The move from the view, if its card is still unknown.
        self._answered: list[tuple[View, Move]] = []

    def run(self) -> Advice | None:
        """The last advice, which has no move; or None if the player left before the end."""
        print(_HELP)
        try:
            while True:
                ending = None if self._question else self._direct()
                if ending:
                    print(ending_text(self._view, ending))
                    if self._view.is_won or not self._answered:
                        return ending
                if (ending or self._question) and not self._ask():
                    return ending
        finally:
            if not self._view.is_won:
                print()
                self._show()

    def _direct(self) -> Advice | None:
        """Give the next plan, and play it as far as its question. Returns advice with no move."""
        advice = self._advise(self._view)
        if advice.move is None or advice.chance is None:
            return advice
        line = (advice.move, *advice.plan)
        show("\n".join(["", chance_text(advice.chance), *directions(self._view, line)]))
        for move in line:
            if self._view._needs_reveals(move):
                self._question = move
            else:
                self._view = self._view.play(move)
        return None

    def _ask(self) -> bool:
        """Read answers until one changes the game. False if the player leaves."""
        while True:
            print(self._prompt(), end=" ", flush=True)
            line = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
            answer = line.strip()
            if line and not sys.stdin.isatty():
                print()
            if not line or answer.lower() in ("quit", "q", "stop", "exit"):
                return False
            if answer.lower() in ("undo", "u", "back"):
                if self._undo():
                    return True
            elif answer.lower() in ("board", "b"):
                self._show()
            elif not self._question:
                return False
            elif not answer:
                print(_HELP)
            elif self._reveal(self._question, answer):
                return True

    def _prompt(self) -> str:
        if not self._question:
            return "Type undo if the last card was wrong, or press Enter to end."
        step = self._view._describe(self._question)
        if step.kind != "turn":
            return f"Which card turned up in column {step.source}?"
        if len(step.cards) == 1:
            return "Which card did you turn?"
        return f"Which {len(step.cards)} cards did you turn, with the one now on top last?"

    def _reveal(self, move: Move, answer: str) -> bool:
        try:
            view = self._view.play(move, reveals=answer)
        except FastsolveError as error:
            print(f"{error}. {_HELP}")
            return False
        self._answered.append((self._view, move))
        self._view, self._question = view, None
        return True

    def _undo(self) -> bool:
        if not self._answered:
            print("There is no answer to take back.")
            return False
        self._view, self._question = self._answered.pop()
        print("Take back any move that you have made since that answer.")
        self._show()
        return True

    def _show(self) -> None:
        if self._question:
            print(f"# The board before {self._question}, whose card is not known yet.")
        show_board(self._view)

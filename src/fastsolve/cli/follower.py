"""The dialogue of `advise --follow`."""

import io
import sys
from collections.abc import Callable

from fastsolve.cli.advice_words import chance_text, directions, ending_text
from fastsolve.cli.output import show, show_board
from fastsolve.errors import FastsolveError
from fastsolve.fair.advice import Advice
from fastsolve.moves import Move
from fastsolve.view import View

_LONGEST_ANSWER = 200
_HELP = "Answer with a card such as 7H or 10s; or undo, board or quit."


class Follower:
    """Plays along with a real game: it says what to do, and asks which card turned up."""

    def __init__(self, view: View, advise: Callable[[View], Advice]) -> None:
        self._view, self._advise = view, advise
        self._question: Move | None = None  # The move from the view, if its card is still unknown.
        self._answered: list[tuple[View, Move]] = []

    def run(self) -> Advice | None:
        """The last advice, which has no move; or None if the player left before the end."""
        if isinstance(sys.stdin, io.TextIOWrapper):  # A stray byte is a wrong answer, no more.
            sys.stdin.reconfigure(errors="replace")
        print(_HELP)
        try:
            while True:
                ending = None if self._question else self._direct()
                if ending:
                    print(ending_text(self._view, ending))
                    if not self._answered:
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
            answer = _read_answer()
            if answer is None or answer.lower() in ("quit", "q", "stop", "exit"):
                return False
            if answer.lower() in ("undo", "u", "back"):
                if self._undo():
                    return True
            elif answer.lower() in ("board", "b"):
                self._show()
            elif not self._question:
                return False
            elif answer.lower() in ("", "help", "h", "?"):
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
            print(f"# The board before the last move ({self._question}), which is not answered.")
        show_board(self._view)


def _read_answer() -> str | None:
    """One line, however long, so that its rest never answers the next question. None at the end."""
    line = rest = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
    while len(rest) == _LONGEST_ANSWER and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_ANSWER)
    if not (line and sys.stdin.isatty()):
        print()  # No Enter was echoed.
    return line.removeprefix("\ufeff").strip() if line else None

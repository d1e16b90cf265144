"""The requests about a game in play. Each brings the whole game with it."""

from collections.abc import Callable

from fastsolve import FastsolveError, Game, Klondike, Verdict, review, solve
from fastsolve.web.boards import Reply, state_of, steps_of
from fastsolve.web.budget import Budget
from fastsolve.web.fields import Fields


def show(fields: Fields, budget: Budget) -> Reply:
    return state_of(fields.game())


def play(fields: Fields, budget: Budget) -> Reply:
    def play_line(game: Game) -> None:
        for move in fields.line("moves"):
            game.play(move)

    return _advance(fields.game(), play_line)


def send(fields: Fields, budget: Budget) -> Reply:
    """Move a card to its best place."""
    return _advance(fields.game(), lambda game: game.quick_play(fields.text("card")))


def rewind(fields: Fields, budget: Budget) -> Reply:
    """Undo all but the first `keep` moves."""
    game, keep = fields.game(), fields.integer("keep")
    if not 0 <= keep <= len(game.history):
        raise FastsolveError(f"keep must be from 0 to {len(game.history)}")
    _undo_to(game, keep)
    return state_of(game)


def advise(fields: Fields, budget: Budget) -> Reply:
    """The next good move. In a lost position, `keep` is how many moves still left a win."""
    game = fields.game()
    advice = game.hint(**budget.limits(0.5))
    return {
        "game": game.dumps(),  # Now with the plan that keeps hints from going in a circle.
        "verdict": advice.verdict,
        "move": advice.move and str(advice.move),
        "keep": _last_winnable(game, budget) if advice.verdict is Verdict.UNWINNABLE else None,
    }


def solution(fields: Fields, budget: Budget) -> Reply:
    position = fields.game().position
    result = solve(position, line="short", **budget.limits())
    return {
        "verdict": result.verdict,
        "length": result.length,
        "shortest": result.is_shortest,
        "nodes": result.nodes,
        "seconds": result.seconds,
        "steps": steps_of(position, result.line),
    }


def _advance(game: Game, act: Callable[[Game], object]) -> Reply:
    """The game after a player's action, and the steps there, with any that follow by themselves."""
    before, played = game.position, len(game.history)
    act(game)
    after = game.position
    if isinstance(after, Klondike) and not (any(after.face_down) or after.stock or after.waste):
        game.finish()
    return state_of(game) | {"steps": steps_of(before, game.history[played:])}


def _last_winnable(game: Game, budget: Budget) -> int | None:
    moves = game.history
    _undo_to(game, 0)
    return review(game.position, moves, **budget.limits()).losing_move


def _undo_to(game: Game, keep: int) -> None:
    for _ in range(len(game.history) - keep):
        game.undo()

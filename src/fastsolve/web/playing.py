"""The requests about a game in play. Each brings the whole game with it."""

from collections.abc import Callable

from fastsolve import (
    FastsolveError,
    Game,
    Jungle,
    Klondike,
    Verdict,
    advise,
    best_score,
    explain,
    review,
    solve,
)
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


def undo(fields: Fields, budget: Budget) -> Reply:
    """Take back the player's last move, with those that followed by themselves."""
    game = fields.game()
    game.undo()
    while game.history and _finishes_itself(game.position):
        game.undo()
    return state_of(game)


def rewind(fields: Fields, budget: Budget) -> Reply:
    """Undo all but the first `keep` moves."""
    game, keep = fields.game(), fields.integer("keep")
    if not 0 <= keep <= len(game.history):
        raise FastsolveError(f"keep must be from 0 to {len(game.history)}")
    _undo_to(game, keep)
    return state_of(game)


def hint(fields: Fields, budget: Budget) -> Reply:
    """The next good move or, in a lost position, when the win was lost."""
    game = fields.game()
    advice = game.hint(**budget.limits(0.5))
    reply: Reply = {
        "game": game.dumps(),  # Now with the plan that keeps hints from going in a circle.
        "verdict": advice.verdict,
        "move": advice.move and str(advice.move),
    }
    is_lost = advice.verdict is Verdict.UNWINNABLE
    return reply | (_look_back(game, budget) if is_lost else {"keep": None})


def fair_hint(fields: Fields, budget: Budget) -> Reply:
    """A move that sees no face-down card. Its `plan` comes back with the next request."""
    advice = advise(_klondike_of(fields.game()), plan=fields.line("plan"), **budget.limits())
    return advice.to_dict()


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


def why(fields: Fields, budget: Budget) -> Reply:
    """Why a position is lost, and how far it can still get."""
    position = _klondike_of(fields.game())
    explanation = explain(position, **budget.limits(0.5))
    reply: Reply = {"verdict": explanation.verdict, "text": explanation.text}
    if explanation.verdict is not Verdict.UNWINNABLE:
        return reply
    score = best_score(position, **budget.limits())
    return reply | {
        "cards": explanation.cards,
        "home": score.home,
        "upperBound": score.upper_bound,
        "steps": steps_of(position, score.line),
    }


def _klondike_of(game: Game) -> Klondike:
    if not isinstance(game.position, Klondike):
        raise FastsolveError("that is only for Klondike")
    return game.position


def _advance(game: Game, act: Callable[[Game], object]) -> Reply:
    """The game after a player's action, and the steps there, with any that follow by themselves."""
    before, played = game.position, len(game.history)
    act(game)
    if _finishes_itself(game.position):
        game.finish()
    return state_of(game) | {"steps": steps_of(before, game.history[played:])}


def _finishes_itself(position: Klondike | Jungle) -> bool:
    if isinstance(position, Jungle):
        return False
    return not (any(position.face_down) or position.stock or position.waste)


def _look_back(lost: Game, budget: Budget) -> Reply:
    """`keep` is how many moves still left a win. Without it, `neverWinnable` is proved or open."""
    moves = lost.history
    if not moves:
        return {"keep": None, "neverWinnable": True}
    _undo_to(lost, 0)
    found = review(lost.position, moves, **budget.limits())
    never = found.losing_move is None and found.stopped is None
    return {"keep": found.losing_move, "neverWinnable": never}


def _undo_to(game: Game, keep: int) -> None:
    for _ in range(len(game.history) - keep):
        game.undo()

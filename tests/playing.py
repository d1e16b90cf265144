"""Simulated players: one who follows hints, and one who moves at random."""

import random

from fastsolve import Verdict, hint, solve

LONGEST_GAME = 1_000  # No line of hints comes near it, so one that gets there is a loop.


def follow_hints(position, ask=hint):
    """The moves that hints lead to from a winnable position. They must end in a win."""
    moves, plan = [], ()
    while not position.is_won:
        found = ask(position, plan=plan)
        assert found.verdict == Verdict.WINNABLE, f"after {len(moves)} hints"
        assert len(moves) < LONGEST_GAME, "the hints go round in a circle"
        position, plan = position.play(found.move), found.plan
        moves.append(found.move)
    return moves


def is_winnable(position):
    return solve(position, line="none").verdict == Verdict.WINNABLE


def wander(position, seed, steps, keep=lambda position: True):
    """Try random moves, making those that lead to a position to keep. Returns it and the moves."""
    choose, moves = random.Random(seed).choice, []
    for _ in range(steps):
        if position.is_won or not position.moves():
            break
        move = choose(position.moves())
        if keep(position.play(move)):
            position = position.play(move)
            moves.append(move)
    return position, moves


def half_played(deal, seed):
    """A winnable position, up to 200 random moves from a winnable deal."""
    return wander(deal, seed, random.Random(seed).randrange(200), is_winnable)[0]

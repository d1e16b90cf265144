"""Positions and games as the page draws them."""

from collections.abc import Iterable

from fastsolve import Game, Jungle, Klondike, Move

Reply = dict[str, object]


def board_of(position: Klondike | Jungle) -> Reply:
    """The piles, and the legal moves, which are all that the page knows of the rules."""
    common = {"moves": [str(move) for move in position.moves()], "won": position.is_won}
    if isinstance(position, Jungle):
        return common | {
            "kind": "jungle",
            "rows": position.rows,
            "seated": position.seated,
            "redeals": position.rules.redeals,
        }
    return common | {
        "kind": "klondike",
        "columns": position.columns,
        "faceDown": position.face_down,
        "stock": position.stock,
        "waste": position.waste,
        "foundations": position.foundations,
        "draw": position.rules.draw,
        "passes": position.rules.passes,
    }


def steps_of(position: Klondike | Jungle, line: Iterable[Move]) -> list[Reply]:
    """Each move of a line, with the board after it."""
    steps: list[Reply] = []
    for move in line:
        position = position.play(move)
        steps.append({"move": str(move), "board": board_of(position)})
    return steps


def state_of(game: Game) -> Reply:
    """What the page shows of a game, and in `game` what it saves and sends back."""
    return {"game": game.dumps(), "played": len(game.history), "board": board_of(game.position)}

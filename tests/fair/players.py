"""A player who follows the advice, and a dealer who moves unknown cards about."""

from itertools import permutations

from fastsolve import Klondike, advise
from tests.playing import LONGEST_GAME


def shown_by(position, move):
    """What `View.play` takes as `reveals`."""
    step = position.describe(move)
    return step.cards if step.kind == "turn" else step.reveals


def plans_along(position, effort="quick", stock=True):
    """Each position at which a plan starts, with its advice. The last advice has no move."""
    view, moves = position.view(stock=stock), 0
    while (advice := advise(view, effort=effort)).move:
        yield position, advice
        for move in advice.move, *advice.plan:
            view = view.play(move, reveals=shown_by(position, move))
            position = position.play(move)
            moves += 1
        assert moves < LONGEST_GAME, "the advice goes round in a circle"
    yield position, advice


def last_position(position, **options):
    return list(plans_along(position, **options))[-1][0]


def placed(view, cards):
    """The position with these cards in the places of the unknown ones."""
    piles, cards = view.to_dict(), list(cards)
    for pile in *piles["columns"], piles["stock"], piles["waste"]:
        pile[:] = [card or cards.pop() for card in pile]
    return Klondike(**piles)


def every_placing(view):
    return [placed(view, cards) for cards in permutations(view.unknown)]

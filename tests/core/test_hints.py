"""The hint rule of Klondike under the default rules."""

import threading
from statistics import mean

import pytest

from fastsolve import Klondike, Verdict, hint
from tests import corpus, reference
from tests.playing import follow_hints, half_played, is_winnable, wander

LAST_GAME = 2_000 if corpus.FULL else 50


@pytest.fixture(scope="module")
def winnable():
    deals = {number: Klondike.deal(number) for number in range(1, LAST_GAME + 1)}
    return {number: deal for number, deal in deals.items() if is_winnable(deal)}


@pytest.mark.slow
def test_hints_win_from_the_deal(winnable):
    lengths = [reference.replay(deal, follow_hints(deal)) for deal in winnable.values()]
    assert mean(lengths) <= 145


@pytest.mark.slow
def test_hints_win_from_half_played_positions(winnable):
    starts = [half_played(deal, seed) for seed, deal in winnable.items()]
    assert mean(reference.replay(start, follow_hints(start)) for start in starts) <= 145


@pytest.mark.slow
def test_hints_win_after_a_detour_late_in_the_game(winnable):
    for seed, position in list(winnable.items())[:40]:
        for move in follow_hints(position)[: -20 - seed]:
            position = position.play(move)
        position, _ = wander(position, seed, 30, is_winnable)
        reference.replay(position, follow_hints(position))


def test_a_lost_position_has_no_hint():
    lost = 0
    for seed in range(1, 101):
        position, _ = wander(Klondike.deal(seed), seed, 60)
        found = hint(position)
        assert found.verdict == ("winnable" if is_winnable(position) else "unwinnable")
        assert (found.move is None) == (found.verdict == "unwinnable")
        lost += found.move is None
    assert 10 < lost < 90


def unplayed(position):
    return sum(position.face_down) + len(position.stock) + len(position.waste)


def after_one_card_move(position):
    """Every position that some taps and then one move of a card lead to."""
    for move in position.moves():
        if move.card:
            yield position.play(move)
    talon = len(position.stock) + len(position.waste)
    for _ in range(talon and talon + 1):
        position = position.play("turn")
        for move in position.moves():
            if move.card in position.waste:
                yield position.play(move)


def card_moves_to_progress(start, most):
    """By breadth-first search of all moves, with no pruning; None if it takes more than `most`."""
    layer = {start}
    for distance in range(1, most + 1):
        layer = {child for position in layer for child in after_one_card_move(position)}
        if any(unplayed(child) < unplayed(start) and is_winnable(child) for child in layer):
            return distance
        layer = {child for child in layer if unplayed(child) == unplayed(start)}
    return None


def test_the_prunings_lengthen_no_path_to_progress(winnable):
    distances = set()
    for position in list(winnable.values())[:30]:
        for move in follow_hints(position):
            before, position = position, position.play(move)
            prepares = move.target not in (None, "F") and unplayed(before) == unplayed(position)
            if prepares and (distance := card_moves_to_progress(before, 3)):
                assert card_moves_to_progress(position, 2) == distance - 1
                distances.add(distance)
    assert distances == {2, 3}


@pytest.mark.parametrize(
    ("limit", "amounts"), [("max_nodes", range(400)), ("max_memory", range(0, 2**21, 2**12))]
)
def test_a_limit_gives_unknown_or_the_same_hint(limit, amounts):
    position = Klondike.deal(14)
    found = {hint(position, **{limit: amount}) for amount in amounts}
    assert {(each.verdict, each.move) for each in found} == {
        (Verdict.UNKNOWN, None),
        (Verdict.WINNABLE, hint(position).move),
    }


def test_a_cancelled_hint_is_unknown():
    cancel = threading.Event()
    cancel.set()
    assert hint(Klondike.deal(14), cancel=cancel).verdict == Verdict.UNKNOWN

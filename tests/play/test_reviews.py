from itertools import accumulate

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, Verdict, review, solve
from fastsolve.play import reviews
from tests.playing import follow_hints, is_winnable, wander

THROWN_AWAY = "6S-5 7C-4 turn AS-F turn 7H-7 turn"  # Klondike 14, by its second move.


def summary(found):
    return found.verdict, found.losing_move, found.better, found.stopped


@pytest.mark.slow
@pytest.mark.parametrize(
    "deals",
    [
        [Klondike.deal(number) for number in range(1, 41)],
        [Klondike.deal(number, draw=3, passes=3, take_back=False) for number in range(1, 11)],
        [Jungle.deal(number) for number in range(1, 4)],
    ],
)
def test_review_agrees_with_solving_every_position(deals):
    blamed = 0
    for seed, deal in enumerate(deals, 1):
        _, moves = wander(deal, seed, 150)
        positions = list(accumulate(moves, lambda at, move: at.play(move), initial=deal))
        winnable = sum(map(is_winnable, positions))
        found = review(deal, moves)
        assert found.verdict == solve(positions[-1]).verdict
        if 0 < winnable < len(positions):
            assert found.losing_move == winnable - 1
            assert is_winnable(positions[found.losing_move].play(found.better))
            blamed += 1
        else:
            assert found.losing_move is found.better is None
    assert blamed >= 3


def test_nothing_is_blamed_in_a_win_or_a_deal_that_was_lost():
    deal = Klondike.deal(24)
    assert summary(review(deal, follow_hints(deal))) == (Verdict.WINNABLE, None, None, None)
    assert summary(review(deal, [])) == (Verdict.WINNABLE, None, None, None)
    for moves in ([], ["turn"] * 5):
        assert summary(review(Klondike.deal(12), moves)) == (Verdict.UNWINNABLE, None, None, None)


def test_one_budget_holds_for_all_searches_and_only_a_proof_blames(monkeypatch):
    spent = []

    def counting_solve(position, **options):
        result = solve(position, **options)
        spent.append(result.nodes)
        return result

    monkeypatch.setattr(reviews, "solve", counting_solve)
    deal, answers = Klondike.deal(14), set()
    review(deal, THROWN_AWAY)
    for max_nodes in range(sum(spent) + 2):
        spent.clear()
        found = review(deal, THROWN_AWAY, max_nodes=max_nodes)
        assert sum(spent) <= max_nodes
        answers.add((found.verdict, found.losing_move, found.stopped))
        if found.losing_move is not None:
            assert is_winnable(deal.play("6S-5").play(found.better))
    assert answers == {
        (Verdict.UNKNOWN, None, "nodes"),
        (Verdict.UNWINNABLE, None, "nodes"),
        (Verdict.UNWINNABLE, 1, None),
    }


def test_one_deadline_holds_for_all_searches(monkeypatch):
    clock, given = iter(range(100)), []

    def recording_solve(position, **options):
        given.append(options["max_seconds"])
        return solve(position, **options)

    monkeypatch.setattr(reviews, "monotonic", lambda: next(clock))
    monkeypatch.setattr(reviews, "solve", recording_solve)
    review(Klondike.deal(14), THROWN_AWAY, max_seconds=3)
    assert given[:3] == [2, 1, 0]


def test_bad_moves_are_named():
    with pytest.raises(FastsolveError, match="move 2: KS-F is not legal"):
        review(Klondike.deal(14), ["turn", "KS-F"])
    with pytest.raises(FastsolveError, match="move 1: 'fly' is not a move"):
        review(Klondike.deal(14), "fly")
    with pytest.raises(TypeError, match="moves"):
        review(Klondike.deal(14), None)
    with pytest.raises(TypeError, match="position"):
        review(14, [])


def test_a_set_of_moves_has_no_order_to_replay():
    with pytest.raises(TypeError, match="moves must be a sequence of moves, not set"):
        review(Klondike.deal(24), {"AC-F", "turn"})


@pytest.mark.parametrize("moves", [[], ["turn"]])
def test_a_set_of_one_move_or_none_needs_no_order(moves):
    assert review(Klondike.deal(24), set(moves)) == review(Klondike.deal(24), moves)

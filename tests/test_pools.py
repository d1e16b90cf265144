"""The Klondike deals of a seed are a promise: none of these numbers may ever change."""

import pickle
import threading
from itertools import islice

import pytest

from fastsolve import FastsolveError, Jungle, Klondike, find_deals, grade, solve
from fastsolve.pools import numbers_of
from tests.batch.helpers import worker_threads


def first(count, game=Klondike, **options):
    return list(islice(find_deals(game, **options), count))


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ({"seed": 1}, [28896329699, 28896330253, 28896330807]),
        ({"seed": -7, "level": "hard", "draw": 3}, [49735063679, 49735071049, 49735082841]),
    ],
)
@pytest.mark.parametrize("workers", [1, 3])
def test_pinned_pools(options, numbers, workers):
    assert [deal.number for deal in first(3, workers=workers, **options)] == numbers


@pytest.mark.parametrize(
    ("level", "rules"),
    [
        ("easy", {}),
        ("expert", {"take_back": False}),
        ("medium", {"draw": 3}),
        ("easy", {"passes": 2}),
    ],
)
def test_a_pool_is_every_deal_of_its_level_in_order(level, rules):
    found = first(4, level=level, seed=5, **rules)
    tried = numbers_of(5)[: numbers_of(5).index(found[-1].number) + 1]
    deals = {number: Klondike.deal(number, **rules) for number in tried}
    expected = {number: deal for number, deal in deals.items() if grade(deal).level == level}
    assert [(deal.number, deal.position) for deal in found] == list(expected.items())


def test_no_deal_is_lost_when_a_worker_hands_some_back(monkeypatch):
    expected = first(40, seed=2)
    monkeypatch.setattr("fastsolve.pools.PATIENCE", -1)
    assert first(40, seed=2, workers=2) == expected


@pytest.mark.parametrize("redeals", [0, 1])
def test_jungle(redeals):
    found = first(2, Jungle, seed=1, redeals=redeals, workers=1)
    assert [deal.position for deal in found] == [
        Jungle.deal(deal.number, redeals=redeals) for deal in found
    ]
    assert all(solve(deal.position, line="none").verdict == "winnable" for deal in found)


def test_without_a_seed_the_deals_are_random():
    assert first(2) != first(2)


def test_a_deal_pickles_and_is_plain_json():
    (deal,) = first(1, seed=1, draw=3)
    assert pickle.loads(pickle.dumps(deal)) == deal
    assert deal.to_dict() == {"number": str(deal.number), "position": deal.position.to_dict()}


def test_cancel_ends_the_stream_and_its_threads():
    cancel = threading.Event()
    deals = find_deals(Klondike, cancel=cancel)
    assert not worker_threads()
    next(deals)
    cancel.set()
    assert (list(deals), worker_threads()) == ([], [])


@pytest.mark.parametrize(
    ("game", "options", "error", "cause"),
    [
        (Jungle, {"level": "easy"}, FastsolveError, "only Klondike deals have a level"),
        (Jungle, {"draw": 3}, FastsolveError, "draw is not an option of Jungle"),
        (Klondike, {"level": "brutal"}, FastsolveError, "level must be one of"),
        (Klondike, {"passes": 0}, FastsolveError, "passes must be"),
        (Klondike, {"workers": 0}, FastsolveError, "workers must be"),
        (Klondike, {"seed": "1"}, TypeError, "seed"),
        (Klondike, {"cancel": True}, TypeError, "cancel"),
        ("klondike", {}, TypeError, "the class Klondike or Jungle"),
    ],
)
def test_bad_arguments_are_refused_at_once(game, options, error, cause):
    with pytest.raises(error, match=cause):
        find_deals(game, **options)

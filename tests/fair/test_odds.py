import json
import random
import threading

import pytest

from fastsolve import FastsolveError, Klondike, Odds, View, odds
from tests.core.klondike_samples import EVERY_RULE_SET, small_position
from tests.fair.players import every_placing
from tests.playing import is_winnable


def with_unknown(position, count, shuffler):
    piles = position.to_dict()
    places = [(piles["stock"], index) for index in range(len(position.stock))]
    for column, hidden in zip(piles["columns"], position.face_down, strict=True):
        places += [(column, row) for row in range(hidden)]
    for pile, index in shuffler.sample(places, min(count, len(places))):
        pile[index] = None
    return View(**piles)


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_few_placings_are_each_solved_once(rules):
    shuffler, mixed = random.Random(1), 0
    while mixed < 2:
        view = with_unknown(small_position(shuffler, 36, **rules), 4, shuffler)
        verdicts = [is_winnable(position) for position in every_placing(view)]
        won = sum(verdicts)
        assert odds(view, samples=len(verdicts)) == Odds(won, len(verdicts) - won, 0, True)
        assert odds(view).interval == (won / len(verdicts),) * 2
        mixed += 0 < won < len(verdicts)


def test_a_sample_is_fair_and_repeatable():
    shuffler = random.Random(2)
    views = (with_unknown(small_position(shuffler, 32, passes=1), 7, shuffler) for _ in range(99))
    view = next(view for view in views if 20 < odds(view, samples=100).won < 80)
    share = odds(view, samples=5040).interval[0]
    samples = [odds(view, samples=2000, seed=seed) for seed in (0, 0, 1, -1)]
    assert samples[0] == samples[1] != samples[2]
    for sample in samples:
        assert not sample.is_exact
        assert sample.won / 2000 == pytest.approx(share, abs=0.04)
        assert sample.interval[0] < sample.won / 2000 < sample.interval[1]


def test_a_position_is_not_peeked_at():
    lost = Klondike.deal(12)
    assert not is_winnable(lost)
    assert odds(lost, samples=50) == odds(lost.view(), samples=50)
    assert odds(lost, samples=50).won > 0
    assert odds(View(**lost.to_dict())) == Odds(0, 1, 0, True)


def test_a_limit_leaves_placings_unknown():
    view, cancel = with_unknown(Klondike.deal(24), 3, random.Random(0)), threading.Event()
    cancel.set()
    assert odds(view, max_nodes=0) == odds(view, cancel=cancel) == Odds(0, 0, 6, True)
    assert json.loads(json.dumps(odds(view, max_nodes=0).to_dict()))["interval"] == [0, 1]


@pytest.mark.parametrize(
    ("options", "error"),
    [({"samples": 0}, FastsolveError), ({"samples": 1.5}, TypeError), ({"seed": "1"}, TypeError)],
)
def test_bad_options_are_named(options, error):
    with pytest.raises(error, match=next(iter(options))):
        odds(Klondike.deal(1), **options)

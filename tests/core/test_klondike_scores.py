"""Best scores against unpruned search, and on full deals against what must hold of them."""

import csv
import itertools
from contextlib import suppress
from random import Random

import pytest

from fastsolve import FastsolveError, Klondike, Verdict, best_score, solve
from tests import corpus
from tests.core.klondike_samples import EFFORT, EVERY_RULE_SET, small_position
from tests.core.score_samples import home_after, lost_position, searched_alone, true_score
from tests.core.test_klondike_prunings import guarded, position_of
from tests.reference import TooBig

RULE_SETS = [
    *EVERY_RULE_SET,
    pytest.param({"draw": 1, "passes": 3}, id="draw1-passes3-back"),
    pytest.param({"draw": 3, "passes": 3}, id="draw3-passes3-back"),
    pytest.param({"draw": 3, "passes": 3, "take_back": False}, id="draw3-passes3-oneway"),
]
# The first dive and the widest relaxed game. A dive of one node makes many restarts.
SCHEDULES = [(10**6, -1), (10**6, 0), (1, -1), (1, 6), (3, 12)]

# Each position scores too little when the one condition that it guards is dropped from the core.
with (corpus.DATA / "score-prunings.tsv").open(encoding="utf-8", newline="") as file:
    GUARDS = list(csv.DictReader(file, delimiter="\t"))


def lost_deals(size, **rules):
    deals = (Klondike.deal(number, **rules) for number in itertools.count(1))
    lost = (deal for deal in deals if solve(deal, line="none").verdict == Verdict.UNWINNABLE)
    return list(itertools.islice(lost, size))


def assert_scores(position, most):
    score = best_score(position)
    assert (score.home, score.upper_bound, score.is_best) == (most, most, True), str(position)
    assert home_after(position, score.line) == most
    for schedule in SCHEDULES:
        home, line = searched_alone(position, *schedule)
        assert home == home_after(position, line) == most, str(position)


def test_known_scores():
    for row in corpus.rows("best-scores"):
        deal = Klondike.deal(row["game"], draw=int(row["draw"]), passes=int(row["passes"]))
        score = best_score(deal)
        assert (score.home, score.is_best) == (int(row["most_home"]), True), row
        assert home_after(deal, score.line) == score.home


@pytest.mark.slow
@pytest.mark.parametrize("row", GUARDS, ids=guarded)
def test_each_condition_keeps_its_score(row):
    position, most = position_of(row), int(row["most_home"])
    assert true_score(position, cap=300_000) == most
    assert_scores(position, most)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_lost_positions_score_as_in_unpruned_search(rules):
    random, compared = Random(str(rules)), 0
    while compared < 30 * EFFORT:
        position = lost_position(random, **rules)
        try:
            most = true_score(position, cap=5000)
        except TooBig:
            continue
        assert_scores(position, most)
        compared += 1


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_only_a_winnable_position_scores_52(rules):
    random = Random(str(rules))
    for _ in range(40 * EFFORT):
        position = small_position(random, random.choice((12, 24, 36)), **rules)
        home, line = searched_alone(position, *random.choice(SCHEDULES))
        assert home_after(position, line) == home
        assert (home == 52) == (solve(position, line="none").verdict == Verdict.WINNABLE)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_move_raises_the_best_score_of_a_full_deal(rules):
    """Along the best line the score stays, and one move off it the score is no higher."""
    random = Random(str(rules))
    for deal in lost_deals(3 * EFFORT, **rules):
        score = best_score(deal)
        assert score.is_best
        assert home_after(deal, score.line) == score.home
        later = deal.play(*score.line[: random.randint(0, len(score.line))])
        assert best_score(later).home == score.home
        assert all(best_score(later.play(move)).home <= score.home for move in later.moves())


@pytest.mark.slow
def test_stricter_rules_never_score_more():
    for deal in lost_deals(10 * EFFORT, draw=3):
        steps = [{}, {"passes": 3}, {"passes": 2}, {"passes": 2, "take_back": False}]
        scores = [best_score(deal.replace(**rules)).home for rules in steps]
        assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("rules", [{}, {"draw": 3}, {"passes": 1}], ids=str)
def test_no_move_of_a_card_can_be_left_out_of_the_line(rules):
    for deal in lost_deals(6, **rules):
        score = best_score(deal)
        for index, move in enumerate(score.line):
            if str(move) != "turn":
                with suppress(FastsolveError):  # A later move needs this one.
                    rest = score.line[:index] + score.line[index + 1 :]
                    assert deal.play(*rest).foundations != deal.play(*score.line).foundations

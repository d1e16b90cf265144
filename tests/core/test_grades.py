"""The grading search is frozen: none of these numbers may ever change."""

import pytest

from fastsolve import Klondike, grade, solve
from fastsolve.play.grades import count_positions
from tests import corpus


@pytest.mark.slow
def test_counts_in_each_order_and_their_median():
    for row in corpus.rows("klondike-grades"):
        deal = Klondike.deal(row["number"])
        counts = [count_positions(deal, order) for order in range(3)]
        assert counts == [int(row[f"order{order}"]) for order in "123"], row["number"]
        assert grade(deal).positions == int(row["grade"]), row["number"]


def test_sum_of_grades():
    assert sum(grade(Klondike.deal(number)).positions or 0 for number in range(1, 218)) == 561_869


@corpus.needs_full_corpus
def test_sum_of_ten_thousand_grades():
    grades = [grade(Klondike.deal(number)).positions for number in range(1, 10_001)]
    assert grades.count(None) == 951
    assert sum(filter(None, grades)) == 19_432_705


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "total"),
    [
        ({"draw": 3}, 86_020),
        ({"passes": 1}, 97_575),
        ({"passes": 3}, 68_593),
        ({"draw": 3, "passes": 3, "take_back": False}, 163_339),
        ({"take_back": False}, 73_041),
    ],
)
def test_sum_of_grades_under_other_rules(rules, total):
    grades = (grade(Klondike.deal(number, **rules)) for number in range(1, 41))
    assert sum(each.positions or 0 for each in grades) == total


@pytest.mark.parametrize(
    "rules", [{"draw": 3}, {"passes": 1}, {"draw": 3, "passes": 2}, {"take_back": False}]
)
def test_the_search_never_wins_a_lost_deal(rules):
    """It would, if it reached a card that no tap shows, or took a pass too many."""
    deals = (Klondike.deal(number, **rules) for number in range(1, 101))
    lost = [deal for deal in deals if solve(deal, line="none").verdict == "unwinnable"]
    assert {count_positions(deal, order, 1000) for deal in lost for order in range(3)} == {1000}


@pytest.mark.parametrize(("most", "count"), [(1, 1), (148, 148), (149, 149), (150, 149)])
def test_count_is_cut_off(most, count):
    assert count_positions(Klondike.deal(7), 0, most) == count

"""The grading search is frozen: none of these numbers may ever change."""

import pytest

from fastsolve import Klondike, grade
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


@pytest.mark.parametrize(("most", "count"), [(1, 1), (148, 148), (149, 149), (150, 149)])
def test_count_is_cut_off(most, count):
    assert count_positions(Klondike.deal(7), 0, most) == count

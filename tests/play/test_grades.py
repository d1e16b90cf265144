import pytest

from fastsolve import FastsolveError, Jungle, Klondike, grade, parse
from fastsolve.play import grades


@pytest.mark.parametrize(
    ("number", "level", "positions"),
    [
        (1, "easy", 64),
        (7, "medium", 87),
        (6, "hard", 5_907),
        (4, "expert", 15_001),
        (12, None, None),
    ],
)
def test_a_deal_has_its_grade_however_it_was_made(number, level, positions):
    deal = Klondike.deal(number)
    for found in (grade(deal), grade(parse(deal.to_text("deck")))):
        assert (found.level, found.positions) == (level, positions)


@pytest.mark.parametrize(
    ("count", "level"),
    [
        (70, "easy"),
        (71, "medium"),
        (2_000, "medium"),
        (2_001, "hard"),
        (15_000, "hard"),
        (15_001, "expert"),
    ],
)
def test_bounds_of_the_levels(monkeypatch, count, level):
    monkeypatch.setattr(grades, "count_positions", lambda deal, order: count)
    assert grade(Klondike.deal(1)).level == level


@pytest.mark.parametrize(
    ("count", "level"), [(400, "easy"), (401, "medium"), (2_001, "hard"), (15_001, "expert")]
)
def test_bounds_under_other_rules(monkeypatch, count, level):
    monkeypatch.setattr(grades, "_count_for_each_win", lambda deal: count)
    assert grade(Klondike.deal(24, draw=3)).level == level


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (Jungle.deal(24), "not Jungle"),
        (Klondike.deal(24).play("turn"), "fresh deal"),
        (Klondike.deal(24).play("AC-F"), "fresh deal"),
        (Klondike.deal(24).play("7D-4"), "fresh deal"),
    ],
)
def test_anything_else_is_refused(position, cause):
    with pytest.raises(FastsolveError, match=cause):
        grade(position)


def test_moving_the_first_column_spoils_a_deal_though_nothing_turns_up():
    deals = map(Klondike.deal, range(1, 100))
    deal, move = next((d, m) for d in deals for m in d.moves() if m.card == d.columns[0][0])
    with pytest.raises(FastsolveError, match="fresh deal"):
        grade(deal.play(move))


def test_wrong_type():
    with pytest.raises(TypeError, match="position"):
        grade(24)

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import FastsolveError, Jungle, Klondike
from tests.corpus import rows


def test_every_vector():
    checked = set()
    for row in rows("deal-vectors"):
        if row["game"] in ("klondike", "jungle"):
            numbering = row["source"].removesuffix("fc")
            if row["game"] == "klondike":
                position = Klondike.deal(row["number"], numbering=numbering)
            else:
                position = Jungle.deal(row["number"])
            assert position.to_text("deck") == row["cards"], row
            checked.add(numbering)
    assert checked == {"pysol", "greenfelt", "klondike-solver", "solvitaire"}


def test_a_negative_seed_as_text():
    deal = Klondike.deal(-2, numbering="klondike-solver")
    assert deal == Klondike.deal(" -2", numbering="klondike-solver")
    assert deal != Klondike.deal(2, numbering="klondike-solver")


@given(st.integers(0, math.factorial(52) - 1))
def test_exact_numbers_are_one_to_one(number):
    assert Klondike.deal(number, numbering="exact").to_text("exact") == str(number)


def test_rules_apply_under_any_numbering():
    rules = Klondike.deal(1, numbering="greenfelt", draw=3, passes=2, take_back=False).rules
    assert (rules.draw, rules.passes, rules.take_back) == (3, 2, False)


@pytest.mark.parametrize(
    "typed", ["#1234567", " 1 234 567\n", "1,234,567", "1.234.567", "123-45_67", "1\u00a0234567"]
)
def test_pysol_numbers_as_typed(typed):
    assert Klondike.deal(typed) == Klondike.parse(typed) == Klondike.deal(1234567)


def test_the_ms_prefix_matters_from_32000():
    assert Klondike.deal("MS 31999") == Klondike.deal(31999)
    assert Klondike.parse("#ms32000") == Klondike.deal("ms32000") != Klondike.deal(32000)


@pytest.mark.parametrize(
    ("number", "numbering", "cause"),
    [
        (0, "pysol", "start at 1"),
        (-5, "pysol", "start at 1"),
        ("-5", "pysol", "not a game number"),
        ("1e9", "pysol", "not a game number"),
        ("", "pysol", "not a game number"),
        ("9" * 4001, "pysol", "at most 4000 digits"),
        (10**5000, "pysol", "at most 4000 digits"),
        (f"ms{2**33}", "pysol", "end at 8589934591"),
        ("ms1", "greenfelt", "only PySolFC's numbers"),
        (2**32, "greenfelt", "run from 0 to 4294967295"),
        (2**31, "solvitaire", "to 2147483647"),
        (-1, "solvitaire", "-1 is not a deal"),
        (-1, "klondike-solver", "-1 is not a deal"),
        (math.factorial(52), "exact", "52! - 1"),
        (1, "vegas", "numbering must be one of"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "number",
)
def test_refusals(number, numbering, cause):
    with pytest.raises(FastsolveError, match=cause):
        Klondike.deal(number, numbering=numbering)


@pytest.mark.parametrize("number", [1.0, True, None, b"1"])
@pytest.mark.parametrize("numbering", ["pysol", "greenfelt"])
def test_a_wrong_type(number, numbering):
    with pytest.raises(TypeError, match="must be an integer"):
        Klondike.deal(number, numbering=numbering)

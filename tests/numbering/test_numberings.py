import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import FastsolveError, Jungle, Klondike
from fastsolve.cards import RANKS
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


def test_solvitaire_draws_again_as_boost_does():
    """One seed in millions has an output past the last bucket. This is one."""
    numpy = pytest.importorskip("numpy")
    seed = 5257882
    outputs = iter(numpy.random.RandomState(seed).randint(2**32, size=52, dtype="u4").tolist())
    pack = [rank + suit for rank in RANKS for suit in "CHSD"]
    for size in range(52, 1, -1):
        while (drawn := next(outputs) // (2**32 // size)) >= size:
            pass
        pack[size - 1], pack[drawn] = pack[drawn], pack[size - 1]
    assert next(outputs, None) is None
    deal = Klondike.deal(seed, numbering="solvitaire")
    assert (deal.stock, deal.columns[0]) == (tuple(pack[28:]), (pack[21],))


def test_a_negative_seed_as_text():
    deal = Klondike.deal(-2, numbering="klondike-solver")
    assert deal == Klondike.deal(" -2", numbering="klondike-solver")
    assert deal != Klondike.deal(2, numbering="klondike-solver")


@given(st.integers(0, math.factorial(52) - 1))
def test_exact_numbers_are_one_to_one(number):
    assert Klondike.deal(number, numbering="exact").to_text("exact") == str(number)


def test_the_microsoft_collection_deals_as_lonelybot_says():
    seed = 37529377358585594134454298882350599254635682470701937210952436445911
    exact = 6555618124709432518914756628087920429793617258659043425228908599455
    assert Klondike.deal(seed, numbering="microsoft-collection").to_text("exact") == str(exact)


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
        (math.factorial(52), "microsoft-collection", "52! - 1"),
        (-1, "microsoft-collection", "run from 0"),
        (1, "ms", "numbering must be one of"),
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

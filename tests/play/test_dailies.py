"""The deal of a date and level is a promise: none of these numbers may ever change."""

from datetime import date, datetime, timedelta
from hashlib import sha256

import pytest

from fastsolve import FastsolveError, Klondike, daily, grade, solve
from fastsolve.play.catalogue import print_catalogue
from fastsolve.play.dailies import read_catalogue
from tests import reference

LEVELS = ("easy", "medium", "hard", "expert")


@pytest.mark.parametrize(
    ("day", "numbers"),
    [
        (date.min, [2, 11, 16, 15]),
        (date(1999, 12, 31), [214, 607, 2605, 1062]),
        (date(2027, 1, 1), [692, 1833, 8301, 3455]),
        (datetime(2027, 1, 1, 23, 59), [692, 1833, 8301, 3455]),
        (date(2028, 2, 29), [10, 60, 111, 58]),
        (date.max, [112, 335, 1201, 517]),
    ],
)
def test_pinned_days(day, numbers):
    deals = [daily(day, level) for level in LEVELS]
    assert [deal.number for deal in deals] == numbers
    assert [deal.position for deal in deals] == [Klondike.deal(number) for number in numbers]


def test_pinned_catalogue():
    checksum = sha256(repr(read_catalogue()).encode()).hexdigest()
    assert checksum == "0a95c6f428bd2346b201a37309529f0647bbcbbc85bceb949d2dcc4c60123f80"


def test_pinned_catalogue_of_draw_three():
    checksum = sha256(repr(read_catalogue(3)).encode()).hexdigest()
    assert checksum == "9235eb760a3cc166b97191bf8a0ce6b3f136ea9d0fa45dcb8dd9492aad0e15a4"
    deal = daily(date(2027, 1, 1), "hard", draw=3)
    assert (deal.number, deal.position) == (4362, Klondike.deal(4362, draw=3))


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_deals_of_draw_three_have_their_level(level):
    deals = [Klondike.deal(number, draw=3) for number in read_catalogue(3)[level][::20]]
    assert [grade(deal).level for deal in deals] == [level] * 20


def test_no_deal_comes_back_within_400_days():
    last_seen = {}
    for day in range(1_300):
        for level in LEVELS:
            number = daily(date(2027, 1, 1) + timedelta(day), level).number
            assert day - last_seen.get(number, -400) >= 400
            last_seen[number] = day
    assert len(last_seen) == 1_600


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_every_deal_is_won_and_has_its_level(level):
    deals = [Klondike.deal(number) for number in read_catalogue()[level]]
    assert [grade(deal).level for deal in deals] == [level] * 400
    lines = [solve(deal).line for deal in deals]
    assert all(lines)
    for deal, line in zip(deals[::40], lines[::40], strict=True):
        reference.replay(deal, line)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_command_rebuilds_the_catalogue(capsys, draw):
    print_catalogue(days=5, draw=draw)
    rows = [LEVELS, *zip(*read_catalogue(draw).values(), strict=True)][:6]
    assert capsys.readouterr().out == "".join("\t".join(map(str, row)) + "\n" for row in rows)


def test_bad_arguments():
    with pytest.raises(FastsolveError, match="level must be one of easy, medium, hard, expert"):
        daily(date(2027, 1, 1), "brutal")
    with pytest.raises(TypeError, match="level"):
        daily(date(2027, 1, 1), ["easy"])
    with pytest.raises(TypeError, match="date"):
        daily("2027-01-01", "easy")

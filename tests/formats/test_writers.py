import pickle
from dataclasses import asdict

import pytest
from hypothesis import given

from fastsolve import FastsolveError, Jungle, Klondike, Move, parse, solve
from fastsolve.formats.request import FORMATS
from tests.formats.samples import DEAL, SAMPLES, jungles, klondike_deals, klondikes, sample

FOR_ANY_POSITION = ["board", "solvitaire", "diagram"]
FOR_FRESH_DEALS = [format for format in FORMATS if format not in FOR_ANY_POSITION]


@given(klondikes | jungles)
def test_board_repr_and_pickle_hold_everything(position):
    for copy in parse(str(position)), eval(repr(position)), pickle.loads(pickle.dumps(position)):
        assert copy == position
        assert (copy.rules, hash(copy)) == (position.rules, hash(position))


@given(klondike_deals)
def test_every_format_holds_a_fresh_deal(deal):
    for format in FORMATS:
        text = deal.to_text(format)
        assert parse(text, format=format, **asdict(deal.rules)) == deal
        if format not in ("exact", "minimalklondike", "integers"):
            assert parse(text, **asdict(deal.rules)) == deal


@given(klondikes)
def test_a_writer_holds_a_position_or_refuses_it(position):
    for format in FORMATS:
        try:
            text = position.to_text(format)
        except FastsolveError:
            assert format in FOR_FRESH_DEALS
        else:
            assert parse(text, format=format, **asdict(position.rules)) == position


def test_every_position_on_the_way_to_a_win_reads_back():
    position = DEAL
    for move in solve(DEAL).line:
        position = position.play(move)
        assert {parse(position.to_text(format)) for format in FOR_ANY_POSITION} == {position}
    assert position.is_won


@given(jungles)
def test_a_grid_reads_back(position):
    assert parse(position.to_text("deck")).rows == position.rows


@pytest.mark.parametrize("format", FOR_FRESH_DEALS)
@pytest.mark.parametrize("move", ["turn", "AC-F", "7D-4"])
def test_a_played_position_is_refused_by_name(format, move):
    with pytest.raises(FastsolveError, match=f"format {format} holds only a fresh deal"):
        DEAL.play(move).to_text(format)


def test_other_refusals():
    with pytest.raises(FastsolveError, match="format digits holds only Klondike"):
        Jungle.deal(1).to_text("digits")
    with pytest.raises(FastsolveError, match="format must be one of board, deck"):
        DEAL.to_text("png")


@pytest.mark.parametrize(
    ("format", "name"),
    [
        ("digits", "shootme-digits.txt"),
        ("exact", "lonelybot-exact.txt"),
        ("minimalklondike", "minimalklondike-cards.txt"),
        ("pysol", "pysol-board-t.txt"),
        ("solvitaire", "solvitaire.json"),
    ],
)
def test_writers_write_what_the_other_programs_read(format, name):
    assert DEAL.to_text(format).split() == sample(name).split()


def stored_positions():
    klondike = Klondike.deal(24, draw=3, passes=3, take_back=False)
    for move in "AC-F", "turn", "AD-F", "turn":
        klondike = klondike.play(move)
    return klondike, Jungle.deal(24).play("8H-a8")


def test_boards_of_version_1():
    names = "klondike-board-v1.txt", "jungle-board-v1.txt"
    for name, position in zip(names, stored_positions(), strict=True):
        assert parse(sample(name)) == position
        assert f"{position}\n" == sample(name)


def test_a_stored_pickle():
    stored = (SAMPLES / "positions-v1.pickle").read_bytes()
    assert pickle.loads(stored) == (*stored_positions(), Move("7H-3"))


def test_an_old_pickle_is_checked_like_any_text():
    with pytest.raises(FastsolveError, match="missing: 5C; doubled: 6C"):
        pickle.loads((SAMPLES / "positions-v1.pickle").read_bytes().replace(b"5C", b"6C"))

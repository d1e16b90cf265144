"""Every way in gives the same position, and faulty data gets an error on each of them."""

import json
import pickle
import random
from array import array
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastsolve import DECK, FastsolveError, Jungle, Klondike, parse, solve, solve_array, win_rate
from fastsolve.formats import Request
from fastsolve.formats.board import read_as_written
from tests.fuzz import building
from tests.fuzz.checks import check_position, check_solve

NODES = 500

decks = st.integers(0).map(lambda seed: random.Random(seed).sample(range(52), 52))
positions = st.integers(0).map(lambda seed: building.position(random.Random(seed).randrange))
rule_sets = st.fixed_dictionaries(
    {},
    optional={
        "draw": st.sampled_from([1, 3]),
        "passes": st.sampled_from([None, 1, 3]),
        "take_back": st.booleans(),
    },
)
junk = st.recursive(
    st.sampled_from(
        [*DECK[::5], "10h", "1C", "AX", "\0\0", "\u0141C", 2**32, 2**70, None, True, 1.0]
    )
    | st.integers(-2, 300)
    | st.text(max_size=3)
    | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=8) | st.tuples(inner),
    max_leaves=8,
)


def same_by_every_route(position):
    game = type(position)
    plain = json.loads(json.dumps(position.to_dict()))
    assert plain == position.to_dict()
    pickles = [pickle.dumps(position, protocol) for protocol in (0, pickle.HIGHEST_PROTOCOL)]
    for other in (
        game(**plain),
        parse(str(position)),
        position.replace(),
        *map(pickle.loads, pickles),
    ):
        assert (other, other.rules, other.to_dict()) == (position, position.rules, plain)


def same_result_in_an_array(position, deck, **options):
    [row] = solve_array(type(position), decks=[deck], line="first", max_nodes=NODES, **options)
    result = solve(position, max_nodes=NODES)
    assert row[["winnable", "unwinnable", "nodes", "length"]].item() == (
        result.verdict == "winnable",
        result.verdict == "unwinnable",
        result.nodes,
        result.length or -1,
    )


def forms_of(deck):
    names = [DECK[card] for card in deck]
    typed = [name.replace("T", "10").lower() for name in names]
    return names, typed, iter(deck), bytes(deck), array("h", deck), np.array(deck), np.array(names)


@given(positions)
def test_a_position_by_every_route(position):
    same_by_every_route(position)


@settings(max_examples=30)
@given(decks, rule_sets)
def test_a_klondike_deck_by_every_route(deck, rules):
    columns = [deck[n * (n + 1) // 2 :][: n + 1] for n in range(7)]
    position = Klondike(columns=columns, face_down=range(7), stock=deck[28:], **rules)
    assert {Klondike.from_deck(form, **rules) for form in forms_of(deck)} == {position}
    line = " ".join(DECK[card] for card in deck)
    assert position.to_text("deck") == line
    assert parse(line, **rules) == Klondike.parse(line, **rules) == position
    same_by_every_route(position)
    same_result_in_an_array(position, deck, **rules)

    in_rows = [column[row] for row in range(7) for column in columns[row:]] + deck[28:]
    assert Klondike.from_deck(in_rows, order="rows", **rules) == position
    same_result_in_an_array(position, in_rows, order="rows", **rules)


@settings(max_examples=30)
@given(decks)
def test_a_jungle_deck_by_every_route(deck):
    aces = [card for card in deck if card % 13 == 0]
    cells = [None if card in aces else card for card in deck]
    position = Jungle(rows=[[ace, *cells[13 * row :][:13]] for row, ace in enumerate(aces)])
    assert {Jungle.from_deck(form) for form in forms_of(deck)} == {position}
    same_by_every_route(position)
    same_result_in_an_array(position, deck)


def damaged(value, data):
    """With junk in place of it, or of one of its parts, or with a part dropped or doubled."""
    if not (isinstance(value, list) and value and data.draw(st.integers(0, 5))):
        return data.draw(junk)
    at = data.draw(st.integers(0, len(value) - 1))
    parts = data.draw(st.sampled_from([[damaged(value[at], data)], [], [value[at]] * 2]))
    return [*value[:at], *parts, *value[at + 1 :]]


@pytest.mark.slow
@settings(max_examples=150)
@given(positions, st.data())
def test_faulty_piles_are_refused_or_sound(position, data):
    plain = position.to_dict()
    key = data.draw(st.sampled_from(list(plain)))
    try:
        found = type(position)(**plain | {key: damaged(plain[key], data)})
    except (FastsolveError, TypeError):
        return
    check_position(found)
    check_solve(found, "first", "actions", max_nodes=NODES)


@given(st.sampled_from([Klondike, Jungle]), decks, st.data())
def test_a_faulty_deck_is_refused(game, deck, data):
    faulty = damaged(deck, data)
    with suppress(FastsolveError, TypeError):  # The junk may be the card that it replaces.
        assert game.from_deck(faulty) == game.from_deck(deck)
    with suppress(FastsolveError, TypeError):
        solve_array(game, decks=[deck, faulty], max_nodes=0)
        assert faulty == deck


@pytest.mark.parametrize("cards", [set(DECK), " ".join(DECK), dict.fromkeys(DECK), 52, None])
def test_a_deck_is_a_sequence(cards):
    with pytest.raises(TypeError, match="a deck must be a sequence"):
        Klondike.from_deck(cards)


@pytest.mark.parametrize("game", [Klondike, Jungle])
def test_the_column_labels_of_a_data_frame_are_not_taken_for_its_cards(game):
    deck = range(51, -1, -1)
    frame = pd.DataFrame([deck])
    assert game.from_deck(frame.iloc[0]) == game.from_deck(deck)
    with pytest.raises(TypeError, match="a card must be a string or an integer"):
        game.from_deck(frame)


def test_a_data_frame_gives_its_rows():
    deal = Jungle.deal(24, redeals=0)
    assert Jungle(rows=pd.DataFrame(deal.rows, dtype=object)) == deal


def test_a_scalar_of_numpy_stands_for_its_value():
    rules = pd.DataFrame({"draw": [3], "take_back": [False]}).to_records(index=False)[0]
    deal = Klondike.deal(24, draw=rules["draw"], take_back=rules["take_back"])
    assert json.dumps(deal.rules.to_dict()) == '{"draw": 3, "passes": null, "take_back": false}'
    assert parse(str(deal), take_back=np.False_) == deal
    assert win_rate(Klondike, range(1, 4), fair=np.False_) == win_rate(Klondike, range(1, 4))
    assert deal.view(stock=np.False_) == deal.view(stock=False)
    assert deal.view().play("AC-F", reveals=np.array(1)).columns[2] == (None, "2C")
    assert solve(deal, max_nodes=np.float32(3), max_seconds=np.float16(1000)).nodes == 3
    with pytest.raises(TypeError, match="take_back must be True or False, not int8"):
        deal.replace(take_back=np.int8(1))
    with pytest.raises(TypeError, match="max_nodes must be a number"):
        solve(deal, max_nodes=np.True_)


@pytest.mark.parametrize("card", [True, 1.0, None, b"2C"])
def test_a_card_is_a_name_or_an_integer(card):
    with pytest.raises(TypeError, match="a card must be a string or an integer"):
        Klondike.from_deck([0, card, *range(2, 52)])


def test_only_a_card_is_read_as_one():
    letters = [*map(chr, range(32, 127)), "\u0141", "\u0143"]
    for word in (rank + suit for rank in letters for suit in letters):
        if word.upper() not in DECK:
            with pytest.raises(FastsolveError, match="is not a card"):
                Klondike.from_deck([word])


def test_a_pickle_is_checked_again():
    stored = pickle.dumps(Klondike.from_deck(DECK))
    with pytest.raises(FastsolveError, match="doubled: KS"):
        pickle.loads(stored.replace(bytes([49, 50, 51]), bytes([49, 51, 51])))


@given(positions)
def test_a_board_reads_the_same_as_written_and_as_typed(position):
    is_miniature = isinstance(position, Jungle) and len(position.rows[0]) < 14
    assert (read_as_written(str(position), Request()) is None) == is_miniature
    assert parse(str(position)) == parse(str(position).lower()) == position


class Puzzle(Klondike):
    pass


def test_a_pickle_keeps_a_subclass():
    copied = pickle.loads(pickle.dumps(Puzzle.deal(24)))
    assert (type(copied), copied) == (Puzzle, Klondike.deal(24))

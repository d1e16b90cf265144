"""What is wrong or ambiguous is refused with its cause and its place."""

import pickle
import re
import textwrap
import tracemalloc
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastsolve import FastsolveError, Jungle, Klondike, parse
from fastsolve.formats.request import FORMATS
from tests.formats.samples import DEAL, GRID, SAMPLES, sample
from tests.fuzz.checks import check_text

DECK = sample("deck-line.txt")
JSON = sample("solvitaire.json")
MIDGAME = sample("midgame-solvitaire.json")
DIGITS = sample("shootme-digits.txt").strip()
DIAGRAM = sample("klondike-solver-diagram.txt")
COLON_DIAGRAM = sample("klondike-solver-pysol-diagram.txt")
PYSOL = sample("pysol-board-t.txt")
ROWS = sample("jungle-pysol-24.txt")
BOARD = str(DEAL)
SCREEN_ROWS = [" ".join(filter(None, row)) for row in zip_longest(*DEAL.columns)]

REFUSALS = [
    ("", "the text is empty"),
    (" \n\t\n", "the text is empty"),
    ("# to do", "empty, but for comments"),
    ("24", "name klondike or jungle"),
    ("klondike 24\n25", "line 2: a second number"),
    ("klondike 0", "game numbers start at 1"),
    ("klondike game: 24", "name the numbering"),
    (DECK[: 31 * 3], "found 31 (missing: 7C KC 3D 4D 6D 8D 9D TD JD QD 2H 3H 4H 8H JH AS 3S"),
    (DECK.replace("7H", "7D"), "missing: 7H; doubled: 7D"),
    (DECK + "5C", "doubled: 5C"),
    ("Title\n\n" + DECK.replace("7H", "7X"), "line 3: '7X' is not a card"),
    (DECK.replace("5C", "5X").replace(" ", "\n"), "line 1: '5X' is not a card"),
    (DECK + DECK, "line 2: a second deal"),
    ("Rules: draw 3\n" + DECK, "line 1: only a board states its rules"),
    ("\n".join(map(" ".join, [DEAL.stock, *DEAL.columns])), "not in the order of a deck line"),
    ("\n".join([*SCREEN_ROWS, " ".join(DEAL.stock)]), "not in the order of a deck line"),
    (textwrap.fill(DECK, 39), "put it on one line"),
    (ROWS.replace(" --", ""), "this grid has no gaps"),
    (ROWS.replace(" --", "").replace(" ", ","), "this grid has no gaps"),
    (ROWS.replace(" --", "", 1), "row a has 13 cells where another has 14"),
    (" ".join(ROWS.split()).replace(" --", "", 1), "expected 4 gaps, found 3"),
    (" ".join(ROWS.split()).replace(" KD", ""), "missing: KD"),
    (ROWS.replace(" --", "", 1).replace("--", "").replace(" ", ","), "row a has 13 cells"),
    (ROWS.replace("AC JS", "JS AC"), "row b starts with JS, not with an Ace"),
    (re.sub("A. ", "", ROWS), "Gaps"),
    (JSON.upper(), "no card is face down"),
    (JSON.replace('"7h"', '"##"'), "column 2: '##' is not a card; the solver must see"),
    (JSON.replace('"7h"', "7"), "column 2: 7"),
    (JSON.replace('"2d"', '"2D"'), "column 3 has 9S face down on a face-up card"),
    (JSON.replace('"9H"', '"9h"'), "column 2 has its top card, 9H, face down"),
    (JSON.replace("stock", "cells"), "key 'cells' is none of"),
    (JSON.replace("waste", "stock"), "has 'stock' twice"),
    (JSON.replace('"waste": []', '"waste": "5C"'), "waste must be a list"),
    (JSON.replace('"waste": [],', '"waste": []'), "line 4: the JSON is broken"),
    (JSON.replace("}", ""), "at the end"),
    ("{}", 'with "tableau piles"'),
    (MIDGAME.replace('"2D", ', "").replace('"10C"', '"10C", "2D"'), "has 4D but not 2D"),
    (f"klondike {DIGITS[:93]}", "these digits are cards"),
    (DIGITS[:93], "expected 156 digits for 52 cards, found 93 (31 cards)"),
    (DIGITS[:150] + "145" + DIGITS[153:], "card 51 is '145'"),
    (DIGITS[:153] + "051", "missing: AS; doubled: 5C"),
    (DIAGRAM.replace("-7H", "-7"), "line 3: '7' is not a card"),
    (DIAGRAM + DIAGRAM, "line 14"),
    (COLON_DIAGRAM.replace(": 5C\n", ""), "expected 7 columns that start with ':', found 6"),
    (COLON_DIAGRAM.replace("H-0", "H0"), "line 1: 'H0' is not a foundation"),
    (PYSOL.replace("<7H>", "7H"), "all but the last of each in <>"),
    (PYSOL.replace("<7H>", ""), "missing: 7H"),
    (BOARD.replace("v1", "v2"), "version '2'; this release reads version 1"),
    (BOARD.replace("Waste", "Waist"), "line 5: 'Waist: --' starts with none of"),
    (BOARD.replace("1: 5C\n", ""), "no line that starts with '1:'"),
    (BOARD.replace("2:", "1:"), "line 7: a second '1:'"),
    (BOARD.replace("draw 1", "draw 2"), "draw must be 1 or 3"),
    (BOARD.replace("draw 1", "drew 1"), "line 2: 'drew' is none of the rules"),
    (BOARD.replace("yes", "maybe"), "'maybe' is not a value for take-back"),
    (BOARD.replace(" yes", ""), "take-back must have one value"),
    (BOARD.replace("-- -- -- --", "AC 2C"), "2C is a second top card"),
    (f"{BOARD}\n{BOARD}", "line 13: a second board"),
    (str(GRID).replace("redeals 0", "redeals 2"), "redeals must be 0 or 1"),
    *((pickle.dumps("PySolFC", n).decode("latin-1"), "give the game's number") for n in range(6)),
    ("\x00\x01", "binary data"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_faulty_text(text, cause):
    with pytest.raises(FastsolveError, match=re.escape(cause)):
        parse(text)


@pytest.mark.parametrize(
    ("read", "text", "options", "cause"),
    [
        (Klondike.parse, DIGITS[:93], {}, "31 cards"),
        (Klondike.parse, DIGITS, {"format": "deck"}, "digits are cards"),
        (Klondike.parse, ROWS.replace(" --", ""), {}, "looks like a Jungle grid"),
        (Klondike.parse, textwrap.fill(DECK, 39), {"format": "deck"}, "never in four rows"),
        (Klondike.parse, str(GRID), {}, "this is a Jungle deal, not Klondike"),
        (Jungle.parse, BOARD, {}, "this is a Klondike deal, not Jungle"),
        (Jungle.parse, DECK.strip(), {}, "this is a Klondike deal|no gaps"),
        (Jungle.parse, str(Jungle.deal(24)), {"number": 25}, "number=24, but 25 was given"),
        (Jungle.parse, str(GRID), {"number": 24}, "redeals=0"),
        (Jungle.parse, "AC 2C -- AD -- 2D AH 2S 2H AS -- --", {"number": 1}, "takes no number"),
        (parse, BOARD, {"draw": 3}, "the text has draw=1, but 3 was given"),
        (parse, str(Klondike.deal(1, passes=2)), {"passes": None}, "passes=2, but None"),
        (parse, ROWS, {"draw": 3}, "draw is not an option of Jungle"),
        (parse, ROWS, {"redeals": 1}, "needs a number"),
        (parse, DECK, {"redeals": 0}, "redeals is not an option of Klondike"),
        (parse, DECK, {"draw": 0}, "draw must be 1 or 3"),
        (parse, DECK, {"passes": 0}, "passes must be from 1 to 255"),
        (parse, DECK, {"format": "pdf"}, "format must be one of"),
        (parse, DECK, {"format": "exact"}, "is not a number"),
        (parse, "9" * 68, {"format": "exact"}, "run from 0 to 52! - 1"),
    ],
)
def test_options_that_do_not_fit(read, text, options, cause):
    with pytest.raises(FastsolveError, match=cause):
        read(text, **options)


@pytest.mark.parametrize(
    "call",
    [
        lambda: parse(DECK.encode()),
        lambda: parse(None),
        lambda: parse(DECK, format=1),
        lambda: parse(BOARD, draw=True),
        lambda: parse(BOARD, take_back=1),
        lambda: parse(ROWS, number=24.0),
    ],
)
def test_a_wrong_type(call):
    with pytest.raises(TypeError, match="must be"):
        call()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5C " * 1_000_000, "the limit is 100,000 characters"),
        ('{"stock": ' + "[" * 50_000, "the limit is 20 levels"),
        ('{"stock": ["' + "]" * 20_000 + '",' + "[" * 20_000, "the limit is 20 levels"),
        ('{"tableau piles": ' + "9" * 50_000 + "}", "must be a list"),
        ("klondike " + "9" * 50_000, "at most 4000 digits"),
    ],
    ids=["text", "nesting", "hidden nesting", "JSON number", "game number"],
)
def test_limits(text, cause):
    parse(JSON)  # So that imports are not counted.
    tracemalloc.start()
    try:
        with pytest.raises(FastsolveError, match=cause):
            parse(text)
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()


TEXTS = [path.read_text() for path in sorted(SAMPLES.iterdir()) if path.suffix != ".pickle"]
pieces = st.sampled_from([*'\n ,;:#<>-[]{}"0', "--", "AS", "Talon:", "==>", "a:"]) | st.text()


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(TEXTS))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces) + text[start + draw(st.integers(0, 200) | st.just(0)) :]
    return text


@pytest.mark.slow
@settings(max_examples=500)
@given(damaged() | st.lists(pieces).map("".join), st.none() | st.sampled_from(FORMATS))
def test_any_text_gives_a_position_or_our_error(text, format):
    check_text(text, format)

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import FastsolveError, Jungle, Klondike, Step
from tests.fuzz import building

DEAL = Klondike.deal(24, draw=3)


def places(position):
    """Where each card lies, as a step names it."""
    if isinstance(position, Jungle):
        rows = zip("abcd", position.rows, strict=True)
        return {card: f"{name}{n}" for name, row in rows for n, card in enumerate(row, 1) if card}
    piles = {str(n): column for n, column in enumerate(position.columns, 1)}
    piles |= {"stock": position.stock, "waste": position.waste}
    return {card: name for name, pile in piles.items() for card in pile}


def hidden(position):
    if isinstance(position, Jungle):
        return set()
    piles = zip(position.columns, position.face_down, strict=True)
    return {card for column, count in piles for card in column[:count]}


@given(st.integers(0))
def test_a_step_is_all_that_changes(seed):
    position = building.position(random.Random(seed).randrange)
    for move in position.moves():
        step, later = position.describe(move), position.play(move)
        if step.kind != "redeal":
            before, after = places(position), places(later)
            ways = {card: (before.get(card, "F"), after.get(card, "F")) for card in before | after}
            moved = {card: way for card, way in ways.items() if way[0] != way[1]}
            assert moved == dict.fromkeys(step.cards, (step.source, step.target))
            assert hidden(position) - hidden(later) == {step.reveals} - {None}


@pytest.mark.parametrize(
    ("played", "move", "sentence"),
    [
        ("", "AC-F", "Move AC from column 3 to the foundation, turning up 9S."),
        ("7D-4", "8C-2", "Move 8C 7D from column 4 to column 2, turning up 5S."),
        ("", "turn", "Turn TC TS AD from the stock."),
        ("turn", "AD-F", "Move AD from the waste to the foundation."),
        ("turn " * 8, "turn", "Turn the waste over."),
    ],
)
def test_sentences(played, move, sentence):
    assert str(DEAL.play(*played.split()).describe(move)) == sentence


def test_a_turnover_has_the_whole_waste():
    assert DEAL.play(*["turn"] * 8).describe("turn") == Step(
        "turnover", DEAL.stock, "waste", "stock"
    )


def test_jungle_steps():
    deal = Jungle.deal(24)
    assert str(deal.describe("8H-a8")) == "Move 8H from c14 to a8."
    stuck = [[f"A{suit}", *(rank + suit for rank in "23456789TJQK"), None] for suit in "CDHS"]
    stuck[0][-2], stuck[1][-2] = "KD", "KC"
    deal = Jungle(rows=stuck, number=24)
    assert deal.describe("redeal") == Step("redeal", (), None, None, None)
    assert str(deal.describe("redeal")).startswith("Redeal")


def test_an_illegal_move_has_no_step():
    with pytest.raises(FastsolveError, match="5C-2 is not legal"):
        DEAL.describe("5C-2")

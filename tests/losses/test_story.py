"""The words: what they are for some deals, and that every sentence is true."""

import random

import pytest

from fastsolve import Klondike, explain
from fastsolve.losses.story import Story
from tests.core.klondike_samples import EFFORT
from tests.losses import samples
from tests.losses.reading import Reader


def reader_of(position, rng):
    games = (samples.random_game(rng, position, 120) for _ in range(4))
    return Reader([moment for game in games for moment in game])


def test_game_12():
    assert explain(Klondike.deal(12)).text == (
        "The Queen of diamonds can never move.\n\n"
        "The Queen of diamonds can never go onto a black King: the King of spades lies under it, "
        "and the Queen of hearts must take the other. "
        "Nor can it go home: the Ace of diamonds lies under it."
    )


def test_a_wider_fact_is_told_as_a_rule():
    certificate = {"version": 1, "never": [{"JH": "moved"}, {"JD": "not laid", "TS": "moved"}]}
    story = Story(Klondike.deal(1208), certificate, thorough=False)
    assert story.headline == "The Jack of hearts can never move."
    assert list(story.points())[1].startswith(
        "Whenever the 10 of spades has moved, the Jack of diamonds is built on a black Queen. "
    )


def test_the_full_text_has_the_cards_that_a_reason_rests_on():
    found = explain(Klondike.deal(271, draw=3))
    assert "6 of spades" not in found.text
    assert "The 6 of spades can never go onto a red 7" in found.full_text


def test_a_long_story_is_cut_short():
    found = explain(Klondike.deal(10**12 + 121, draw=3))
    headline, first_point, summary, _ = found.text.split("\n\n")
    assert summary.startswith("The whole story is long.")
    assert found.full_text.startswith(f"{headline}\n\n{first_point}\n\n")
    assert summary not in found.full_text
    assert len(found.text) < 1000 < len(found.full_text)


@pytest.mark.slow
@pytest.mark.parametrize("rules", samples.RULE_SETS, ids=str)
def test_every_sentence_is_true(rules):
    rng, told = random.Random(str(rules)), 0
    while told < 6 * EFFORT:
        found = explain(samples.lost_position(rng, rules), max_nodes=20_000)
        if found.certificate:
            reader = reader_of(found.position, rng)
            reader.check(found.text)
            reader.check(found.full_text)
            told += 1


@pytest.mark.parametrize(
    "untruth",
    [
        "The Ace of clubs can never be played.",
        "The Queen of diamonds can never go onto a red King.",
        "The Queen of diamonds can never go home: the 2 of diamonds lies under it.",
        "The Queen of diamonds can never move: both lie under it.",
        "The Queen of diamonds can never move: that would need the Ace of clubs to go home.",
        "Whenever the Ace of clubs is home, the Queen of diamonds has moved.",
        "The Queen of diamonds is sad.",
    ],
)
def test_the_reader_finds_an_untruth(untruth):
    with pytest.raises(AssertionError):
        reader_of(Klondike.deal(12), random.Random(1)).check(untruth)

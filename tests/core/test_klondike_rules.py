import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastsolve import Klondike
from fastsolve._core import engine
from tests import reference


@settings(max_examples=25)
@given(
    number=st.integers(1, 10**20),
    draw=st.sampled_from([1, 3]),
    passes=st.none() | st.integers(1, 3),
    take_back=st.booleans(),
    random=st.randoms(use_true_random=True),
)
def test_random_games_follow_the_reference(number, draw, passes, take_back, random):
    position = Klondike.deal(number, draw=draw, passes=passes, take_back=take_back)
    state = reference.state_of(position)
    for _ in range(150):
        successors = state.successors()
        assert sorted(map(str, position.moves())) == sorted(successors)
        if not successors:
            break
        token = random.choice(sorted(successors))
        position, state = position.play(token), successors[token]
        assert reference.state_of(position) == state


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "rules", "lines"),
    [
        (1, {}, 13_133_212),
        (24, {}, 1_851_717),
        (24, {"draw": 3}, 528_264),
        (2, {"draw": 3, "passes": 1, "take_back": False}, 869_578),
    ],
)
def test_perft(number, rules, lines):
    position = Klondike.deal(number, **rules)
    assert engine.klondike_perft(position._packed, 12) == lines
    assert engine.klondike_perft(position._packed, 5) == reference.perft(
        reference.state_of(position), 5
    )

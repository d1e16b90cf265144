import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import Jungle
from fastsolve._core import engine
from fastsolve.moves import REDEAL
from tests import corpus, reference
from tests.core.jungle_samples import grid, miniatures


@pytest.mark.slow
@given(st.integers(1, 64_000) | st.integers(1, 10**20), st.randoms(use_true_random=True))
def test_random_games_follow_the_reference(number, chance):
    position = Jungle.deal(number)
    state = reference.state_of(position, number)
    for _ in range(300):
        successors = state.successors()
        assert sorted(map(str, position.moves())) == sorted(successors)
        assert position.rows == state.rows
        assert position.seated == tuple(map(reference.seated, state.rows))
        assert position.is_won == state.is_won
        if not successors:
            break
        token = chance.choice(sorted(successors))
        position, state = position.play(token), successors[token]


@pytest.mark.parametrize(
    ("number", "lines"), [(1, 6_050_504), (24, 11_311_148), (32_000, 2_496_272)]
)
def test_perft(number, lines):
    position = Jungle.deal(number, redeals=0)
    assert engine.jungle_perft(position._packed, 6) == lines
    assert engine.jungle_perft(position._packed, 3) == reference.perft(
        reference.state_of(position), 3
    )


def test_perft_of_miniatures():
    for position in miniatures(1, range(2, 8), 60):
        lines = reference.perft(reference.state_of(position), 3)
        assert engine.jungle_perft(position._packed, 3) == lines


@pytest.mark.parametrize("row", corpus.rows("jungle-redeal-vectors"))
def test_the_redeal_is_pysols(row):
    """PySolFC redeals at any time, so not every vector starts from a dead end."""
    assert grid(row["before"], int(row["number"]))._after(REDEAL) == grid(row["after"])

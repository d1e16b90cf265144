"""The core's own dealing and solving of chunks, against one deal and one solve at a time."""

import threading

import pytest

from fastsolve import Jungle, Klondike, solve
from fastsolve._core import engine
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.moves import move_of
from fastsolve.numbering.others import CORE_NUMBERINGS
from fastsolve.result import result_of
from fastsolve.solver import GOALS

NODES = 2000


def chunk_for(line="first", patience=60.0, cancel=None, max_memory=DEFAULT_MEMORY):
    limits = check_limits(NODES, None, max_memory, cancel)
    return engine.Chunk(move_of, GOALS[line], 0, limits, patience)


def essence(result):
    return result.verdict, result.line, result.length, result.nodes, result.stopped


@pytest.mark.slow
@pytest.mark.parametrize(
    "numbers",
    [
        range(1, 40),
        range(31960, 32040),  # From Microsoft's generator to the Twister.
        range(2**32 - 40, 2**32 + 40),  # From keys of one word to keys of two.
        range(2**64 - 40, 2**64),
        range(2**64 - 1, 0, -(2**58)),
        range(7, 8, 10**30),
    ],
    ids=str,
)
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (Klondike, {}),
        (Klondike, {"draw": 3, "passes": 3, "take_back": False}),
        (Jungle, {}),
        (Jungle, {"redeals": 0}),
    ],
)
def test_numbers_give_the_answers_of_single_solves(game, rules, numbers):
    sample, chunk = game.deal(5, **rules), chunk_for()
    chunk.solve_numbers(numbers, sample._packed, game is Jungle, 0)
    expected = [solve(game.deal(number, **rules), max_nodes=NODES) for number in numbers]
    found = [result_of(answer, sample.rules) for answer in chunk.answers()]
    assert list(map(essence, found)) == list(map(essence, expected))
    verdicts = [result.verdict for result in expected]
    assert chunk.tally() == tuple(map(verdicts.count, ("winnable", "unwinnable", "unknown")))


@pytest.mark.parametrize("game", [Klondike, Jungle])
def test_numbers_with_the_prefix_ms(game):
    numbers, chunk = [5, 32000, 2**31, 2**33 - 1], chunk_for()
    sample = game.deal(1)
    chunk.solve_numbers(numbers, sample._packed, game is Jungle, CORE_NUMBERINGS["ms"])
    for number, answer in zip(numbers, chunk.answers(), strict=True):
        expected = solve(game.deal(f"ms{number}"), max_nodes=NODES)
        assert essence(result_of(answer, sample.rules)) == essence(expected)


def test_positions_of_both_games_share_a_chunk():
    positions = [game.deal(number) for number in range(1, 10) for game in (Klondike, Jungle)]
    chunk = chunk_for()
    chunk.solve_positions([(each._packed, isinstance(each, Jungle)) for each in positions], None)
    for position, answer in zip(positions, chunk.answers(), strict=True):
        found = result_of(answer, position.rules)
        assert essence(found) == essence(solve(position, max_nodes=NODES))
    assert chunk.answers() == []


def test_out_of_patience_it_still_solves_one_deal():
    chunk = chunk_for(patience=0.0)
    chunk.solve_numbers(range(1, 100), Klondike.deal(1)._packed, False, 0)
    assert chunk.is_over
    assert len(chunk.answers()) == 1


def test_with_no_memory_every_deal_is_unknown():
    chunk = chunk_for(max_memory=0)
    chunk.solve_numbers(range(1, 11), Klondike.deal(1)._packed, False, 0)
    assert chunk.tally() == (0, 0, 10)


def test_cancel_is_seen_between_solves_too_short_to_look():
    cancel = threading.Event()
    chunk = chunk_for(cancel=cancel, max_memory=0)
    cancel.set()
    chunk.solve_numbers(range(1, 10**6), Klondike.deal(1)._packed, False, 0)
    assert chunk.is_over
    assert sum(chunk.tally()) < 10**6 - 1

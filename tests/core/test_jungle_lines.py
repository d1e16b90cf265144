"""Short and shortest Jungle lines, and the bound that proves them."""

import random
import threading
from contextlib import suppress
from functools import reduce
from itertools import pairwise

import pytest

from fastsolve import Jungle, Verdict, solve
from tests import corpus, reference
from tests.core.jungle_bounds import bounds_along, plain_bound
from tests.miniatures import miniature
from tests.playing import wander

UNPROVED_GAME = 3  # Its proof needs far more nodes than any test allows.
NO_FIRST_PASS = 984


def random_walk(state, seed, steps):
    choose, states = random.Random(seed).choice, [state]
    while len(states) <= steps and (successors := states[-1].successors()):
        states.append(choose(list(successors.values())))
    return states


def after(position, moves):
    return reduce(Jungle.play, moves, position)


@pytest.fixture(scope="module")
def distances():
    """Fresh and half-played positions, with their distances by breadth-first search."""
    positions = [miniature(2 + (seed > 3), seed) for seed in range(16)]
    for seed in range(100):
        start = miniature(3 + seed % 5, seed)
        ending = after(start, solve(start).line[: -3 - seed % 6])
        positions.append(wander(ending, seed, seed % 2)[0])
    found = {}
    for position in positions:
        with suppress(reference.TooBig):
            found[position] = reference.distance(reference.state_of(position), cap=800)
    assert sum(map(bool, found.values())) > 50
    return {position: length for position, length in found.items() if length is not None}


def check(position, result, number=None):
    assert result.verdict == Verdict.WINNABLE
    assert reference.replay(position, result.line, number=number) == result.length
    if "redeal" in map(str, result.line):
        assert (result.lower_bound, result.is_shortest) == (None, False)
    else:
        assert result.lower_bound <= result.length


@pytest.mark.slow
def test_the_bound_never_exceeds_the_true_distance(distances):
    for position, distance in distances.items():
        assert bounds_along([reference.state_of(position)])[0][1] <= distance, position


@pytest.mark.slow
@pytest.mark.parametrize(("ranks", "walks"), [(2, 5), (4, 60), (7, 12), (9, 1)])
def test_the_bound_is_its_definition_after_any_moves(ranks, walks):
    for seed in range(walks):
        states = random_walk(reference.state_of(miniature(ranks, seed)), seed, 15)
        for state, (quick, full) in zip(states, bounds_along(states), strict=True):
            assert quick <= full == plain_bound(state.rows), state


@pytest.mark.slow
def test_a_carried_bound_equals_a_fresh_one_on_full_deals():
    for number in range(1, 60):
        states = random_walk(reference.state_of(Jungle.deal(number)), number, 60)
        fresh = [bounds_along([state])[0][1] for state in states]
        assert [full for _, full in bounds_along(states)] == fresh


@pytest.mark.slow
def test_shortest_lengths_equal_breadth_first_search(distances):
    for position, distance in distances.items():
        result = solve(position, line="shortest")
        check(position, result)
        assert (result.length, result.is_shortest) == (distance, True), position


def test_the_bound_holds_all_along_a_shortest_line():
    for seed in range(40):
        position = miniature(5 + seed % 2, seed)
        states = [reference.state_of(position)]
        for move in (line := solve(position, line="shortest").line):
            states.append(states[-1].successors()[str(move)])
        for left, (quick, full) in enumerate(reversed(bounds_along(states) if line else [])):
            assert min(left, 1) <= quick <= full <= left


@pytest.mark.slow
def test_every_known_length_of_a_miniature():
    for row in corpus.rows("jungle-miniatures"):
        position = Jungle.parse(row["cells"])
        short, shortest = solve(position, line="short"), solve(position, line="shortest")
        assert short.verdict == shortest.verdict == row["verdict"]
        if row["verdict"] == "winnable":
            check(position, short)
            check(position, shortest)
            assert shortest.is_shortest
            assert short.lower_bound <= shortest.length == int(row["shortest"]) <= short.length
        else:
            assert (shortest.length, shortest.lower_bound) == (None, None)


def test_a_card_may_have_to_leave_its_final_cell():
    position = Jungle.parse("AC 2C 2S 3S 4S\nAH 3H -- 4H 2H\nAS 3D 4C -- --\nAD 3C 2D 4D --")
    result = solve(position, line="shortest")
    check(position, result)
    assert result.is_shortest
    assert result.length >= plain_bound(position.rows) + 2  # It leaves, and comes back.


def test_a_won_position_has_the_empty_line():
    result = solve(Jungle.parse("AC 2C --\nAD 2D --\nAH 2H --\nAS 2S --"), line="shortest")
    assert (result.line, result.length, result.is_shortest) == ((), 0, True)


@pytest.mark.slow
def test_short_lines_of_full_deals_average_at_most_75_moves():
    lengths = []
    for deal in map(Jungle.deal, range(1, 11)):
        short = solve(deal, line="short")
        check(deal, short)
        assert short.length < solve(deal).length
        lengths.append(short.length)
    assert sum(lengths) <= 75 * len(lengths)


def test_a_short_line_of_a_half_played_deal_is_no_longer_than_the_first():
    for number in range(11, 19):
        deal = Jungle.deal(number)
        position = wander(after(deal, solve(deal).line[: -10 * (number - 10)]), number, 2)[0]
        first, short = solve(position), solve(position, line="short")
        check(position, short, number)
        assert short.length <= first.length


@pytest.mark.slow
@pytest.mark.parametrize("line", ["short", "shortest"])
def test_a_line_with_a_redeal_is_shortened_but_has_no_bound(line):
    position = Jungle.deal(NO_FIRST_PASS)
    result = solve(position, line=line)
    check(position, result, NO_FIRST_PASS)
    assert result.stopped is None
    assert result.length <= solve(position).length - 20


@pytest.mark.slow
def test_more_nodes_only_bring_the_bounds_closer():
    position = Jungle.deal(UNPROVED_GAME)
    least = solve(position).nodes
    limits = [least + more for more in (0, 100, 20_000, 250_000, 500_000)]
    results = [solve(position, line="shortest", max_nodes=limit) for limit in limits]
    for result, limit in zip(results, limits, strict=True):
        check(position, result)
        assert (result.stopped, result.is_shortest) == ("nodes", False)
        assert result.nodes <= limit
    for early, late in pairwise(results):
        assert early.lower_bound <= late.lower_bound < late.length <= early.length


def test_little_memory_changes_no_proved_length():
    position = miniature(8, 3)
    shortest = solve(position, line="shortest").length
    results = [solve(position, line="shortest", max_memory=int(1.5**n)) for n in range(24, 40)]
    for result in results:
        if result.line:
            check(position, result)
            assert result.lower_bound <= shortest <= result.length
        assert result.stopped == (None if result.is_shortest else "memory")
    assert results[0].stopped
    assert results[-1].is_shortest


def test_progress_shows_true_bounds_and_cancel_keeps_the_line():
    position, cancel, reports = Jungle.deal(UNPROVED_GAME), threading.Event(), []

    def progress(result):
        reports.append(result)
        cancel.set()

    result = solve(position, line="shortest", progress=progress, cancel=cancel)
    assert result.stopped == "cancelled"
    for seen in (*reports, result):
        check(position, seen)


def test_node_signature():
    """A change in these is a change in what the searches do."""

    def signature(position, line):
        result = solve(position, line=line)
        return result.length, result.nodes - solve(position).nodes

    short = [signature(Jungle.deal(number), "short") for number in (1, 2, 5)]
    shortest = [signature(miniature(8, seed), "shortest") for seed in range(3)]
    assert short == [(62, 82692), (61, 291780), (62, 58844)]
    assert shortest == [(34, 12149), (37, 12957), (38, 14454)]

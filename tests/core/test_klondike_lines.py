import bisect
import contextlib
import re
from random import Random

import pytest

from fastsolve import Klondike, Verdict, solve
from tests import corpus, reference
from tests.core.klondike_samples import (
    EFFORT,
    EVERY_RULE_SET,
    small_position,
    solve_with,
    true_distance,
)

COUNTS = ["actions", "classic", "cards"]


@pytest.mark.slow
@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_bounds_and_shortest_lengths_against_unpruned_search(rules, count):
    random, compared = Random(f"{rules} {count}"), 0
    while compared < 8 * EFFORT:
        position = small_position(random, random.randint(8, 24), **rules)
        short = solve(position, line="short", count=count)
        if short.verdict != Verdict.WINNABLE:
            continue
        with contextlib.suppress(reference.TooBig):
            distance = true_distance(position, count, cap=10_000)
            assert short.lower_bound <= distance <= short.length, str(position)
            for line in (solve(position, line="shortest", count=count), ida_alone(position, count)):
                assert line.is_shortest
                assert reference.replay(position, line.line, count) == line.length
                assert line.length == distance, str(position)
            compared += 1


def ida_alone(position, count):
    """Without the beam, which finds the shortest line of most small positions by itself."""
    return solve_with(position, line="shortest", count=count, width=0)


@pytest.mark.slow
@pytest.mark.parametrize("count", COUNTS)
def test_the_unpruned_search_agrees_with_the_reference(count):
    random = Random(2)
    for index in range(15):
        rules = {"draw": random.choice((1, 3)), "passes": random.choice((None, 2))}
        position = small_position(random, 4, take_back=False, **rules)
        expected = reference.distance(reference.state_of(position), count)
        assert true_distance(position, count) == expected, index


def test_published_lengths():
    rows = corpus.rows("klondike-shortest")
    for row in (
        rows if corpus.FULL else [row for row in rows if row["number"] in ("14", "22", "27")]
    ):
        position = Klondike.deal(row["number"])
        result = solve(position, line="shortest", count="classic")
        assert result.is_shortest
        assert reference.replay(position, result.line, "classic") <= int(row["classic_length"])


@corpus.needs_full_corpus
def test_stated_lengths_of_public_draw_three_deals():
    rows = [row for row in corpus.rows("public-deals") if row["draw"] == "3"]
    for row in (row for row in rows if row["stated_length"]):
        stated = int(re.match(r"\d+", row["stated_length"])[0])
        stated -= 21 * ("flips counted" in row["stated_length"])
        position = Klondike.parse(row["deck_line"], draw=3)
        result = solve(position, line="shortest", count="classic")
        assert reference.replay(position, result.line, "classic") <= stated, row


@pytest.mark.slow
@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("rules", [{}, {"draw": 3}, {"passes": 3, "take_back": False}], ids=str)
def test_short_lines_of_full_deals(rules, count):
    for number in (1, 2, 3):
        position = Klondike.deal(number, **rules)
        first, short = (solve(position, line=line, count=count) for line in ("first", "short"))
        assert reference.replay(position, first.line, count) == first.length
        assert reference.replay(position, short.line, count) == short.length
        assert 52 < short.lower_bound <= short.length <= first.length
        assert short.length < first.length or short.is_shortest


def test_a_search_that_is_cut_short_keeps_its_line_and_claims_no_more():
    position = Klondike.deal(22)
    whole = solve(position, line="shortest")
    bounds = set()
    for share in (0.01, 0.1, 0.5, 0.8, 0.9, 0.9999):
        result = solve(position, line="shortest", max_nodes=int(whole.nodes * share))
        assert (result.verdict, result.stopped) == (Verdict.WINNABLE, "nodes")
        assert not result.is_shortest
        assert result.lower_bound < whole.length <= reference.replay(position, result.line)
        bounds.add(result.lower_bound)
    assert len(bounds) > 1


def test_a_table_that_must_forget_proves_the_same_length():
    position = Klondike.deal(14)
    roomy = solve(position, line="shortest")
    cramped = solve(position, line="shortest", max_memory=3 * 2**20)
    assert (cramped.is_shortest, cramped.length) == (True, roomy.length)
    assert cramped.nodes > roomy.nodes


@pytest.mark.slow
@pytest.mark.parametrize("number", [4, 5, 6, 8, 22, 24, 25, 27])
def test_memory_may_run_out_while_the_beam_asks_for_verdicts(number):
    """So narrow a beam dies and starts again. A read of the half-grown table trips a sanitizer."""
    position = Klondike.deal(number, draw=3)

    def within(memory):
        return solve_with(position, line="short", width=2, max_memory=memory)

    enough = bisect.bisect(range(2**21), False, key=lambda memory: not within(memory).stopped)
    for memory in range(enough - 16_000, enough, 2_000):
        result = within(memory)
        assert (result.verdict, result.stopped) == (Verdict.WINNABLE, "memory")
        assert reference.replay(position, result.line) == result.length


def test_a_won_position_has_a_line_of_no_moves():
    won = Klondike(columns=[[]] * 7, face_down=[0] * 7, foundations=["KC", "KD", "KH", "KS"])
    result = solve(won, line="shortest")
    assert (result.verdict, result.line, result.length) == (Verdict.WINNABLE, (), 0)
    assert result.is_shortest


def test_node_signature():
    nodes = [solve(Klondike.deal(27), line="shortest", count=count).nodes for count in COUNTS]
    assert nodes == [271_015, 273_316, 753_094]

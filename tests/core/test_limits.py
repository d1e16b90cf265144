"""Every limit in every search. How soon they take effect is measured in bench/test_limits.py."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from fastsolve import Jungle, Klondike, Verdict, solve
from tests import reference
from tests.searches import LONG_SEARCHES

SHORT_SEARCHES = [
    (Klondike.deal(12), "first"),
    (Klondike.deal(4, draw=3), "first"),
    (Klondike.deal(6, draw=3, passes=3), "none"),
    (Klondike.deal(27), "short"),
    (Klondike.deal(27), "shortest"),
    (Jungle.deal(2), "first"),
    (Jungle.deal(2), "short"),
]


def timeless(result):
    return replace(result, seconds=0)


def assert_claims_nothing_false(position, result):
    assert result.verdict != Verdict.UNWINNABLE
    assert not result.is_shortest
    if result.line:
        assert reference.replay(position, result.line) == result.length


@pytest.mark.parametrize(("position", "line"), LONG_SEARCHES)
@pytest.mark.parametrize(
    ("limits", "reason"), [({"max_nodes": 20_000}, "nodes"), ({"max_seconds": 0.02}, "seconds")]
)
def test_a_limit_ends_the_search(position, line, limits, reason):
    result = solve(position, line=line, **limits)
    assert result.stopped == reason
    assert result.nodes <= limits.get("max_nodes", math.inf)
    assert_claims_nothing_false(position, result)


@pytest.mark.parametrize(("position", "line"), LONG_SEARCHES)
def test_cancel(position, line):
    cancel = threading.Event()
    timer = threading.Timer(0.02, cancel.set)
    timer.start()
    result = solve(position, line=line, max_nodes=math.inf, cancel=cancel)
    assert result.stopped == "cancelled"
    assert_claims_nothing_false(position, result)
    again = solve(position, line=line, cancel=cancel)
    assert (again.verdict, again.stopped, again.nodes) == (Verdict.UNKNOWN, "cancelled", 0)


@pytest.mark.slow
@pytest.mark.parametrize(("position", "line"), SHORT_SEARCHES, ids=range(len(SHORT_SEARCHES)))
def test_a_search_needs_exactly_its_nodes(position, line):
    whole = solve(position, line=line)
    assert whole.stopped is None
    assert timeless(solve(position, line=line, max_nodes=whole.nodes)) == timeless(whole)
    assert solve(position, line=line, max_nodes=whole.nodes - 1).stopped == "nodes"


@pytest.mark.slow
@pytest.mark.parametrize(("position", "line"), SHORT_SEARCHES, ids=range(len(SHORT_SEARCHES)))
def test_memory_may_run_out_at_any_point(position, line):
    whole, reasons = solve(position, line=line), set()
    for memory in [0, *(int(1000 * 1.3**step) for step in range(40))]:
        result = solve(position, line=line, max_memory=memory, max_nodes=2 * whole.nodes)
        reasons.add(result.stopped)
        assert result.verdict == whole.verdict or (result.verdict == "unknown" and result.stopped)
        if result.line:
            assert reference.replay(position, result.line) == result.length
        if result.lower_bound is not None:
            assert result.lower_bound <= whole.length
        if timeless(result) == timeless(whole):
            break
    assert {"memory", None} <= reasons


@pytest.mark.slow
def test_progress_reports_true_results_and_may_solve_or_raise():
    position, reports = Klondike.deal(15), []

    def progress(result):
        reports.append(result)
        assert solve(Klondike.deal(1)).verdict == Verdict.WINNABLE
        if len(reports) == 2:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        solve(position, line="shortest", max_nodes=math.inf, progress=progress)
    first, second = reports
    assert first.nodes < second.nodes
    assert first.lower_bound <= second.lower_bound < second.length <= first.length
    assert_claims_nothing_false(position, second)


@pytest.mark.slow
def test_eight_threads_give_the_results_of_one():
    def run(search):
        return timeless(solve(search[0], line=search[1]))

    searches = SHORT_SEARCHES + [(Klondike.deal(number), "first") for number in range(1, 200)]
    searches += [(Jungle.deal(number), "first") for number in range(1, 30)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(run, searches * 2)) == list(map(run, searches)) * 2

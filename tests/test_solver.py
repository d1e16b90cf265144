import dataclasses
import math
import pickle

import pytest

from fastsolve import (
    FastsolveError,
    Klondike,
    Result,
    best_score,
    check_loss,
    explain,
    grade,
    hint,
    solve,
)
from fastsolve.limits import DEFAULT_NODES, check_limits

DEAL = Klondike.deal(24)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"line": "best"}, FastsolveError, "line must be one of none, first, short, shortest"),
        ({"count": "taps"}, FastsolveError, "count must be one of actions, classic, cards"),
        ({"line": None}, TypeError, "line must be a string"),
        ({"max_nodes": -1}, FastsolveError, "max_nodes must be 0 or more"),
        ({"max_nodes": True}, TypeError, "max_nodes must be a number"),
        ({"max_seconds": math.nan}, FastsolveError, "max_seconds must be 0 or more"),
        ({"max_memory": "1G"}, TypeError, "max_memory must be a number"),
        ({"cancel": True}, TypeError, "cancel must be a threading.Event"),
        ({"progress": True}, TypeError, "progress must be a function"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        solve(DEAL, **options)


def test_only_positions_are_solved():
    with pytest.raises(TypeError, match="position must be a Klondike or a Jungle, not int"):
        solve(24)


@pytest.mark.parametrize(
    "function", [solve, hint, grade, explain, best_score, lambda view: check_loss(view, {})]
)
def test_a_view_is_sent_to_what_takes_it(function):
    with pytest.raises(TypeError, match="advise and odds take a View"):
        function(DEAL.view())


def test_the_default_node_budget_holds_only_without_another():
    assert check_limits(None, None, 1000, None).nodes == DEFAULT_NODES
    assert check_limits(None, 5, 1000, None).nodes > 2**62
    assert check_limits(math.inf, None, math.inf, None).nodes > 2**62
    assert solve(DEAL, max_nodes=10**30, max_seconds=10**400, max_memory=1e30).stopped is None


def test_a_result_is_a_frozen_value():
    result = solve(DEAL)
    assert result.rules == DEAL.rules
    assert Result(**vars(result)) == result == pickle.loads(pickle.dumps(result))
    assert hash(dataclasses.replace(result)) == hash(result)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.nodes = 0

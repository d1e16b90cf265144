import json
from pathlib import Path

import pytest

from fastsolve import Jungle, Klondike, WinRate, hint, review, solve

DEAL = Klondike.deal(24)


@pytest.mark.parametrize("position", [DEAL, Jungle.deal(24)], ids=["klondike", "jungle"])
def test_a_result_has_the_keys_of_a_record(position):
    stored = json.loads((Path(__file__).parent / "data/records-1.jsonl").read_text().split("\n")[0])
    result = solve(position)
    plain = json.loads(json.dumps(result.to_dict()))
    assert ["version", "id", *plain, "options", "checksum"] == list(stored)
    assert plain["game"] == type(position).__name__.lower()
    assert position.replace(**plain["rules"]).play(*plain["line"]).is_won


def test_a_result_is_brief_and_always_true():
    results = [solve(DEAL), solve(DEAL, max_nodes=0), solve(Klondike.deal(24), line="none")]
    assert all(results)
    assert repr(results[0]).startswith(f"<Result winnable: length={results[0].length}, nodes=")
    assert repr(results[1]).endswith("stopped='nodes'>")
    assert len(repr(results[0])) < 100


def test_plain_values():
    drawn = hint(DEAL.replace(draw=3))
    values = [
        (drawn, {"verdict": "winnable", "move": str(drawn.move), "plan": [*map(str, drawn.plan)]}),
        (hint(DEAL, max_nodes=0), {"verdict": "unknown", "move": None, "plan": []}),
        (
            review(DEAL, "AC-F"),
            {"verdict": "winnable", "losing_move": None, "better": None, "stopped": None},
        ),
        (WinRate(unknown=2), {"won": 0, "lost": 0, "unknown": 2, "interval": [0, 1]}),
        (
            DEAL.describe("AC-F"),
            {"kind": "move", "cards": ["AC"], "source": "3", "target": "F", "reveals": "9S"},
        ),
    ]
    for value, plain in values:
        assert value.to_dict() == json.loads(json.dumps(value.to_dict())) == plain

import json
from pathlib import Path

from fastsolve import Klondike, best_score
from tests.core.score_samples import home_after
from tests.corpus import DATA

DEAL = Klondike.deal(12, passes=1)


def test_the_score_and_what_vegas_pays(fastsolve):
    status, out, err = fastsolve("best klondike 12 --passes 1")
    assert (status, err) == (0, "")
    assert out.startswith(str(DEAL))
    assert "Score: 4 cards home, the best\nVegas: -32 (5 a card, less 52)\n" in out
    assert "Vegas: +208" in fastsolve("best klondike 24")[1]


def test_json_has_every_key_of_version_1(fastsolve):
    status, out, _ = fastsolve("best klondike 12 --passes 1 --json")
    answer, sample = json.loads(out), json.loads((DATA / "best-v1.json").read_text())
    assert status == 0
    assert answer.keys() >= sample.keys()
    for key in sample.keys() - {"nodes", "seconds", "line"}:
        assert answer[key] == sample[key]
    assert home_after(DEAL, answer["line"]) == 4


def test_the_line_starts_after_the_moves_played(fastsolve):
    *played, last = map(str, best_score(DEAL).line)
    Path("played.txt").write_text(" ".join(played))
    answer = json.loads(fastsolve("best klondike 12 --passes 1 --moves played.txt --json")[1])
    assert (answer["home"], answer["line"]) == (4, [last])


def test_a_limit_gives_a_bound_and_status_3(fastsolve):
    status, out, _ = fastsolve("best klondike 24 --max-nodes 1")
    assert status == 3
    assert "and the best is at most 52" in out
    assert "Stopped: by --max-nodes" in out


def test_refusals(fastsolve):
    message = "fastsolve: only Klondike has a best score, not Jungle\n"
    assert fastsolve("best jungle 1") == (2, "", message)
    status, out, err = fastsolve("best klondike 12 --moves KS-F")
    assert (status, out) == (2, "")
    assert "move 1" in err

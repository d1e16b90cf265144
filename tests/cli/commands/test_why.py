import json

from fastsolve import Klondike, check_loss, explain
from fastsolve.losses.certificates import read_certificate
from tests.corpus import DATA


def test_it_tells_the_story(fastsolve):
    status, out, err = fastsolve("why klondike 12")
    assert (status, err) == (0, "")
    assert out.startswith(f"{Klondike.deal(12)}\n\nVerdict: unwinnable\n")
    assert " ".join(explain(Klondike.deal(12)).text.split()) in " ".join(out.split())


def test_full_tells_every_step(fastsolve):
    command = f"why klondike {10**12 + 121} --draw 3"
    assert "The whole story is long." in fastsolve(command)[1]
    full = explain(Klondike.deal(10**12 + 121, draw=3)).full_text
    assert " ".join(full.split()) in " ".join(fastsolve(f"{command} --full")[1].split())
    assert json.loads(fastsolve(f"{command} --full --json")[1])["text"] == full


def test_json_keeps_the_stored_keys(fastsolve):
    stored = json.loads((DATA / "why-v1.json").read_text(encoding="utf-8"))
    printed = json.loads(fastsolve("why klondike 12 --json")[1])
    assert printed | {"text": ""} == stored | {"text": ""}


def test_json_is_about_the_position_after_the_moves(fastsolve):
    status, out, _ = fastsolve("why klondike 12 --moves turn --json")
    position = Klondike(**json.loads(out)["position"])
    assert (status, position) == (0, Klondike.deal(12).play("turn"))
    check_loss(position, read_certificate(out))


def test_a_winnable_deal(fastsolve):
    status, out, _ = fastsolve("why klondike 24")
    assert status == 0
    assert out.endswith("Verdict: winnable\n\nThis position can be won.\n")


def test_a_limit_is_named(fastsolve):
    status, out, _ = fastsolve("why klondike 99 --draw 3 --max-nodes 0")
    assert status == 3
    assert "Verdict: unknown\nStopped: by --max-nodes\n" in out


def test_jungle_is_refused(fastsolve):
    status, out, err = fastsolve("why jungle 24")
    assert (status, out) == (2, "")
    assert "only a Klondike loss" in err

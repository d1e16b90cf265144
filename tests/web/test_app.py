import ast
from contextlib import closing
from datetime import date
from functools import partial

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastsolve
from fastsolve import Game, Jungle, Klondike, daily, find_deals, grade, solve
from fastsolve.web.app import ACTIONS, MAX_BODY, STATIC
from tests.playing import follow_hints
from tests.web.player import game_after
from tests.web.serving import serving

GAME = Game(Klondike.deal(24)).dumps()
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def ask(client):
    def ask(action, **fields):
        response = client.post(f"/api/{action}", json=fields)
        assert response.status_code == 200, response.text
        return response.json()

    return ask


def position_of(reply):
    return Game.loads(reply["game"]).position


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize("rules", [{}, {"draw": 3}], ids=str)
def test_a_new_klondike_game_has_the_level_asked_for(ask, level, rules):
    reply = ask("new", kind="klondike", level=level, **rules)
    assert position_of(reply) == Klondike.deal(reply["number"], **rules)
    assert grade(position_of(reply)).level == level


def test_a_new_game_comes_from_the_librarys_pool(ask, monkeypatch):
    monkeypatch.setattr("fastsolve.web.dealing.find_deals", partial(find_deals, seed=1))
    with closing(find_deals(Klondike, level="easy", seed=1)) as pool:
        assert ask("new", kind="klondike", level="easy")["number"] == str(next(pool).number)


def test_a_new_jungle_game_can_be_won(ask):
    reply = ask("new", kind="jungle")
    assert position_of(reply) == Jungle.deal(reply["number"])
    assert solve(position_of(reply)).verdict == "winnable"


def test_the_daily_deal_is_the_librarys(ask):
    reply = ask("daily", date="2024-02-29", level="hard")
    assert position_of(reply) == daily(date(2024, 2, 29), "hard").position


def test_an_opened_deal_comes_with_its_verdict(ask):
    assert ask("number", kind="klondike", number="#24")["verdict"] == "winnable"
    assert ask("paste", text=Klondike.deal(12).to_text("deck"))["verdict"] == "unwinnable"
    drawn = ask("number", kind="klondike", number="24", draw=3)
    assert position_of(drawn) == Klondike.deal(24, draw=3)


@pytest.mark.slow
def test_the_rest_goes_home_once_nothing_is_hidden_or_left_to_turn(ask):
    game = Game(Klondike.deal(24))
    for move in follow_hints(game.position):
        reply = ask("play", game=game.dumps(), moves=[str(move)])
        game.play(move)
        if not (any(game.position.face_down) or game.position.stock or game.position.waste):
            break
        assert len(reply["steps"]) == 1
    assert len(reply["steps"]) == 1 + sum(map(len, game.position.columns)) > 1
    assert reply["board"]["won"]
    assert Game.loads(ask("undo", game=reply["game"])["game"]).history == game.history[:-1]


def test_a_hint_in_a_lost_position_finds_the_last_winnable_one(ask):
    lost = game_after(Klondike.deal(14), "turn", "7C-4", "turn")
    reply = ask("hint", game=lost.dumps())
    assert (reply["verdict"], reply["move"], reply["keep"]) == ("unwinnable", None, 1)
    assert Game.loads(reply["game"]).history == lost.history
    assert ask("hint", game=Game(Klondike.deal(12)).dumps())["keep"] is None


@pytest.mark.parametrize("draw", [1, 3])
def test_a_fair_hint_is_the_same_wherever_the_face_down_cards_lie(ask, draw):
    lost = Klondike.deal(29, draw=draw)
    piles = lost.to_dict()
    hidden = [card for column in lost.columns for card in column[:-1]]
    piles["columns"] = [[*(hidden.pop() for _ in rest), top] for *rest, top in lost.columns]
    won = Klondike(**piles)
    assert (solve(lost).verdict, solve(won).verdict) == ("unwinnable", "winnable")
    one, other = (ask("fair-hint", game=Game(deal).dumps(), plan=[]) for deal in (lost, won))
    assert one["move"]
    assert one == other


@pytest.mark.parametrize("deal", [Klondike.deal(24), Klondike.deal(1, draw=3), Jungle.deal(7)])
def test_a_solution_replays_to_a_win(ask, deal):
    reply = ask("solution", game=Game(deal).dumps())
    assert game_after(deal, *(step["move"] for step in reply["steps"])).position.is_won
    assert reply["length"] == len(reply["steps"])


def test_a_request_out_of_time_claims_nothing():
    with serving(max_seconds=0) as address, httpx.Client(trust_env=False) as client:
        hard = {"game": Game(Jungle.deal(7)).dumps()}
        for action in ("hint", "solution"):
            assert client.post(f"{address}/api/{action}", json=hard).json()["verdict"] == "unknown"
        assert client.post(f"{address}/api/new", json={"kind": "jungle"}).status_code == 503


@pytest.mark.slow
@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("show", {}, "has no game"),
        ("show", {"game": 3}, "game must be a string"),
        ("show", {"game": "{}"}, "not a saved game"),
        ("play", {"game": GAME, "moves": ["KH-F"]}, "KH-F is not legal"),
        ("play", {"game": GAME, "moves": [7]}, "moves must be a list"),
        ("play", {"game": GAME, "moves": ["turn"] * 2001}, "at most 2000 moves"),
        ("send", {"game": GAME, "card": "1X"}, "'1X' is not a card"),
        ("undo", {"game": GAME}, "no move to undo"),
        ("rewind", {"game": GAME, "keep": 1}, "keep must be from 0 to 0"),
        ("rewind", {"game": GAME, "keep": True}, "keep must be an integer"),
        ("new", {"kind": "spider"}, "kind must be one of klondike, jungle"),
        ("new", {"kind": "klondike", "level": "trivial"}, "level must be one of"),
        ("new", {"kind": "jungle", "draw": 3}, "draw"),
        ("daily", {"date": "2024-01-01", "level": "easy", "draw": 0}, "draw"),
        ("why", {"game": Game(Jungle.deal(7)).dumps()}, "only for Klondike"),
        ("daily", {"date": "2023-02-29", "level": "easy"}, "date must be a date"),
        ("number", {"kind": "jungle", "number": "0"}, "start at 1"),
        ("number", {"kind": "jungle", "number": "1", "draw": 3}, "draw is a rule of Klondike"),
        ("paste", {"text": "x" * MAX_BODY}, "larger than 128 KiB"),
    ],
)
def test_a_bad_request_is_told_why(client, action, fields, cause):
    response = client.post(f"/api/{action}", json=fields)
    assert response.status_code == 400
    assert cause in response.json()["error"]


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[]", b"[" * 50_000, b"9" * 50_000, rb'{"text": "\ud800"}'], ids=len
)
def test_a_body_that_makes_no_sense_is_refused(client, body):
    response = client.post("/api/paste", content=body, headers=JSON)
    assert response.status_code == 400
    assert response.json()["error"]


def test_a_body_of_unstated_length_is_bounded_too(client):
    response = client.post("/api/show", content=iter([b" " * MAX_BODY, b"{}"]), headers=JSON)
    assert "larger than" in response.json()["error"]


SOUND = {"game": GAME, "kind": "klondike", "level": "easy", "date": "2024-01-01", "number": "1"}
SOUND |= {"text": "klondike 1", "draw": 1, "moves": [], "card": "AC", "keep": 0, "plan": []}
VALUES = st.none() | st.booleans() | st.integers() | st.text() | st.lists(st.text(), max_size=2)


@pytest.mark.slow
@given(action=st.sampled_from(sorted(ACTIONS)), name=st.sampled_from(sorted(SOUND)), value=VALUES)
def test_no_value_of_a_field_breaks_the_server(client, action, name, value):
    assert client.post(f"/api/{action}", json=SOUND | {name: value}).status_code in (200, 400)


def test_a_foreign_host_is_refused(client):
    assert client.get("/", headers={"Host": "localhost:1"}).status_code == 200
    assert client.get("/", headers={"Host": "example.com"}).status_code == 400
    foreign = client.post("/api/show", json={"game": GAME}, headers={"Host": "example.com"})
    assert foreign.status_code == 400


def test_a_form_from_another_site_is_refused(client):
    headers = {"Content-Type": "text/plain"}
    response = client.post("/api/new", content='{"kind": "jungle"}', headers=headers)
    assert response.status_code == 400


def test_the_page_may_load_only_from_its_own_server(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_the_server_uses_only_the_public_api():
    for path in STATIC.parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module == "fastsolve":
                assert {name.name for name in node.names} <= set(fastsolve.__all__)
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("fastsolve"):
                assert node.module.startswith("fastsolve.web"), path

import json
from itertools import islice
from pathlib import Path

import pytest

from fastsolve import Jungle, Klondike, find_deals, parse, solve
from fastsolve.formats.request import FORMATS
from tests.batch.helpers import records_in

DEAL = Klondike.deal(24)


@pytest.mark.parametrize("format", FORMATS)
def test_a_deal_in_each_format(fastsolve, format):
    status, output, _ = fastsolve(f"deal klondike 24 --to {format}")
    assert (status, parse(output, format=format)) == (0, DEAL)


def test_a_board_a_picture_and_json(fastsolve):
    assert fastsolve("deal jungle 24")[1] == f"{Jungle.deal(24)}\n"
    assert fastsolve("deal klondike 24 --to svg")[1].strip() == DEAL.to_svg().strip()
    answer = json.loads(fastsolve("deal klondike 24 --moves AC-F,turn --json")[1])
    later = DEAL.play("AC-F", "turn")
    assert (answer["version"], answer["id"]) == (1, "24")
    assert Klondike(**answer["position"]) == parse(answer["text"]) == later


@pytest.mark.parametrize("to", ["", "--to deck", "--to board"])
@pytest.mark.parametrize(
    ("arguments", "game", "options"),
    [
        ("klondike --level easy --draw 3", Klondike, {"level": "easy", "draw": 3}),
        (
            "klondike --winnable --passes 3 --no-take-back",
            Klondike,
            {"passes": 3, "take_back": False},
        ),
        ("jungle --winnable", Jungle, {}),
    ],
)
def test_batch_reads_a_pool(fastsolve, arguments, game, options, to):
    Path("pool.csv").write_text(
        fastsolve(f"deal {arguments} --deals 2 --seed 1 --workers 1 {to}")[1]
    )
    records = records_in(fastsolve("batch pool.csv")[1])
    deals = list(islice(find_deals(game, seed=1, workers=1, **options), 2))
    assert [(record["id"], record["rules"], record["nodes"]) for record in records] == [
        (str(deal.number), deal.position.rules.to_dict(), solve(deal.position, line="none").nodes)
        for deal in deals
    ]


def test_random_deals_need_not_be_winnable_and_tell_their_seed(fastsolve):
    command = "deal klondike --deals 30 --draw 3 --passes 1 --json"
    answer = json.loads(fastsolve(command)[1])
    assert json.loads(fastsolve(f"{command} --seed {answer['seed']}")[1]) == answer
    deals = {Klondike(**deal["position"]) for deal in answer["deals"]}
    assert len(deals) == 30
    assert any(solve(deal, line="none").verdict == "unwinnable" for deal in deals)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("jungle --level easy", "only Klondike deals have a level"),
        ("jungle --to digits", "holds only Klondike"),
        ("klondike 24 --seed 0", "--seed is for random deals"),
        ("klondike --deals 0", "--deals must be"),
        ("klondike --moves turn", "for a given deal"),
        ("klondike --to svg", "no pictures"),
        ("klondike 24 --moves turn --to deck", "only a fresh deal"),
    ],
)
def test_refusals(fastsolve, arguments, cause):
    status, output, messages = fastsolve(f"deal {arguments}")
    assert (status, output, cause in messages) == (2, "", True)

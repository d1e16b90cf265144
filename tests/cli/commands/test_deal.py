import json
from itertools import islice
from pathlib import Path

import pytest

from fastsolve import FoundDeal, Jungle, Klondike, find_deals, parse, solve
from fastsolve.formats.request import FORMATS
from tests.batch.helpers import records_in

DEAL = Klondike.deal(24)


@pytest.mark.parametrize("format", FORMATS)
def test_a_deal_in_each_format(fastsolve, format):
    status, output, _ = fastsolve(f"deal klondike 24 --to {format}")
    assert (status, parse(output, format=format)) == (0, DEAL)


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"klondike 24 --to {format}" for format in FORMATS),
        "klondike 24 --draw 3 --passes 3 --no-take-back --to minimalklondike",
        "klondike 24 --passes 3 --moves turn --to solvitaire",
        "jungle ms50000 --to deck",
        "jungle 24 --redeals 0 --to deck",
    ],
)
def test_a_conversion_names_the_options_that_read_it_back(fastsolve, arguments):
    _, text, note = fastsolve(f"deal {arguments}")
    Path("deal.txt").write_text(text, encoding="utf-8")
    board = fastsolve(f"deal {arguments} --to board")[1]
    assert fastsolve(f"deal deal.txt {note.partition(', add ')[2]}")[1] == board
    assert (fastsolve("deal deal.txt")[1] == board) == (not note)


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "minimalklondike"])
def test_batch_reads_the_same_deals_from_a_table_in_any_format(fastsolve, format):
    def answers(option):
        table = fastsolve(f"deal klondike --draw 3 --deals 3 --seed 1 {option}")[1]
        Path("pool.csv").write_text(table, encoding="utf-8")
        records = records_in(fastsolve("batch pool.csv --line first --workers 1")[1])
        return [(record["id"], record["rules"], record["line"]) for record in records]

    assert answers(f"--to {format}") == answers("")


def test_ctrl_c_keeps_the_deals_found_so_far(fastsolve, monkeypatch):
    def interrupted(game, **options):
        yield FoundDeal(24, DEAL)
        raise KeyboardInterrupt

    monkeypatch.setattr("fastsolve.cli.commands.deal.find_deals", interrupted)
    status, output, _ = fastsolve("deal klondike --winnable --deals 5 --json")
    assert (status, json.loads(output)["deals"]) == (130, [FoundDeal(24, DEAL).to_dict()])


def test_a_table_needs_standard_output(fastsolve, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert fastsolve("deal klondike") == (2, "", "fastsolve: standard output is closed\n")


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
        ("klondike --to minimalklondike", "the deck line of another deal"),
        ("klondike 24 --moves turn --to deck", "only a fresh deal"),
    ],
)
def test_refusals(fastsolve, arguments, cause):
    status, output, messages = fastsolve(f"deal {arguments}")
    assert (status, output, cause in messages) == (2, "", True)

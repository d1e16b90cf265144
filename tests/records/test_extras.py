"""`batch --why` and `--best`, and `verify --certificate`."""

import csv
import json
from pathlib import Path

import pytest

from fastsolve import Klondike, best_score, check_loss, explain, grade
from fastsolve.records.encoders import Csv
from tests.batch.helpers import contents, deck, records_in

WON, LOST = Klondike.deal(11), Klondike.deal(12)


def test_records_have_the_answers_of_the_library(fastsolve):
    won, lost = records_in(fastsolve("batch klondike 11-12 --best --why --grade")[1])
    assert won.items() >= {"certificate": None, "home": 52, "is_best": True}.items()
    assert (won["level"], lost["level"]) == (grade(WON).level, None)
    assert lost["certificate"] == explain(LOST).certificate
    assert (lost["home"], lost["is_best"]) == (best_score(LOST).home, True)
    assert lost["options"] == {"grade": True, "why": True, "best": True}


def test_a_limit_leaves_the_score_unproved(fastsolve):
    (record,) = records_in(fastsolve("batch klondike 11-11 --best --why --max-nodes 1")[1])
    assert (record["verdict"], record["certificate"], record["is_best"]) == ("unknown", None, False)


def test_csv_holds_a_certificate_as_json(fastsolve):
    fastsolve("batch klondike 12-12 --why --out out.csv")
    (row,) = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert json.loads(row["certificate"]) == explain(LOST).certificate
    check_loss(LOST, json.loads(row["certificate"]))


def test_a_long_cell_of_csv_reads_back():
    record_format, long = Csv(["certificate"]), "," * 200_000
    row = record_format.row({"certificate": long}).decode().strip()
    assert record_format.read(row)["certificate"] == long


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("deals", ["klondike 11-13", "deals.txt"])
def test_they_resume_and_no_other_job_does(fastsolve, deals, name):
    Path("deals.txt").write_text(f"{deck(11)}\n{deck(12)}\njungle 24\n")
    command = f"batch {deals} --out {name} --resume --why"
    fastsolve(f"{command} --best")
    whole, expected = Path(name).read_bytes(), contents(name)
    Path(name).write_bytes(whole[:-20])
    status, _, messages = fastsolve(command)
    assert (status, "best" in messages) == (2, True)
    assert "has 2 records already" in fastsolve(f"{command} --best")[2]
    assert contents(name) == expected


def test_jungle_is_refused(fastsolve):
    assert "--why is for Klondike, not Jungle" in fastsolve("batch jungle 1-2 --why")[2]
    Path("deals.txt").write_text("jungle 24\n")
    assert (
        "--best is for Klondike" in records_in(fastsolve("batch deals.txt --best")[1])[0]["error"]
    )


@pytest.mark.parametrize("command", ["why klondike 12 --json", "batch klondike 12-12 --why"])
def test_verify_checks_a_certificate(fastsolve, command):
    Path("proof.json").write_text(fastsolve(command)[1])
    status, output, _ = fastsolve("verify klondike 12 --certificate proof.json")
    assert (status, output.endswith("proves this position lost.\n")) == (0, True)
    status, output, _ = fastsolve("verify klondike 11 --certificate proof.json --json")
    assert (status, json.loads(output)["verified"]) == (1, False)


def test_a_certificate_is_for_the_position_after_the_moves(fastsolve):
    deal = "klondike 14 --moves 6S-5,7C-4"
    Path("proof.json").write_text(fastsolve(f"why {deal} --json")[1])
    assert fastsolve(f"verify {deal} --certificate proof.json")[0] == 0
    assert fastsolve("verify klondike 14 --certificate proof.json")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("klondike 12 --certificate null.json", "null.json: the certificate is null"),
        ("jungle 12 --certificate null.json", "not Jungle"),
        ("- --certificate -", "only one of"),
    ],
)
def test_verify_refuses(fastsolve, arguments, cause):
    Path("null.json").write_text("null")
    status, output, messages = fastsolve(f"verify {arguments}")
    assert (status, output, cause in messages) == (2, "", True)

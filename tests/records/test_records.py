"""What `batch` writes."""

import csv
import re
from pathlib import Path

import pandas as pd
import pytest

from fastsolve import Jungle, Klondike, grade, solve
from fastsolve.records.record import record_of
from tests.batch.helpers import TINY, contents, deck, records_in, without_times

SAMPLES = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize(
    ("deals", "positions", "options"),
    [
        ("klondike 31990-32010", {n: Klondike.deal(n) for n in range(31990, 32011)}, {}),
        (
            "klondike 9..12 --draw 3 --passes 3 --no-take-back",
            {n: Klondike.deal(n, draw=3, passes=3, take_back=False) for n in range(9, 13)},
            {"line": "first"},
        ),
        (
            "klondike 1-3",
            {n: Klondike.deal(n) for n in (1, 2, 3)},
            {"line": "short", "count": "classic"},
        ),
        ("klondike 1-30", {n: Klondike.deal(n) for n in range(1, 31)}, {"max_nodes": 18}),
        (
            "klondike 0-1 --numbering greenfelt",
            {n: Klondike.deal(n, numbering="greenfelt") for n in (0, 1)},
            {},
        ),
        ("klondike ms31999-ms32000", {n: Klondike.deal(n) for n in ("31999", "ms32000")}, {}),
        (f"klondike {10**20}", {10**20: Klondike.deal(10**20)}, {"line": "first"}),
        (
            "jungle 1-5 --redeals 0",
            {n: Jungle.deal(n, redeals=0) for n in range(1, 6)},
            {"line": "first", "max_nodes": 10000},
        ),
    ],
)
def test_records_say_what_solve_says(fastsolve, deals, positions, options):
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
    status, output, _ = fastsolve(f"batch {deals} {flags}")
    assert status == 0
    for record, (id, position) in zip(records_in(output), positions.items(), strict=True):
        expected = record_of(str(id), solve(position, **{"line": "none"} | options))
        assert record.pop("options").items() >= options.items()
        assert record == expected | {"seconds": record["seconds"], "checksum": None}


@pytest.mark.parametrize("name", ["records-1.jsonl", "records-1.csv"])
def test_format_version_1_is_still_written_and_resumed(fastsolve, name):
    Path("deals.txt").write_text(f"tiny {TINY}\n=1+1 {deck(1)}\nshort AS 2C\n")
    command = f"batch deals.txt --line first --max-nodes 5 --out {name}"
    assert fastsolve(command)[0] == 1
    # A release may search fewer nodes, or word an error better.
    free = re.compile(r'(?<="nodes":)[0-9]+|(?<=winnable,)[0-9]+|(?<=line 3: )[^"]+')
    assert free.sub("", contents(name)) == free.sub("", contents(SAMPLES / name))
    Path(name).write_bytes((SAMPLES / name).read_bytes())
    assert "has 3 records already" in fastsolve(f"{command} --resume")[2]


@pytest.mark.slow
def test_any_number_of_workers_writes_the_same(fastsolve):
    outputs = [fastsolve(f"batch klondike 1-3000 --line first --workers {n}")[1] for n in (1, 7)]
    assert without_times(outputs[0]) == without_times(outputs[1])
    singles = (solve(Klondike.deal(number)) for number in range(1, 3001))
    expected = [(str(number), result.length) for number, result in enumerate(singles, 1)]
    assert [(record["id"], record["length"]) for record in records_in(outputs[0])] == expected


def test_pandas_opens_both_formats_as_they_are(fastsolve):
    Path("deals.txt").write_text(f'a {deck(1)}\n"b,""c" AS "2C; x\nd%s {deck(3)}\n')
    for name in "out.csv", "out.jsonl":
        fastsolve(f"batch deals.txt --line first --out {name}")
    sheet, lines = pd.read_csv("out.csv"), pd.read_json("out.jsonl", lines=True)
    assert list(sheet.id) == list(lines.id) == ["a", 'b,"c', "d%s"]
    for column in "verdict", "nodes", "length", "error":
        assert list(sheet[column].dropna()) == list(lines[column].dropna()) != []
    assert sheet.line[0].split() == lines.line[0] == list(map(str, solve(Klondike.deal(1)).line))


def test_an_id_is_never_a_formula(fastsolve):
    ids = ["=1+1", "+A1", "-2+3", "@SUM(A1,B1)", '=HYPERLINK("x","y")']
    Path("deals.txt").write_text("".join(f"{id} {deck(1)}\n" for id in ids))
    fastsolve("batch deals.txt --out out.csv")
    rows = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert [row["id"] for row in rows] == [f"'{id}" for id in ids]
    assert [record["id"] for record in records_in(fastsolve("batch deals.txt")[1])] == ids


def test_grade_adds_the_level(fastsolve):
    grades = [grade(Klondike.deal(number)) for number in range(1, 31)]
    records = records_in(fastsolve("batch klondike 1-30 --grade")[1])
    assert [(r["level"], r["positions"]) for r in records] == [
        (g.level, g.positions) for g in grades
    ]
    assert {None, "easy", "expert"} <= {record["level"] for record in records}


def test_in_a_file_only_fresh_klondike_deals_get_a_grade(fastsolve):
    Path("deals.txt").write_text(f"{deck(1)}\njungle 1\n")
    status, output, _ = fastsolve("batch deals.txt --grade")
    first, second = records_in(output)
    assert (status, first["level"]) == (1, "easy")
    assert second["error"].startswith("line 2: only Klondike")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("klondike", "needs game numbers or a file"),
        ("1-10", "name the game"),
        ("klondike 10-1", "ends before it starts"),
        ("klondike 0-10", "start at 1"),
        ("klondike 1 100", "not a range"),
        ("klondike 1,2,3", "not a range"),
        ("klondike 1-1e6", "not a range"),
        ("klondike 1-10 --workers 0", "workers must be from 1 to"),
        ("jungle 1-10 --grade", "only Klondike"),
        ("jungle 1-10 --draw 3", "draw is not an option of Jungle"),
        ("deals.txt --number 3", "--number is for a single grid"),
        ("missing.txt", "missing.txt: No such file"),
    ],
)
def test_bad_arguments_leave_the_file_alone(fastsolve, arguments, message):
    Path("deals.txt").write_text(deck(1))
    Path("out.csv").write_text("precious")
    status, _, messages = fastsolve(f"batch {arguments} --out out.csv --overwrite")
    assert (status, Path("out.csv").read_text()) == (2, "precious")
    assert message in messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out deals.csv", "is the file of deals"),
        ("--out deals.csv --overwrite", "is the file of deals"),
        ("--out out.xlsx", "name it .jsonl or .csv"),
        ("--out nowhere/out.csv", "cannot write"),
        ("--out .", "cannot write"),
        ("--resume", "add --out"),
    ],
)
def test_a_bad_destination_is_refused(fastsolve, arguments, message):
    Path("deals.csv").write_text(deck(1))
    status, _, messages = fastsolve(f"batch deals.csv {arguments}")
    assert (status, Path("deals.csv").read_text()) == (2, deck(1))
    assert message in messages

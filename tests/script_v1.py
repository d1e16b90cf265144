"""A user's script, written for the commands of release 0.1.0. Every later release must run it.

It uses each command of that release with each option that applies to it, and asserts only what that
release promised to keep. It writes files in the present folder. Never edit it to suit a change.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path

from fastsolve import Jungle, Klondike

FASTSOLVE = [sys.executable, "-W", "error", "-m", "fastsolve"]
LIMITS = "--max-nodes 1e7 --max-seconds 600 --max-memory 256M"
VEGAS = "--draw 3 --passes 3 --no-take-back --numbering pysol"
DEFAULTS = "--draw 1 --passes unlimited --take-back"
GRID = "grid.txt --format deck --redeals 1 --number 24"


def run(command, status=0, given=""):
    done = subprocess.run(
        FASTSOLVE + command.split(), input=given, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, (command, done.returncode, done.stderr)
    return done.stdout


def answer(command, status=0, given=""):
    found = json.loads(run(f"{command} --json", status, given))
    assert found["version"] == 1
    return found


def solve():
    record = answer(f"solve klondike 22 --line shortest --count classic {DEFAULTS} {LIMITS}")
    assert (record["id"], record["game"], record["verdict"]) == ("22", "klondike", "winnable")
    assert (record["length"], record["lower_bound"], record["is_shortest"]) == (102, 102, True)
    assert {"nodes", "seconds", "stopped"} <= record.keys()
    run("verify klondike 22 --moves -", given=" ".join(record["line"]))

    record = answer(f"solve klondike 12 --line none --count actions {VEGAS}")
    assert record["rules"] == {"draw": 3, "passes": 3, "take_back": False}
    assert (record["verdict"], record["line"]) == ("unwinnable", [])
    assert answer(f"solve {GRID} --line first --count cards")["rules"] == {"redeals": 1}
    assert answer("solve jungle 7 --max-nodes 10", status=3)["stopped"] == "nodes"
    assert run("solve klondike 24 --redeals 0", status=2) == ""


def verify():
    shown = run("solve - --line short", given=str(Klondike.deal(24)))
    run(f"verify klondike 24 --moves - {DEFAULTS}", given=shown)
    run(f"verify klondike 24 --moves AC-F {VEGAS}", status=1)
    run(f"verify {GRID} --moves 8H-a8", status=1)


def batch():
    run(f"batch klondike 1-5 --out a.csv --overwrite --grade --workers 1 {DEFAULTS} {LIMITS}")
    run(f"batch klondike 1-7 --out a.csv --resume --grade {LIMITS}")
    with Path("a.csv").open(encoding="utf-8", newline="") as file:
        *others, last = csv.DictReader(file)
    assert (len(others), last["id"], last["level"], last["positions"]) == (6, "7", "medium", "87")

    printed = run(f"batch klondike - --line first --count cards {VEGAS}", status=1, given="12\n7X")
    lost, unread = map(json.loads, printed.splitlines())
    assert (lost["id"], lost["verdict"]) == ("12", "unwinnable")
    assert unread["error"]
    assert json.loads(run("batch grid.txt --format deck --redeals 0"))["rules"] == {"redeals": 0}


def rate():
    counts = answer(f"rate klondike 1-20 --workers 1 {VEGAS} {LIMITS}")
    assert [counts[key] for key in ("won", "lost", "unknown", "unreadable")] == [13, 7, 0, 0]
    assert counts["interval"][0] < 13 / 20 < counts["interval"][1]
    assert answer("rate grid.txt --format deck --redeals 0")["won"] == 1
    assert answer(f"rate klondike 12-12 {DEFAULTS}")["lost"] == 1


def hint():
    assert "Hint: AC-F" in run(f"hint klondike 24 {DEFAULTS} {LIMITS}")
    assert "Verdict: unwinnable" in run(f"hint klondike 12 {VEGAS}")
    plan = answer(f"solve {GRID}")["line"]
    Path("plan.txt").write_text(" ".join(plan[1:]), encoding="utf-8")
    assert f"Hint: {plan[1]}" in run(f"hint {GRID} --moves {plan[0]} --plan plan.txt")


def review():
    assert "7C-4" in run(f"review klondike 14 --moves - {DEFAULTS} {LIMITS}", given="6S-5 7C-4")
    assert "unwinnable" in run(f"review klondike 12 --moves turn {VEGAS}")
    assert "After 1 move: winnable" in run(f"review {GRID} --moves 8H-a8")


def levels():
    deck = Klondike.deal(7).to_text("deck")
    assert "medium" in run(f"grade - --format deck {DEFAULTS}", given=deck)
    assert "medium" in run("grade klondike 7 --numbering pysol")
    assert "8301" in run("daily --date 2027-01-01")
    assert str(Klondike.deal(8301)) in run("daily --date 2027-01-01 --level hard")


def play():
    command = "play --host 127.0.0.1 --port 0 --no-browser"
    with subprocess.Popen(FASTSOLVE + command.split(), stdout=subprocess.PIPE, text=True) as table:
        try:
            assert "http://127.0.0.1:" in table.stdout.readline()
        finally:
            table.kill()


def offered():
    """What takes a cluster or several seconds has tests of its own, and is only looked for here."""
    assert run("--version").startswith("fastsolve ")
    assert "--json" in run("bench --help")
    assert "--scheduler ADDRESS" in run("rate --help")
    usage = run("batch --help")
    formats = "board deck solvitaire digits diagram pysol minimalklondike exact"
    for word in f"--scheduler {formats} greenfelt klondike-solver".split():
        assert word in usage


if __name__ == "__main__":
    grid = " ".join(Jungle.deal(24).to_text("deck").split())
    Path("grid.txt").write_text(grid, encoding="utf-8")
    for part in solve, verify, batch, rate, hint, review, levels, play, offered:
        part()
    print("Every part ran.")

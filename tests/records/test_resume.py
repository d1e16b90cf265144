import json
from contextlib import closing
from pathlib import Path

import pytest

from fastsolve.records.output_file import RecordFile
from tests.batch.helpers import contents, deck

BOTH_FORMATS = pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])


@pytest.mark.slow
@BOTH_FORMATS
@pytest.mark.parametrize("deals", ["klondike 31999-32001", "deals.txt"])
def test_a_file_cut_anywhere_is_finished(fastsolve, deals, name):
    lines = f"id,cards\n=é {deck(1)}\nbad AS, 2C\n\n{deck(2)}\n"
    Path("deals.txt").write_text(lines, encoding="utf-8")
    command = f"batch {deals} --workers 1 --out {name} --resume"
    status, _, messages = fastsolve(command)
    whole, expected = Path(name).read_bytes(), contents(name)
    summary = messages[messages.index("Deals:") : messages.index("Speed:")]
    line_ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    cuts = {*range(0, len(whole), 23), *(end + by for end in line_ends for by in range(-2, 8))}
    for cut in sorted(cuts):
        Path(name).write_bytes(whole[:cut])
        found, _, messages = fastsolve(command)
        assert (found, contents(name)) == (status, expected), cut
        assert summary in messages


@BOTH_FORMATS
def test_finished_records_are_kept_and_a_range_may_grow(fastsolve, name):
    fastsolve(f"batch klondike 1-50 --out {name}")
    before = Path(name).read_bytes()
    Path(name).write_bytes(before + b"\0" * 100)
    assert fastsolve(f"batch klondike 1-99 --out {name} --resume --draw 1 --max-memory 1G")[0] == 0
    assert Path(name).read_bytes().startswith(before)
    resumed = contents(name)
    fastsolve(f"batch klondike 1-99 --out {name} --overwrite")
    assert contents(name) == resumed


@BOTH_FORMATS
@pytest.mark.parametrize(
    "deals", ["klondike 11-12 --line first --draw 3", "deals.txt --max-nodes 9"]
)
def test_usual_rows_are_checked_without_parsing(fastsolve, monkeypatch, deals, name):
    Path("deals.txt").write_text(f"Round 1,{deck(1)}\n#2,jungle 2")
    fastsolve(f"batch {deals} --out {name}")
    monkeypatch.delattr("fastsolve.records.resume.ResumeCheck._check_record")
    assert "has 2 records already" in fastsolve(f"batch {deals} --out {name} --resume")[2]


@BOTH_FORMATS
def test_a_file_saved_again_on_windows_is_resumed(fastsolve, name):
    fastsolve(f"batch klondike 1-5 --out {name}")
    Path(name).write_text(Path(name).read_text(), encoding="utf-8-sig", newline="\r\n")
    assert "has 5 records already" in fastsolve(f"batch klondike 1-9 --out {name} --resume")[2]


@pytest.mark.slow
@BOTH_FORMATS
@pytest.mark.parametrize("torn", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("klondike 1-5", "klondike 2-9", "about deal '1', where '2' is next"),
        ("klondike 1-5", "klondike 1-3", "after the last of these deals"),
        ("klondike 1-5", "jungle 1-9", "game: klondike; this run has jungle"),
        ("klondike 1-5", "klondike 1-9 --draw 3", "this run has draw=3"),
        ("klondike 1-5", "klondike 1-9 --passes 3", "passes=3"),
        ("klondike 1-5", "klondike 1-9 --no-take-back", "take_back=false"),
        ("klondike 1-5", "klondike 1-9 --numbering greenfelt", "numbering=greenfelt"),
        ("klondike 1-5", "klondike 1-9 --format exact", "format=exact"),
        ("klondike 1-5", "klondike 1-9 --line first", "this run has line=first"),
        ("klondike 1-5", "klondike 1-9 --count cards", "count=cards"),
        ("klondike 1-5", "klondike 1-9 --max-nodes inf", "max_nodes=inf"),
        ("klondike 1-5", "klondike 1-9 --max-seconds inf", "max_nodes=inf"),
        ("klondike 1-5", "klondike 1-9 --max-memory 1M", "max_memory=1048576"),
        ("klondike 1-5 --max-seconds 9", "klondike 1-9", "max_seconds=9"),
        ("klondike 1-5 --max-seconds 9", "klondike 1-9 --max-seconds 9 --max-nodes 1e8", "nodes"),
        ("klondike 1-5", "klondike 1-9 --grade", "grade"),
        ("klondike 1-3 --grade", "klondike 1-9", "grade"),
        ("jungle 1-3 --max-nodes 9", "jungle 1-3 --max-nodes 9 --redeals 0", "redeals=0"),
        ("klondike 1-3", "one.txt", "another deal with the id '1'"),
        ("one.txt", "klondike 1-3", "another deal with the id '1'"),
        ("one.txt", "other.txt", "another deal with the id '2'"),
        ("one.txt", "one.txt --draw 3", "draw=3"),
        ("one.txt", "one.txt --format minimalklondike", "format=minimalklondike"),
    ],
)
def test_another_job_is_refused_and_untouched(fastsolve, name, torn, first, second, message):
    Path("one.txt").write_text("\n".join(map(deck, (1, 2, 3))))
    Path("other.txt").write_text("\n".join(map(deck, (1, 4, 3))))
    fastsolve(f"batch {first} --out {name}")
    before = Path(name).read_bytes()[: -10 if torn else None]
    Path(name).write_bytes(before)
    status, _, messages = fastsolve(f"batch {second} --out {name} --resume")
    assert (status, Path(name).read_bytes()) == (2, before)
    assert message in messages


@BOTH_FORMATS
@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "my notes",
        lambda text: "my notes\n",
        lambda text: "[" * 100_000 + "\n",
        lambda text: text + "my notes",
        lambda text: text.replace("winnable", "maybe"),
        lambda text: text.replace('"version":1', '"version":2').replace("\n1,", "\n2,"),
        lambda text: "".join(text.splitlines(keepends=True)[::2]),
        lambda text: text + text.splitlines()[-1],
    ],
)
def test_a_file_that_no_such_run_leaves_is_refused_and_untouched(fastsolve, name, damage):
    fastsolve(f"batch klondike 1-5 --out {name}")
    before = damage(Path(name).read_text())
    Path(name).write_text(before)
    status, _, messages = fastsolve(f"batch klondike 1-9 --out {name} --resume")
    assert (status, Path(name).read_text()) == (2, before)
    assert f"cannot resume {name}, which is left as it was: line " in messages


@pytest.mark.parametrize(
    ("doubtful", "clear", "id", "checksum"),
    [
        ("number,deck\n7,24", "id,deck\n7,24", "7", "c8d1db23b"),
        ("x-1 1,234", "x-1\t1,234", "x-1", "c42b7d6d6"),
    ],
)
def test_an_old_answer_to_a_doubtful_row_resumes_once_the_row_is_clear(
    fastsolve, doubtful, clear, id, checksum
):
    """The ids and checksums are those of the first release."""
    command = "batch klondike deals.txt --out out.jsonl --resume"
    Path("deals.txt").write_text(clear)
    fastsolve(command)
    record = json.loads(Path("out.jsonl").read_text())
    assert (record["id"], record["checksum"]) == (id, checksum)
    Path("deals.txt").write_text(doubtful)
    assert "cannot resume out.jsonl" in fastsolve(command)[2]
    Path("deals.txt").write_text(clear)
    assert "already" in fastsolve(command)[2]


def test_an_existing_file_is_never_silently_overwritten(fastsolve):
    Path("out.csv").write_text("precious")
    status, _, messages = fastsolve("batch klondike 1-5 --out out.csv")
    assert (status, Path("out.csv").read_text()) == (2, "precious")
    assert "add --resume to finish it, or --overwrite" in messages


@pytest.mark.parametrize("flag", ["--resume", "--overwrite"])
def test_two_batches_never_write_one_file(fastsolve, flag):
    pytest.importorskip("fcntl")
    with closing(RecordFile(Path("out.csv"), "new")) as file:
        file.append(b"version,")
        assert (
            "another batch is writing" in fastsolve(f"batch klondike 1-5 --out out.csv {flag}")[2]
        )
    assert Path("out.csv").read_text() == "version,"

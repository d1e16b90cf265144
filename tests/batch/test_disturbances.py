"""Real processes, with real signals, pipes and terminals."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from fastsolve import Klondike, win_rate
from tests.batch.helpers import ENDLESS, TINY, contents, deck, records_in, started, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and terminals")


def size_of(name):
    return Path(name).stat().st_size if Path(name).exists() else 0


def check_resumes(fastsolve, name):
    """A little past wherever the run was stopped, the file is that of an undisturbed run."""
    deals = f"klondike 1-{Path(name).read_bytes().count(b'0.') + 100}"
    assert fastsolve(f"batch {deals} --out {name} --resume")[0] == 0
    assert fastsolve(f"batch {deals} --out whole-{name}")[0] == 0
    assert contents(name).splitlines() == contents(f"whole-{name}").splitlines()


@pytest.mark.slow
@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_batch_resumes(fastsolve, sent, status):
    with started("batch klondike 1-1000000000 --out out.jsonl --overwrite") as process:
        wait_until(lambda: size_of("out.jsonl") > 100_000)
        process.send_signal(signal.Signals[sent])
        messages = process.communicate(timeout=30)[1]
    assert process.returncode == status
    assert ("again with --resume in place of --overwrite" in messages) == (sent == "SIGINT")
    check_resumes(fastsolve, "out.jsonl")


def test_a_full_disk_is_named_and_the_batch_resumes(fastsolve):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    with started("batch klondike 1-1000000000 --out out.csv", preexec_fn=limit_files) as process:
        messages = process.communicate(timeout=30)[1]
    assert (process.returncode, size_of("out.csv")) == (2, 50_000)
    assert "cannot write out.csv: File too large" in messages
    check_resumes(fastsolve, "out.csv")


def test_a_search_cut_short_by_ctrl_c_is_not_written(fastsolve):
    Path("deals.txt").write_text(f"tiny {TINY}\n" + f"{ENDLESS.to_text('deck')}\n" * 9)
    with started("batch deals.txt --line shortest --max-nodes inf --out out.jsonl") as process:
        wait_until(lambda: size_of("out.jsonl"))
        process.send_signal(signal.SIGINT)
        messages = process.communicate(timeout=10)[1]
    assert [record["id"] for record in records_in(contents("out.jsonl"))] == ["tiny"]
    assert "Unknown: 0 " in messages


@pytest.mark.slow
def test_on_a_terminal_an_interrupted_rate_shows_a_bar_and_then_its_counts():
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with started("rate klondike 1-1000000000 --json", stderr=terminal) as process:
        shown = b""
        while shown.count(b"solving:") < 2:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=30)[0])
    for descriptor in screen, terminal:
        os.close(descriptor)
    counts = win_rate(Klondike, range(1, int(report["numbers"].removeprefix("1-")) + 1))
    assert process.returncode == 130
    assert (report["won"], report["lost"], report["unknown"]) == (counts.won, counts.lost, 0)


def test_a_closed_pipe_ends_quietly():
    with started("batch klondike 1-1000000000") as process:
        assert json.loads(process.stdout.readline())["id"] == "1"
        process.stdout.close()
        assert (process.wait(timeout=30), process.stderr.read()) == (141, "")


def test_deals_come_from_standard_input():
    with started("batch -", stdin=subprocess.PIPE) as process:
        output = process.communicate(f"a {deck(1)}\n{deck(2)}\n", timeout=30)[0]
    assert [record["id"] for record in records_in(output)] == ["a", "2"]

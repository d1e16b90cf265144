"""The command line as a process: help, signals and pipes."""

import argparse
import math
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from fastsolve import Jungle
from fastsolve.cli import COMMANDS, main
from fastsolve.cli.options import add_limit_options, limits_of
from fastsolve.formats.move_list import read_line
from tests import reference

FASTSOLVE = [sys.executable, "-m", "fastsolve"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    assert main([command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"usage: fastsolve {command}")


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("fastsolve ")


@pytest.mark.parametrize(
    ("option", "text", "value"),
    [
        ("memory", "512M", 2**29),
        ("memory", "1.5gib", 3 * 2**29),
        ("memory", "4096", 4096),
        ("nodes", "1,000,000", 10**6),
        ("nodes", "1e6", 10**6),
        ("nodes", "inf", math.inf),
        ("seconds", "0.5", 0.5),
    ],
)
def test_limits_as_typed(option, text, value):
    parser = argparse.ArgumentParser()
    add_limit_options(parser)
    assert limits_of(parser.parse_args([f"--max-{option}", text]))[f"max_{option}"] == value


def test_importing_the_library_loads_no_reader():
    code = "import sys, fastsolve; sys.exit('fastsolve.formats' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
@posix
def test_ctrl_c():
    command = [*FASTSOLVE, "solve", "jungle", "1", "--line", "shortest", "--max-seconds", "60"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().startswith(b"shortest line: at least")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert process.stderr.read().endswith(b"fastsolve: interrupted\n")
        line = read_line(process.stdout.read().decode())
    assert reference.replay(Jungle.deal(1), line, number=1) == len(line)


@pytest.mark.slow
@posix
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_silent(options):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*FASTSOLVE, "solve", "klondike", "24", *options]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        command = [*FASTSOLVE, "solve", "klondike", "24", "--json"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"fastsolve: No space left on device\n")

"""Memory and signals, each in a process of its own."""

import pickle
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.searches import LONG_SEARCHES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PREAMBLE = """
import math, os, pickle, resource, signal, sys, threading
from fastsolve import Jungle, Klondike, solve
position, line = pickle.load(sys.stdin.buffer)
def mebibytes(name):
    return int(open("/proc/self/status").read().split(name + ":")[1].split()[0]) / 1024
"""


def run(program, position=None, line=None):
    command = [sys.executable, "-c", PREAMBLE + textwrap.dedent(program)]
    given = pickle.dumps((position, line))
    return subprocess.check_output(command, input=given, cwd=Path(__file__).parent).decode().split()


@pytest.mark.slow
@pytest.mark.parametrize(("position", "line"), LONG_SEARCHES)
def test_max_memory_bounds_the_process(position, line):
    program = """
        before = mebibytes("VmRSS")
        solve(position, line=line, max_memory=8 << 20, max_nodes=3_000_000)
        print(mebibytes("VmHWM") - before)
    """
    assert float(*run(program, position, line)) < 8 + 3


@pytest.mark.slow
def test_an_ordinary_solve_takes_a_few_mebibytes_and_many_take_no_more():
    program = """
        deals = [Klondike.deal(number) for number in range(1, 1001)] + [Jungle.deal(1)] * 5
        sizes = [mebibytes("VmRSS")]
        for rounds in (2, 50):
            for deal in deals * rounds:
                solve(deal)
            sizes.append(mebibytes("VmRSS"))
        print(*sizes)
    """
    before, early, late = map(float, run(program))
    assert early - before < 4
    assert late - early < 0.75  # The longer list of deals takes 0.4.


@pytest.mark.slow
@pytest.mark.parametrize(("position", "line"), LONG_SEARCHES)
def test_a_failed_allocation_is_survived(position, line):
    program = """
        room = int(mebibytes("VmSize") + 4) << 20
        resource.setrlimit(resource.RLIMIT_AS, (room, resource.RLIM_INFINITY))
        result = solve(position, line=line)
        print(result.stopped, result.is_shortest, result.verdict, solve(Klondike.deal(1)).verdict)
    """
    stopped, is_shortest, verdict, next_verdict = run(program, position, line)
    assert (stopped, is_shortest, next_verdict) == ("memory", "False", "winnable")
    assert verdict != "unwinnable"


@pytest.mark.slow
@pytest.mark.parametrize(("position", "line"), LONG_SEARCHES)
def test_ctrl_c(position, line):
    program = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
            solve(position, line=line, max_nodes=math.inf)
        except KeyboardInterrupt:
            print("interrupted", solve(Klondike.deal(1)).verdict)
    """
    assert run(program, position, line) == ["interrupted", "winnable"]

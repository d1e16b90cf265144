"""The private names of Python that batches rely on. test_cluster.py covers Dask's."""

import subprocess
import sys
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from fastsolve.batch.internals import capacity_of, is_exiting

WAITS_FOR_THE_EXIT = """
import threading, time
from fastsolve.batch.internals import is_exiting

def watch():
    deadline = time.monotonic() + 30
    while not is_exiting() and time.monotonic() < deadline:
        time.sleep(0.01)
    print(is_exiting())

threading.Thread(target=watch).start()
"""


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_pool_tells_its_size(pool):
    with pool(7) as executor:
        assert capacity_of(executor) == 7


def test_another_executor_has_no_known_size():
    assert capacity_of(Executor()) is None


def test_a_thread_sees_the_exit_begin():
    assert not is_exiting()
    printed = subprocess.check_output([sys.executable, "-c", WAITS_FOR_THE_EXIT], text=True)
    assert printed == "True\n"

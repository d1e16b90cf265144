"""Dask workers with another release of fastsolve, or with none."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import fastsolve as package
from fastsolve import FastsolveError, Klondike, solve_array, solve_many, win_rate
from tests.batch.helpers import started, wait_until
from tests.batch.test_cluster import LOCAL, SCHEDULER, distributed

pytestmark = pytest.mark.slow

WORKER = """
import asyncio, sys, distributed

async def work():
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "nthreads": 1}
    async with distributed.Worker(sys.argv[1], **local) as worker:
        await worker.finished()

asyncio.run(work())
"""
CALLS = [
    lambda executor: win_rate(Klondike, range(1, 9), executor=executor),
    lambda executor: list(solve_many([Klondike.deal(1)], executor=executor)),
    lambda executor: solve_array(Klondike, numbers=[1, 2], executor=executor),
]


@pytest.fixture
def client():
    with (
        distributed.LocalCluster(n_workers=0, scheduler_kwargs=SCHEDULER, **LOCAL) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def worker_with(client, code, is_whole=False):
    """The address of a worker whose `fastsolve` is this code, alone or after a copy of ours."""
    folder = Path("other", "fastsolve")
    if is_whole:
        shutil.copytree(Path(package.__file__).parent, folder)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "__init__.py").open("a") as file:
        file.write(code)
    command = [sys.executable, "-c", WORKER, client.scheduler.address]
    path = os.pathsep.join([str(folder.parent.resolve()), *sys.path])  # It needs the same Dask.
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}) as process:
        try:
            wait_until(client.nthreads)
            yield next(iter(client.nthreads()))
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("code", "is_whole", "has"),
    [
        ("__version__ = '9.9'", True, "fastsolve 9.9"),  # It could run the tasks.
        ("__version__ = '0.0.1'", False, "fastsolve 0.0.1"),  # It cannot even unpickle them.
        ("raise ImportError('not built')", False, "no fastsolve (not built)"),
    ],
)
def test_every_route_names_the_worker(fastsolve, client, code, is_whole, has):
    Path("out.csv").write_text("precious")
    with worker_with(client, code, is_whole) as address:
        message = f"worker at {address} has {has}, and this batch needs {package.__version__};"
        for call in CALLS:
            with pytest.raises(FastsolveError, match=re.escape(message)):
                call(client.get_executor())
        for command in "rate klondike 1-9", "batch klondike 1-9 --out out.csv --overwrite":
            status, _, messages = fastsolve(f"{command} --scheduler {client.scheduler.address}")
            assert (status, message in messages) == (2, True)
    assert Path("out.csv").read_text() == "precious"


@pytest.mark.usefixtures("fastsolve")  # For its folder.
def test_a_worker_that_joins_later_writes_no_record(client):
    with started(f"batch klondike 1-9 --scheduler {client.scheduler.address}") as process:
        wait_until(lambda: client.cluster.scheduler.tasks)
        with worker_with(client, "__version__ = '9.9'", is_whole=True) as address:
            output, messages = process.communicate(timeout=60)
    assert (process.returncode, output) == (2, "")
    assert f"worker at {address} has fastsolve 9.9" in messages

"""A real Dask cluster on this machine, with its workers in processes of their own."""

import json
import os
import socket
import sys
import threading
from pathlib import Path

import pytest

from fastsolve import Jungle, Klondike, solve_many, win_rate
from fastsolve.batch import cluster as cluster_module
from fastsolve.batch.feed import IteratorFeed
from fastsolve.batch.scheduler import in_order
from fastsolve.batch.workers import check_workers
from tests.batch.helpers import contents, deck, started, timeless, wait_until

distributed = pytest.importorskip("distributed")
dask = pytest.importorskip("dask")
psutil = pytest.importorskip("psutil")

pytestmark = pytest.mark.slow

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
# With no dashboard the scheduler still serves HTTP, so keep that on this machine too.
SCHEDULER = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(n_workers=2, scheduler_kwargs=SCHEDULER, **LOCAL) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_the_library_gives_the_results_of_threads(client):
    executor, numbers = client.get_executor(), range(30_000, 40_000)
    assert check_workers(None, executor).capacity() == 2
    remote = win_rate(Klondike, numbers, executor=executor, cancel=threading.Event())
    assert remote == win_rate(Klondike, numbers)
    positions = [Klondike.deal(1), Jungle.deal(1), Klondike.deal(2, draw=3)] * 20
    found = solve_many(positions, executor=executor, max_nodes=5000)
    assert timeless(found) == timeless(solve_many(positions, max_nodes=5000))


def test_equal_tasks_are_each_run(client):
    """Dask's executor takes tasks as pure, so it would run these two as one."""
    feed, workers = IteratorFeed(iter([7, 7])), check_workers(None, client.get_executor())
    first, second = in_order(lambda deals, stop: (1, os.urandom(16)), feed, workers)
    assert first != second


@pytest.mark.parametrize(
    "deals", ["jungle 1-20 --max-nodes 5000 --line first", "deals.txt --grade --why --best"]
)
def test_the_records_are_those_of_threads(fastsolve, client, deals):
    Path("deals.txt").write_text("\n".join([*map(deck, range(1, 20)), "AS 2C"]))
    status = fastsolve(f"batch {deals} --out here.csv")[0]
    remote = fastsolve(f"batch {deals} --out there.csv --scheduler {client.scheduler.address}")
    assert (remote[0], contents("there.csv")) == (status, contents("here.csv"))


def test_the_fair_player_wins_the_same_games(fastsolve, client):
    command = "rate klondike 1-4 --fair --effort quick --json"
    remote = fastsolve(f"{command} --scheduler {client.scheduler.address}")
    assert remote[:2] == fastsolve(command)[:2]


def test_killing_a_worker_loses_and_repeats_nothing(fastsolve, client):
    victim, pid = min(client.run(lambda: psutil.Process().pid).items())
    out, deals = Path("there.csv"), "klondike 1-50000"
    with (
        dask.config.set({"distributed.comm.timeouts.connect": 3}),  # How long to call on the dead.
        started(f"batch {deals} --out {out} --scheduler {client.scheduler.address}") as process,
    ):
        wait_until(lambda: out.exists() and out.stat().st_size > 200_000)
        wait_until(lambda: client.processing()[victim])
        psutil.Process(pid).kill()
        assert out.read_text().count("\n") < 50_000
        assert process.wait(timeout=120) == 0
    assert victim not in client.nthreads()
    fastsolve(f"batch {deals} --out here.csv")
    assert contents(out).splitlines() == contents("here.csv").splitlines()


def test_a_lost_scheduler_is_named_after_the_counts_so_far():
    with distributed.LocalCluster(n_workers=0, scheduler_kwargs=SCHEDULER, **LOCAL) as cluster:
        command = f"rate klondike 1-1000 --json --scheduler {cluster.scheduler_address}"
        with started(command) as process:
            assert "waiting for a worker" in process.stderr.readline()
            wait_until(lambda: cluster.scheduler.tasks)
            cluster.close()
            output, messages = process.communicate(timeout=60)
    assert (process.returncode, json.loads(output)["won"]) == (2, 0)
    assert messages == f"fastsolve: lost the Dask scheduler at {command.split()[-1]}\n"


def test_an_address_without_a_scheduler_is_named(fastsolve, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*reserved.getsockname())
        status, _, messages = fastsolve(f"batch klondike 1-9 --out out.csv --scheduler {address}")
    assert (status, Path("out.csv").exists()) == (2, False)
    assert f"no Dask scheduler at '{address}'" in messages


def test_without_dask_the_extra_is_named(fastsolve, client, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    messages = fastsolve(f"rate klondike 1-9 --scheduler {client.scheduler.address}")[2]
    assert "pip install 'fastsolve[dask]'" in messages

import json
import os
import subprocess
import sys

import pytest

from fastsolve import Klondike, solve
from fastsolve._core import BUILD
from fastsolve.cli import main
from fastsolve.cli.commands import bench

SIGNATURE = 13_299_284


@pytest.mark.slow
def test_the_signature_is_the_same_in_another_run_on_the_baseline_build(capsys):
    assert main(["bench", "--json"]) == 0
    here = json.loads(capsys.readouterr().out)
    command = [sys.executable, "-m", "fastsolve", "bench", "--json"]
    environment = os.environ | {"FASTSOLVE_BUILD": "baseline"}
    there = json.loads(subprocess.check_output(command, env=environment))

    assert (here["version"], here["build"], there["build"]) == (1, BUILD, "baseline")
    nodes = [task["nodes"] for task in here["tasks"]]
    assert nodes == [task["nodes"] for task in there["tasks"]]
    assert here["signature"] == there["signature"] == sum(nodes) == SIGNATURE
    for task in here["tasks"]:
        assert task["deals_per_second"] * task["seconds"] == pytest.approx(task["deals"])
        assert task["nodes_per_second"] * task["seconds"] == pytest.approx(task["nodes"])


def test_the_table(monkeypatch, capsys):
    tasks = [bench.Task(line, Klondike.deal, [1, 2], line) for line in ("none", "shortest")]
    monkeypatch.setattr(bench, "TASKS", tasks)
    monkeypatch.setattr(bench, "MAX_NODES", 900)
    nodes = [
        sum(solve(Klondike.deal(n), line=task.line, max_nodes=900).nodes for n in task.numbers)
        for task in tasks
    ]
    assert main(["bench"]) == 0
    build, _, _, verdicts, shortest, _, signature = capsys.readouterr().out.splitlines()
    assert build.startswith(f"Build: {BUILD},")
    assert verdicts.split()[:4] == ["none", "2", "0", f"{nodes[0]:,}"]
    assert shortest.split()[:4] == ["shortest", "2", "2", f"{nodes[1]:,}"]
    assert signature == f"Signature: {sum(nodes)}"

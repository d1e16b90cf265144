"""Which build of the core the import takes, in a package whose compiled modules are empty files."""

import shutil
import subprocess
import sys

import pytest

from fastsolve import _core

BOTH = "engine", "engine_v3"


@pytest.fixture
def imported(tmp_path, monkeypatch):
    def run(installed, has_v3, asked):
        folder = tmp_path / "fastsolve" / "_core"
        folder.mkdir(parents=True)
        shutil.copy(_core.__file__, folder)
        (folder / "cpu.py").write_text(f"def has_v3(): return {has_v3}")
        for module in ("../__init__", *installed):
            (folder / f"{module}.py").touch()
        monkeypatch.setenv("FASTSOLVE_BUILD", asked)
        program = "from fastsolve._core import *; print(BUILD, engine.__name__)"
        command = [sys.executable, "-E", "-S", "-c", program]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("installed", "has_v3", "asked", "build", "module"),
    [
        (BOTH, True, "", "v3", "engine_v3"),
        (BOTH, True, "baseline", "baseline", "engine"),
        (BOTH, False, "", "baseline", "engine"),
        (BOTH, False, "v3", "baseline", "engine"),
        (["engine"], True, "", "baseline", "engine"),
        (["engine_v3"], True, "", "v3", "engine_v3"),
    ],
)
def test_the_best_build_that_is_there(imported, installed, has_v3, asked, build, module):
    assert imported(installed, has_v3, asked).stdout.split() == [build, f"fastsolve._core.{module}"]


@pytest.mark.parametrize(
    ("installed", "has_v3", "asked", "cause"),
    [
        (["engine_v3"], True, "baseline", "FASTSOLVE_BUILD asks for it"),
        (["engine_v3"], False, "", "this processor cannot run the v3 build"),
        ([], True, "", "there is no v3 build"),
    ],
)
def test_without_a_usable_build_the_cause_is_named(imported, installed, has_v3, asked, cause):
    message = f"ImportError: the baseline build of fastsolve's core is missing, and {cause};"
    assert message in imported(installed, has_v3, asked).stderr

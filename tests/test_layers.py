"""The source keeps to its layers, and the check sees each way of leaving them."""

from pathlib import Path

import pytest

from tests.layers import MOST_FILES, core_faults, python_faults

PACKAGE = Path(__file__).parents[1] / "src" / "fastsolve"


def test_python_imports_run_downwards():
    assert (PACKAGE / "solver.py").exists()
    assert python_faults(PACKAGE) == []


def test_the_core_keeps_its_layers():
    assert (PACKAGE / "_core" / "engine.pyx").exists()
    assert core_faults(PACKAGE / "_core") == []


def tree(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("cards.py", "import fastsolve.klondike", "cards imports klondike"),
        ("cards.py", "from fastsolve import Klondike", "cards imports __init__"),
        ("jungle.py", "from fastsolve import klondike", "jungle imports klondike"),
        ("formats/b.py", "if TYPE_CHECKING:\n from ..klondike import K", "b imports klondike"),
        ("formats/b.py", "def f():\n from fastsolve.formats.a import g", "a cycle"),
        ("formats/b.py", "from . import a", "a cycle"),
        ("extra.py", "", "extra is in no layer"),
    ],
)
def test_a_python_fault_is_found(tmp_path, name, text, fault):
    sound = {
        "klondike.py": "",
        "formats/a.py": "from fastsolve.formats import b",
        "formats/b.py": "",
    }
    assert python_faults(tree(tmp_path, sound)) == []
    [found] = python_faults(tree(tmp_path, {name: text}))
    assert fault in found


CORE = [
    "games",
    "runtime.budget",
    "search.ida",
    "jungle.rules",
    "klondike.rules",
    "klondike.solve",
] + [f"klondike.{folder}.a" for folder in ("verdict", "lines", "play", "other")]


def core_with(folder, name, text):
    files = dict.fromkeys(CORE, "") | {name: text}
    return tree(folder, {f"{name.replace('.', '/')}.pxd": text for name, text in files.items()})


@pytest.mark.parametrize(
    "form", ["from fastsolve._core.{} cimport (\n    f, g\n)", "cimport fastsolve._core.{} as m"]
)
@pytest.mark.parametrize(
    ("name", "other", "is_allowed"),
    [
        ("klondike.lines.a", "klondike.verdict.a", True),
        ("klondike.other.a", "klondike.verdict.a", True),
        ("klondike.other.a", "klondike.lines.a", True),
        ("klondike.play.a", "klondike.rules", True),
        ("klondike.play.b", "klondike.play.a", True),
        ("klondike.solve", "klondike.play.a", True),
        ("games", "klondike.lines.a", True),
        ("search.ida", "games", True),
        ("klondike.verdict.a", "klondike.lines.a", False),
        ("klondike.play.a", "klondike.lines.a", False),
        ("klondike.play.a", "klondike.verdict.a", False),
        ("klondike.lines.a", "klondike.other.a", False),
        ("klondike.rules", "klondike.verdict.a", False),
        ("jungle.rules", "klondike.rules", False),
        ("runtime.budget", "jungle.rules", False),
        ("runtime.budget", "search.ida", False),
        ("runtime.budget", "games", False),
        ("search.ida", "jungle.rules", False),
        ("games", "missing", False),
    ],
)
def test_which_core_files_may_import_which(tmp_path, form, name, other, is_allowed):
    assert (core_faults(core_with(tmp_path, name, form.format(other))) == []) == is_allowed


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("search.ida", "cdef KlondikeNode node", "search.ida names klondike"),
        ("search.ida", "if asleep.lays: pass", "search.ida names lays"),
        ("jungle.rules", "from fastsolve._core.klondike cimport rules", "no game imports another"),
        ("jungle.rules", 'include "../klondike/rules.pxd"', "no game imports another"),
        ("jungle.rules", "from ..klondike.rules cimport f", "not the full name"),
    ],
)
def test_a_core_fault_is_found(tmp_path, name, text, fault):
    [found] = core_faults(core_with(tmp_path, name, text))
    assert fault in found


def test_a_cycle_in_the_core_is_found(tmp_path):
    files = {"a.pxd": "cimport fastsolve._core.b", "b.pxd": "cimport fastsolve._core.a"}
    assert core_faults(tree(tmp_path, files)) == ["a cycle: a -> b -> a"]


def test_a_crowded_folder_is_found(tmp_path):
    files = {f"search/file_{number}.pxd": "" for number in range(MOST_FILES)}
    assert core_faults(tree(tmp_path, files)) == []
    [found] = core_faults(tree(tmp_path, {"search/more.pxi": ""}))
    assert "search has 17 files" in found

"""The examples in the README and the docs run as shown, and their links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LEEWAY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return [block for block in BLOCK.finditer(text_of(page)) if block[1] == language]


def prose(page):
    return BLOCK.sub("", text_of(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def sessions():
    """The console blocks that show what a command prints. Others only show how to call it."""
    found = [block[2] for page in PAGES for block in blocks(page, "console")]
    shown = [text for text in found if re.search(r"^[^$\n]", text, re.MULTILINE)]
    return [text for text in shown if text.startswith("$ fastsolve")]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=name_of)
def test_python_examples(page, tmp_path, monkeypatch):
    """A page is one session: a block may use the names of those above it."""
    monkeypatch.chdir(tmp_path)
    source = ""
    for block in blocks(page, "pycon"):  # Blank lines stand in for the rest, to keep line numbers.
        source += "\n" * (block.string.count("\n", 0, block.start(2)) - source.count("\n"))
        source += block[2]
    session = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(verbose=False, optionflags=LEEWAY).run(session)
    assert attempted
    assert not failed


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize("session", sessions(), ids=lambda session: session.splitlines()[0])
def test_commands(session, tmp_path):
    """What each command prints on standard output is compared, with `...` for any text."""
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        script = f'fastsolve() {{ "$0" -m fastsolve "$@"; }}; {command}'
        printed = subprocess.check_output(
            ["sh", "-c", script, sys.executable], cwd=tmp_path, encoding="utf-8"
        )
        assert doctest.OutputChecker().check_output(shown, printed, LEEWAY), printed


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken

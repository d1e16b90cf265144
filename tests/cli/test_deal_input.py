"""A slip in DEAL or `--moves` never gives an answer about another position in silence."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("24 25", "2425"),
        ("24 25 26", "242526"),
        ("24,25", "2425"),
        ("24, 25", "2425"),
        ("1..5", "15"),
        ("1 - 5", "15"),
        ("#1-100", "1100"),
        ("ms40000-40009", "ms4000040009"),
        ("1-100 --numbering greenfelt", "1100"),
    ],
)
def test_what_may_be_several_numbers_is_read_with_a_warning(fastsolve, typed, number):
    status, _, messages = fastsolve(f"deal klondike {typed}")
    assert (status, messages.endswith(f" is read as game {number}\n")) == (0, True)


@pytest.mark.parametrize(
    "typed",
    ["24", "#24", "ms24", "1,234,567", "12345-67890-12345-67890", "-5 --numbering solvitaire"],
)
def test_one_number_needs_no_warning(fastsolve, typed):
    assert fastsolve(f"deal klondike {typed}")[::2] == (0, "")


@pytest.mark.parametrize(
    "command", ["solve", "deal", "hint", "advise", "odds", "why", "best", "verify", "review"]
)
def test_a_line_without_quotes_is_refused(fastsolve, command):
    status, output, messages = fastsolve(f"{command} klondike 24 --moves AC-F turn")
    assert (status, output, "put a line in quotes" in messages) == (2, "", True)


@pytest.mark.parametrize("command", ["deal", "hint", "verify"])
def test_a_second_line_replaces_the_first_with_a_warning(fastsolve, command):
    status, output, messages = fastsolve(f"{command} klondike 24 --moves AC-F --moves turn")
    assert (status, output) == fastsolve(f"{command} klondike 24 --moves turn")[:2]
    assert "only the last --moves counts" in messages


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("deal klondike 24 --json", "an answer in JSON"),
        ("deal klondike --json", "an answer in JSON"),
        ("daily --json", "an answer in JSON"),
        ("deal klondike", "a table of deals"),
    ],
)
def test_output_that_is_no_deal_is_named(fastsolve, command, cause):
    Path("output").write_text(fastsolve(command)[1], encoding="utf-8")
    status, _, messages = fastsolve("solve output")
    assert (status, cause in messages) == (2, True)


def test_a_count_may_have_commas(fastsolve):
    assert fastsolve("deal klondike --deals 1,000")[1].count("\n") == 1001
    assert "Placings: 1,001 at random" in fastsolve("odds klondike 24 --samples 1,001")[1]
    assert "expected a whole number, not '1,5'" in fastsolve("deal klondike --deals 1,5")[2]

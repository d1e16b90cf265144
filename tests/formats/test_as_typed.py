"""A file as people save or type it gives the same position as a clean one."""

import io
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import Jungle, Klondike, parse
from fastsolve.formats.decoding import read_text
from tests.formats.samples import DEAL, GRID, KLONDIKE_FILES, jungles, sample

FILES = {
    **KLONDIKE_FILES,
    "jungle-pysol-24.txt": None,
    "jungle-board-v1.txt": None,
    "klondike-board-v1.txt": None,
    "midgame-lonelybot.json": None,
}
DECK = sample("deck-line.txt")


def read(name, text):
    return Jungle.parse(text) if "jungle" in name else Klondike.parse(text, format=FILES[name])


def with_suits(symbols, selector=""):
    def respell(match):
        return match[1] + symbols["CDHS".index(match[2])] + selector

    return lambda text: re.sub(r"\b(10|[2-9ATJQK])([CDHS])\b", respell, text)


def each_line(change):
    return lambda text: "\n".join(map(change, text.splitlines()))


ANYWHERE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: f"\ufeff{text}",
    "blank rows": lambda text: "\n \n" + text.replace("\n", "\n\n,,,\n"),
    "comments": lambda text: f"# 2024\n// AS it was\n{text}\n  # 5C: the end",
    "trailing comments": each_line(lambda line: f"{line} # 7"),
    "title": lambda text: f"As dealt on Monday: no. 7 {{hard}}\n=====\n{text}",
    "short title": lambda text: f"Mon\n{text}",
    "indented": each_line(lambda line: f"\t {line}  "),
    "code fence": lambda text: f"```text\n{text}\n```",
    "coloured": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "full width": lambda text: re.sub("[!-~]", lambda match: chr(ord(match[0]) + 0xFEE0), text),
    "curly quotes": lambda text: text.replace('"', "\u201d"),
    "wrapped": each_line(lambda line: textwrap.fill(line, 30, break_on_hyphens=False)),
    "symbols": with_suits("♣♦♥♠"),
    "emoji": with_suits("♣♦♥♠", "\ufe0f"),
    "outlines": with_suits("♧♢♡♤"),
    "tens": lambda text: re.sub(r"\bT(?=[CDHS]\b)", "10", text),
}
OUTSIDE_JSON = {
    "lower case": str.lower,
    "upper case": str.upper,
    "commas": lambda text: text.replace(" ", ","),
    "commas and spaces": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "long dashes": lambda text: text.replace("--", "\u2014"),
}


@pytest.mark.parametrize("change", [*ANYWHERE, *OUTSIDE_JSON])
def test_the_same_position(change):
    for name in FILES:
        if change in ANYWHERE or not name.endswith(".json"):
            text = (ANYWHERE | OUTSIDE_JSON)[change](sample(name))
            assert read(name, text) == read(name, sample(name)), name


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "latin-1"],
)
def test_the_same_position_in_any_encoding(encoding):
    for name in FILES:
        text = "Donne du 3 février\r\n" + sample(name).replace(" ", "\u00a0")
        assert read(name, read_text(io.BytesIO(text.encode(encoding)))) == read(name, sample(name))


@pytest.mark.parametrize(
    "text",
    [
        DECK.replace(" ", ""),
        DECK.replace(" ", "\n"),
        f"Deal 24: {DECK}",
        ",".join(f'"{card}"' for card in DECK.split()) + ",,",
        textwrap.fill(DECK.replace(" ", ", "), 60),
        "\n".join(map(" ".join, [*DEAL.columns, DEAL.stock])),
    ],
)
def test_deck_lines(text):
    assert parse(text) == DEAL


@given(jungles, st.sampled_from([",", ";", "\t", ", "]), st.integers(0, 2), st.integers(0, 2))
def test_a_spreadsheet_has_empty_cells_for_gaps(position, delimiter, before, after):
    rows = [[cell or "" for cell in row] for row in position.rows]
    for lines in rows, [[cell for row in rows for cell in row]]:
        text = "\n".join(delimiter.join([""] * before + line + [""] * after) for line in lines)
        assert parse(text).rows == position.rows


def test_a_spreadsheet_with_headings_or_trimmed_lines():
    rows = ["\t".join(cell or "" for cell in row) for row in GRID.rows]
    header = "\t".join(map(str, range(1, 15)))
    named = [f"{name}\t{row}" for name, row in zip("abcd", rows, strict=True)]
    assert parse("\n".join([f"\t{header}", *named])) == GRID
    assert parse("\n".join(row.rstrip() for row in rows)) == GRID
    assert parse("\n".join(rows).strip()) == GRID


@pytest.mark.parametrize("gap", ["-", "_", "..", "[]", "gap"])
def test_marks_for_a_gap(gap):
    assert parse(sample("jungle-pysol-24.txt").replace("--", gap)) == GRID


@pytest.mark.parametrize("width", range(20, 170, 7))
def test_a_wrapped_grid(width):
    assert parse(textwrap.fill(GRID.to_text("deck"), width)) == GRID

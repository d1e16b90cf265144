"""What must hold for any input. The fuzzer and the Hypothesis tests both call these."""

import io
import pickle
from contextlib import suppress
from dataclasses import asdict

from fastsolve import FastsolveError, Jungle, Klondike, Verdict, parse, solve
from fastsolve.formats.decoding import read_lines, read_text
from fastsolve.formats.move_list import read_line, write_line
from tests import reference


def check_bytes(data, format=None):
    with suppress(FastsolveError):
        assert not any("\n" in line for line in read_lines(io.BytesIO(data)))
    try:
        text = read_text(io.BytesIO(data))
    except FastsolveError:
        return set()
    return check_text(text, format)


def check_text(text, format=None):
    """Any text gives a position or a FastsolveError. Returns the positions."""
    try:
        moves = read_line(text)
    except FastsolveError:
        moves = ()
    assert read_line(write_line(moves)) == moves
    positions = set()
    for read, options in (parse, {"format": format}), (Klondike.parse, {}), (Jungle.parse, {}):
        with suppress(FastsolveError):
            positions.add(read(text, **options))
    for position in positions:
        check_position(position)
    return positions


def check_position(position):
    """It reads back, and has the moves that the reference gives it."""
    assert pickle.loads(pickle.dumps(position)) == position
    if isinstance(position, Klondike):
        for format in "solvitaire", "diagram":
            assert parse(position.to_text(format), **asdict(position.rules)) == position
    expected = reference.state_of(position, number=1).successors()
    assert sorted(map(str, position.moves())) == sorted(expected)


def check_solve(position, line, count, max_nodes, max_memory=2**30):
    """A search keeps to its budget, its line wins, and no other search contradicts it."""
    result = solve(position, line=line, count=count, max_nodes=max_nodes, max_memory=max_memory)
    assert result.nodes <= max_nodes
    if result.verdict is Verdict.UNKNOWN:
        assert result.stopped
        return
    if result.verdict is Verdict.UNWINNABLE:
        assert not position.is_won
        for child in map(position.play, position.moves()):
            assert solve(child, line="none", max_nodes=max_nodes).verdict is not Verdict.WINNABLE
    elif line != "none":
        assert length_of(position, result.line, count) == result.length
        first = solve(position, count=count, max_nodes=max_nodes)
        assert first.verdict is not Verdict.UNWINNABLE
        if result.lower_bound is not None:
            assert result.lower_bound <= result.length
            if first.length is not None and "redeal" not in map(str, first.line):
                assert result.lower_bound <= first.length


def length_of(position, line, count):
    """Replay a line in the reference. A redeal is the product's: the number may be an `ms` one."""
    tokens = list(map(str, line))
    start = tokens.index("redeal") + 1 if "redeal" in tokens else 0
    for token in tokens[:start]:
        position = position.play(token)
    return start + reference.replay(position, tokens[start:], count)

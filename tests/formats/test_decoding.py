import io
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import FastsolveError, parse
from fastsolve.formats.decoding import read_lines, read_text
from tests.fuzz.checks import check_bytes


class Endless(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"5" * len(buffer)
        return len(buffer)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_lines_in_any_encoding_and_ending(encoding):
    file = io.BufferedReader(io.BytesIO("one\r\ntwo\u00a0é\r\rfour\n".encode(encoding)))
    assert list(read_lines(file)) == ["one", "two\u00a0é", "", "four"]
    assert not file.closed


def test_joined_files_lose_every_mark():
    assert list(read_lines(io.BytesIO("a\n".encode("utf-8-sig") * 2))) == ["a", "a"]


def test_an_accent_of_windows_may_come_late():
    *_, last = read_lines(io.BytesIO(b"plain\n" * 10_000 + "Zoë".encode("cp1252")))
    assert last == "Zoë"


@pytest.mark.parametrize("length", [100_001, 100_002, 350_000])
def test_a_long_line_is_cut_and_the_next_is_kept(length):
    long, short = read_lines(io.BytesIO(b"5" * length + b"\nnext"))
    assert short == "next"
    with pytest.raises(FastsolveError, match="too long"):
        parse(long)


def test_an_endless_file_is_refused():
    with pytest.raises(FastsolveError, match="too long"):
        read_text(Endless())
    assert len(next(read_lines(Endless()))) == 100_001


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((pickle.dumps("PySolFC", protocol), "game's number") for protocol in range(6)),
        (b"PK\x03\x04\x14\x00", "save the cards as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
        (bytes(100), "binary data"),
    ],
)
def test_files_that_are_not_text(data, cause):
    with pytest.raises(FastsolveError, match=cause):
        read_text(io.BytesIO(data))


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xff\xfe\0\0"]), st.binary())
def test_any_bytes_give_a_position_or_our_error(mark, data):
    check_bytes(mark + data)

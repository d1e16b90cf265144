"""Files of deals, as people and spreadsheets write them."""

import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsolve import Jungle, Klondike, parse, solve
from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError
from fastsolve.formats import Request
from fastsolve.formats.text import TextLine
from fastsolve.records.deal_file import deal_lines
from fastsolve.records.deal_line import Reader, entry_of
from tests.batch.helpers import deck, records_in

DEAL = Klondike.deal(24)
CARDS, DIGITS = DEAL.to_text("deck"), DEAL.to_text("digits")
JSON = " ".join(DEAL.to_text("solvitaire").split())
GRID = Jungle.deal(7, redeals=0)


def read(text, **request):
    line = TextLine(9, text)
    entry = entry_of(line)
    return entry.id, Reader(Request(**request)).read(line, entry)


@pytest.mark.parametrize(
    ("text", "id"),
    [
        (CARDS, "9"),
        (f"007 {CARDS}", "007"),
        (f"a-1,{CARDS.replace(' ', ',')}", "a-1"),
        (f"  x ;{CARDS.lower().replace('t', '10')};; # a note", "x"),
        (f"Zoë\u00a0{CARDS}", "Zoë"),
        (f"O'Brien: {CARDS}", "O'Brien"),
        (f"=SUM(A1,B1) {CARDS}", "=SUM(A1,B1)"),
        (f"-2+3\t{CARDS}", "-2+3"),
        (f"Deal 1,{CARDS}", "Deal 1"),
        (f"#17 {CARDS}", "#17"),
        (f'"Deal, ""one""","{CARDS}"', 'Deal, "one"'),
        (f'"{CARDS}"', "9"),
        (f",{CARDS}", "9"),
        (CARDS.replace(" ", ""), "9"),
        (f"x {CARDS.replace(' ', '')}", "x"),
        (DIGITS, "9"),
        (f"12,{DIGITS}", "12"),
        (" ".join(DIGITS[start : start + 3] for start in range(0, 156, 3)), "9"),
        (JSON, "9"),
        (f"x {JSON}", "x"),
        ("klondike 24", "24"),
        ("x klondike 24", "x"),
        ("#24", "24"),
        ("24", "24"),
        ("x,24", "x"),
    ],
)
def test_a_line_is_an_id_and_a_deal(text, id):
    assert read(text, game="klondike") == (id, DEAL)


def test_jungle_lines():
    assert read(f"g {GRID.to_text('deck')}") == ("g", GRID)
    assert read("g," + ",".join(cell or "" for row in GRID.rows for cell in row)) == ("g", GRID)
    assert read("jungle 7") == ("7", Jungle.deal(7))


@pytest.mark.parametrize(
    ("text", "request_", "message"),
    [
        (f"AS {CARDS}", {}, "doubled: AS"),
        (f"x {CARDS[3:]}", {}, "found 51"),
        (f"x {CARDS[3:]} {CARDS[3:5]}", {}, "doubled"),
        (CARDS, {"game": "jungle"}, "not Jungle"),
        (CARDS, {"rules": {"redeals": 0}}, "redeals is not an option"),
        (CARDS, {"numbering": "greenfelt"}, "numbering is for game numbers"),
        ("1,024", {"game": "klondike"}, "one game number, or an id and a number"),
        ("24.0", {"game": "klondike"}, "a fraction or a range"),
        ("x,klondike 1-1000", {}, "a fraction or a range"),
        ("24", {}, "name klondike or jungle"),
    ],
)
def test_a_wrong_line_is_refused(text, request_, message):
    with pytest.raises(FastsolveError, match=message):
        read(text, **request_)


@pytest.mark.parametrize("format", [None, "minimalklondike"])
@pytest.mark.parametrize("rules", [{}, {"draw": 3, "passes": 2, "take_back": False}])
def test_the_quick_way_reads_what_the_parser_reads(format, rules):
    shuffler = random.Random(1)
    for _ in range(20):
        text = " ".join(shuffler.sample(DECK, len(DECK)))
        position, expected = (
            read(text, format=format, rules=rules)[1],
            parse(text, format=format, **rules),
        )
        assert (position, position.rules) == (expected, expected.rules)


@given(st.text(), st.sampled_from(["", CARDS, f" {CARDS}", f",{DIGITS}"]))
def test_any_line_has_an_id_and_is_a_deal_or_an_error(before, after):
    line = TextLine(1, before + after)
    entry = entry_of(line)
    assert entry.id
    try:
        assert isinstance(Reader(Request()).read(line, entry), Klondike | Jungle)
    except FastsolveError as error:
        message = str(error)
        assert message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_messy_file_reads_as_a_clean_one(fastsolve, encoding, newline):
    lines = ["Deals as of June", "", "id;cards", f"é;{deck(1)}", ";;", "# note", f"b;{deck(2)}", ""]
    Path("deals.csv").write_text("\n".join(lines), encoding=encoding, newline=newline)
    status, output, messages = fastsolve("batch deals.csv")
    nodes = [solve(Klondike.deal(number), line="none").nodes for number in (1, 2)]
    assert [(r["id"], r["nodes"]) for r in records_in(output)] == [("é", nodes[0]), ("b", nodes[1])]
    assert status == 0
    assert "line 3 is taken as a heading: 'id;cards'" in messages


NUMBERED = [f"c{place}" for place in range(1, 53)]


@pytest.mark.parametrize(
    ("header", "row", "id"),
    [
        ("cards,id", f"{CARDS},x", "x"),
        ("Note;ID;Cards;Date", f'"a; b";x;{CARDS};2026-01-02', "x"),
        ("deal,deck,note", f'7,"{CARDS.replace(" ", ",")}",fine', "7"),
        ("deal,layout", f"7,{CARDS}", "7"),
        ("id,game,deal", "x,Klondike,24", "x"),
        ("id,game,cards", f"x,klondike,{CARDS}", "x"),
        (",cards", f"0,{CARDS}", "0"),  # As pandas saves its index.
        ("cards\tnote", f"{CARDS}\tfine", "2"),
        ("id,cards", f"x,{CARDS.replace(' ', ',')}", "x"),
        ("id,cards", 'x,"{}"'.format(JSON.replace('"', '""')), "x"),
        (",".join([*NUMBERED[::-1], "id"]), ",".join([*CARDS.split()[::-1], "x"]), "x"),
    ],
)
def test_a_header_row_names_the_columns(header, row, id):
    (line,) = deal_lines([header, row], Request(), lambda heading: None)
    entry = entry_of(line)
    assert (entry.id, Reader(Request()).read(line, entry)) == (id, DEAL)


def test_a_number_does_not_stand_in_for_the_faulty_deal_beside_it():
    (line,) = deal_lines(["deal,layout", f"7,{CARDS[3:]}"], Request(), lambda heading: None)
    with pytest.raises(FastsolveError, match="found 51"):
        read(line.text, game="klondike")


def test_a_column_of_games_is_never_overruled():
    (line,) = deal_lines(["id,game,deal", "x,jungle,24"], Request("klondike"), lambda heading: None)
    with pytest.raises(FastsolveError, match="a Jungle deal, not Klondike"):
        read(line.text, game="klondike")


def test_a_column_of_rules_needs_its_option(fastsolve):
    Path("deals.csv").write_text(f"id,cards,Draw\nx,{CARDS},3\n")
    status, output, messages = fastsolve("batch deals.csv")
    assert (status, output) == (2, "")
    assert "line 1: the column 'draw' is not read; give --draw" in messages
    assert records_in(fastsolve("batch deals.csv --draw 3")[1])[0]["rules"]["draw"] == 3


@pytest.mark.parametrize("first", ["a,jungle 24", "a,klondike 0"])
def test_a_refused_first_deal_is_no_heading(fastsolve, first):
    Path("deals.txt").write_text(f"{first}\nb,klondike 24\n")
    status, output, _ = fastsolve("batch deals.txt --draw 3")
    assert [(r["id"], "error" in r) for r in records_in(output)] == [("a", True), ("b", False)]
    assert status == 1


def test_a_number_sign_before_cards_is_an_id_and_before_prose_a_comment():
    lines = ["#1 of my files", f"#2 {CARDS}", f"# 3 {CARDS}", f"#{CARDS}"]
    assert list(deal_lines(lines, Request(), lambda heading: None)) == [TextLine(2, lines[1])]


def test_a_header_row_tells_an_id_from_thousands():
    (line,) = deal_lines(["id,deal", "1,234"], Request(), lambda heading: None)
    assert read(line.text, game="klondike") == ("1", Klondike.deal(234))


def test_an_id_beside_an_empty_cell_is_no_game_number():
    (line,) = deal_lines(["id,cards", "17,"], Request(), lambda heading: None)
    with pytest.raises(FastsolveError, match="empty"):
        read(line.text, game="klondike")


def test_no_line_below_a_header_row_is_a_heading():
    lines = deal_lines(["My deals", "id,cards", "x,to do"], Request(), lambda heading: None)
    assert list(lines) == [TextLine(3, '"x",to do')]


def test_an_unreadable_line_gets_a_record_and_the_batch_goes_on(fastsolve):
    lines = [
        f"a {deck(1)[3:]}",
        deck(2),
        "",
        f"b ZZ {deck(3)[3:]}",
        "x" * 200_000,
        "\x01\x02",
        deck(4),
    ]
    Path("deals.txt").write_text("\n".join(lines))
    status, output, messages = fastsolve("batch deals.txt")
    records = records_in(output)
    assert [record["id"] for record in records] == ["a", "2", "b", "5", "6", "7"]
    assert records[0]["error"].startswith("line 1: expected 52 different cards, found 51")
    assert records[2]["error"] == "line 4: 'ZZ' is not a card"
    assert records[3]["error"].startswith("line 5: the text is too long")
    assert records[4]["error"] == "line 6: this is binary data, not text"
    assert records[1]["verdict"] == records[5]["verdict"] == "winnable"
    assert status == 1
    assert "Unreadable: 4" in messages


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"id,cards\n", "no line holds a deal"),
        (b"# soon\n", "no line holds a deal"),
        (b"PK\x03\x04", "workbook"),
        (str(DEAL).encode(), "line 1: this deal takes several lines"),
        (b'{\n "stock": []\n}', "line 1: this deal takes several lines"),
    ],
)
def test_a_file_without_deals_is_refused_before_anything_is_written(fastsolve, data, message):
    Path("deals.txt").write_bytes(data)
    status, _, messages = fastsolve("batch deals.txt --out out.csv")
    assert (status, Path("out.csv").exists()) == (2, False)
    assert message in messages

"""Files of deals, as people and spreadsheets write them."""

import csv
import io
import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fastsolve import Jungle, Klondike, parse, solve
from fastsolve.cards import DECK
from fastsolve.errors import FastsolveError
from fastsolve.formats import Request
from fastsolve.records.deal_file import DealFile
from fastsolve.records.deal_list import list_entry
from fastsolve.records.entry import Reader
from tests.batch.helpers import TINY, deck, records_in

DEAL = Klondike.deal(24)
CARDS, DIGITS = DEAL.to_text("deck"), DEAL.to_text("digits")
JSON = " ".join(DEAL.to_text("solvitaire").split())
GRID = Jungle.deal(7, redeals=0)


def read(text, **request):
    entry, _ = list_entry(9, text)
    return entry.id, Reader(Request(**request)).read(entry)


def read_file(text, game=None, **request):
    """The id of each deal, with its position or the cause of its error."""
    request, found = Request(game, **request), []
    for entry in DealFile(text.split("\n"), request, lambda note: None):
        try:
            found.append((entry.id, Reader(request).read(entry)))
        except FastsolveError as error:
            found.append((entry.id, str(error)))
    return found


def games(**numbers):
    return [(id, Klondike.deal(number)) for id, number in numbers.items()]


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
        ("Round 1,24", "Round 1"),
        ("Round #1;24", "Round #1"),
        ('"Round 1, ""b""",24', 'Round 1, "b"'),
        ("x 24 # easy, 3 stars", "x"),
        ("#a,24", "#a"),
        ("2d,24", "2d"),
        ("7,#24", "7"),
        (f"Deal: {DIGITS}", "Deal"),
        (f"Round 1,{DIGITS}", "Round 1"),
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
        ("1.024", {"game": "klondike"}, "one game number, or a fraction"),
        ("Round #2,240", {"game": "klondike"}, "one game number, or an id and a number"),
        ("Round 2,240", {"game": "klondike"}, "one game number, or an id and a number"),
        ("x,1,234", {"game": "klondike"}, "one game number, or an id and a number"),
        (f"{DIGITS},24", {"game": "klondike"}, "expected 156 digits"),
        (f"x {CARDS} note,24", {"game": "klondike"}, "'note' is not a card"),
        ("Round 1 12", {"game": "klondike"}, "several numbers"),
        ("x 1-2-3", {"game": "klondike"}, "several numbers"),
        ("jungle game 5", {"game": "klondike"}, "a Jungle deal, not Klondike"),
        (DEAL.to_text("integers"), {"game": "klondike"}, "--format integers"),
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
    entry, _ = list_entry(1, before + after)
    assert entry.id
    try:
        assert isinstance(Reader(Request()).read(entry), Klondike | Jungle)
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
    assert read_file(f"{header}\n{row}") == [(id, DEAL)]


@pytest.mark.parametrize(
    ("text", "id", "checksum"),
    [
        (f"id,cards\nx,{CARDS}", "x", "cc3f7a17e"),
        (f'"id","cards"\n"x","{CARDS}"', "x", "cc3f7a17e"),
        (f'"x","{CARDS}"', "x", "c3466af81"),
        (f"id,cards\n,{CARDS}", "2", "ca23edad5"),
        ('"id","number"\n"x","24"', "x", "c62da3b44"),
        ("game,number\nKlondike,24", "24", "c551fa668"),
        ("id,game,deal\nx,Klondike,#24", "x", "c551fa668"),
        ("x 24 # easy", "x", "c002b85f6"),
        (";".join(["id", *NUMBERED]) + "\nx;" + CARDS.replace(" ", ";"), "x", "cd40cbb00"),
        (";".join(NUMBERED) + "\n" + CARDS.replace(" ", ";"), "2", "c8c4f535d"),
        ("id;number\n;game 24", "2", "ca9ef6c3f"),
        ("round,number\n,12345-67890-12345-67890", "2", "c41e2cab0"),
        (";1 234 567", "1", "ce925c47f"),
        ("id,layout\n,game 24", "2", "cdf91540d"),
        ("cards,id\n24 # easy,", "24", "c8d1db23b"),
        ("x\tdeal\n\tgame 24", "game", "c8d1db23b"),
        ('"round","number"\n"","game 24"', "2", "c5389dafc"),
        (f'"id","number"\n"","{CARDS}"', "2", "c3466af81"),
        (f'"","{CARDS}"', "1", "c3466af81"),
        ("id,deal\n," + CARDS.replace(" ", ""), "2", "c557f114a"),
        (f"id,deal\n,{DIGITS}", "2", "c88fd54aa"),
        (f'"number"\n"{CARDS}"', "2", "c3466af81"),
        (f'"number"\n"{DIGITS}"', "2", "c0542df2e"),
        ('"number"\n"game 24"', "game", "cb6e45aff"),
        ('"cards"\n"24 # easy"', "24", "c8d1db23b"),
        (f'cards\n{CARDS}\n"{CARDS}"', "3", "cc3f7a17e"),
        ("id,number,note\nx,24,", "x", "c515c77f8"),
    ],
)
def test_ids_and_checksums_are_those_of_the_first_release(text, id, checksum):
    """Or its records would not resume."""
    *_, entry = DealFile(text.split("\n"), Request("klondike"), lambda note: None)
    assert (entry.id, entry.checksum()) == (id, checksum)
    assert isinstance(Reader(Request("klondike")).read(entry), Klondike)


LONG = 12345678901234567890


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,deal\na,234", games(a=234)),
        ("id,deal\n1,234", [("1", Klondike.deal(234))]),
        ('id,deal\na,"1,234"\nb,1 234 567', games(a=1234, b=1234567)),
        ("a\t1,234\nb;1 234", games(a=1234, b=1234)),
        ("a 1,234\nb 24", games(a=1234, b=24)),
        ("a 12345-67890-12345-67890", games(a=LONG)),
        (f"# {LONG}", [(str(LONG), Klondike.deal(LONG))]),
        ("R 2,240\nR 3,29", [("R 2", Klondike.deal(240)), ("R 3", Klondike.deal(29))]),
        (f"a;{CARDS}\nSmith, J;24", [("a", DEAL), ("Smith, J", DEAL)]),
        ("a: 1 234", games(a=1234)),
        (f"a {CARDS}\nRound 1,{CARDS}", [("a", DEAL), ("Round 1", DEAL)]),
        (" ".join(DIGITS[start : start + 12] for start in range(0, 156, 12)), [("1", DEAL)]),
        ("Week 12\n2026-01-02\n\nGame Number;ID\n24;a", games(a=24)),
        ("Deals\nid,number,note\na,24\nb,12,x,,", games(a=24, b=12)),
        ("id,deal\n# a comment\n// b,12\n#a,24", [("#a", DEAL)]),
        ("Deal,,\n,,\nid,number,score\na,24,5", games(a=24)),
        ("id,number,note\ndeal,24,cards", games(deal=24)),
        ("#,number,score\n1,24,5", [("1", DEAL)]),
        ('"a\nb",24', [("a b", DEAL)]),
        (f'cards\n"{CARDS}"', [("2", DEAL)]),
        (f"deal,layout,draw\n7,{CARDS},1", [("7", DEAL)]),
        (f"number,game,cards\n7,Monday,{CARDS}", [("7", DEAL)]),
        (f'id,cards\na,"{DEAL}"', games(a=24)),
        (f'{JSON}\n{{"ID": "a", "cards": {JSON}}}', [("1", DEAL), ("a", DEAL)]),
        (json.dumps({"id": 7, "deck": CARDS.split()}), [("7", DEAL)]),
        ('{"number": 24, "game": "klondike", "cards": null}', [("24", DEAL)]),
    ],
)
def test_a_file_gives_its_own_deals(text, expected):
    assert read_file(text, "klondike") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("number,Draw,Take-back,passes\n24,3.0,No,", Klondike.deal(24, draw=3, take_back=False)),
        ('number,rules\n24,"draw 3, passes 2"', Klondike.deal(24, draw=3, passes=2)),
        ('{"number":24,"rules":{"draw":3,"passes":null}}', Klondike.deal(24, draw=3)),
        (f"draw,layout\n3,{CARDS}", Klondike.deal(24, draw=3)),
        (f"number,cards\n7,{GRID.to_text('deck')}", Jungle.deal(7)),
        (f"number,cards,redeals\n7,{GRID.to_text('deck')},0", GRID),
        (f"number,cards\n7,{TINY}", parse(TINY)),
    ],
)
def test_rules_hold_for_their_row(text, expected):
    ((_, position),) = read_file(text, expected._game)
    assert (position, position.rules) == (expected, expected.rules)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"deal,layout\n7,{CARDS[3:]}", "found 51"),
        ("id,game,deal\nx,jungle,24", "a Jungle deal, not Klondike"),
        ("id,game,deal\nx,freecell,24", "not 'freecell'"),
        ("Smith, J,24", "'J' is not a card"),
        (f"x [{DEAL.to_text('integers')}]", "--format integers"),
        ("id,cards\n17,", "empty"),
        ("number,cards\n17,", "empty"),
        ("id,cards\n17", "1 cells, not 2"),
        ("id,deal\nx,1,234", "3 cells, not 2"),
        ("id,deal\nx,1 2", "several numbers"),
        ("My deals\nid,cards\nx,to do", "'to' is not a card"),
        ("number,rules\n24,vegas", "'vegas' is none of the rules"),
        ("number,draw,rules\n24,1,draw=3", "draw must have one value"),
        ('id,deal,note\na,24,"6 inches\nb,12,\nc,29,', "not closed; this row ends on line 4"),
        ('{"number": [1, 234]}', "'1' is not a card"),
        ('{"number": 24.0}', "a fraction"),
        ('{"id": 24}', "nothing is named cards"),
    ],
)
def test_a_wrong_row_is_refused(text, cause):
    ((_, found),) = read_file(text, "klondike")
    assert cause in found


def test_a_first_number_without_its_game_is_no_heading():
    assert read_file(f"24\n{CARDS}")[0][0] == "24"


def test_among_two_columns_an_id_beside_an_empty_cell_is_no_game_number():
    assert read_file("a,24\n7,", "klondike") == [("a", DEAL), ("7", "no deal: its cell is empty")]


@pytest.mark.parametrize(
    "text",
    ['id,deal,note\n"\n1",24,\n', 'id,deal,note\n"\n",24,\n', '"\n2\n.";24\n', '"a\n#b"\t24\n'],
)
def test_a_first_id_with_line_breaks_is_one_cell(text):
    assert [position for _, position in read_file(text, "klondike")] == [DEAL]


@pytest.mark.parametrize("separator", ";\t")
def test_thousands_are_in_doubt_where_other_rows_are_divided_by_commas(separator):
    row = f"a{separator}2,162"
    assert read_file(row, "klondike") == [("a", Klondike.deal(2162))]
    (_, doubt), other = read_file(f"{row}\nb,24", "klondike")
    assert "may be one game number, or an id and a number" in doubt
    assert other == ("b", DEAL)


SPELLINGS = [str, "klondike {}".format, deck, lambda n: Klondike.deal(n).to_text("solvitaire")]
ids = st.text("#12 ,;\t\n\"'.-adé", max_size=6) | st.sampled_from(["Round 1", "2d", "Game:", "id"])


@settings(max_examples=200)
@given(
    st.lists(st.tuples(ids, st.integers(1, 1500), ids), min_size=1, max_size=4),
    st.none() | st.permutations(["id", "deal", "note"]),
    st.sampled_from(SPELLINGS),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_table_gives_back_its_own_deals_or_errors(rows, header, spell, delimiter, quoting):
    file = io.StringIO()
    options = {"delimiter": delimiter, "quoting": quoting, "lineterminator": "\n"}
    writer = csv.DictWriter(file, header or ["id", "deal"], extrasaction="ignore", **options)
    if header:
        writer.writeheader()
    else:  # Nothing tells such a row from a comment.
        rows = [(id.replace("#", "x"), number, note) for id, number, note in rows]
        # Alone, `a;1,234` is a row of another dialect, whose game is 1,234.
        assume(delimiter != "," or not re.search("[;\t].*[12]$", rows[0][0]))
    writer.writerows({"id": id, "deal": spell(n), "note": note} for id, n, note in rows)
    found = read_file(file.getvalue(), "klondike")
    assert len(found) == len(rows)
    for (id, position), (written, number, _) in zip(found, rows, strict=True):
        if header or not isinstance(position, str):
            assert position == Klondike.deal(number)
        if header and written.strip():
            assert id.split() == written.split()


@pytest.mark.parametrize("first", ["a,jungle 24", "a,klondike 0"])
def test_a_refused_first_deal_is_no_heading(fastsolve, first):
    Path("deals.txt").write_text(f"{first}\nb,klondike 24\n")
    status, output, _ = fastsolve("batch deals.txt --draw 3")
    assert [(r["id"], "error" in r) for r in records_in(output)] == [("a", True), ("b", False)]
    assert status == 1


def test_a_number_sign_before_cards_is_an_id_and_before_prose_a_comment():
    lines = ["#1 of my files", f"#2 {CARDS}", f"# 3 {CARDS}", f"#{CARDS}"]
    assert read_file("\n".join(lines)) == [("#2", DEAL)]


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

"""What could be read in two ways is never answered in one of them."""

import textwrap
from pathlib import Path

import pytest

from fastsolve import FastsolveError, Klondike
from tests.records.test_deal_files import CARDS, DEAL, DIGITS, read_file


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Deal,Game number\n1,12", "may be '1' or '12'"),
        ("number,cards\n24,52", "may be '52' or '24'"),
        ("Number,Game\n1,12", "may be '1' or '12'"),
        ("Deal,Game #\n1,12", "may be '1' or '12'"),
        ("deal,deck\n24,1", "may be '1' or '24'"),
        ('{"deal":1,"number":24}', "may be '1' or '24'"),
        ("Game,Moves\n24,13", "'13' may be a game number, or only the row's 'moves'"),
        ("Scores\nDeal #;Won;Note\n24;1;", "only the row's 'won'"),
        ("Seed Won\n24 1", "only the row's 'won'"),
        ("Name,Score\nBob,130", "'130' may be a game number, or only the row's 'score'"),
        ("Name, Best\nBob, 130", "only the row's 'best'"),
        ("Name Score\nBob 130", "only the row's 'score'"),
        ('"Spieler";"Punkte"\n"Bob";"130"', "only the row's 'punkte'"),
        ("Name,Note,Score\nBob,,130", "only the row's 'score'"),
        ("id,number\nBob,,130", "3 cells, not 2"),
        (",score\nBob,130", "only the row's 'score'"),
        ("Name,Games won\nBob,130", "only the row's 'games_won'"),
        ("# number,score\n24,5", "only the row's 'score'"),
        ("note\tlayout\tplayer\n\t130\t170", "only the row's 'player'"),
        ("deal,note\nJungle #24,", "a Jungle deal, not Klondike"),
        ("game,number\nfreecell,24", "not 'freecell'"),
        ("game,number\nKlondike draw 3,24", "not 'Klondike draw 3'"),
        ("24 draw 3", "'draw 3' is not a rule of this batch"),
        ("draw=3 24", "'draw=3' is not a rule of this batch"),
        ("id,number\nTotal,53", "may sum up"),
        ("date,name,number\nGrand total,,53", "may sum up"),
        ("Sum: 53", "may sum up"),
        ("Round 1 #24", "the game or a comment"),
        ("1 #24", "the game or a comment"),
        ("7,#24,", "the game or a comment"),
        ("id,deal\na,1 #24", "the game or a comment"),
    ],
)
def test_a_doubtful_row_gets_an_error(text, cause):
    ((_, found),) = read_file(text, "klondike")
    assert cause in found


@pytest.mark.parametrize(
    ("text", "id", "deal"),
    [
        ("ms 40000", "ms 40000", Klondike.deal("ms40000")),
        ('"ms 40000",""', "ms 40000", Klondike.deal("ms40000")),
        ("Klondike #24", "1", DEAL),
        ("Seed,Name\n24,Bob", "Bob", DEAL),
        ("Round,Game\nAl,n/a\nBob,24", "Bob", DEAL),
        ("Name,Score\nBob,klondike 24", "Bob", DEAL),
        ("round,game,number\nfinal,Klondike,24", "final", DEAL),
        ("Club night, 2026\na,24", "a", DEAL),
        ("Game numbers\na 24", "a", DEAL),
        ("x " + " ".join(textwrap.wrap(DIGITS, 3)), "x", DEAL),
        ("ms,40000", "ms", Klondike.deal(40000)),
        ("deal,number\n24,24", "24", DEAL),
        ("Round,Game\n1,24", "1", DEAL),
        (f"number,deck\n7,{DIGITS}", "7", DEAL),
        (f"id,layout\n7,{DIGITS}", "7", DEAL),
        ("id,layout\n7,klondike 24", "7", DEAL),
        ("day,layout\n2026-01-02,24", "2026-01-02", DEAL),
        ("My deals\n1 24", "1", DEAL),
        ("Deals, June\na,24", "a", DEAL),
        ("Draw 1\n24 # 3 stars, lost at draw 3", "24", DEAL),
        ("Draw 1 or draw 3\nnumber,draw\n24,3", "24", Klondike.deal(24, draw=3)),
        (f"Total,{CARDS}", "Total", DEAL),
        (f"draw-3 {CARDS}", "draw-3", DEAL),
    ],
)
def test_a_row_with_one_reading_is_read(text, id, deal):
    assert read_file(text, "klondike") == [(id, deal)]


@pytest.mark.parametrize(
    "text",
    ["draw=3\n24", "Draw 3\n24", "Draw-three deals\nid,number\na,24", 'Draw 3\n{"number": 24}'],
)
def test_a_rule_in_a_title_must_be_that_of_the_batch(text):
    with pytest.raises(FastsolveError, match=r"line 1: .* is not a rule of this batch"):
        read_file(text, "klondike")
    ((_, position),) = read_file(text, "klondike", rules={"draw": 3})
    assert position == Klondike.deal(24, draw=3)


@pytest.mark.parametrize("command", ["batch", "rate"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("number,draw\n24,3\ndraw,number\n3,1", "line 3: 'draw,number' names other columns"),
        ("1\n2\n3\nnumber,score\n24,5", "line 4: 'number,score' names other columns"),
        ("id,number\na,24\nName,Score\nBob,130", "line 3: 'Name,Score' names other columns"),
        ("a,1\nb,2\nc,3\n#,Score\n1,130", "line 4: '#,Score' names other columns"),
        ("id,number\na,24\n# name,score\nBob,130", "line 3: '# name,score' names other columns"),
        ("a 1\nb 2\nName Score\nBob 130", "line 3: 'Name Score' names other columns"),
        ("Player,Seed\na,24\nPlayer,Rating\na,130", "line 3: 'Player,Rating' names other"),
        ("number;id\n24;a\nnumber,id\n1,234", "line 3: 'number,id' names other columns"),
        ('{"number": 24}\nnumber,score\n24,5', "line 2: 'number,score' names other columns"),
        (f"cards,draw\n{CARDS},1\ncards,stars\n{CARDS},3", "line 3: 'cards,stars' names other"),
        ('{"number": 24}\nDraw 3\n{"number": 24}', "line 2: 'Draw 3' is not a rule"),
        (f"Draw 1\n{CARDS}\nDraw 3\n{CARDS}", "line 3: 'Draw 3' is not a rule"),
        (f"id,cards\na,{CARDS}\nPasses: 3,\nb,{CARDS}", "line 3: 'Passes: 3' is not a rule"),
    ],
)
def test_a_heading_that_changes_the_later_rows_stops_the_run(fastsolve, command, text, message):
    Path("deals.txt").write_text(text)
    status, _, messages = fastsolve(f"{command} klondike deals.txt")
    assert (status, message in messages) == (2, True)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,number", "ID,Number"),
        ("id,number", '"id","number"'),
        ("Player,Seed", "Player,Seed"),
        ("id,number", "c,unknown"),
        ("id,number,result", "c,,won"),
    ],
)
def test_the_same_header_again_or_a_faulty_row_stops_nothing(header, row):
    first, (_, error), last = read_file(f"{header}\na,24\n{row}\nb,24", "klondike")
    assert (first, type(error), last) == (("a", DEAL), str, ("b", DEAL))


def test_an_id_with_a_space_is_not_joined_to_its_number():
    (_, (_, error)) = read_file("Monday 24\nDay 3 240", "klondike")
    assert "'3 240' may be one game number, or an id and a number" in error

import pytest

from fastsolve import FastsolveError, Jungle, Move, solve
from fastsolve.formats.move_list import read_line, write_line
from tests.formats.samples import DEAL

LINE = tuple(map(Move, ["turn", "TH-3", "AS-F", "7H-b10", "redeal"]))


@pytest.mark.parametrize(
    "text",
    [
        "turn TH-3 AS-F 7H-b10 redeal",
        "TURN, 10h-3; as-f\t7h-B10\u00a0Redeal",
        "1. turn  2. 10♥\ufe0f\u20133  3. A♠-F\r\n4. 7H-b10  5. redeal",
        "1.turn 2.10H-3 3)AS-F 4: 7H-b10 5.redeal",
        "\ufeffMy best try\n\n# so far\nturn TH-3 # hmm\nAS-F 7H-b10 redeal",
        "no,move\n1,turn\n2,TH-3\n3,AS-F\n4,7H-b10\n5,redeal",
        "moves\nturn\nTH-3\nAS-F\n7H-b10\nredeal",
        '["turn", "TH-3", "AS-F", "7H-b10", "redeal"]',
    ],
)
def test_moves_as_typed(text):
    assert read_line(text) == LINE


@pytest.mark.parametrize("position", [DEAL, Jungle.deal(24)])
def test_a_printed_line_reads_back_under_its_board(position):
    line = solve(position).line
    assert read_line(f"{position}\n\nVerdict: winnable\n\n{write_line(line)}") == line


def test_no_moves():
    assert read_line(" \n") == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("turn\n7H-9", "line 2: '7H-9' is not a move"),
        ("trun\nturn", "line 1: 'trun' is not a move"),
        ("trun turn\nturn", "line 1: 'trun' is not a move"),
        ("1. trun 2. trun\n3. turn", "line 1: 'trun' is not a move"),
        ("7X-3 7Y-3\nturn", "line 1: '7X-3' is not a move"),
        ("turn 3", "'3' is not a move"),
        ("HB @AC KJ", "'HB' is not a move"),
        ("turn " * 200_001, "the limit is 1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_no_move_is_lost_in_silence(text, cause):
    with pytest.raises(FastsolveError, match=cause):
        read_line(text)

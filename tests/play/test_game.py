import pytest

from fastsolve import FastsolveError, Game, Jungle, Klondike, Move
from tests import reference
from tests.playing import LONGEST_GAME, wander

STARTS = [Klondike.deal(24), Klondike.deal(24, draw=3, passes=3), Jungle.deal(1)]


def endgame(**changes):
    """Clubs and diamonds are home, spades up to the 9 and hearts up to the 10."""
    piles = {
        "columns": [["KS", "QH", "JS"], ["KH", "QS", "JH", "TS"], [], [], [], [], []],
        "face_down": [0] * 7,
        "foundations": ["KC", "KD", "TH", "9S"],
    }
    return Game(Klondike(**piles | changes))


@pytest.mark.parametrize("start", STARTS)
def test_undo_goes_all_the_way_back(start):
    game, positions = Game(start), []
    _, moves = wander(start, seed=1, steps=120)
    for move in moves:
        positions.append(game.position)
        game.play(str(move))
    assert game.history == tuple(moves)
    assert {Move("turn"), Move("redeal")} & set(moves)
    while moves:
        assert game.undo() == moves.pop()
        assert (game.position, game.history) == (positions.pop(), tuple(moves))
    with pytest.raises(FastsolveError, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: game.play("KS-F"), FastsolveError, "KS-F is not legal"),
        (lambda game: game.play("redeal"), FastsolveError, "Jungle move"),
        (lambda game: game.play("fly"), FastsolveError, "not a move"),
        (lambda game: game.play(None), TypeError, "a move"),
        (lambda game: game.quick_play("7H"), FastsolveError, "7H has no legal move"),
        (lambda game: game.quick_play("1X"), FastsolveError, "not a card"),
        (lambda game: game.finish(), FastsolveError, "face down"),
        (lambda game: game.hint(max_nodes=-1), FastsolveError, "max_nodes"),
    ],
)
def test_a_failed_call_changes_nothing(call, error, cause):
    game = Game(Klondike.deal(24, draw=3))
    game.play(game.hint().move)
    before = game.position, game.dumps()
    with pytest.raises(error, match=cause):
        call(game)
    assert (game.position, game.dumps()) == before


def test_quick_play_prefers_the_foundation_then_the_first_column():
    game = endgame(columns=[["KS", "QH", "JS"], ["KH", "QS", "JH"], ["TS"], [], [], [], []])
    assert Move("TS-2") in game.position.moves()
    played = [str(game.quick_play(card)) for card in ("10♠", "TS", "KS")]
    assert played == ["TS-F", "TS-2", "KS-3"]
    assert list(map(str, game.history)) == played


def test_quick_play_prefers_the_gap_after_its_own_suit():
    rows = [
        ["AC", None, "2S", "3C"],
        ["AD", None, "2H", "3D"],
        ["AH", "2C", "3H", None],
        ["AS", "2D", "3S", None],
    ]
    played = [str(Game(Jungle(rows=rows)).quick_play(card)) for card in ("2D", "2C", "2S")]
    assert played == ["2D-b2", "2C-a2", "2S-a2"]


def test_finish_sends_the_rest_home():
    game = endgame()
    start, moves = game.position, game.finish()
    assert reference.replay(start, moves) == 7
    assert game.position.is_won
    assert game.history == moves
    assert game.finish() == ()


@pytest.mark.parametrize("pile", ["stock", "waste"])
def test_finish_waits_for_the_talon(pile):
    game = endgame(foundations=["QC", "KD", "TH", "9S"], **{pile: ["KC"]})
    with pytest.raises(FastsolveError, match="stock or the waste"):
        game.finish()


def test_jungle_does_not_finish_by_itself():
    with pytest.raises(FastsolveError, match="Jungle"):
        Game(Jungle.deal(1)).finish()


@pytest.mark.parametrize("start", STARTS)
def test_hints_win_though_the_game_is_saved_at_every_move(start):
    game = Game(start)
    while not game.position.is_won:
        assert len(game.history) < LONGEST_GAME
        game.play(game.hint().move)
        game = Game.loads(game.dumps())
    reference.replay(start, game.history, number=1)


def test_the_plan_outlasts_undo_and_a_detour():
    game = Game(Jungle.deal(1))
    first = game.hint()
    game.play(first.move)
    assert game.hint(max_nodes=0).move == first.plan[0]
    game.undo()
    game.play(next(move for move in game.position.moves() if move != first.move))
    assert game.hint(max_nodes=0).verdict == "unknown"
    game.undo()
    assert game.hint(max_nodes=0) == first


def test_a_game_needs_a_position():
    with pytest.raises(TypeError, match="position"):
        Game(24)

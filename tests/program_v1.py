"""A user's program, written for release 0.1.0. Every later release must run it unchanged.

It uses each public name of that release, with each method, attribute and argument, and asserts only
what that release promised to keep. Never edit it to suit a change.
"""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from functools import reduce
from itertools import cycle

from fastsolve import (
    FastsolveError,
    Game,
    Jungle,
    Klondike,
    Move,
    Result,
    Verdict,
    daily,
    grade,
    hint,
    parse,
    review,
    solve,
    solve_many,
    win_rate,
)

LIMITS = {"max_nodes": 10**7, "max_seconds": 600, "max_memory": 2**28, "cancel": threading.Event()}
VEGAS = {"draw": 3, "passes": 3, "take_back": False}
MINIATURE = "AC 2H -- -- 4S\nAD 4D 2S -- 4H\nAH 3C 2D 3H 3D\nAS -- 2C 4C 3S"


def after(position, line):
    return reduce(lambda position, move: position.play(move), line, position)


def moves():
    move = Move(token="7H-3")
    assert (move.card, move.target, str(move)) == ("7H", "3", "7H-3")
    assert move == Move("7H-3") == pickle.loads(pickle.dumps(move))
    assert Move("turn").card is Move("redeal").target is None


def klondike_positions():
    klondike = Klondike.deal(number=24, numbering="pysol", **VEGAS)
    klondike_rules = klondike.rules
    assert (klondike_rules.draw, klondike_rules.passes, klondike_rules.take_back) == (3, 3, False)
    assert {str(move) for move in klondike.moves()} == {"AC-F", "8C-2", "7D-4", "6S-5", "turn"}

    klondike = klondike.play(move="AC-F").play(Move("turn"))
    assert klondike.columns[:3] == (("5C",), ("7H", "9H"), ("2D", "9S"))
    assert klondike.face_down == (0, 1, 1, 3, 4, 5, 6)
    assert (klondike.stock[0], klondike.waste) == ("4D", ("TC", "TS", "AD"))
    assert klondike.foundations == ("AC", None, None, None)
    assert not klondike.is_won
    rebuilt = Klondike(
        columns=klondike.columns,
        face_down=klondike.face_down,
        stock=klondike.stock,
        waste=klondike.waste,
        foundations=klondike.foundations,
        **VEGAS,
    )
    assert {rebuilt, parse(str(klondike)), pickle.loads(pickle.dumps(klondike))} == {klondike}


def jungle_positions():
    jungle = Jungle.deal(number=24, redeals=1)
    jungle_rules = jungle.rules
    assert (jungle_rules.redeals, jungle.seated, jungle.is_won) == (1, (1, 1, 1, 1), False)
    assert Move("8H-a8") in jungle.moves()
    assert jungle.play(move="8H-a8").rows[0][6:9] == ("7H", "8H", "7S")
    assert Jungle(rows=jungle.rows, number=24) == jungle == pickle.loads(pickle.dumps(jungle))

    grid = jungle.to_text(format="deck")
    assert Jungle.parse(text=grid, number=24) == parse(grid, redeals=1, number=24) == jungle
    assert parse(grid) == Jungle.deal(24, redeals=0)
    assert parse(str(jungle)) == Jungle.parse(jungle.to_text()) == jungle


def texts():
    klondike = Klondike.deal(24, **VEGAS)
    formats = "board deck solvitaire digits diagram pysol minimalklondike exact"
    for name in formats.split():
        text = klondike.to_text(format=name)
        assert parse(text=text, format=name, **VEGAS) == klondike
        assert Klondike.parse(text=text, format=name, **VEGAS) == klondike
    assert parse("klondike 24") == Klondike.parse("24") == Klondike.deal("24")
    assert Klondike.deal("ms32001") != Klondike.deal(32001)
    numberings = "pysol greenfelt solvitaire klondike-solver exact"
    assert len({Klondike.deal(24, numbering=name) for name in numberings.split()}) == 5


def errors():
    refusal = None
    try:
        Klondike.deal(24).play("5C-2")
    except FastsolveError as error:
        refusal = error
    assert isinstance(refusal, ValueError)


def verdicts():
    assert solve(Klondike.deal(24), line="none").verdict is Verdict.WINNABLE
    assert solve(Klondike.deal(12)).verdict is Verdict.UNWINNABLE
    result = solve(Jungle.deal(7), max_nodes=10)
    assert (result.verdict, result.stopped) == (Verdict.UNKNOWN, "nodes")
    assert list(Verdict) == ["winnable", "unwinnable", "unknown"]


def lines():
    klondike, reports = Klondike.deal(22), []
    result = solve(
        position=klondike, line="shortest", count="classic", progress=reports.append, **LIMITS
    )
    assert (result.length, result.lower_bound, result.is_shortest) == (102, 102, True)
    assert after(klondike, result.line).is_won
    assert all(isinstance(report, Result) for report in reports)
    assert result == Result(
        verdict=Verdict.WINNABLE,
        rules=result.rules,
        line=result.line,
        length=102,
        lower_bound=102,
        is_shortest=True,
        nodes=result.nodes,
        seconds=result.seconds,
        stopped=None,
    )
    assert pickle.loads(pickle.dumps(result)) == result != replace(result, nodes=0)

    assert solve(Jungle.parse(MINIATURE), line="shortest").length == 13
    for line, count in ("first", "actions"), ("short", "cards"):
        assert after(klondike, solve(klondike, line=line, count=count).line).is_won


def many_deals():
    deals, reports = [Klondike.deal(12), Jungle.deal(12)], []
    options = {"line": "none", "count": "actions", "progress": reports.append}
    with ThreadPoolExecutor(1) as executor:
        results = solve_many(positions=deals, workers=1, executor=executor, **options, **LIMITS)
        assert [result.verdict for result in results] == ["unwinnable", "winnable"]
    endless = solve_many(cycle(deals))
    assert next(endless).verdict == "unwinnable"
    endless.close()


def win_rates():
    reports = []
    with ThreadPoolExecutor(1) as executor:
        options = {"workers": 1, "executor": executor, "progress": reports.append}
        rate = win_rate(
            game=Klondike, numbers=range(1, 21), numbering="pysol", **VEGAS, **options, **LIMITS
        )
    assert (rate.won, rate.lost, rate.unknown) == (13, 7, 0)
    low, high = rate.interval
    assert low < rate.won / 20 < high
    assert reports[-1] == rate
    assert (rate + win_rate(Jungle, range(1, 6), redeals=0)).won == rate.won + 5


def hints():
    position, plan = Jungle.parse(MINIATURE), ()
    while not position.is_won:
        next_hint = hint(position=position, plan=plan, **LIMITS)
        assert next_hint.verdict is Verdict.WINNABLE
        position, plan = position.play(next_hint.move), next_hint.plan
    assert hint(Klondike.deal(12)).move is None


def reviews():
    klondike = Klondike.deal(14)
    found = review(position=klondike, moves="6S-5 7C-4 turn AS-F", **LIMITS)
    assert (found.verdict, found.losing_move, found.stopped) == ("unwinnable", 1, None)
    assert solve(after(klondike, ["6S-5", found.better])).verdict == "winnable"
    assert review(klondike, [Move("6S-5")]).losing_move is None


def levels():
    graded = grade(position=Klondike.deal(7))
    assert (graded.level, graded.positions) == ("medium", 87)
    deal = daily(date=date(2027, 1, 1), level="hard")
    assert (deal.number, deal.position) == (8301, Klondike.deal(8301))
    for level in "easy", "medium", "hard", "expert":
        assert grade(daily(date(2027, 1, 1), level).position).level == level


def games():
    game = Game(position=Klondike.deal(24))
    assert game.quick_play(card="AC") == Move("AC-F")
    game.play(move="turn")
    assert game.undo() == Move("turn")
    game = Game.loads(text=game.dumps())
    assert game.history == (Move("AC-F"),)
    while any(game.position.face_down) or game.position.stock or game.position.waste:
        game.play(game.hint(**LIMITS).move)
    played = game.history
    assert played + game.finish() == game.history
    assert game.position.is_won


if __name__ == "__main__":
    for part in (
        moves,
        klondike_positions,
        jungle_positions,
        texts,
        errors,
        verdicts,
        lines,
        many_deals,
        win_rates,
        hints,
        reviews,
        levels,
        games,
    ):
        part()
    print("Every part ran.")

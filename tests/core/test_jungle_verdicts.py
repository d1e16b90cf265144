import math
import random
from collections import Counter

import pytest

from fastsolve import Jungle, Verdict, solve
from tests import corpus, reference
from tests.core.jungle_samples import (
    LAST_CHANCES,
    grid,
    merged_wins,
    miniatures,
    objections,
    scattered,
    unpruned_wins,
)

UNDECIDED = 368201  # Its first pass takes over forty million nodes.
LOST_GAMES = (984, 2049, 2303, 4092, 6429, 8120, 9151)

# Each is winnable, and would be lost under the rule that names it.
TRAPS = {
    "never move a seated card": "AC 2C 3C 4C -- / AD 2D -- -- 2H / AH 4H 3D 4D -- / AS 2S 3S 4S 3H",
    "never open a gap behind a King": (
        "AC 5C 4S 3H -- -- / AD 2C 5D 4C 2D 3D / AH 5H 4H 5S 4D 3C / AS 2S 3S -- -- 2H"
    ),
    "extend a run at once, and only by its suit": (
        "AS 4D 3C 2D 3D / AD 2H 4H -- 2S / AH 4S -- 2C 3H / AC -- 3S 4C --"
    ),
    "never move a card from its final cell": (
        "AC 2C 2S 3S 4S / AH 3H -- 4H 2H / AS 3D 4C -- -- / AD 3C 2D 4D --"
    ),
    "never move a card that follows its suit": (
        "AS 4C 3H 4H -- / AD 2D 3D 3S 2S / AH 4D 4S -- -- / AC 2C 3C 2H --"
    ),
    "never move a linked card": "AD 2D 3D -- -- / AS 2S 3S 4D 4S / AC 2C 3C 4C -- / AH 2H 3H 4H --",
    "fill only the first gap": "AH 2C 3S 4D 4H / AS 2S 3C 2H -- / AC 2D 3D 4C -- / AD 4S -- 3H --",
    "sort permutable suits": "AD 2D 3D 4D 3C / AC 2C 3H 4C -- / AS 2S 3S 4S -- / AH 2H -- 4H --",
}

# Each takes a plain forward search and the beams millions of nodes.
HARD = {
    "a narrow ending that is won": (
        "winnable",
        """
        AH 2H 3H 4H 5H -- QH KS 5C TS 8H KC 9S 7D
        AC 2C 3C 4C -- 6D JD TC QC 3S 9C 6S 9D 4S
        AS 2S -- 7C QS 9H 8C JS 5S 6C QD 4D KD TD
        AD 2D 3D -- 7S JC KH 6H 5D 8D 8S 7H JH TH
        """,
    ),
    "an ending that nothing leads to": (
        "unwinnable",
        """
        AS 2S 3S -- 9C 7C JS 5H 5C 8S KC TS 6C 4H
        AD 2D 3D 4D -- QC 4S 9D TH JH 4C 9S 7H 5S
        AC 2C -- 8C 5D KD 8D JD 6D 7S 9H KH TC JC
        AH 2H -- QH 7D 3C QS 6S QD 8H 3H TD KS 6H
        """,
    ),
    "two finished rows, and many orders of suits": (
        "unwinnable",
        """
        AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD --
        AH 2H 3H 4H 5H -- KC 7C 6H QH JH TH TC 9H
        AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS --
        AC 2C 3C 4C 5C 6C -- JC QC 7H 8H 9C 8C KH
        """,
    ),
}


def wins(position, number=None):
    """The solver's verdict, which must be definite, with its line replayed."""
    result = solve(position)
    assert result.verdict != Verdict.UNKNOWN
    if result.verdict == Verdict.WINNABLE:
        assert reference.replay(position, result.line, number=number) == result.length < 500
    return result.verdict == Verdict.WINNABLE


def endgames(seed, total):
    """Full grids with few loose cards, and a redeal in hand."""
    chance = random.Random(seed)
    for _ in range(total):
        number = chance.randrange(1, 64_000)
        runs = [13, 13, chance.choice((10, 11, 13, 13)), chance.randint(6, 11)]
        position = scattered(chance, 13, runs, number)
        for _ in range(chance.randrange(20)):
            if moves := [move for move in position.moves() if move.card]:
                position = position.play(chance.choice(moves))
        yield position, number


def redeals_of(state, cap=200):
    """The position after each reachable dead end, by the reference."""
    seen, stack, found = {state}, [state], []
    while stack:
        for token, child in stack.pop().successors().items():
            if token == "redeal":
                found.append(Jungle(rows=child.rows))
            elif child not in seen:
                seen.add(child)
                stack.append(child)
        if len(seen) > cap:
            raise reference.TooBig
    return found


def test_known_miniatures():
    for row in corpus.rows("jungle-miniatures"):
        assert wins(grid(row["cells"])) == (row["verdict"] == "winnable"), row["cells"]


@pytest.mark.parametrize("rule", TRAPS)
def test_no_search_follows_an_unsound_rule(rule):
    position = grid(TRAPS[rule])
    assert wins(position)
    assert merged_wins(position) == [True, True]


@pytest.mark.slow
def test_miniatures_against_the_reference():
    seen = Counter()
    for position in miniatures(2, range(2, 6), 300):
        try:
            truth = reference.is_winnable(reference.state_of(position), cap=400)
        except reference.TooBig:
            continue
        assert wins(position) == unpruned_wins(position) == truth, position.rows
        seen[truth] += 1
    assert min(seen[True], seen[False]) > 40


@pytest.mark.slow
def test_pruning_loses_no_win():
    """The beams would hide a false loss by winning first, so they are left out."""
    seen = Counter()
    for position in miniatures(3, range(3, 8), 3000):
        truth = unpruned_wins(position, 5000)
        if truth is not None:
            answers = merged_wins(position, 5000 if truth else 10**7)
            assert set(answers) <= ({True, None} if truth else {False}), position.rows
            assert solve(position, line="none").verdict == ("winnable" if truth else "unwinnable")
            seen[answers[1]] += 1
    assert min(seen[True], seen[False]) > 500


@pytest.mark.slow
def test_pruning_loses_no_win_of_a_late_position():
    seen = Counter()
    for position, _ in endgames(8, 150):
        position = Jungle(rows=position.rows)
        truth = unpruned_wins(position, 20_000)
        if truth is not None:
            assert merged_wins(position) == [truth, truth], position.rows
            seen[truth] += 1
    assert min(seen[True], seen[False]) > 10


def test_no_position_of_a_full_win_is_pruned():
    for number in range(1, 41):
        position = Jungle.deal(number, redeals=0)
        line = solve(position).line
        for start in range(0, len(line), 10):
            assert not objections(position, line, start)


def test_a_line_into_a_loss_is_objected_to():
    position, line = Jungle.deal(2049, redeals=0), ()
    assert objections(position, line) == [(0, "deadlock"), (0, "forwards")]


@pytest.mark.slow
@pytest.mark.parametrize("name", HARD)
def test_a_hard_position(name):
    verdict, text = HARD[name]
    assert wins(grid(text)) == (verdict == "winnable")


def test_a_won_position_has_an_empty_line():
    result = solve(scattered(random.Random(0), 13, [13] * 4, number=1), max_nodes=0)
    assert (result.verdict, result.line, result.length) == (Verdict.WINNABLE, (), 0)


@pytest.mark.slow
def test_numbered_games_are_won():
    for number in range(1, 51):
        assert wins(Jungle.deal(number), number)


@corpus.needs_full_corpus
def test_ten_thousand_games():
    deals = {number: Jungle.deal(number, redeals=0) for number in range(1, 10_001)}
    not_won = [n for n, deal in deals.items() if solve(deal, line="none").verdict != "winnable"]
    assert tuple(not_won) == LOST_GAMES


@pytest.mark.parametrize("number", LOST_GAMES)
def test_a_game_that_needs_its_redeal(number):
    assert not wins(Jungle.deal(number, redeals=0))
    assert wins(Jungle.deal(number), number)


def test_an_undecided_first_pass_gives_way_to_the_redeal():
    assert wins(Jungle.deal(UNDECIDED), UNDECIDED)


@pytest.mark.slow
def test_redeal_verdicts_against_every_dead_end():
    seen = Counter()
    for position, number in endgames(4, 100):
        try:
            passes = [Jungle(rows=position.rows), *redeals_of(reference.state_of(position, number))]
        except reference.TooBig:
            continue
        verdicts = {solve(each, line="none", max_nodes=20_000).verdict for each in passes}
        if Verdict.UNKNOWN not in verdicts:
            truth = Verdict.WINNABLE in verdicts
            assert wins(position, number) == truth, (position.rows, number)
            seen[truth] += 1
    assert seen[True] > seen[False] > 0


@pytest.mark.parametrize(("number", "winning"), LAST_CHANCES)
def test_one_good_dead_end_is_enough(number, winning):
    position = grid(LAST_CHANCES[number, winning], number)
    redeals = redeals_of(reference.state_of(position, number), cap=1500)
    assert (len(redeals), sum(map(wins, redeals))) == (24, winning)
    assert wins(position, number) == bool(winning)


@pytest.mark.slow
def test_the_nodes_of_a_search_are_just_enough_for_it():
    deals = [Jungle.deal(number) for number in (1, 2, 3, *LOST_GAMES)]
    for position in [*deals, *(position for position, _ in endgames(5, 30))]:
        free = solve(position)
        tight = solve(position, max_nodes=free.nodes)
        assert (tight.verdict, tight.line, tight.stopped) == (free.verdict, free.line, None)
        bare = solve(position, line="none")
        assert (bare.verdict, bare.nodes, bare.length) == (free.verdict, free.nodes, None)
        if free.nodes:
            short = solve(position, max_nodes=free.nodes - 1)
            assert (short.verdict, short.line, short.stopped) == (Verdict.UNKNOWN, (), "nodes")


@pytest.mark.parametrize(
    ("limits", "stopped"),
    [({"max_seconds": 0.02}, "seconds"), ({"max_memory": 50_000, "max_nodes": math.inf}, "memory")],
)
def test_a_limit_gives_unknown(limits, stopped):
    result = solve(Jungle.deal(UNDECIDED, redeals=0), **limits)
    assert (result.verdict, result.stopped) == (Verdict.UNKNOWN, stopped)


def test_too_little_memory_never_changes_a_verdict():
    for position, number in [(Jungle.deal(984), 984), *endgames(6, 4)]:
        truth = solve(position).verdict
        for memory in range(0, 40_000, 2500):
            result = solve(position, max_memory=memory)
            assert result.verdict == truth or (result.verdict, result.stopped) == (
                "unknown",
                "memory",
            )
            if result.line:
                reference.replay(position, result.line, number=number)


def test_beams_go_on_without_room_for_the_exhaustive_search():
    for number in range(1, 31):
        assert solve(Jungle.deal(number, redeals=0), max_memory=12_000).verdict == "winnable"


def test_node_signature():
    positions = [*map(Jungle.deal, range(1, 201)), *(position for position, _ in endgames(7, 50))]
    assert sum(solve(position).nodes for position in positions) == 2_059_496

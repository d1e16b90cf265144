"""Lost Klondike positions that are small enough for unpruned search, and their true scores."""

from fastsolve import Klondike, Verdict, solve
from fastsolve._core import engine
from fastsolve.limits import DEFAULT_MEMORY, check_limits
from fastsolve.moves import move_of
from fastsolve.result import result_of
from tests import reference
from tests.core.klondike_samples import oracle, oracle_arguments, small_position, wander


def lost_position(random, **rules):
    """A small position or a half-played deal. Small ones are seldom lost, so many are drawn."""
    is_small = random.random() < 0.6
    while True:
        if is_small:
            position = small_position(random, random.choice((16, 20, 24, 28, 36)), **rules)
        else:
            deal = Klondike.deal(10**12 + random.randrange(10**9), **rules)
            position = wander(random, deal, random.randrange(120))
        if solve(position, line="none", max_nodes=2000).verdict == Verdict.UNWINNABLE:
            return position


def home_after(position, line):
    """Assert that the line is legal, and return the cards home at its end."""
    state = reference.state_of(position)
    for move in line:
        state = state.successors()[str(move)]
    return sum(state.heights)


def searched_alone(position, allowance=10**6, widest=-1):
    """The score and line of branch and bound, with this first dive and this relaxed game."""
    limits = check_limits(10**6, None, DEFAULT_MEMORY, None)
    home, upper_bound, answer = engine.klondike_score_alone(
        engine.Solver(move_of), position._packed, limits, allowance, widest
    )
    assert home == upper_bound
    return home, result_of(answer, position.rules).line


def true_score(position, cap=20_000):
    """The most cards home at once, by unpruned search. Raises TooBig past the cap."""
    answer = oracle("score_oracle.c").most_home(*oracle_arguments(position), cap)
    if answer == -2:
        raise reference.TooBig
    return answer

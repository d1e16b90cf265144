"""Sample texts, and strategies for positions."""

from hypothesis import strategies as st

from fastsolve import Jungle, Klondike
from tests.corpus import DATA

SAMPLES = DATA / "samples"
DEAL = Klondike.deal(24)
GRID = Jungle.deal(24, redeals=0)

# PySolFC's game 24 in every form, with the format that must be named, if any.
KLONDIKE_FILES = {
    "deck-line.txt": None,
    "klondike-solver-diagram.txt": None,
    "klondike-solver-pysol-diagram.txt": None,
    "lonelybot-exact.txt": "exact",
    "lonelybot.json": None,
    "minimalklondike-cards.txt": "minimalklondike",
    "pysol-board-10.txt": None,
    "pysol-board-t.txt": None,
    "pysol-number.txt": None,
    "shootme-digits.txt": None,
    "solvitaire.json": None,
}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


numbers = st.integers(1, 10**30) | st.integers(1, 2**33 - 1).map("ms{}".format)
klondike_deals = st.builds(
    Klondike.deal,
    numbers,
    draw=st.sampled_from([1, 3]),
    passes=st.none() | st.integers(1, 255),
    take_back=st.booleans(),
)
jungle_deals = st.builds(Jungle.deal, numbers, redeals=st.integers(0, 1))


@st.composite
def miniatures(draw):
    ranks = "A23456789TJQK"[: draw(st.integers(2, 12))]
    cells = draw(st.permutations([r + s for r in ranks[1:] for s in "CDHS"] + [None] * 4))
    aces = draw(st.permutations(["AC", "AD", "AH", "AS"]))
    return Jungle(rows=[[ace, *cells[row::4]] for row, ace in enumerate(aces)])


@st.composite
def played(draw, starts):
    """A position after up to 200 random moves, among which those to a foundation are favoured."""
    position, random = draw(starts), draw(st.randoms(use_true_random=True))
    for _ in range(random.randrange(200)):
        if moves := position.moves():
            weights = [20 if move.target == "F" else 1 for move in moves]
            position = position.play(*random.choices(moves, weights))
    return position


klondikes = klondike_deals | played(klondike_deals)
jungles = jungle_deals | played(jungle_deals | miniatures())

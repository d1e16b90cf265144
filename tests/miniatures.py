"""Seeded Jungle deals with fewer ranks."""

import random

from fastsolve import Jungle


def miniature(ranks, seed):
    """Dealt as a full game is: the Aces go to the front and leave the gaps."""
    pack = [rank + suit for rank in "A23456789TJQK"[:ranks] for suit in "CDHS"]
    random.Random(seed).shuffle(pack)
    aces = [card for card in pack if card[0] == "A"]
    cells = [None if card in aces else card for card in pack]
    return Jungle(rows=[[ace, *cells[ranks * row :][:ranks]] for row, ace in enumerate(aces)])

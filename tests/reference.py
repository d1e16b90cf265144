"""The rules of both games once more, slow and obvious. No code is shared with the product."""

import random
from collections import deque
from itertools import pairwise
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"


def rank(card):
    return RANKS.index(card[0]) + 1


def fits(card, column):
    if not column:
        return card[0] == "K"
    top = column[-1]
    return rank(top) == rank(card) + 1 and (top[1] in "DH") != (card[1] in "DH")


def changed(items, index, value):
    return (*items[:index], value, *items[index + 1 :])


class KlondikeState(NamedTuple):
    hidden: tuple  # The face-down cards of each column.
    shown: tuple  # The face-up cards of each column.
    stock: tuple
    waste: tuple
    heights: tuple  # Of the foundations C, D, H, S.
    draw: int
    passes: int | None
    take_back: bool

    @property
    def is_won(self):
        return self.heights == (13, 13, 13, 13)

    def successors(self):
        """Every legal move's token, with the state that follows it."""
        found = {}
        if self.stock:
            turned, rest = self.stock[: self.draw], self.stock[self.draw :]
            found["turn"] = self._replace(stock=rest, waste=self.waste + turned)
        elif self.waste and self.passes != 1:
            passes = self.passes and self.passes - 1
            found["turn"] = self._replace(stock=self.waste, waste=(), passes=passes)
        for run, lift in self._runs():
            card, suit = run[0], SUITS.index(run[0][1])
            if len(run) == 1 and self.heights[suit] == rank(card) - 1:
                found[f"{card}-F"] = lift()._replace(
                    heights=changed(self.heights, suit, rank(card))
                )
            for index, column in enumerate(self.shown):
                if fits(card, column):
                    rest = lift()
                    shown = changed(rest.shown, index, column + run)
                    found[f"{card}-{index + 1}"] = rest._replace(shown=shown)
        return found

    def _runs(self):
        """What may be picked up, each with a function that gives the state left behind."""
        if self.waste:
            yield self.waste[-1:], lambda: self._replace(waste=self.waste[:-1])
        for index, column in enumerate(self.shown):
            for row in range(len(column)):
                yield column[row:], lambda index=index, row=row: self._cut(index, row)
        for suit, height in enumerate(self.heights):
            if height and self.take_back:
                lower = changed(self.heights, suit, height - 1)
                card = RANKS[height - 1] + SUITS[suit]
                yield (card,), lambda lower=lower: self._replace(heights=lower)

    def _cut(self, index, row):
        hidden, shown = self.hidden[index], self.shown[index][:row]
        if not shown:
            hidden, shown = hidden[:-1], hidden[-1:]
        return self._replace(
            hidden=changed(self.hidden, index, hidden), shown=changed(self.shown, index, shown)
        )

    def key(self):
        """The same for states that differ only in the order of their columns."""
        return (*sorted(zip(self.hidden, self.shown, strict=True)), *self[2:])

    def cost(self, token, count):
        free = count == "cards" or (count == "classic" and not self.stock)
        return 0 if token == "turn" and free else 1


class JungleState(NamedTuple):
    rows: tuple
    number: int | None  # While a redeal is in hand.

    @property
    def is_won(self):
        return all(seated(row) == len(row) - 1 for row in self.rows)

    def successors(self):
        found = {}
        for name, row in zip("abcd", self.rows, strict=True):
            for cell, (left, here) in enumerate(pairwise(row), 2):
                if left and not here and rank(left) < len(row) - 1:
                    for card in (RANKS[rank(left)] + suit for suit in SUITS):
                        found[f"{card}-{name}{cell}"] = self._moved(card, name, cell)
        if not found and self.number and not self.is_won:
            found["redeal"] = JungleState(redealt(self.rows, self.number), None)
        return found

    def _moved(self, card, name, cell):
        rows = [[None if here == card else here for here in row] for row in self.rows]
        rows["abcd".index(name)][cell - 1] = card
        return self._replace(rows=tuple(map(tuple, rows)))

    def key(self):
        return self

    def cost(self, token, count):
        return 1


def seated(row):
    run = 1
    while run < len(row) - 1 and row[run] == RANKS[run] + row[0][1]:
        run += 1
    return run


def pysol_draws(number):
    """A function that gives PySolFC's next random number below its argument."""
    twister, state = random.Random(number), number

    def below(limit):
        nonlocal state
        if number >= 32000:
            return int(twister.random() * limit)
        state = (state * 214013 + 2531011) % 2**32
        return (state >> 16 & 0x7FFF) % limit

    return below


def redealt(rows, number):
    below = pysol_draws(number)
    for limit in range(52, 1, -1):  # The draws of the deal itself.
        below(limit)
    loose = [card for row in rows for card in row[seated(row) :] if card]
    for place in range(len(loose) - 1, 0, -1):
        other = below(place + 1)
        loose[place], loose[other] = loose[other], loose[place]
    return tuple(
        (*row[: seated(row)], None, *(loose.pop() for _ in range(13 - seated(row)))) for row in rows
    )


def state_of(position, number=None):
    """The reference's copy of a position. A Jungle with a redeal in hand needs its number."""
    if hasattr(position, "rows"):
        return JungleState(position.rows, number if position.rules.redeals else None)
    piles = list(zip(position.columns, position.face_down, strict=True))
    return KlondikeState(
        tuple(column[:hidden] for column, hidden in piles),
        tuple(column[hidden:] for column, hidden in piles),
        position.stock,
        position.waste,
        tuple(rank(top) if top else 0 for top in position.foundations),
        position.rules.draw,
        position.rules.passes,
        position.rules.take_back,
    )


def replay(position, line, count="actions", number=None):
    """Assert that the line is legal and wins, and return its length."""
    state, length = state_of(position, number), 0
    for index, token in enumerate(map(str, line)):
        successors = state.successors()
        assert token in successors, f"move {index + 1}, {token}, is illegal"
        length += state.cost(token, count)
        state = successors[token]
    assert state.is_won, "the line does not win"
    return length


class TooBig(Exception):
    """An unpruned search passed its cap."""


def is_winnable(state, cap=20_000):
    """By depth-first search of every reachable state."""
    seen, stack = {state.key()}, [state]
    while stack:
        state = stack.pop()
        if state.is_won:
            return True
        for child in state.successors().values():
            if child.key() not in seen:
                seen.add(child.key())
                stack.append(child)
        if len(seen) > cap:
            raise TooBig
    return False


def distance(state, count="actions", cap=20_000):
    """The length of the shortest win, or None, by breadth-first search."""
    done, queue = set(), deque([(0, state)])
    while queue:
        length, state = queue.popleft()
        if state.is_won:
            return length
        if state.key() in done:
            continue
        done.add(state.key())
        if len(done) > cap:
            raise TooBig
        for token, child in state.successors().items():
            if state.cost(token, count):
                queue.append((length + 1, child))
            else:
                queue.appendleft((length, child))
    return None


def perft(state, depth):
    return sum(perft(child, depth - 1) for child in state.successors().values()) if depth else 1

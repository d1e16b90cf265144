"""Klondike as a player sees it: a position with unknown cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, Self

from fastsolve._core import engine
from fastsolve.cards import CODES, DECK, NAMES, SUITS, Card, read_card, up_to
from fastsolve.errors import FastsolveError, listed, plain_scalar, true_or_false, whole_number
from fastsolve.formats import Request, views, write_klondike
from fastsolve.formats.text import is_unknown, words_of
from fastsolve.moves import Move, as_move, move_of
from fastsolve.rules import UNSTATED, KlondikeRules, Unstated, klondike_rules, stated
from fastsolve.steps import Step, klondike_objection, klondike_step

Pile = tuple[str | None, ...]

UNKNOWN = "??"


class _Marked(NamedTuple):
    """A view's piles with UNKNOWN for None, for code that takes any position's piles."""

    columns: tuple[tuple[str, ...], ...]
    face_down: tuple[int, ...]
    stock: tuple[str, ...]
    waste: tuple[str, ...]
    foundations: Pile
    rules: KlondikeRules


class View:
    """An immutable Klondike position in which face-down, stock and waste cards may be unknown.

    It holds nothing about where an unknown card lies. `advise` and `odds` take one.
    """

    __slots__ = ("_packed", "_rules")
    _game = "klondike"
    _packed: bytes  # The core's layout, with 0 for each unknown card.
    _rules: KlondikeRules

    def __new__(
        cls,
        *,
        columns: Iterable[Iterable[Card | None]],
        face_down: Iterable[int],
        stock: Iterable[Card | None] = (),
        waste: Iterable[Card | None] = (),
        foundations: Iterable[Card | None] = (None, None, None, None),
        draw: int = 1,
        passes: int | None = None,
        take_back: bool = True,
    ) -> Self:
        """A view from its piles, as for `Klondike`, with None or `??` for each unknown card."""
        rules = klondike_rules(draw, passes, take_back)
        piles = [_read_pile("a column", column) for column in listed("columns", columns)]
        hidden = [whole_number("a face-down count", n) for n in listed("face_down", face_down)]
        stock, waste = _read_pile("stock", stock), _read_pile("waste", waste)
        tops = [
            top if top is None else read_card(top) for top in listed("foundations", foundations)
        ]
        _check_face_up(piles, hidden)
        unknown = _cards_missing(
            columns=[*chain(*piles)],
            stock=stock,
            waste=waste,
            foundations=[*chain(*map(up_to, tops))],
        )
        # Where unknown cards lie, any card may, so one placing passes the checks if all do.
        spare = iter(unknown)
        *placed, stock, waste = (
            [card or next(spare) for card in pile] for pile in (*piles, stock, waste)
        )
        packed = engine.klondike_pack(placed, hidden, stock, waste, tops, rules._packed())
        if waste[-1:] == unknown:  # The only card left, and face up: it can be played.
            return cls._of(packed, rules)
        return cls._of(packed, rules, unknown)

    @classmethod
    def _of(cls, packed: bytes, rules: KlondikeRules, erased: Iterable[str] = ()) -> Self:
        view = object.__new__(cls)
        view._packed = engine.klondike_erase(packed, bytes(CODES[card] for card in erased))
        view._rules = rules
        return view

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        draw: int | Unstated = UNSTATED,
        passes: int | Unstated | None = UNSTATED,
        take_back: bool | Unstated = UNSTATED,
    ) -> Self:
        """A view from board text, with `??`, `?` or `XX` for each unknown card."""
        rules = stated(draw=draw, passes=passes, take_back=take_back)
        return cls(**views.read(text, Request("klondike", rules=rules)))

    @property
    def rules(self) -> KlondikeRules:
        return self._rules

    @property
    def columns(self) -> tuple[Pile, ...]:
        """The seven columns, each deepest card first."""
        return tuple(map(_decode, engine.klondike_columns(self._packed)))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards of each column are face down, known or not."""
        return tuple(engine.klondike_face_down(self._packed))

    @property
    def stock(self) -> Pile:
        """The next card to be turned comes first."""
        return _decode(engine.klondike_talon(self._packed)[1])

    @property
    def waste(self) -> Pile:
        """The top card comes last."""
        return _decode(engine.klondike_talon(self._packed)[0])

    @property
    def foundations(self) -> Pile:
        """The top card or None, for clubs, diamonds, hearts and spades."""
        tops = {card[1]: card for card in self._home}
        return tuple(map(tops.get, SUITS))

    @property
    def unknown(self) -> tuple[str, ...]:
        """The cards not seen, in the order of `DECK`."""
        seen = {*chain(*self.columns), *self.stock, *self.waste, *self._home}
        return tuple(card for card in DECK if card not in seen)

    @property
    def is_won(self) -> bool:
        return engine.klondike_is_won(self._packed)

    @property
    def _home(self) -> list[str]:
        home = engine.klondike_home(self._packed)
        return [card for card in DECK if home >> CODES[card] & 1]

    def moves(self) -> tuple[Move, ...]:
        """Every legal move. An unknown card on top of the waste has none."""
        return tuple(map(move_of, engine.klondike_moves(self._packed)))

    def play(self, move: Move | str, *, reveals: Card | Iterable[Card] | None = None) -> Self:
        """The view after a move.

        `reveals` is the card that turns up, or for a turn every card turned, in order. It is
        needed when one of them was unknown, unless only one card is. Where a move from the waste
        uncovers an unknown card, it may name that one.
        """
        move = as_move(move)
        step = self._describe(move)
        packed, passes = engine.klondike_play(self._packed, move._code)
        after = self._of(packed, replace(self._rules, passes=passes or None))
        shown = self._shown_by(step)
        if reveals is not None:
            cards = self._check_revealed(move, shown, _read_revealed(reveals))
        elif UNKNOWN not in shown:
            return after
        elif len(self.unknown) == 1:
            cards = [self.unknown[0] if card == UNKNOWN else card for card in shown]
        elif step.source == "waste":
            return after
        else:
            raise FastsolveError(f"{move} shows an unknown card; give {_wanted(shown)} as reveals")
        piles = after.to_dict()
        pile = piles["columns"][int(step.source or 0) - 1] if step.reveals else piles["waste"]
        pile[len(pile) - len(cards) :] = cards
        return type(self)(**piles)

    def _describe(self, move: Move) -> Step:
        """The step of a legal move, with UNKNOWN for each unknown card."""
        if move not in self.moves():
            raise FastsolveError(f"{move} is not legal: {klondike_objection(self._marked, move)}")
        return klondike_step(self._marked, move)

    def _shows_unknown(self, move: Move) -> bool:
        """Whether a move turns up an unknown card, or turns one from the stock."""
        step = self._describe(move)
        return step.reveals == UNKNOWN or (step.kind == "turn" and UNKNOWN in step.cards)

    def _needs_reveals(self, move: Move) -> bool:
        return self._shows_unknown(move) and len(self.unknown) > 1

    def _shown_by(self, step: Step) -> tuple[str, ...]:
        if step.kind == "turn":
            return step.cards
        if step.kind == "move" and step.source == "waste":
            return _mark(self.waste[-2:-1])
        return (step.reveals,) if step.reveals else ()

    def _check_revealed(self, move: Move, shown: Sequence[str], cards: list[str]) -> list[str]:
        if len(cards) != len(shown):
            given = " ".join(cards) or "none"
            raise FastsolveError(f"{move} shows {_wanted(shown)}, not {given}")
        unknown = self.unknown
        for expected, card in zip(shown, cards, strict=True):
            if cards.count(card) > 1:
                raise FastsolveError(f"{card} is given twice")
            if expected not in (UNKNOWN, card):
                raise FastsolveError(f"{move} shows {expected}, which is known, not {card}")
            if expected == UNKNOWN and card not in unknown:
                raise FastsolveError(f"{card} was already seen, {self._place_of(card)}")
        return cards

    def _place_of(self, card: str) -> str:
        piles = {f"in column {number}": pile for number, pile in enumerate(self.columns, 1)}
        piles |= {"in the stock": self.stock, "in the waste": self.waste}
        return next((place for place, pile in piles.items() if card in pile), "on its foundation")

    @property
    def _marked(self) -> _Marked:
        columns, stock, waste = tuple(map(_mark, self.columns)), self.stock, self.waste
        return _Marked(
            columns, self.face_down, _mark(stock), _mark(waste), self.foundations, self._rules
        )

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments as plain JSON values. Every later release takes them."""
        return {
            "columns": [list(column) for column in self.columns],
            "face_down": list(self.face_down),
            "stock": list(self.stock),
            "waste": list(self.waste),
            "foundations": list(self.foundations),
            **self._rules.to_dict(),
        }

    def to_svg(self) -> str:
        """A picture that stands alone."""
        from fastsolve.formats.svg import draw_klondike

        return draw_klondike(self.columns, self.face_down, self.stock, self.waste, self.foundations)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed)

    def __str__(self) -> str:
        return write_klondike(self._marked, "board")

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return type(self).parse, (str(self),)


def view_of(packed: bytes, rules: KlondikeRules, stock: bool) -> View:
    """What a player sees of a position."""
    stock = true_or_false("stock", stock)
    known = View._of(packed, rules)
    hidden = [pile[:count] for pile, count in zip(known.columns, known.face_down, strict=True)]
    return View._of(packed, rules, filter(None, chain(*hidden, () if stock else known.stock)))


def _decode(codes: bytes) -> Pile:
    return tuple(map(NAMES.get, codes))


def _mark(pile: Pile) -> tuple[str, ...]:
    return tuple(card or UNKNOWN for card in pile)


def _read_pile(name: str, cards: Iterable[Card | None]) -> list[str | None]:
    return [
        None if card is None or (isinstance(card, str) and is_unknown(card)) else read_card(card)
        for card in listed(name, cards)
    ]


def _read_revealed(reveals: Card | Iterable[Card]) -> list[str]:
    reveals = plain_scalar(reveals)
    if isinstance(reveals, str):
        reveals = words_of(reveals)
    cards = listed("reveals", reveals) if isinstance(reveals, Iterable) else [reveals]
    return [read_card(card) for card in cards]


def _wanted(shown: Sequence[str]) -> str:
    return {0: "no card", 1: "one card"}.get(len(shown), f"{len(shown)} cards")


def _check_face_up(columns: Sequence[Sequence[str | None]], face_down: Sequence[int]) -> None:
    for number, (column, hidden) in enumerate(zip(columns, face_down, strict=False), 1):
        if column and column[-1] is None:
            raise FastsolveError(f"column {number} has an unknown top card, which must be face up")
        if hidden >= 0 and None in column[hidden:]:
            raise FastsolveError(f"column {number} has an unknown card that is face up")


def _cards_missing(**places: Sequence[str | None]) -> list[str]:
    """Those that the Nones stand for, if they make a whole deck with the others."""
    counts = Counter(chain(*places.values()))
    if doubled := [card for card in DECK if counts[card] > 1]:
        raise FastsolveError(f"a card is given twice: {' '.join(doubled)}")
    missing = [card for card in DECK if not counts[card]]
    if counts.total() != len(DECK):
        sizes = ", ".join(f"{place} {len(cards)}" for place, cards in places.items())
        raise FastsolveError(
            f"expected {len(DECK)} cards, found {counts.total()} ({sizes}): {counts[None]} are "
            f"unknown, and {len(missing)} are not named ({' '.join(missing) or 'none'})"
        )
    return missing

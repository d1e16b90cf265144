"""Klondike positions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, Self

from fastsolve._core import engine
from fastsolve.cards import CODES, RANKS, SUITS, Card, decode
from fastsolve.errors import bad_choice
from fastsolve.moves import Move
from fastsolve.numbering.pysol import game_number
from fastsolve.position import Position
from fastsolve.rules import UNSTATED, KlondikeRules, Unstated, klondike_rules, stated

if TYPE_CHECKING:
    from fastsolve.formats.values import Value
    from fastsolve.steps import Step
    from fastsolve.view import View

Order = Literal["columns", "rows"]
_ORDERS = ("columns", "rows")


class Klondike(Position):
    """A Klondike position with its rules."""

    __slots__ = ("_rules",)
    _game = "klondike"
    _rules: KlondikeRules

    def __new__(
        cls,
        *,
        columns: Iterable[Iterable[Card]],
        face_down: Iterable[int],
        stock: Iterable[Card] = (),
        waste: Iterable[Card] = (),
        foundations: Iterable[Card | None] = (None, None, None, None),
        draw: int = 1,
        passes: int | None = None,
        take_back: bool = True,
    ) -> Self:
        """A position from its piles, given as the attributes of the same names give them.

        A card is its name or its integer. What no game can reach, and the searches would misjudge,
        raises a FastsolveError.
        """
        rules = klondike_rules(draw, passes, take_back)
        packed = engine.klondike_pack(
            columns, face_down, stock, waste, foundations, rules._packed()
        )
        return cls._of(packed, rules)

    @classmethod
    def _of(cls, packed: bytes, rules: KlondikeRules) -> Self:
        position = object.__new__(cls)
        position._packed, position._rules = packed, rules
        return position

    @classmethod
    def deal(
        cls,
        number: int | str,
        *,
        draw: int = 1,
        passes: int | None = None,
        take_back: bool = True,
        numbering: str = "pysol",
    ) -> Self:
        """PySolFC's game of that number, before its first turn.

        The other numberings are `greenfelt`, `solvitaire`, `klondike-solver`,
        `microsoft-collection` and `exact`.
        """
        rules = klondike_rules(draw, passes, take_back)
        if numbering == "pysol":
            return cls._of(engine.klondike_deal(*game_number(number), rules._packed()), rules)
        from fastsolve.numbering.others import CORE_NUMBERINGS, foreign_number, long_deck

        value = foreign_number(numbering, number)
        if code := CORE_NUMBERINGS.get(numbering):
            return cls._of(engine.klondike_deal_foreign(code, value, rules._packed()), rules)
        return cls._dealt(long_deck(numbering, value), rules)

    @classmethod
    def from_deck(
        cls,
        cards: Iterable[Card],
        *,
        order: Order = "columns",
        draw: int = 1,
        passes: int | None = None,
        take_back: bool = True,
    ) -> Self:
        """The fresh deal of 52 cards or their integers, from a list, bytes or an array.

        In the order `columns`, they fill one column after another, as in a deck line. In `rows`
        they are dealt as a person deals, row by row from the left. The last 24 are the stock.
        """
        if order not in _ORDERS:
            raise bad_choice("order", order, _ORDERS)
        rules = klondike_rules(draw, passes, take_back)
        return cls._of(engine.klondike_from_deck(cards, order == "rows", rules._packed()), rules)

    @classmethod
    def _dealt(cls, deck: Iterable[Card], rules: KlondikeRules) -> Self:
        """The fresh deal of a deck line."""
        return cls._of(engine.klondike_from_deck(deck, False, rules._packed()), rules)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        format: str | None = None,
        draw: int | Unstated = UNSTATED,
        passes: int | Unstated | None = UNSTATED,
        take_back: bool | Unstated = UNSTATED,
    ) -> Self:
        """A position from a text in any format, or from a game number. See `fastsolve.parse`."""
        rules = stated(draw=draw, passes=passes, take_back=take_back)
        if deal := cls._from_clean_line(text, format, rules):
            return deal
        from fastsolve.formats import Request, read

        value, _ = read(text, Request("klondike", format, rules=rules))
        return cls._built(value)

    @classmethod
    def _from_clean_line(cls, text: str, format: str | None, rules: dict[str, Any]) -> Self | None:
        """The deal of a deck line as we write it, which needs none of the readers."""
        if format not in (None, "deck") or type(text) is not str:
            return None
        deck = engine.clean_deck(text.removesuffix("\n"))
        return cls.from_deck(deck, **rules) if deck else None

    @classmethod
    def _built(cls, value: "Value") -> Self:
        from fastsolve.formats.values import DeckLine, NumberedDeal, Piles

        if isinstance(value, DeckLine):
            return cls._dealt(value.cards, value.rules)
        if isinstance(value, NumberedDeal):
            return cls.deal(value.number, **value.options)
        assert isinstance(value, Piles)
        return cls(
            columns=value.columns,
            face_down=value.face_down,
            stock=value.stock,
            waste=value.waste,
            foundations=value.foundations,
            **value.rules,
        )

    def replace(
        self,
        *,
        draw: int | Unstated = UNSTATED,
        passes: int | Unstated | None = UNSTATED,
        take_back: bool | Unstated = UNSTATED,
    ) -> Self:
        """The same cards under other rules. A rule that is left out stays as it is."""
        rules: dict[str, Any] = stated(draw=draw, passes=passes, take_back=take_back)
        return type(self)(**self._arguments() | rules)

    def _arguments(self) -> dict[str, Any]:
        return engine.klondike_piles(self._packed) | self._rules.to_dict()

    def to_dict(self) -> dict[str, Any]:
        return {
            "columns": [list(column) for column in self.columns],
            "face_down": list(self.face_down),
            "stock": list(self.stock),
            "waste": list(self.waste),
            "foundations": list(self.foundations),
            **self._rules.to_dict(),
        }

    def view(self, *, stock: bool = True) -> "View":
        """What a player sees: no face-down card of a column, nor with `stock=False` the stock."""
        from fastsolve.view import view_of

        return view_of(self._packed, self._rules, stock)

    def to_svg(self) -> str:
        from fastsolve.formats.svg import draw_klondike

        return draw_klondike(self.columns, self.face_down, self.stock, self.waste, self.foundations)

    def to_text(self, format: str = "board") -> str:
        from fastsolve.formats import write_klondike

        return write_klondike(self, format)

    @property
    def rules(self) -> KlondikeRules:
        return self._rules

    @property
    def columns(self) -> tuple[tuple[str, ...], ...]:
        """The seven columns, each deepest card first."""
        return tuple(map(decode, engine.klondike_columns(self._packed)))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards of each column are face down."""
        return tuple(engine.klondike_face_down(self._packed))

    @property
    def stock(self) -> tuple[str, ...]:
        """The next card to be turned comes first."""
        return decode(engine.klondike_talon(self._packed)[1])

    @property
    def waste(self) -> tuple[str, ...]:
        """The top card comes last."""
        return decode(engine.klondike_talon(self._packed)[0])

    @property
    def foundations(self) -> tuple[str | None, ...]:
        """The top card or None, for clubs, diamonds, hearts and spades."""
        home = engine.klondike_home(self._packed)
        heights = [(home >> CODES[f"A{suit}"] & 0x1FFF).bit_count() for suit in SUITS]
        return tuple(
            RANKS[height - 1] + suit if height else None
            for height, suit in zip(heights, SUITS, strict=True)
        )

    @property
    def is_won(self) -> bool:
        return engine.klondike_is_won(self._packed)

    def _move_codes(self) -> list[int]:
        return engine.klondike_moves(self._packed)

    def _after(self, move: Move) -> Self:
        packed, passes = engine.klondike_play(self._packed, move._code)
        rules = self._rules
        if passes and passes != rules.passes:
            rules = replace(rules, passes=passes)
        return self._of(packed, rules)

    def _step(self, move: Move) -> "Step":
        from fastsolve.steps import klondike_step

        return klondike_step(self, move)

    def _objection(self, move: Move) -> str:
        from fastsolve.steps import klondike_objection

        return klondike_objection(self, move)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the names of the arguments, a round trip takes a fifth less time."""
        if type(self) is not Klondike:
            return super().__reduce__()
        return _from_pickle_v2, tuple(self._arguments().values())


def _from_pickle_v2(
    columns: list[bytes],
    face_down: bytes,
    stock: bytes,
    waste: bytes,
    foundations: list[int | None],
    draw: int,
    passes: int | None,
    take_back: bool,
) -> Klondike:
    """Pickles name this function, so it keeps its module, its name and its arguments."""
    rules = klondike_rules(draw, passes, take_back)
    packed = engine.klondike_pack(columns, face_down, stock, waste, foundations, rules._packed())
    return Klondike._of(packed, rules)

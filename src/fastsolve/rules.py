"""The options of each game, and the shape of its table."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import Any, Protocol

from fastsolve.cards import RANKS, is_red, rank_of
from fastsolve.errors import FastsolveError, quote, true_or_false, whole_number

# Klondike.
COLUMNS = 7
TALON_SIZE = 24  # The stock and the waste together, as dealt.
MAX_PASSES = 255  # The core keeps them in a byte.

# Jungle: the cells of a row, in a full game and in the smallest miniature.
FULL_WIDTH = len(RANKS) + 1
LEAST_WIDTH = 3


@dataclass(frozen=True, slots=True)
class KlondikeRules:
    draw: int = 1
    passes: int | None = None  # Those that remain, the present one included.
    take_back: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "draw", whole_number("draw", self.draw))
        if self.draw not in (1, 3):
            raise FastsolveError(f"draw must be 1 or 3, not {quote(self.draw)}")
        if self.passes is not None:
            object.__setattr__(self, "passes", whole_number("passes", self.passes))
            if not 1 <= self.passes <= MAX_PASSES:
                raise FastsolveError(
                    f"passes must be from 1 to {MAX_PASSES}, not {quote(self.passes)}; "
                    "leave it out for no limit"
                )
        object.__setattr__(self, "take_back", true_or_false("take_back", self.take_back))

    def to_dict(self) -> dict[str, Any]:
        """The keyword arguments that give these rules."""
        return {"draw": self.draw, "passes": self.passes, "take_back": self.take_back}

    def _packed(self) -> tuple[int, int, bool]:
        return self.draw, self.passes or 0, self.take_back


@dataclass(frozen=True, slots=True)
class JungleRules:
    redeals: int = 1  # Those still in hand.

    def __post_init__(self) -> None:
        object.__setattr__(self, "redeals", whole_number("redeals", self.redeals))
        if self.redeals not in (0, 1):
            raise FastsolveError(f"redeals must be 0 or 1, not {quote(self.redeals)}")

    def to_dict(self) -> dict[str, Any]:
        """The keyword arguments that give these rules."""
        return {"redeals": self.redeals}


_known_rules = lru_cache(typed=True)(KlondikeRules)


def klondike_rules(draw: int, passes: int | None, take_back: bool) -> KlondikeRules:
    """Remembered, since checking them takes longer than dealing."""
    try:
        return _known_rules(draw, passes, take_back)
    except TypeError:  # Rather than that a list has no hash, say which rule is wrong.
        return KlondikeRules(draw, passes, take_back)


Rules = KlondikeRules | JungleRules
DEFAULT_RULES = KlondikeRules()
RULE_NAMES = {
    "klondike": tuple(field.name for field in fields(KlondikeRules)),
    "jungle": tuple(field.name for field in fields(JungleRules)),
}
ALL_RULE_NAMES = tuple(name for names in RULE_NAMES.values() for name in names)


class Unstated(Enum):
    """The default for a rule that a text may state. None cannot be: it is a value of `passes`."""

    UNSTATED = "unstated"

    def __repr__(self) -> str:
        return "<unstated>"


UNSTATED = Unstated.UNSTATED


def stated(**rules: object) -> dict[str, object]:
    return {name: value for name, value in rules.items() if value is not UNSTATED}


class KlondikeLayout(Protocol):
    """The parts of a Klondike position that a deal fills."""

    @property
    def columns(self) -> tuple[tuple[str, ...], ...]: ...

    @property
    def face_down(self) -> tuple[int, ...]: ...

    @property
    def stock(self) -> tuple[str, ...]: ...


class KlondikeTable(KlondikeLayout, Protocol):
    """Those, and the parts that moves need."""

    @property
    def rules(self) -> KlondikeRules: ...

    @property
    def waste(self) -> tuple[str, ...]: ...

    @property
    def foundations(self) -> tuple[str | None, ...]: ...


def is_fresh(position: KlondikeLayout) -> bool:
    """Whether the cards lie as they are dealt. These counts leave the others no other place."""
    return (
        len(position.stock) == TALON_SIZE
        and position.face_down == tuple(range(COLUMNS))
        and all(position.columns)
    )


def is_run(cards: Sequence[str]) -> bool:
    """Whether each card is one rank below the one before it, and of the other colour."""
    return all(
        rank_of(upper) == rank_of(lower) - 1 and is_red(upper) != is_red(lower)
        for lower, upper in pairwise(cards)
    )

"""The options of each game."""

from dataclasses import dataclass
from enum import Enum

from fastsolve.errors import FastsolveError, quote, whole_number, wrong_type

MAX_PASSES = 255  # The core keeps them in a byte.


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
        if not isinstance(self.take_back, bool):
            raise wrong_type("take_back", "True or False", self.take_back)

    def _packed(self) -> tuple[int, int, bool]:
        return self.draw, self.passes or 0, self.take_back


@dataclass(frozen=True, slots=True)
class JungleRules:
    redeals: int = 1  # Those still in hand.

    def __post_init__(self) -> None:
        object.__setattr__(self, "redeals", whole_number("redeals", self.redeals))
        if self.redeals not in (0, 1):
            raise FastsolveError(f"redeals must be 0 or 1, not {quote(self.redeals)}")


Rules = KlondikeRules | JungleRules
DEFAULT_RULES = KlondikeRules()


class Unstated(Enum):
    """The default for a rule that a text may state. None cannot be: it is a value of `passes`."""

    UNSTATED = "unstated"

    def __repr__(self) -> str:
        return "<unstated>"


UNSTATED = Unstated.UNSTATED


def stated(**rules: object) -> dict[str, object]:
    return {name: value for name, value in rules.items() if value is not UNSTATED}

"""What the caller says about a text: its game, its format and its rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fastsolve.errors import FastsolveError, bad_choice
from fastsolve.formats.values import (
    NumberedDeal,
)
from fastsolve.numbering.others import NUMBERINGS
from fastsolve.numbering.pysol import game_number
from fastsolve.rules import RULE_NAMES, JungleRules, KlondikeRules

FORMATS = (
    "board",
    "deck",
    "solvitaire",
    "digits",
    "diagram",
    "pysol",
    "minimalklondike",
    "exact",
    "integers",
)
SHARED_FORMATS = ("board", "deck")  # The others are Klondike's alone.
# What a text or a caller may state. A Jungle grid needs its game number too, to fix the redeal.
RULES = RULE_NAMES | {"jungle": (*RULE_NAMES["jungle"], "number")}


@dataclass(frozen=True)
class Request:
    """How to read deals. Whatever makes no sense is refused here, before any text is read."""

    game: str | None = None  # A key of RULES.
    format: str | None = None
    numbering: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)  # Only those that were given.

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in FORMATS:
            raise bad_choice("format", self.format, FORMATS)
        if self.numbering is not None and self.numbering not in NUMBERINGS:
            raise bad_choice("numbering", self.numbering, NUMBERINGS)
        rules = dict(self.rules)
        if "number" in rules:
            rules["number"] = str(game_number(rules["number"]))
        if "redeals" in rules:
            JungleRules(rules["redeals"])
        KlondikeRules(**{name: rules[name] for name in RULES["klondike"] if name in rules})
        object.__setattr__(self, "rules", rules)
        if self.game:
            self.rules_for(self.game)

    def rules_for(self, game: str, stated: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The given rules together with those that a text of this game states."""
        if self.game not in (None, game):
            raise FastsolveError(f"this is a {game.title()} deal, not {str(self.game).title()}")
        for name in self.rules:
            if name not in RULES[game]:
                raise FastsolveError(f"{name} is not an option of {game.title()}")
        if game == "jungle" and self.format not in (None, *SHARED_FORMATS):
            raise FastsolveError(f"format {self.format} holds only Klondike, not Jungle")
        if game == "jungle" and self.numbering not in (None, "pysol"):
            raise FastsolveError(f"numbering {self.numbering} deals only Klondike, not Jungle")
        return self.agreed(stated or {})

    def agreed(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        """The given rules together with stated ones, which must not contradict them."""
        rules = dict(stated)
        for name, given in self.rules.items():
            if rules.setdefault(name, given) != given:
                raise FastsolveError(f"the text has {name}={rules[name]}, but {given} was given")
        return rules

    def klondike_rules(self) -> KlondikeRules:
        """Those of a Klondike text that states none."""
        return KlondikeRules(**self.rules_for("klondike"))

    @property
    def is_pysol(self) -> bool:
        """Whether game numbers are PySolFC's."""
        return self.numbering in (None, "pysol") and self.format != "exact"

    def numbered(self, game: str, number: int | str) -> NumberedDeal:
        """The game of that number, under the given rules."""
        rules = self.rules_for(game)
        if game == "klondike":
            numbering = "exact" if self.format == "exact" else self.numbering or "pysol"
            if self.numbering not in (None, numbering):
                raise FastsolveError(f"format exact does not go with numbering {self.numbering}")
            return NumberedDeal(game, number, rules | {"numbering": numbering})
        rules = self.rules_for(game, {"number": str(game_number(number))})
        checked = rules.pop("number")
        return NumberedDeal(game, checked, rules)

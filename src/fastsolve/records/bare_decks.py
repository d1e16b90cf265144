"""A shortcut for `rate`, which needs no ids: a clean deck line goes straight to its cards.

Making an entry and a position of each would take as long as solving it. Every row that is taken
here has the same deal and rules as an entry; any other is left to become one.
"""

import re
from collections.abc import Callable, Sequence

from fastsolve._core import engine
from fastsolve.cards import DECK
from fastsolve.formats import Request
from fastsolve.formats.text import MAX_DEAL_LENGTH
from fastsolve.records.columns import Columns
from fastsolve.records.entry import BareDeck, Entry, Reader
from fastsolve.rules import KlondikeRules

_DECK_LINE = " ".join(DECK)
_DECK_LENGTH = len(_DECK_LINE)
_PLAIN_ID = re.compile(r"(?!(?:10|.)[CDHScdhs][ ,\t])[^\W_][\w.-]*+[ ,\t]++|", re.ASCII)  # No card.
_MOST_RULE_SETS = 1000


def list_shortcut(request: Request) -> Callable[[str], BareDeck | None]:
    """What takes the deck from a line of a list."""
    sample = Reader(request).clean_deck(Entry(0, "", _DECK_LINE))

    def take(text: str) -> BareDeck | None:
        cards = engine.clean_deck(text[-_DECK_LENGTH:])
        if cards and sample and _PLAIN_ID.fullmatch(text[:-_DECK_LENGTH]):
            return cards, sample[1]
        return None

    return take


def table_shortcut(
    request: Request, columns: Columns
) -> Callable[[str, Sequence[str]], BareDeck | None]:
    """What takes the deck from the text and the cells of a table's row."""
    reader, width, places, stating = Reader(request), columns.width, columns.deal, columns.stating
    known: dict[tuple[str, ...], KlondikeRules] = {}  # By the cells that state them.

    def take(text: str, cells: Sequence[str]) -> BareDeck | None:
        if len(cells) != width or len(text) > MAX_DEAL_LENGTH or columns.is_by_number:
            return None
        deal = cells[places[0]] if len(places) == 1 else ",".join([cells[at] for at in places])
        if not (cards := engine.clean_deck(deal.strip())):
            return None
        stated = tuple([cells[at] for at in stating]) if stating else ()
        if rules := known.get(stated):
            return cards, rules
        deck = reader.clean_deck(columns.entry(0, cells))
        if deck and len(known) < _MOST_RULE_SETS:
            known[stated] = deck[1]
        return deck

    return take

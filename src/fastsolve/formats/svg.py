"""Positions as pictures: SVG that needs no other file, style sheet or script."""

from collections.abc import Iterable, Sequence

from fastsolve.cards import SUITS, is_red
from fastsolve.moves import ROW_NAMES

Pile = Sequence[str | None]

_WIDTH, _HEIGHT = 60, 84  # Of a card.
_MARGIN = 14  # Seven columns are then as wide as a full stock beside the waste.
_CAPTION = 18  # The room for a line of text.
_PITCH = _WIDTH + _MARGIN
_SPREAD, _CASCADE = 16, 20  # What shows of a covered card: in the stock or waste, and in a column.

_FELT, _CHALK, _BACK, _RED, _BLACK = "#1f6b45", "#d5e8dc", "#3b5b92", "#c62828", "#1d2130"
_PIPS = {  # Each is 20 high, and centred on the origin.
    "C": "M0-10a4.7 4.7 0 0 1 3.5 7.8A4.7 4.7 0 1 1 .9 3.9L3.7 10h-7.4L-.9 3.9"
    "A4.7 4.7 0 1 1-3.5-2.2 4.7 4.7 0 0 1 0-10Z",
    "D": "M0-10 8 0 0 10-8 0Z",
    "H": "M0 10C-2.5 5.5-9.5 1-9.5-4.3c0-6.2 8-7.2 9.5-.9 1.5-6.3 9.5-5.3 9.5.9C9.5 1 2.5 5.5 0 10",
    "S": "M0-10C2.5-6 9-2.5 9 2.3c0 5-6.3 5.7-8.2 1.9L3.7 10h-7.4L-.8 4.2"
    "C-2.7 8-9 7.3-9 2.3-9-2.5-2.5-6 0-10Z",
}


def draw_klondike(
    columns: Sequence[Pile], face_down: Sequence[int], stock: Pile, waste: Pile, foundations: Pile
) -> str:
    """The piles as a position's attributes give them, with None for a card that is unknown.

    A face-down card has the colour of a back, and shows its name if that is known.
    """
    parts = []
    y = _MARGIN
    for slot, (suit, top) in enumerate(zip(SUITS, foundations, strict=True), 3):
        x = _left(slot)
        parts.append(_card(x, y, top) if top else _space(x, y, suit))

    y += _HEIGHT + _CAPTION
    waste_x = _left(1) + _SPREAD * max(len(stock) - 1, 0)
    for name, x, pile in ("Stock", _left(0), stock[::-1]), ("Waste", waste_x, waste):
        parts += [_caption(x + _WIDTH // 2, y, name), _space(x, y)]
        parts += [_card(x + _SPREAD * i, y, card, name == "Stock") for i, card in enumerate(pile)]

    y += _HEIGHT + _CAPTION + _MARGIN
    for slot, (column, hidden) in enumerate(zip(columns, face_down, strict=True)):
        x = _left(slot)
        parts += [_caption(x + _WIDTH // 2, y, str(slot + 1)), _space(x, y)]
        parts += [_card(x, y + _CASCADE * i, card, i < hidden) for i, card in enumerate(column)]

    bottom = y + _CASCADE * max(1, *map(len, columns)) - _CASCADE + _HEIGHT
    return _picture("A Klondike position", _left(len(columns)), bottom + _MARGIN, parts)


def draw_jungle(rows: Sequence[Pile]) -> str:
    """The rows, with None for a gap."""
    lefts = [_CAPTION + _left(slot) for slot in range(len(rows[0]))]
    y = _MARGIN + _CAPTION
    parts = [_caption(x + _WIDTH // 2, y, str(number)) for number, x in enumerate(lefts, 1)]
    for name, row in zip(ROW_NAMES, rows, strict=True):
        parts.append(_caption(lefts[0] // 2, y + _HEIGHT // 2 + _MARGIN, name))
        for x, card in zip(lefts, row, strict=True):
            parts.append(_card(x, y, card) if card else _space(x, y))
        y += _HEIGHT + _MARGIN
    return _picture("A Jungle position", lefts[-1] + _PITCH, y, parts)


def _left(slot: int) -> int:
    return _MARGIN + _PITCH * slot


def _picture(title: str, width: int, height: int, parts: Iterable[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle"><title>{title}</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{_FELT}"/>'
    )
    return "\n".join([opening, *parts, "</svg>"])


def _caption(x: int, y: int, text: str) -> str:
    """Centred just above this point."""
    return f'<text x="{x}" y="{y - 5}" fill="{_CHALK}">{text}</text>'


def _space(x: int, y: int, suit: str | None = None) -> str:
    mark = _pip(suit, _WIDTH // 2, _HEIGHT // 2, 1.3) if suit else ""
    outline = _outline("none", _CHALK)
    return f'<g transform="translate({x} {y})" fill="{_CHALK}" opacity=".35">{outline}{mark}</g>'


def _card(x: int, y: int, card: str | None, is_face_down: bool = False) -> str:
    if card is None:
        return f'<g transform="translate({x} {y})">{_outline(_BACK, _BLACK)}</g>'
    rank, suit = card.replace("T", "10")[:-1], card[1]
    paper, ink = (_BACK, _CHALK) if is_face_down else ("#fff", _RED if is_red(card) else _BLACK)
    # The suit stands both beside and below the rank, so that it shows in a pile fanned either way.
    pips = _pip(suit, _WIDTH - 10, 10, 0.6) + _pip(suit, 8, 28, 0.5)
    if not is_face_down:
        pips += _pip(suit, _WIDTH // 2 + 2, 54, 1.4)
    return (
        f'<g transform="translate({x} {y})" fill="{ink}"><title>{card}</title>'
        f'{_outline(paper, _BLACK)}<text x="8" y="15" letter-spacing="-1">{rank}</text>{pips}</g>'
    )


def _outline(fill: str, stroke: str) -> str:
    return f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="{fill}" stroke="{stroke}"/>'


def _pip(suit: str, x: int, y: int, scale: float) -> str:
    return f'<path transform="translate({x} {y}) scale({scale})" d="{_PIPS[suit]}"/>'

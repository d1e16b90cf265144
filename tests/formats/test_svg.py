import random
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from fastsolve import Jungle, Klondike
from fastsolve.formats.svg import draw_klondike
from tests.fuzz import building


def cards_in(svg):
    """The name of each card that is drawn, once it is seen to lie inside the picture."""
    picture = ElementTree.fromstring(svg)
    for group in picture.iterfind("{*}g"):
        x, y = map(int, group.get("transform").removeprefix("translate(")[:-1].split())
        outline = group.find("{*}rect")
        assert 0 <= x <= int(picture.get("width")) - int(outline.get("width"))
        assert 0 <= y <= int(picture.get("height")) - int(outline.get("height"))
    return sorted(title.text for title in picture.iterfind("{*}g/{*}title"))


@settings(max_examples=30)
@given(st.integers(0))
def test_every_card_in_play_is_drawn_once(seed):
    position = building.position(random.Random(seed).randrange)
    if isinstance(position, Jungle):
        piles = position.rows
    else:
        piles = *position.columns, position.stock, position.waste, position.foundations
    assert cards_in(position.to_svg()) == sorted(card for pile in piles for card in pile if card)
    assert position._repr_svg_() == position.to_svg()


def test_an_unknown_card_has_no_name():
    tops = [column[-1] for column in Klondike.deal(24).columns]
    columns = [[None] * hidden + [top] for hidden, top in enumerate(tops)]
    assert cards_in(draw_klondike(columns, range(7), [None] * 24, [], [None] * 4)) == sorted(tops)

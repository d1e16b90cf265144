"""The checker's reasoning once more, with a record of what each dead end rests on."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from fastsolve.losses.checker import HOME, LAID, Case, Fact, Game, Law, Values


class Cause(NamedTuple):
    """One thing that an argument uses, besides the order of the piles."""

    sort: Literal["needs a place", "is stuck", "wider fact"]
    card: str = ""
    target: Values = Values()  # Where a stuck card never goes.


Causes = tuple[Cause, ...]  # The earliest first.


class _TracedCase(Case):
    causes: dict[tuple[str, object], Causes]  # Why a variable has lost a value.


class Tracer(Game):
    """A game that notes the causes of each case that it finds absurd, in `dead_ends`."""

    def __init__(self, game: Game, always: Case, facts: list[Fact]) -> None:
        vars(self).update(vars(game))
        self.always = always
        self.denied = [[*fact.items()] for fact in facts]
        self.dead_ends: dict[Causes, None] = {}  # An ordered set.

    def given(self, case: Case, *facts: Fact) -> Iterator[Case]:
        traced = _TracedCase(case)
        traced.causes = dict(case.causes) if isinstance(case, _TracedCase) else {}
        todo = [(name, fact[name], Causes()) for fact in facts for name in fact]
        for name, values, why in todo:
            if traced[name] <= values:
                continue
            if traced[name].isdisjoint(values):
                self.dead_ends[_joined(why, self._why_not(traced, name, values))] = None
                return
            traced.causes |= {(name, value): why for value in traced[name] - values}
            traced[name] &= values
            for watched, law in self.watching[name]:
                if not traced[name] <= watched:
                    continue
                held = [(other, some) for other, some in law.parts if traced[other] <= some]
                if len(held) < law.most:
                    continue
                why = _joined(
                    *(self._why_not(traced, n, self.anything[n] - some) for n, some in held),
                    self._behind(law, held),
                )
                if len(held) > law.most:
                    self.dead_ends[why] = None
                    return
                todo += [
                    (other, self.anything[other] - some, why + self._behind(law, [(other, some)]))
                    for other, some in law.parts
                    if (other, some) not in held
                ]
        yield traced

    def _why_not(self, case: _TracedCase, name: str, values: Values) -> Causes:
        """Why the variable has none of these values."""
        causes: list[Cause] = []
        for value in sorted(values & self.anything[name], key=str):
            if value in self.always[name]:
                causes += case.causes[name, value]
            elif value in LAID | HOME:
                causes.append(Cause("is stuck", name, Values({value})))
            else:
                causes.append(Cause("wider fact"))
        return tuple(causes)

    def _behind(self, law: Law, parts: list[tuple[str, Values]]) -> Causes:
        """What the law itself adds, where these of its parts are in play."""
        if law.parts in self.denied:
            return (Cause("wider fact"),)
        return tuple(Cause("needs a place", name) for name, values in parts if values == LAID)


def _joined(*causes: Causes) -> Causes:
    return tuple(dict.fromkeys(cause for some in causes for cause in some))

"""Reading a story back from its English, and holding each sentence to real play.

A sentence of no known form is a fault. Of a reason that supposes the impossible ("that would ..."),
play can show only that the thing never happens, and that the cards it calls stuck are so.
"""

import re

from fastsolve import DECK

RANKS = {"Ace": "A", "10": "T", "Jack": "J", "Queen": "Q", "King": "K"}
NAME = re.compile(r"[Tt]he (\w+) of (clubs|diamonds|hearts|spades)")
CARD = "[A2-9TJQK][CDHS]"
CARDS = rf"{CARD}(?:(?:, | and | or ){CARD})*"
WAY = r"home|back from home|to an empty column|onto a \w+ \w+"
PART = (
    rf"{CARD} (?:is home|has been home|is back from home|starts a column|is built on a \w+ \w+"
    r"|has been played|has moved)"
    r"|the cards played from the waste have taken \d+(?:(?:, | or )\d+)* of the passes"
    r"|the last card played from the waste is "
    rf"(?:other than )?(?:{CARDS}(?: or none yet)?|none yet)"
)
GIVEN = rf"(?:(?:(?:{PART}), )*(?:{PART}) and )?(?:{PART})"
THEN = rf"(?:(?:(?:{PART}), )*(?:{PART}) or )?(?:{PART})"
SINGULARS = {
    "both lie": "lies",
    "both are": "is",
    "neither ever": "never",
    "neither is in a": "is in no",
    "neither is": "is not",
}


def cards_in(text):
    return re.findall(CARD, text)


def parents(card):
    rank = "A23456789TJQK"["A23456789TJQK".index(card[0]) + 1]
    return [rank + suit for suit in ("CS" if card[1] in "DH" else "DH")]


def twin(card):
    return card[0] + {"C": "S", "S": "C", "D": "H", "H": "D"}[card[1]]


def check_kind(card, text):
    """That a `black King` in the text is what the card goes on."""
    if found := re.search(r"(red|black) (\w+)", text):
        parent = parents(card)[0]
        assert found[1] == ("red" if parent[1] == "D" else "black")
        assert RANKS.get(found[2], found[2]) == parent[0]


def piles(position):
    return zip(position.columns, position.face_down, strict=True)


def face_up(moment):
    return {card for column, hidden in piles(moment.position) for card in column[hidden:]}


def is_under(position, card, above):
    return any(
        card in column[:hidden] and above in column[column.index(card) + 1 :]
        for column, hidden in piles(position)
    )


def holds(part, values):
    if "of the passes" in part:
        return str(values["pass"]) in re.findall(r"\d+", part)
    if "other than" in part:
        return values["last"] not in ["none", *cards_in(part)]
    if part.startswith("the last"):
        return values["last"] in part
    if part.endswith("is home"):
        return values[part[:2]] == "home"
    if " has " in part:
        return values[part[:2]] != "unmoved"
    check_kind(part[:2], part)
    return values[part[:2]] == "laid"


class Reader:
    """Checks stories about one position against these moments of play, the first being itself."""

    def __init__(self, moments):
        self.moments, self.start = moments, moments[0].position
        self.moves = {(m.move.card, m.move.target == "F") for m in moments if m.move}
        self.given, self.denied, self.card = [], [], None  # Of the point that is being read.

    def check(self, text):
        text = NAME.sub(lambda name: RANKS.get(name[1], name[1]) + name[2][0].upper(), text)
        for sentence in re.split(r"(?<=\.)\s+", text):
            try:
                self.check_sentence(*sentence.removesuffix(".").split(": "))
            except AssertionError as error:
                raise AssertionError(f"{sentence}\n{self.start}") from error

    def check_sentence(self, claim, reason=None):
        if found := re.fullmatch(rf"({CARDS}) can never (move|be played|go (?:{WAY}))", claim):
            self.given, self.denied = [], []
            for self.card in cards_in(found[1]):
                self.check_never(self.card, found[2])
        elif found := re.fullmatch(rf"Nor can it (go (?:{WAY}))", claim):
            self.check_never(self.card, found[1])
        elif found := re.fullmatch(rf"No tap ever leaves ({CARDS}) on top of the waste", claim):
            tops = {card for moment in self.moments for card in moment.position.waste[-1:]}
            assert set(cards_in(found[1])) <= {*self.start.stock, *self.start.waste} - tops
        elif found := re.fullmatch(rf"({CARDS}) can never be home together", claim):
            self.check_fact([f"{card} is home" for card in cards_in(found[1])], [])
        elif found := re.fullmatch(r"It never happens that (.*)", claim):
            self.check_fact(re.findall(PART, found[1]), [])
        elif found := re.fullmatch(rf"(?:At all times|Whenever ({GIVEN})), ({THEN})", claim):
            self.check_fact(re.findall(PART, found[1] or ""), re.findall(PART, found[2]))
        elif found := re.fullmatch(rf"(?:({CARD}) cannot break this|Nor) by going ({WAY})", claim):
            self.card = found[1] or self.card
            check_kind(self.card, found[2])
        else:
            assert re.fullmatch(
                r"No other card can break this by leaving the waste"
                r"|No line of play brings every card home"
                r"|The whole story is long|Its proof has \d+ facts?, about .*|It can be won .*",
                claim,
            )
        if reason:
            self.check_reason(reason)

    def check_never(self, card, action):
        check_kind(card, action)
        if action == "go back from home":
            assert all(moment.values[card] != "laid" for moment in self.moments)
            return
        if action in ("move", "be played", "go home"):
            assert all(moment.values[card] != "home" for moment in self.moments)
        if action != "go home":
            assert (card, False) not in self.moves

    def check_fact(self, given, denied):
        assert given or denied
        self.given, self.denied = given, denied
        for moment in self.moments:
            assert not self.is_breach(moment, given, denied)

    @staticmethod
    def is_breach(moment, given, denied):
        return all(holds(part, moment.values) for part in given) and not any(
            holds(part, moment.values) for part in denied
        )

    def by_then(self, *, uncovered=True):
        """The moments at which a move of the card could break the point."""
        given, denied = (
            [part for part in parts if part[:2] in DECK and part[:2] != self.card]
            for parts in (self.given, self.denied)
        )
        return [
            moment
            for moment in self.moments
            if self.is_breach(moment, given, denied)
            and not (uncovered and any(self.card in c[:n] for c, n in piles(moment.position)))
        ]

    def check_reason(self, reason):
        card = self.card
        if found := re.fullmatch(r"that (would .*)", reason):
            self.check_dead_ends(found[1])
        elif found := re.fullmatch(r"uncovering it (would .*)", reason):
            assert not self.by_then()
            self.check_dead_ends(found[1])
        elif reason == "it cannot come to the top of the waste by then":
            assert all(moment.position.waste[-1:] != (card,) for moment in self.by_then())
        elif found := re.fullmatch(r"it (.*)", reason):
            self.check_card(card, found[1], self.by_then(uncovered=False))
        elif found := re.fullmatch(rf"the seven columns are held by ({CARDS})", reason):
            holders = cards_in(found[1])
            for moment in self.by_then():
                assert all(set(column) & set(holders) for column in moment.position.columns)
            assert len(holders) == 7
        elif found := re.fullmatch(
            r"at most one (.*) is face up by then, and (..) must take it", reason
        ):
            check_kind(card, found[1])
            assert all(set(parents(card)) - face_up(moment) for moment in self.by_then())
            self.check_taken(found[2])
        elif opening := next(filter(reason.startswith, SINGULARS), None):
            for parent in parents(card):
                self.check_card(parent, reason.replace(opening, SINGULARS[opening]), self.by_then())
        else:
            clauses = re.split(rf", and (?={CARD})", reason)
            for clause in clauses:
                if clause[3:] == "must take the other":
                    self.check_taken(clause[:2])
                    continue
                is_lower = clause[1] == card[1] and DECK.index(clause[:2]) < DECK.index(card)
                assert is_lower if len(clauses) == 1 else clause[:2] in parents(card)
                self.check_card(clause[:2], clause[3:], self.by_then())

    def check_taken(self, rival):
        assert rival == twin(self.card)
        for moment in self.by_then():
            if face_up(moment) & set(parents(rival)):
                assert moment.values[rival] == "laid"

    def check_card(self, card, said, then):
        if found := re.fullmatch(rf"(lies|is still) under (it|{CARD})", said):
            above = self.card if found[2] == "it" else found[2]
            assert is_under(self.start, card, above)
            if found[2] != "it" and found[1] == "lies":
                self.check_never(above, "move")
            elif found[2] != "it":
                assert all(is_under(moment.position, card, above) for moment in then)
        elif said == "never gets there":
            self.check_never(card, "go home")
        elif said == "never enters a column":
            assert all(card not in face_up(moment) for moment in self.moments)
        elif said in ("is home by then", "is not there by then"):
            assert all((m.values[card] == "home") == (said == "is home by then") for m in then)
        else:
            found = re.fullmatch(r"is in no column by then|is not free by then \(that (.*)\)", said)
            assert found
            assert all(card not in face_up(moment) for moment in then)
            if found[1]:
                self.check_dead_ends(found[1])

    def check_dead_ends(self, said):
        for end in said.removeprefix("would ").split(", or "):
            if found := re.fullmatch(rf"need ({CARDS}) to (move|go home|take a new place)", end):
                for card in cards_in(found[1]):
                    self.check_never(card, found[2])
            else:
                assert re.fullmatch(
                    rf"leave no place for {CARDS}|leave some card without a place"
                    r"|break another point|go against the order of the cards",
                    end,
                )

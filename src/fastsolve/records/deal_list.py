"""A line of a list of deals: an optional id, and then the deal."""

import re
from contextlib import suppress

from fastsolve.cards import DECK, card_named
from fastsolve.errors import FastsolveError, quote
from fastsolve.formats import Request
from fastsolve.formats.text import (
    MAX_DEAL_LENGTH,
    TextLine,
    is_prose,
    lines_of,
    normalise,
    words_of,
)
from fastsolve.parsing import GAMES
from fastsolve.records.entry import Entry

EMPTY_CELL = "no deal: its cell is empty"
LONGEST_NUMBER = 100  # More digits than this are cards.

_GAME = rf"(?:(?:{'|'.join(GAMES)})[\s,;]++)?"
# A game number that can be its own id, and whatever else was meant as one.
_PLAIN_NUMBER = re.compile(rf"{_GAME}(?:# (?=\d{{17}})|#)?((?:ms)?[0-9]{{1,100}})", re.IGNORECASE)
_NUMBER = re.compile(
    rf"[\s,;\"']*+{_GAME}(?:game|deal)?[\s:#]*+(?:ms *+)?-?\d[-\d\s._,;\"']*+"
    r"(?:(?<=[\s,;])(?:#|//).*)?",
    re.IGNORECASE,
)
_NUMBER_CELL = re.compile(r"[,;\t] ?#[0-9]++$")  # This is no comment.
_SECOND_NUMBER = re.compile(r"[0-9][\s,;]++#(?:(?:ms)?[0-9]| [0-9]++$)", re.IGNORECASE)
_SUMMARY = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|count|average|mean):?", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![^\s,;|#])[0-9]{1,3}([, ])[0-9]{3}(?:\1[0-9]{3}){0,30}$")
_DIGIT_CARDS = re.compile(r"(?:[0-9]{3}[\s,;]*+){52}")
# JSON, digits, or cards that are run together.
_CODED_CARDS = re.compile(r'\{\s*+"|(?<![0-9])(?:[0-9]{3}[\s,;]*+){34}|(?:[2-9TJQKA][CDHS]){8}')
# The word before these numbers is no id.
_WORDED_NUMBER = re.compile(rf"(?:{_GAME}#|ms +)[0-9]{{1,20}}", re.IGNORECASE)
_LABEL = re.compile(r"[^\s,;]+: ")
_LONGEST_NAME = 20
_CLEAN_CARDS = "[A2-9TJQK][CDHS][ ,]" * 51 + ".."  # This matches three times as fast as `{51}`.
_CLEAN_LINE = re.compile(rf"(?:([\w.-]++)([ ,\t])++)?({_CLEAN_CARDS})", re.ASCII)
_HASH_ID = re.compile(r"#(?:[0-9]++[\s,;:]|[^\s,;]*+[,;\t])[\s,;:]*+([\w\"].*)")
# Ways to tell an id and its separator from the deal after them.
_CELL = r'((?:(?!\{{"|\s#\D|\s//)[^{0}])*+)([{0}])'  # It may hold spaces, but no JSON or comment.
_CELLS = {each: re.compile(_CELL.format(each)) for each in (",", ";", "\t", ",;\t")}
_CELLS[" "] = re.compile(r"([^\s,;]+?):?( )")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"(?:\s*?([,;|\t])|\s)')
_WORD = re.compile(r"(\S+?)[,;:]?(\s)")
_BARE_WORD = re.compile(r'"?([^\s,;|"{]+?)[":]?(?:\s*?([,;|\t])|\s)')


def plain(text: str) -> str:
    """The text, normalised if it can be. Reading it as a deal will say why not."""
    with suppress(FastsolveError):
        return normalise(text).strip()
    return text


def _bare(text: str) -> str:
    """Without a comment or empty cells at its ends."""
    if _NUMBER_CELL.search(text):
        return text
    return "".join(part.text for part in lines_of(text)).strip(' \t,;"') or text


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def names_game(text: str) -> bool:
    return any(game in text.lower() for game in GAMES)


def number_fault(text: str, *labels: str) -> str:
    """Why the number in a text, with these cells beside it, may not be the game that is meant."""
    if label := next(filter(_SUMMARY.fullmatch, labels), None):
        return f"the row {quote(label)} may sum up the others; delete it, or give it another id"
    if _SECOND_NUMBER.search(text):
        return "the number after '#' may be the game or a comment; write the row as id,number"
    return ""


def holds_cards(text: str) -> bool:
    """Whether a text was meant as cards, even faulty ones."""
    if len(text) <= _LONGEST_NAME or not words_of(text):
        return False
    return bool(_CODED_CARDS.search(text)) or not is_prose(TextLine(0, text))


def is_comment(text: str, request: Request) -> bool:
    """Blank lines are too, but not `#24` if the game is named, nor a deal after the id `#a`."""
    if text[:1].isalnum() or (request.game and _PLAIN_NUMBER.fullmatch(text.strip())):
        return False
    deal = match[1] if (match := _HASH_ID.match(text)) and _is_id(text[1:3]) else ""
    if words_of(deal) and (is_number(deal) or not is_prose(TextLine(0, deal))):
        return False
    return len(text) <= MAX_DEAL_LENGTH and not lines_of(plain(text))


def list_entry(line: int, text: str, separator: str = "") -> tuple[Entry, str]:
    """The entry of a line, and the separator after its id, if it has one.

    `separator` is the one that this file is known to use, or all of them if it mixes several.
    A deal without an id takes its game number for one, or else its line number.
    """
    if (clean := _CLEAN_LINE.fullmatch(text)) and not card_named(clean[1] or ""):
        return Entry(line, clean[1] or str(line), clean[3]), clean[2] or ""
    if separator.strip(" ") and text.find(separator) == len(text) - 1 and not holds_cards(text):
        return Entry(line, text[:-1].strip(), "(empty)", fault=EMPTY_CELL), ""
    try:
        text = normalise(text).strip()
    except FastsolveError:  # Reading the deal will say so.
        return Entry(line, str(line), text), ""
    bare = _bare(text)
    if numbered := _PLAIN_NUMBER.fullmatch(bare):
        deal = " ".join(words_of(bare.replace("#", "")))
        return Entry(line, numbered[1], deal, fault=number_fault(text)), ""
    if _WORDED_NUMBER.fullmatch(text.strip(' \t,;"')):
        return Entry(line, str(line) if "#" in text else bare, text), ""
    thousands = _THOUSANDS.search(bare) or _THOUSANDS.search(text)
    if thousands and _LABEL.match(text):  # The colon ends the id beyond doubt.
        separator, thousands = " ", None
    elif separator == " " and not thousands:  # An id such as `Round 1` may still come.
        separator = ""
    id, found, deal = _split(text, bare, separator)
    entry = Entry(line, " ".join(id.splitlines()).strip() or str(line), deal)
    if not id and is_number(deal):  # Records of version 1 have the checksum of the empty cell too.
        entry = entry._replace(summed=text)
    if not is_number(deal) or _DIGIT_CARDS.fullmatch(_bare(deal)):
        return entry, found
    if thousands and not _is_one_number(thousands[1], deal, found, separator):
        fault = (
            f"{quote(thousands[0])} may be one game number, or an id and a number; "
            "write the number in digits alone, or name the columns in a header"
        )
        return entry._replace(fault=fault), ""
    game = next((word for word in id.lower().split()[-1:] if word in GAMES), "")
    # The id may name the game, as in `jungle game 5`.
    return entry._replace(game=game, fault=number_fault(deal, entry.id)), found


def _is_one_number(grouper: str, deal: str, found: str, separator: str) -> bool:
    """Whether a line that ends like thousands, grouped by a comma or a space, has one reading."""
    if deal[0] == '"' or (found, grouper) == (",", " "):
        return True
    if found in (";", "\t"):  # Where other rows have a comma after the id, this one may too.
        return grouper != "," or "," not in separator
    return found == separator != "" and not (found == grouper and found in _bare(deal))


def _split(text: str, bare: str, separator: str) -> tuple[str, str, str]:
    """The id, its separator and the deal. The first two are empty if there is no id."""
    words = words_of(bare)
    is_integers = len(words) >= len(DECK) and all(word.isdigit() for word in words[-len(DECK) :])
    for pattern in _QUOTED, _CELLS.get(separator, _QUOTED), _CELLS[",;\t"], _WORD, _BARE_WORD:
        if not (match := pattern.match(text)):
            continue
        id, deal = match[1], text[match.end() :].strip()
        # Before a number, even `2d` is an id. Before cards, it would be one of them.
        if holds_cards(id) if is_number(deal) else not _is_id(id):
            continue
        if _DIGIT_CARDS.fullmatch(bare) or (is_integers and len(words_of(deal)) < len(DECK)):
            continue
        is_card = any(map(card_named, words_of(deal)[:1]))
        is_sure = is_card or (
            pattern is not _WORD and (_NUMBER.match(deal) or deal.startswith(("{", '"{')))
        )
        if is_sure and not (id or is_number(deal) or (is_card and pattern is _QUOTED)):
            return "", match[2], text
        if is_sure or (pattern is _BARE_WORD and len(words) > 1):
            if deal.startswith('"{""'):  # JSON, as a cell holds it.
                deal = deal[1:-1].replace('""', '"')
            return id.replace('""', '"') if pattern is _QUOTED else id, match[2] or " ", deal
    return "", "", text


def _is_id(text: str) -> bool:
    """Cards are no id, though a name may have a word such as `as` in it."""
    cards = [card_named(word) is not None for word in words_of(text)]
    return not (any(cards[:1]) or any(cards[-1:]) or text.startswith("{"))

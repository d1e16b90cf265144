"""Certificates of loss: made from the core's proofs, read from text, and checked."""

import json
from collections.abc import Iterable
from typing import Any

from fastsolve.cards import CODES, DECK
from fastsolve.errors import FastsolveError, wrong_type
from fastsolve.klondike import Klondike
from fastsolve.losses import checker
from fastsolve.solver import check_klondike

Certificate = dict[str, Any]
Atoms = tuple[int, int, int, int]  # This and the bits are as in _core/klondike/losses/atoms.pxd.

MAX_CERTIFICATE_LENGTH = 2_000_000  # Characters.
_NONE_PLAYED = 24
_FIRST_PASS = 32
_WORDS = {values: word for word, values in checker.WORDS.items()}


class NotProvedError(FastsolveError):
    """A certificate is well formed, but one of its steps fails."""


def check_loss(position: Klondike, certificate: Certificate) -> None:
    """Return if the certificate proves the position lost. This uses none of the searches.

    Raises:
        FastsolveError: The certificate is malformed, or a step fails. The message says which.
    """
    check_klondike(position)
    if not isinstance(certificate, dict):
        raise wrong_type("certificate", "a dict, as in Explanation.certificate", certificate)
    try:
        objection = checker.objection(position.to_dict(), certificate)
    except checker.MalformedError as error:
        raise FastsolveError(str(error)) from None
    if objection:
        raise NotProvedError(f"the certificate does not prove this position lost: {objection}")


def read_certificate(text: str) -> Certificate:
    """A well-formed certificate from JSON: itself, or an object that has it as `certificate`."""
    if len(text) > MAX_CERTIFICATE_LENGTH:
        raise FastsolveError(f"a certificate has at most {MAX_CERTIFICATE_LENGTH:,} characters")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise FastsolveError(
            f"expected one certificate in JSON, as `why --json` prints it ({error})"
        ) from None
    except (RecursionError, ValueError):
        raise FastsolveError("this JSON is too deep, or has too long a number") from None
    if isinstance(value, dict):
        value = value.get("certificate", value)
    if value is None:
        raise FastsolveError("the certificate is null: the deal is not lost, or none was found")
    try:
        checker.facts_of(value)
    except checker.MalformedError as error:
        raise FastsolveError(str(error)) from None
    return dict(value)


def cards_of(certificate: Certificate) -> tuple[str, ...]:
    names = (name for fact in certificate["never"] for name in [*fact, *fact.get("last", ())])
    return tuple(name for name in dict.fromkeys(names) if name in CODES)


def certificate_of(position: Klondike, proof: Iterable[Atoms]) -> Certificate:
    """The certificate of one of the core's proofs."""
    talon = position.waste + position.stock
    alone: dict[str, checker.Values] = {}  # Facts about the same one card become one.
    wider = []
    for atoms in sorted(proof):
        values, waste = _card_values(atoms), _waste_values(atoms[3], talon)
        if len(values) == 1 and not waste:
            [(card, some)] = values.items()
            alone[card] = alone.get(card, some) | some
        else:
            wider.append({card: _WORDS[some] for card, some in values.items()} | waste)
    facts = [{card: _WORDS[alone[card]]} for card in DECK if card in alone]
    return {"version": checker.VERSION, "never": facts + sorted(wider, key=len)}


def _card_values(atoms: Atoms) -> dict[str, checker.Values]:
    unmoved, laid, home, _ = atoms
    words = {"unmoved": unmoved, "laid": laid, "home": home}
    return {
        card: frozenset(word for word, cards in words.items() if cards >> code & 1)
        for card, code in CODES.items()
        if (unmoved | laid | home) >> code & 1
    }


def _waste_values(bits: int, talon: tuple[str, ...]) -> dict[str, Any]:
    if not bits:
        return {}
    places = {"none": _NONE_PLAYED} | {card: place for place, card in enumerate(talon)}
    values = {
        "last": [name for name, place in places.items() if bits >> place & 1],
        "pass": [place - _FIRST_PASS + 1 for place in range(_FIRST_PASS, 64) if bits >> place & 1],
    }
    return {name: some for name, some in values.items() if some}

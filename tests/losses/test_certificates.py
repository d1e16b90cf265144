import json

import pytest

from fastsolve import DECK, FastsolveError, Jungle, Klondike, check_loss
from fastsolve.losses import checker
from fastsolve.losses.certificates import MAX_CERTIFICATE_LENGTH, NotProvedError, read_certificate
from tests.corpus import DATA

GAME_12 = Klondike.deal(12)


def never(*facts):
    return {"version": 1, "never": list(facts)}


def test_stored_certificates_are_still_accepted():
    lines = (DATA / "certificates-v1.jsonl").read_text(encoding="utf-8").splitlines()
    assert all(any(f'"{name}": [' in line for line in lines) for name in ("last", "pass"))
    for line in lines:
        stored = json.loads(line)
        check_loss(Klondike.deal(stored["number"], **stored["rules"]), read_certificate(line))


def test_the_stored_output_of_why_is_still_accepted():
    check_loss(GAME_12, read_certificate((DATA / "why-v1.json").read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    ("certificate", "step"),
    [
        (never({"QD": "moved"}, {"QD": "unmoved"}), "fact 2 holds already"),
        (never({}), "fact 1 holds already"),
        (never(), "the facts do not rule out a win"),
        (never({"QD": "laid"}, {"QH": "moved"}), "a move of QH to a column may make fact 2 hold"),
        (never({"AC": "home"}), "a move of AC home may make fact 1 hold"),
    ],
)
def test_the_failing_step_is_named(certificate, step):
    with pytest.raises(NotProvedError, match=f"does not prove this position lost: {step}$"):
        check_loss(GAME_12, certificate)


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [
        ({}, 'with "version" and "never"'),
        ({"version": 2, "never": []}, "version is the integer 1"),
        ({"version": True, "never": []}, "version is the integer 1"),
        ({"version": 1}, "a list of facts"),
        ({"version": 1, "never": {}}, "a list of facts"),
        (never() | {"also": []}, 'has only "version"'),
        (never({"QD": "moved"}, "QD"), "fact 2 is not an object"),
        (never({"QX": "moved"}), "fact 1: 'QX' is not a card"),
        (never({"\x1b" * 10**5: "moved"}), r"fact 1: '\\x1b.{,30} is not a card"),
        (never({7: "moved"}), "fact 1: 7 is not a card"),
        (never({"QD": "stuck"}), "fact 1: QD must be one of: unmoved, "),
        (never({"QD": ["moved"]}), "fact 1: QD must be one of"),
        (never({"last": "QD"}), "last must be a list of cards"),
        (never({"last": [["QD"]]}), "last must be a list of cards"),
        (never({"last": ["QD"] * 54}), "last must be a list of cards"),
        (never({"pass": [0]}), "pass must be a list of numbers from 1 to 25"),
        (never({"pass": [True]}), "pass must be a list of numbers"),
        (never(*[{"QD": "moved"}] * 1001), "at most 1000 facts, not 1001"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_certificate_is_refused(certificate, cause):
    with pytest.raises(FastsolveError, match=cause) as error:
        check_loss(GAME_12, certificate)
    assert not isinstance(error.value, NotProvedError)


def test_the_work_of_a_check_is_bounded(monkeypatch):
    monkeypatch.setattr(checker, "MOST_WORK", 20_000)
    check_loss(GAME_12, never({"QD": "moved"}))
    padded = never({"QD": "moved"}, *({"QD": "moved", card: "home"} for card in DECK * 19))
    with pytest.raises(FastsolveError, match="takes too long to check"):
        check_loss(GAME_12, padded)


def test_wrong_types():
    with pytest.raises(TypeError, match="position must be a Klondike"):
        check_loss(Jungle.deal(1), never())
    with pytest.raises(TypeError, match=r"certificate must be a dict.*not NoneType"):
        check_loss(GAME_12, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected one certificate in JSON"),
        ("{}\n{}", "expected one certificate in JSON"),
        ("[" * 10**5, "too deep"),
        ("1" * 10**4, "too long a number"),
        (" " * (MAX_CERTIFICATE_LENGTH + 1), "at most 2,000,000 characters"),
        ('{"certificate": null}', "the deal is not lost, or none was found"),
        ("[]", "a certificate is an object"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_text_is_refused(text, cause):
    with pytest.raises(FastsolveError, match=cause):
        read_certificate(text)

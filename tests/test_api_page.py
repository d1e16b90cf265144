"""docs/api.md lists every public name and member once, with its true signature.

An entry is a list item that starts with code. One that starts with a dot is a member of each class
that the heading above it names.
"""

import dataclasses
import inspect
import re
import typing
from collections import Counter
from collections.abc import Generator
from enum import Enum
from functools import cached_property
from pathlib import Path
from types import NoneType, UnionType

import fastsolve

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
PREFACE, REFERENCE = PAGE.split("\n## ", 1)
LIMITS = re.search(r"`\*\*limits` stands for `(.*?)`", PREFACE)[1]
WITH_CONSTRUCTOR = {"Game", "Jungle", "JungleRules", "Klondike", "KlondikeRules", "Move", "View"}
SPELLINGS = {"'": '"', "<unstated>": "...", str(2**30): "2**30"}


def listed_entries():
    for section in re.split(r"^#+ ", REFERENCE, flags=re.MULTILINE):
        owners = section.partition("\n")[0].split(" and ")
        for entry in re.findall(r"^- `([^`]+)`:\s+\S", section, re.MULTILINE):
            entry = re.sub(r"(\*.*)\*\*limits", rf"\1{LIMITS}", entry)
            entry = entry.replace("**limits", f"*, {LIMITS}")
            yield from [owner + entry for owner in owners] if entry[0] == "." else [entry]


def true_entries():
    for name in [*fastsolve.__all__, "__version__"]:
        value = getattr(fastsolve, name)
        if inspect.isfunction(value):
            yield name + signature(value)
        else:
            yield name + (parameters(value) if name in WITH_CONSTRUCTOR else "")
        if inspect.isclass(value):
            yield from (f"{name}.{member}" for member in members(value))


def members(kind):
    if issubclass(kind, Enum):
        yield from kind.__members__
        return
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    types = {field.name: field.type for field in fields}
    ours = [base for base in kind.__mro__ if base.__module__.startswith("fastsolve")]
    for name in {*types, *(name for base in ours for name in vars(base))}:
        if name.startswith("_"):
            continue
        if name in types:
            yield f"{name}: {spelled(types[name])}"
        elif isinstance(member := getattr(kind, name), property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield f"{name}: {spelled(getter.__annotations__['return'])}"
        else:
            yield name + signature(member)


def signature(function):
    return f"{parameters(function)} -> {spelled(function.__annotations__['return'])}"


def parameters(function):
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    text = str(inspect.Signature(bare))
    for real, shown in SPELLINGS.items():
        text = text.replace(real, shown)
    return text


def spelled(annotation):
    """A type as the page writes it: with no module, and with `str` for a choice of strings."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Literal:
        return "str"
    if origin in (typing.Union, UnionType):
        return " | ".join(map(spelled, arguments))
    if origin:
        arguments = arguments[:1] if origin is Generator else arguments
        return f"{origin.__name__}[{', '.join(map(spelled, arguments))}]"
    if isinstance(annotation, str):
        return annotation
    return {None: "None", NoneType: "None", ...: "..."}.get(annotation) or annotation.__name__


def test_every_public_name_is_listed_with_its_signature():
    assert sorted(Counter(true_entries()) - Counter(listed_entries())) == []


def test_nothing_else_is_listed_and_nothing_twice():
    assert sorted(Counter(listed_entries()) - Counter(true_entries())) == []

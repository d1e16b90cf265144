"""The options that several commands take: rules, formats, kinds of line and limits."""

import argparse
import math
import re
from typing import Any

from fastsolve.cli.output import say
from fastsolve.errors import quote
from fastsolve.formats.request import FORMATS, RULES, Request
from fastsolve.limits import DEFAULT_MEMORY, DEFAULT_NODES
from fastsolve.numbering.others import NUMBERINGS
from fastsolve.solver import COUNTINGS, GOALS

_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]*)?) *(?:([KMGT])I?)?B?")


class WarnIfRepeated(argparse.Action):
    """For a line of moves: a second one replaces the first, which someone may not expect."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        if getattr(namespace, self.dest):
            say(f"fastsolve: only the last {option_string} counts; give the whole line in one")
        setattr(namespace, self.dest, values)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """How deals are read, and under which rules. A rule that is not given is not in the result."""
    group = parser.add_argument_group("rules and formats", argument_default=argparse.SUPPRESS)
    add = group.add_argument
    add("--draw", type=int, metavar="{1,3}", help="Klondike: cards turned by a tap (default: 1)")
    add(
        "--passes",
        type=_passes,
        metavar="N",
        help="Klondike: passes through the stock, the present one included (default: unlimited)",
    )
    add(
        "--take-back",
        action=argparse.BooleanOptionalAction,
        help="Klondike: whether a card may leave a foundation (default: it may)",
    )
    add("--redeals", type=int, metavar="{0,1}", help="Jungle: 0 asks about the first pass alone")
    add("--number", metavar="N", help="Jungle: the game number of a grid, which gives its redeal")
    add("--numbering", choices=NUMBERINGS, help="whose game numbers these are (default: pysol)")
    add("--format", choices=FORMATS, help="the format of a text (default: recognised from it)")


def request_of(args: argparse.Namespace, game: str | None = None) -> Request:
    """The rule options, checked, and against the game if one is named."""
    given = vars(args)
    rules = {name: given[name] for names in RULES.values() for name in names if name in given}
    return Request(game, given.get("format"), given.get("numbering"), rules)


def add_line_options(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--line", choices=GOALS, default=default, help=f"the line to look for (default: {default})"
    )
    parser.add_argument(
        "--count",
        choices=COUNTINGS,
        default="actions",
        help="what a Klondike length counts: every action (the default), all but turning the "
        "waste over, or only moves of cards",
    )


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one object, and nothing else")


def add_limit_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("limits, for each deal").add_argument
    add(
        "--max-nodes",
        type=_amount,
        metavar="N",
        help=f"inf for no limit (default: {DEFAULT_NODES:,}, unless --max-seconds is given)",
    )
    add("--max-seconds", type=_amount, metavar="S", help="by the wall clock")
    add(
        "--max-memory",
        type=_size,
        default=DEFAULT_MEMORY,
        metavar="SIZE",
        help="for each worker, in bytes or as 512M or 2G (default: 1G)",
    )


def limits_of(args: argparse.Namespace) -> dict[str, Any]:
    """The limit options, as the keyword arguments of `solve`."""
    return {name: getattr(args, name) for name in ("max_nodes", "max_seconds", "max_memory")}


def _passes(text: str) -> int | None:
    try:
        return None if text.lower() in ("unlimited", "none") else int(text)
    except ValueError:
        raise _expected("a whole number, or unlimited", text) from None


def how_many(text: str) -> int:
    try:
        return int(_ungrouped(text))
    except ValueError:
        raise _expected("a whole number", text) from None


def _ungrouped(text: str) -> str:
    """Without commas between thousands."""
    return text.replace(",", "") if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", text) else text


def _amount(text: str) -> float:
    try:
        amount = float(_ungrouped(text))
    except ValueError:
        amount = math.nan
    if not amount >= 0:
        raise _expected("a number, 0 or more", text)
    return amount


def _size(text: str) -> float:
    if text.lower() == "inf":
        return math.inf
    match = _SIZE.fullmatch(text.strip().upper())
    if match is None:
        raise _expected("a size such as 512M or 2G", text)
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


def _expected(what: str, text: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(f"expected {what}, not {quote(text)}")

"""The command line.

Each command is the module of its name in `commands`. Only the one that runs is imported.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from fastsolve import __version__
from fastsolve.cli.output import Status, say
from fastsolve.errors import FastsolveError

COMMANDS = {
    "solve": "Decide whether a deal can be won, and show how.",
    "verify": "Replay a line and name the first illegal move, or check a proof of loss.",
    "batch": "Solve many deals, and write a record for each.",
    "rate": "Count the winnable deals among many, or the games that fair advice wins.",
    "hint": "Show the next good move.",
    "advise": "Advise on a Klondike game without seeing its face-down cards.",
    "odds": "Tell how many placings of the unknown cards could be won.",
    "review": "Find the move that threw the win away.",
    "best": "Find the most cards that a Klondike deal can bring home.",
    "why": "Say why a Klondike deal is lost, with a proof that can be checked.",
    "grade": "Tell how hard a Klondike deal is.",
    "deal": "Show, convert or draw a deal, or find random ones.",
    "daily": "Show the Klondike deals of a day.",
    "play": "Play in the browser, and watch solutions.",
    "bench": "Measure this machine on fixed deals.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. No fault of the user's ends in a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        if sys.stdout:
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        _flush_or_drop_output()
        say("fastsolve: interrupted")
        return Status.INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return Status.PIPE_CLOSED
    except FastsolveError as error:
        say(f"fastsolve: {error}")
    except MemoryError:
        say("fastsolve: out of memory")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"fastsolve: {place}{error.strerror or error}")
        _flush_or_drop_output()
    return Status.BAD_INPUT


def _run(argv: list[str]) -> int:
    try:
        name = argv[0] if argv and argv[0] in COMMANDS else _choose_command(argv)
        command = import_module(f"{__name__}.commands.{name}")
        parser = argparse.ArgumentParser(
            f"fastsolve {name}", description=COMMANDS[name], allow_abbrev=False
        )
        command.add_arguments(parser)
        args = parser.parse_intermixed_args(argv[1:])
    except SystemExit as stop:  # After --help, --version, or a message about usage.
        return int(stop.code or 0)
    return int(command.run(args))


def _choose_command(argv: list[str]) -> str:
    """Handle a command line that does not start with a command."""
    parser = argparse.ArgumentParser(
        "fastsolve",
        description="Solve Klondike and Jungle solitaire.",
        epilog="Try: fastsolve solve klondike 24. Every command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"fastsolve {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not argv:
        parser.print_help(sys.stderr)
        parser.exit(Status.BAD_INPUT)
    if argv[0] not in ("-h", "--help") and (late := [word for word in argv if word in COMMANDS]):
        parser.error(f"the command comes first, as in: fastsolve {late[0]} --help")
    return str(parser.parse_args(argv).command)


def _flush_or_drop_output() -> None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        _drop_output()


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

"""What the tests of batches share."""

import json
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from fastsolve import Jungle, Klondike

# Its verdict is hard, and the search for its shortest line outlasts any test.
ENDLESS = Jungle.deal(414, redeals=0)
TINY = "AC 2C -- AD 2D -- AH 2H -- AS -- 2S"


def deck(number):
    return Klondike.deal(number).to_text("deck")


def timeless(results):
    return [replace(result, seconds=0) for result in results]


def records_in(text):
    return [json.loads(line) for line in text.splitlines()]


def without_times(text):
    return re.sub(r"[0-9]+\.[0-9]{6}", "0", text)


def contents(name):
    return without_times(Path(name).read_text(encoding="utf-8"))


def worker_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("fastsolve")]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def started(command, **options):
    """The command line in a process of its own, which hears Ctrl-C even in a background job."""
    options = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    } | options
    arguments = [sys.executable, "-m", "fastsolve", *command.split()]
    with subprocess.Popen(arguments, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()

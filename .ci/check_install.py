"""Use an installed fastsolve as a newcomer would. It needs none of the extras."""

import datetime
import subprocess
import sysconfig
from importlib.metadata import files
from importlib.resources import files as resources
from pathlib import Path

import fastsolve
from fastsolve import Jungle, Klondike, advise, daily, solve

PAGE = ("index.html", "css/table.css", "js/main.js", "art/deck.svg", "art/felt.png")

installed = {Path(str(file.locate())).resolve() for file in files("fastsolve") or ()}
assert Path(fastsolve.__file__).resolve() in installed, f"{fastsolve.__file__} is not installed"

for position in (Klondike.deal(24), Jungle.deal(24), daily(datetime.date.today(), "easy").position):
    for move in solve(position).line:
        position = position.play(move)
    assert position.is_won, position

for draw in (1, 3):  # Each has weights and a catalogue of its own.
    position = daily(datetime.date.today(), "easy", draw=draw).position
    assert advise(position.view()).move in position.moves(), position

for name in ("py.typed", "_core/engine.pyi", *(f"web/static/{name}" for name in PAGE)):
    assert resources("fastsolve").joinpath(name).is_file(), f"{name} is missing"

command = Path(sysconfig.get_path("scripts"), "fastsolve")
subprocess.run([command, "solve", "klondike", "24"], check=True, stdout=subprocess.DEVNULL)
print(f"{Path(fastsolve.__file__).parent} solves both games, gives fair advice, and has its files")

"""Draw the share of deals decided against time, from the files that side_by_side.py saves.

    python bench/plot.py draw1.json draw3.json --out docs/decided.png

Each file is a panel.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

COLOURS = ("#0b7a53", "#d9730d", "#5b63c7", "#b8336a", "#6b7280")
INK, RULE = "#30363d", "#e4e7eb"
TICKS = {1e-6: "1 µs", 1e-5: "10 µs", 1e-4: "100 µs", 1e-3: "1 ms", 1e-2: "10 ms", 0.1: "100 ms"}
TICKS |= {1: "1 s", 10: "10 s", 100: "100 s"}


def draw(axes: Axes, run: dict[str, Any], colours: dict[str, str]) -> None:
    end = run["limit"] or max(max(times, default=1e-3) for times in run["decided"].values())
    moments = np.geomspace(min(TICKS), end, 400)
    for name, times in run["decided"].items():
        shares = np.searchsorted(sorted(times), moments, side="right") / run["deals"]
        width = 2.6 if name == "fastsolve" else 1.7
        axes.plot(moments, shares, color=colours[name], linewidth=width, label=name, clip_on=False)
    axes.set_xscale("log")
    axes.set_xticks(list(TICKS), list(TICKS.values()))
    axes.set(xlim=(moments[0], end), ylim=(0, 1))
    axes.set_title(f"{run['title']} ({run['deals']:,} deals)", loc="left", color=INK, size=11)
    axes.set_xlabel("CPU time for a deal", color=INK, size=9)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(length=0, pad=5, labelsize=8.5, colors=INK)
    axes.grid(color=RULE)
    axes.spines[:].set_color(RULE)
    axes.spines[:].set_zorder(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--out", type=Path, default="docs/decided.png", help="a .png or .svg")
    args = parser.parse_args()
    runs = [json.loads(file.read_text(encoding="utf-8")) for file in args.files]
    names = dict.fromkeys(name for run in runs for name in run["decided"])
    colours = {name: COLOURS[index % len(COLOURS)] for index, name in enumerate(names)}

    figure = Figure(figsize=(0.6 + 4.3 * len(runs), 3.4), layout="constrained")
    panels = figure.subplots(1, len(runs), sharey=True, squeeze=False)[0]
    for axes, run in zip(panels, runs, strict=True):
        draw(axes, run, colours)
    panels[0].set_ylabel("Deals decided", color=INK, size=9)
    curves = {line.get_label(): line for axes in panels for line in axes.lines}
    figure.legend(
        handles=list(curves.values()),
        loc="outside lower center",
        ncols=len(curves),
        frameon=False,
        labelcolor=INK,
    )
    figure.savefig(args.out, dpi=150)


if __name__ == "__main__":
    main()

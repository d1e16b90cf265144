"""Fit the weights that order the Jungle beam, and write include/jungle_traits.h.

    python bench/fit_jungle_traits.py

It starts from zero and plays game numbers that no benchmark uses, in a few minutes.
"""

import importlib
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from setuptools import Extension, setup

from fastsolve import Jungle

ROOT = Path(__file__).resolve().parent.parent
FIRST_GAME = 10**12
ROUNDS, GAMES_PER_ROUND = 8, 500
RATE = 0.1
WEIGHTS_PER_LINE = 14


def compile_pupil(folder: str) -> Any:  # noqa: ANN401
    source, include = ROOT / "bench" / "jungle_pupil.pyx", ROOT / "include"
    setup(
        ext_modules=cythonize(
            Extension("jungle_pupil", [str(source)], include_dirs=[str(include)]),
            build_dir=folder,
            include_path=[str(ROOT / "src")],
            compiler_directives={"language_level": 3, "cdivision": True},
        ),
        script_args=["-q", "build_ext", "--build-lib", folder, "--build-temp", folder],
    )
    sys.path.insert(0, folder)
    return importlib.import_module("jungle_pupil").Pupil()


def header(weights: list[int]) -> str:
    lines = [
        " " + "".join(f"{weight:5}," for weight in weights[start : start + WEIGHTS_PER_LINE])
        for start in range(0, len(weights), WEIGHTS_PER_LINE)
    ]
    return "\n".join(
        [
            "/* Written by bench/fit_jungle_traits.py; jungle/traits.pxd says what they mean. */",
            "#include <stdint.h>",
            "",
            f"static const int16_t FS_JUNGLE_TRAITS[{len(weights)}] = {{",
            *lines,
            "};\n",
        ]
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        pupil = compile_pupil(folder)
        for start in range(FIRST_GAME, FIRST_GAME + ROUNDS * GAMES_PER_ROUND, GAMES_PER_ROUND):
            deals = map(Jungle.deal, range(start, start + GAMES_PER_ROUND))
            wins = list(filter(None, (pupil.study(deal._packed, RATE) for deal in deals)))
            print(
                f"won {len(wins)} of {GAMES_PER_ROUND} in {statistics.mean(wins):.2f} moves",
                flush=True,
            )
        (ROOT / "include" / "jungle_traits.h").write_text(header(pupil.table()))


if __name__ == "__main__":
    main()

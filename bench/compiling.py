"""Compiling a Cython module of this folder against the core's sources."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Extension, setup

ROOT = Path(__file__).resolve().parent.parent


def compile_module(name: str, folder: str) -> ModuleType:
    """Build in the folder, whose headers take the place of those in include/."""
    source = str(ROOT / "bench" / f"{name}.pyx")
    setup(
        ext_modules=cythonize(
            Extension(name, [source], include_dirs=[folder, str(ROOT / "include")]),
            build_dir=folder,
            include_path=[str(ROOT / "src")],
            compiler_directives={"cdivision": True},
        ),
        script_args=["--quiet", "build_ext", "--build-lib", folder, "--build-temp", folder],
    )
    sys.path.append(folder)
    return importlib.import_module(name)

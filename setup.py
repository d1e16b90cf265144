"""Compile the core: once for any processor, and on x86-64 once more for AVX2 and BMI2.

FASTSOLVE_BUILD=baseline or v3 compiles that build alone.
FASTSOLVE_DEBUG=1 turns the core's assertions on.
"""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

MSVC = sysconfig.get_platform().startswith("win")
# On macOS, ARCHFLAGS may name another processor than this one, or several for one binary.
ARCHS = re.findall(r"-arch\s+(\S+)", os.environ.get("ARCHFLAGS", ""))
X86_64 = all(name.endswith(("x86_64", "amd64")) for name in ARCHS or [sysconfig.get_platform()])
V3_FLAGS = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
DEBUG = os.environ.get("FASTSOLVE_DEBUG", "") not in ("", "0")
# Packing a position's fields into vectors stalls the loads that follow, and costs about 3%.
COMMON_FLAGS = [] if MSVC or DEBUG else ["-g0", "-fno-tree-slp-vectorize"]
DIRECTIVES = {
    "language_level": 3,
    "autotestdict": False,
    "auto_pickle": False,
    "cdivision": True,
    "freethreading_compatible": True,
}


class BuildCore(build_ext):
    """Runs Cython here and not as this file loads, which pip makes it do for the metadata too."""

    def run(self) -> None:
        for module in self.extensions:
            [translated] = cythonize(
                module,
                build_dir="build",
                include_path=["src"],
                compiler_directives=DIRECTIVES,
                force=self.force,
            )
            module.sources = translated.sources
        super().run()


class FreshWheel(bdist_wheel):
    """Starts from nothing: file dates do not show changed flags, or a module that has gone."""

    def run(self) -> None:
        if Path("build").exists():
            shutil.rmtree("build")
        super().run()


def extension(name: str, flags: list[str]) -> Extension:
    return Extension(
        f"fastsolve._core.{name}",
        [f"src/fastsolve/_core/{name}.pyx"],
        include_dirs=["include"],
        depends=sorted(header.as_posix() for header in Path("include").glob("*.h")),
        extra_compile_args=COMMON_FLAGS + flags,
        undef_macros=["NDEBUG"] if DEBUG else [],
    )


builds = {"baseline": extension("engine", [])}
if X86_64:
    builds["v3"] = extension("engine_v3", V3_FLAGS)
if only := os.environ.get("FASTSOLVE_BUILD"):
    if only not in builds:
        sys.exit(f"FASTSOLVE_BUILD is {only!r}; this platform has {' and '.join(builds)}")
    builds = {only: builds[only]}

setup(
    ext_modules=[extension("cpu", []), *builds.values()],
    cmdclass={"build_ext": BuildCore, "bdist_wheel": FreshWheel},
    options={"build_ext": {"parallel": len(builds)}},
)

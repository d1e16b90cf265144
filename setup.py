"""Compile the core: once for any processor, and on x86-64 once more for AVX2 and BMI2.

FASTSOLVE_BUILD=baseline or v3 compiles that build alone.
FASTSOLVE_DEBUG=1 turns the core's assertions on.
"""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

MSVC = sysconfig.get_platform().startswith("win")
X86_64 = (os.environ.get("ARCHFLAGS") or sysconfig.get_platform()).endswith(("x86_64", "amd64"))
V3_FLAGS = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
COMMON_FLAGS = [] if MSVC else ["-g0"] * ("FASTSOLVE_DEBUG" not in os.environ)


def extension(name: str, flags: list[str]) -> Extension:
    return Extension(
        f"fastsolve._core.{name}",
        [f"src/fastsolve/_core/{name}.pyx"],
        include_dirs=["include"],
        depends=sorted(header.as_posix() for header in Path("include").glob("*.h")),
        extra_compile_args=COMMON_FLAGS + flags,
        undef_macros=["NDEBUG"] if "FASTSOLVE_DEBUG" in os.environ else [],
    )


builds = {"baseline": extension("engine", [])}
if X86_64:
    builds["v3"] = extension("engine_v3", V3_FLAGS)
if only := os.environ.get("FASTSOLVE_BUILD"):
    if only not in builds:
        sys.exit(f"FASTSOLVE_BUILD is {only!r}; this platform has {' and '.join(builds)}")
    builds = {only: builds[only]}

setup(
    ext_modules=cythonize(
        [extension("cpu", []), *builds.values()],
        build_dir="build",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "autotestdict": False,
            "auto_pickle": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": len(builds)}},
)

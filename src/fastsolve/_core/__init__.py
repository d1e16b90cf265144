"""The compiled core, in the fastest build that is installed and that this processor runs.

FASTSOLVE_BUILD=baseline asks for the portable build. Every build gives the same answers.
"""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

from fastsolve._core.cpu import has_v3

__all__ = ["BUILD", "engine"]


def _best_build() -> str:
    if os.environ.get("FASTSOLVE_BUILD") == "baseline":
        why_not_v3 = "FASTSOLVE_BUILD asks for it"
    elif not has_v3():
        why_not_v3 = "this processor cannot run the v3 build"
    elif not find_spec(f"{__name__}.engine_v3"):
        why_not_v3 = "there is no v3 build"
    else:
        return "v3"
    if not find_spec(f"{__name__}.engine"):
        raise ImportError(
            f"the baseline build of fastsolve's core is missing, and {why_not_v3}; "
            "install fastsolve again with FASTSOLVE_BUILD unset"
        )
    return "baseline"


BUILD = _best_build()

if TYPE_CHECKING or BUILD == "baseline":
    from fastsolve._core import engine
else:
    from fastsolve._core import engine_v3 as engine

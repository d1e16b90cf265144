"""The compiled core, in the fastest build that this processor runs.

FASTSOLVE_BUILD=baseline asks for the portable build. Every build gives the same answers.
"""

import os
from typing import TYPE_CHECKING

from fastsolve._core.cpu import has_v3

__all__ = ["BUILD", "engine"]

BUILD = "v3" if has_v3() and os.environ.get("FASTSOLVE_BUILD") != "baseline" else "baseline"

if TYPE_CHECKING or BUILD == "baseline":
    from fastsolve._core import engine
else:
    from fastsolve._core import engine_v3 as engine

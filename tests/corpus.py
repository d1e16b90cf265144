"""Tables of known answers.

tests/data holds a part of each. FASTSOLVE_CORPUS may name a folder with the full tables.
"""

import csv
import os
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
FULL = os.environ.get("FASTSOLVE_CORPUS")

needs_full_corpus = pytest.mark.skipif(not FULL, reason="FASTSOLVE_CORPUS is not set")


def rows(name):
    with (Path(FULL or DATA) / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize("name", ["program_v1.py", "script_v1.py"])
def test_a_program_for_the_first_release_runs_unchanged(name, tmp_path):
    """In a process of its own, so that each name loads as it does for a user, with no warning."""
    command = [sys.executable, "-W", "error", Path(__file__).with_name(name)]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "Every part ran.\n"

import subprocess
import sys

import pytest

import fastsolve


def test_every_public_name_is_there():
    assert set(fastsolve.__all__) <= set(dir(fastsolve))
    names = [name for name in fastsolve.__all__ if name != "DECK"]
    assert [getattr(fastsolve, name).__name__ for name in names] == names
    with pytest.raises(AttributeError, match="has no attribute 'hints'"):
        _ = fastsolve.hints


def test_the_import_leaves_the_upper_layers_for_later():
    program = "import sys, fastsolve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "fastsolve.solver" in loaded
    later = "batch", "play", "formats", "records", "cli"
    assert not {f"fastsolve.{layer}" for layer in later} & {*loaded}

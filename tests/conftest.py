import pytest
from hypothesis import HealthCheck, settings

from fastsolve.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def fastsolve(capfd, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        return main(command.split()), *capfd.readouterr()

    return run

import pytest

from fastsolve.cli import main


@pytest.fixture
def fastsolve(capfd, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(command):
        return main(command.split()), *capfd.readouterr()

    return run

import re
import signal
import socket
import subprocess
import sys
import threading

import httpx
import pytest

from fastsolve.cli import main
from fastsolve.web.server import listen


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_it_serves_the_page_on_the_loopback_until_interrupted():
    command = [sys.executable, "-m", "fastsolve", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # A background job's isn't.
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert "Card table" in httpx.get(address, timeout=60, trust_env=False).text
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_it_opens_a_browser_at_the_address_that_it_prints(monkeypatch, capsys):
    opened, done = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda address: (opened.append(address), done.set()))
    monkeypatch.setattr("fastsolve.web.server.serve", lambda *_: done.wait(60))
    assert main(["play", "--port", "0"]) == 0
    assert opened[0] in capsys.readouterr().out


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "fastsolve.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["play"]) == 2
    assert "pip install 'fastsolve[web]'" in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert main(["play", "--port", str(port), "--no-browser"]) == 2
    assert f"cannot listen on 127.0.0.1:{port}" in capsys.readouterr().err


def test_replies_are_sent_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_port_out_of_range_is_refused(capsys):
    assert main(["play", "--port", "70000", "--no-browser"]) == 2
    assert "65535" in capsys.readouterr().err


def test_a_wildcard_host_is_refused_before_anything_listens(monkeypatch, capsys):
    monkeypatch.setattr("socket.create_server", lambda _: pytest.fail("it would have listened"))
    assert main(["play", "--host", "0.0.0.0", "--no-browser"]) == 2
    assert "--host must be the address that browsers will ask for" in capsys.readouterr().err

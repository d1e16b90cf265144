"""Starting the browsers that the system has. None of them may use the network by itself."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest

from tests.web.player import PATIENCE_MS, PHONE, SIDEWAYS
from tests.web.webdriver import Marionette, WebDriver

CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
FIREFOX_PREFERENCES = {
    "dom.ipc.processPrelaunch.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}

every_browser = pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
both_ways_up = pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])


def go_without(reason):
    if os.environ.get("FASTSOLVE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and FASTSOLVE_REQUIRE_BROWSER is set")
    pytest.skip(reason)


def program(*names):
    """The path of the first of these that is installed."""
    path = next(filter(None, map(shutil.which, names)), None)
    return path or go_without(f"these browser tests need {names[0]} on PATH")


@contextmanager
def firefox(home):
    port = _spare_port()
    preferences = FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines))
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", home]
    with _running(command, home), _connect(port) as connection, connection.makefile("rwb") as link:
        yield Marionette(link)


@contextmanager
def webkit(home):
    """WebKitGTK, the nearest thing to Safari. It needs a screen."""
    port = _spare_port()
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    command = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1024x768x24"]
    command += [program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    with (
        _running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"),  # There is no GPU.
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        _connect(port).close()
        yield WebDriver(client)


def _spare_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, home, **variables):
    environment = os.environ | {"HOME": str(home), "XDG_CONFIG_HOME": str(home)} | variables
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _connect(port):
    """Waits for a program that is starting up."""
    deadline = time.monotonic() + 2 * PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        try:
            return socket.create_connection(("127.0.0.1", port), 2 * PATIENCE_MS / 1000)
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise TimeoutError("the browser did not start")

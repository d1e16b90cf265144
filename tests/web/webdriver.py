"""A player in Firefox or WebKit. Playwright drives only its own builds of those."""

import json
from typing import ClassVar

from tests.web.player import PATIENCE_MS, Player

SESSION = {"timeouts": {"script": PATIENCE_MS}, "proxy": {"proxyType": "direct"}}
KEYS = {
    "Shift": "\ue008",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "End": "\ue010",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}
BUTTON = """(name) => [...document.querySelectorAll("button")].find((button) =>
  button.checkVisibility() && (button.ariaLabel ?? button.innerText).includes(name))"""


class WebDriver:
    """WebDriver's commands, over HTTP."""

    PATHS: ClassVar = {
        "Navigate": "/url",
        "ExecuteScript": "/execute/sync",
        "PerformActions": "/actions",
        "ElementClick": "/element/{id}/click",
    }

    def __init__(self, client):
        self._client = client
        session = self._post("/session", {"capabilities": {"alwaysMatch": SESSION}})
        self._session = f"/session/{session['sessionId']}"

    def send(self, command, **fields):
        return self._post(self._session + self.PATHS[command].format(**fields), fields)

    def _post(self, path, fields):
        response = self._client.post(path, json=fields, timeout=2 * PATIENCE_MS / 1000)
        assert response.is_success, response.text
        return response.json()["value"]


class Marionette:
    """The same commands as Firefox takes them: each message is its length, a colon, and JSON."""

    def __init__(self, link):
        self._link = link
        self._receive()  # A greeting.
        self.send("NewSession", **SESSION)

    def send(self, command, **fields):
        message = json.dumps([0, 0, f"WebDriver:{command}", fields]).encode()
        self._link.write(b"%d:%s" % (len(message), message))
        self._link.flush()
        *_, error, reply = self._receive()
        assert not error, error
        return reply.get("value")

    def _receive(self):
        length = 0
        while (digit := self._link.read(1)) != b":":
            length = 10 * length + int(digit)
        return json.loads(self._link.read(length))


class DrivenPage:
    """As much of Playwright's page, mouse and keyboard as the tests of every browser need."""

    def __init__(self, driver, address):
        self.send, self._address = driver.send, address
        self.mouse = self.keyboard = self
        self.goto("/art/favicon.svg")  # Any document of the origin, to reach its storage.

    def goto(self, path):
        self.send("Navigate", url=self._address + path)

    def evaluate(self, script, argument=None):
        call = f"const it = {script}; return typeof it === 'function' ? it(arguments[0]) : it;"
        return self.send("ExecuteScript", script=call, args=[argument])

    def press(self, chord):
        keys = [KEYS.get(name, name) for name in chord.split("+")]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._act("key", *downs, *({"type": "keyUp", "value": key} for key in reversed(keys)))

    def move(self, x, y, steps=1):
        self._act("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)})

    def down(self):
        self._act("pointer", {"type": "pointerDown", "button": 0})

    def up(self):
        self._act("pointer", {"type": "pointerUp", "button": 0})

    def click(self, x, y):
        self.move(x, y)
        self.down()
        self.up()

    def _act(self, device, *actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])


class DrivenPlayer(Player):
    def push(self, name):
        [button] = self.page.evaluate(BUTTON, name).values()
        self.page.send("ElementClick", id=button)
        self.wait()

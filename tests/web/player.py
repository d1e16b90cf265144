"""Someone at the table. Each action returns when the page has dealt with it."""

import json
import re
from pathlib import Path

from fastsolve import Game, parse
from tests.playing import LONGEST_GAME

SAMPLE = json.loads(Path(__file__).with_name("storage-v1.json").read_text())
PATIENCE_MS = 60_000
PHONE = {"width": 375, "height": 667}
SIDEWAYS = {"width": 667, "height": 375}

# The page marks itself busy in the handler of the event, so there is no moment to miss.
SETTLED = """(patience) => new Promise((resolve, reject) => {
  const main = document.querySelector("main");
  const check = () => main.ariaBusy === "false" &&
    Promise.allSettled(document.getAnimations().map((motion) => motion.finished)).then(resolve);
  new MutationObserver(check).observe(main, { attributes: true });
  setTimeout(reject, patience, new Error("the page stayed busy"));
  check();
}).then(() => {})"""

# A point near the top of each element, where a card shows in a fan.
GRIPS = """(selectors) => selectors.map((selector) => {
  const nodes = [...document.querySelectorAll(selector)];
  const [box] = nodes.map((node) => node.getBoundingClientRect()).sort((a, b) => a.y - b.y);
  return box && [box.x + box.width / 2, box.y + box.width / 8];
})"""

# The page tells a double tap by the times of its events, so the tests say what those are.
EXPECT_TAP = """(time) => {
  window.isTapped = false;
  const stamp = (event) => {
    Object.defineProperty(event, "timeStamp", { value: time });
    window.isTapped = event.type === "click";
  };
  for (const type of ["pointerdown", "click"]) {
    addEventListener(type, stamp, { capture: true, once: true });
  }
}"""

# Whether a tap near each corner of an element would reach it.
IS_IN_SIGHT = """(node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return [[left + 8, top + 8], [right - 8, bottom - 8]]
    .every((corner) => node.contains(document.elementFromPoint(...corner)));
}"""


def board(name):
    return parse(Path(__file__).with_name("boards").joinpath(f"{name}.txt").read_text())


def game_after(deal, *moves):
    game = Game(deal)
    for move in moves:
        game.play(move)
    return game


def saved(deal, *moves):
    """The browser's storage, with this game on the table."""
    slot = type(deal).__name__.lower()
    record = {"version": 1, "title": "A test", "game": game_after(deal, *moves).dumps()}
    return {"fastsolve.current": slot, f"fastsolve.game.{slot}": json.dumps(record)}


def card(name):
    return f"[data-card='{name}']"


def slot(pile):
    return f".slot[data-pile='{pile}']"


class Player:
    def __init__(self, page):
        self.page = page
        self.load()

    def load(self):
        self.page.goto("/")
        self.wait()

    def wait(self):
        self.page.evaluate(SETTLED, PATIENCE_MS)

    def grips(self, *selectors):
        return self.page.evaluate(GRIPS, list(selectors))

    def tap(self, selector):
        self.page.mouse.click(*self.grips(selector)[0])
        self.wait()

    def touch(self, point, at_ms=0):
        self.page.evaluate(EXPECT_TAP, at_ms)
        self.page.touchscreen.tap(*point)
        self.page.wait_for_function("() => isTapped")  # The click comes after the finger has left.
        self.wait()

    def swipe(self, start, end):
        """A drag by finger. It does not wait for the page."""
        screen = self.page.context.new_cdp_session(self.page)
        for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            fingers = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def point(self, selector, across=0.5, down=0.5):
        """A point of an element, by the shares of its width and its height."""
        box = self.read(selector, "getBoundingClientRect().toJSON()")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def sees(self, selector):
        return self.page.locator(selector).evaluate(IS_IN_SIGHT)

    def drag(self, source, target):
        self.slide(*self.grips(source, target))

    def slide(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def button(self, name):
        words = re.compile(re.escape(name))  # Unlike a string, it tells "Hint" from "Fair hint".
        return self.page.get_by_role("button", name=words).filter(visible=True)

    def push(self, name):
        self.button(name).click()
        self.wait()

    def choose(self, label):
        self.page.get_by_role("radio", name=label).check()

    def open(self, field, text, variant="Klondike"):
        self.press("o")
        self.choose(variant)
        self.page.fill(field, text)
        self.push("Open number" if field == "#number" else "Open pasted deal")

    def follow_hints(self):
        """Tap what each hint marks, until the game is won. Counts the hints."""
        for hints in range(LONGEST_GAME):
            self.press("h")
            marked, won = self.grips(".hinted", "#victory:not([hidden])")
            if won:
                return hints
            if marked:
                self.page.mouse.click(*marked)
            else:
                self.push("Redeal")
        raise AssertionError("the hints go round in a circle")

    def text(self, selector):
        """What an element shows; nothing if it is hidden."""
        return self.page.evaluate(
            "(s) => (e => e.checkVisibility() ? e.innerText : '')(document.querySelector(s))",
            selector,
        ).strip()

    def read(self, selector, expression):
        return self.page.evaluate(f"(s) => document.querySelector(s).{expression}", selector)

    def pile_of(self, name):
        return self.read(card(name), "dataset.pile")

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.ariaLabel")

    @property
    def storage(self):
        return self.page.evaluate("({ ...localStorage })")

    @property
    def game(self):
        """The game that the page has saved."""
        storage = self.storage
        record = storage[f"fastsolve.game.{storage['fastsolve.current']}"]
        return Game.loads(json.loads(record)["game"])

    @property
    def moves(self):
        return [str(move) for move in self.game.history]

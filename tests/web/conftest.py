import os
import shutil

import pytest

from tests.web.player import PATIENCE_MS, Player, saved
from tests.web.serving import serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
DESK = {"viewport": {"width": 800, "height": 600}, "reduced_motion": "reduce"}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def go_without(reason):
    if os.environ.get("FASTSOLVE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and FASTSOLVE_REQUIRE_BROWSER is set")
    pytest.skip(reason)


@pytest.fixture(scope="package")
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        go_without("the browser tests need chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        go_without("the browser tests need the playwright package")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def faults():
    """What no test may cause: a failing script, a blocked resource, or a request to elsewhere."""
    return []


@pytest.fixture(scope="package")
def new_page(browser, faults):
    def new_page(address, **options):
        context = browser.new_context(base_url=address, **DESK | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: address in sent.url or faults.append(sent.url))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        page = context.new_page()
        page.goto("/art/favicon.svg")  # Any document of the origin, to reach its storage.
        return page

    return new_page


@pytest.fixture(scope="package")
def usual_page(new_page, address):
    """A new profile costs more than most tests do, so those without options share this one."""
    return new_page(address)


@pytest.fixture
def visit(new_page, usual_page, address, faults):
    """Seats a player whose browser has saved exactly `storage`."""
    own_pages = []

    def visit(storage=None, **options):
        if options:
            own_pages.append(new_page(**{"address": address} | options))
        page = own_pages[-1] if options else usual_page
        page.evaluate("all => { localStorage.clear(); Object.assign(localStorage, all); }", storage)
        return Player(page)

    faults.clear()
    yield visit
    for page in own_pages:
        page.context.close()
    assert not faults
    assert not usual_page.context.cookies()


@pytest.fixture
def play(visit):
    """Seats a player at a deal, after some moves."""

    def play(deal, *moves, **options):
        return visit(saved(deal, *moves), **options)

    return play

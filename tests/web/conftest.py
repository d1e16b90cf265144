import pytest

from fastsolve.web.app import HEADERS
from tests.web.browsers import CHROMIUM_ARGUMENTS, firefox, go_without, program, webkit
from tests.web.player import PATIENCE_MS, PHONE, Player, saved
from tests.web.serving import serving
from tests.web.webdriver import DrivenPage, DrivenPlayer

DESK = {"viewport": {"width": 800, "height": 600}, "reduced_motion": "reduce"}
STORE = "all => { localStorage.clear(); Object.assign(localStorage, all); }"


@pytest.fixture(scope="package")
def address():
    with serving() as address, pytest.MonkeyPatch.context() as patch:
        # Asking after every file again would be a quarter of the cost of each test's page.
        patch.setitem(HEADERS, "Cache-Control", "max-age=3600")
        yield address


@pytest.fixture(scope="package")
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        go_without("the browser tests need the playwright package")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_ARGUMENTS)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def faults():
    """What no test may cause: a failing script, a blocked resource, or a request to elsewhere."""
    return []


@pytest.fixture(scope="package")
def new_page(chromium, faults):
    def new_page(address, **options):
        context = chromium.new_context(base_url=address, **DESK | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: address in sent.url or faults.append(sent.url))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        page = context.new_page()
        page.goto("/art/favicon.svg")  # Any document of the origin, to reach its storage.
        return page

    return new_page


@pytest.fixture(scope="package")
def chromium_page(new_page, address):
    """A new profile costs more than most tests do, so those without options share this one."""
    return new_page(address)


@pytest.fixture(scope="package")
def phone_page(new_page, address):
    return new_page(address, viewport=PHONE, has_touch=True, is_mobile=True)


@pytest.fixture(scope="package")
def firefox_page(address, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield DrivenPage(driver, address)


@pytest.fixture(scope="package")
def webkit_page(address, tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as driver:
        yield DrivenPage(driver, address)


@pytest.fixture
def engine():
    """The browser of a test that is not marked `every_browser`."""
    return "chromium"


@pytest.fixture
def visit(request, engine, address, faults):
    """Seats a player whose browser has saved exactly `storage`.

    A touch `screen` of that size, and the options of a browser context, are for Chromium.
    """
    usual_page = request.getfixturevalue(f"{engine}_page")
    own_pages = []

    def visit(storage=None, screen=None, **options):
        page = usual_page
        if screen:
            page = request.getfixturevalue("phone_page")
            page.set_viewport_size(screen)
        elif options:
            page = request.getfixturevalue("new_page")(**{"address": address} | options)
            own_pages.append(page)
        page.evaluate(STORE, storage)
        return Player(page) if engine == "chromium" else DrivenPlayer(page)

    faults.clear()
    yield visit
    for page in own_pages:
        page.context.close()
    assert not faults
    assert engine != "chromium" or not usual_page.context.cookies()


@pytest.fixture
def play(visit):
    """Seats a player at a deal, after some moves."""

    def play(deal, *moves, **options):
        return visit(saved(deal, *moves), **options)

    return play

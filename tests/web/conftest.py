"""One server for all the tests of the page, a browser, and a folder for each test."""

import shutil
import tempfile
from pathlib import Path

import pytest

from web.serving import DUEL, GAME, Desk, serving

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    pytest.importorskip("django_ace", reason="the tests of the page need the `web` extra")
    with serving(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def desk(served):
    made = Desk(served, Path(tempfile.mkdtemp(dir=served.folder)).name)
    made.write("game.rules", GAME)
    made.write("duel.fight", DUEL)
    return made


# Playwright keeps an event loop running in this thread, so it is stopped after each file's tests.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if program is None:
        pytest.skip("the browser tests were skipped: there is no Chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright")
    playwright.expect.set_options(timeout=_PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if the page throws, breaks its own policy or calls any other server."""
    contexts, faults = [], []

    def opened(address, *, phone=False, **settings):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **{"locale": "en", **settings})
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        ours = ("/".join(address.split("/")[:3]) + "/", "data:")
        context.on("request", lambda request: request.url.startswith(ours) or faults.append(request.url))
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []

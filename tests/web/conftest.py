"""A server and a built page for all the tests of the page, a browser, and a folder for each test.

A test that takes `visit` with `desk` or `empty_desk` runs twice: `[serve]` against the server, and `[file]` against the
built page with the network off. Mark it `served` if it is about the server, as one that intercepts `/api/` is, and
`offline` if it is about the built page. `-k "not [file]"` leaves the build out.
"""

import shutil
import tempfile
from pathlib import Path

import pytest

from web.serving import DUEL, GAME, Desk, serving
from web.storing import Stored, build

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_PATIENCE_MS = 60_000


def pytest_generate_tests(metafunc):
    if {"visit", "transport"} <= set(metafunc.fixturenames):
        marks = {"serve": "served", "file": "offline"}
        only = [name for name, mark in marks.items() if metafunc.definition.get_closest_marker(mark)]
        metafunc.parametrize("transport", only or list(marks))


@pytest.fixture
def transport():
    return "serve"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder that `make page` would write."""
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    pytest.importorskip("waitress", reason="the tests of the page need the `web` extra")
    with serving(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def stores(request, tmp_path_factory):
    """What the built page finds stored, in each browser that `visit` opens it in."""
    return Stored(tmp_path_factory.mktemp("stored"), request.getfixturevalue("built"))


@pytest.fixture
def empty_desk(request, transport, tmp_path_factory):
    """A first visit: no files at all. The page is at `empty_desk.served.link`."""
    if transport == "file":
        yield Desk(request.getfixturevalue("stores"), "")
    else:
        with serving(tmp_path_factory.mktemp("empty")) as running:
            yield Desk(running, "")


@pytest.fixture
def desk(request, transport):
    host = request.getfixturevalue("stores" if transport == "file" else "served")
    made = Desk(host, Path(tempfile.mkdtemp(dir=host.folder)).name)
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
def visit(browser, request):
    """Opens an address in a browser of its own, where `script` runs before the page does.

    The test fails if the page throws, breaks its own policy or calls any other server.
    """
    contexts, faults = [], []

    def opened(address, *, phone=False, script=None, **settings):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **{"locale": "en", **settings})
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        ours = ("/".join(address.split("/")[:3]) + "/", "data:", "blob:")
        context.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        if address.startswith("file:"):
            context.set_offline(True)
            if address.startswith((request.getfixturevalue("built") / "duelscript.html").as_uri()):
                request.getfixturevalue("stores").join(context)
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []

"""The built site on a plain static host: it can be installed, works with the host gone, and takes a new version."""

import base64
import hashlib
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect

UPDATED = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((done) => setTimeout(done, 50));
    return worker.state;
}"""


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def integrity(data):
    return base64.b64encode(hashlib.sha256(data).digest())


def test_the_site_installs_takes_only_a_whole_new_version_and_works_with_its_host_gone(built, visit, tmp_path):
    site = shutil.copytree(built / "site", tmp_path / "club" / "дуэли")
    with hosting(tmp_path) as host:
        page = visit(f"{host}/club/дуэли/", phone=True)
        page.locator(".game-to-try").first.tap()
        expect(page.locator("#prompt")).not_to_be_empty()
        prompt = page.locator("#prompt").inner_text()
        assert page.evaluate(UPDATED) == "activated"
        faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

        old, worker = (site / "index.html").read_bytes(), site / "service-worker.js"
        new = old.replace(b"<head>", b'<head><meta name="newer">', 1)
        worker.write_bytes(worker.read_bytes().replace(integrity(old), integrity(new)).replace(b'N = "', b'N = "2'))
        (site / "index.html").write_bytes(new[: len(new) // 2])
        assert page.evaluate(UPDATED) == "redundant"
        # This host tells a file's age only in whole seconds.
        (site / "index.html").write_bytes(new)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        assert page.evaluate(UPDATED) == "activated"
    page.goto(f"{host}/club/дуэли/index.html?from=chat")
    expect(page.locator("#prompt")).to_have_text(prompt)
    expect(page.locator("meta[name=newer]")).to_have_count(1)
    assert len(page.evaluate("caches.keys()")) == 1

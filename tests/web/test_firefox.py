"""A duel in Firefox, on both transports. Playwright cannot drive Debian's, so Mozilla's own driver does."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from web.serving import serving

driver = pytest.importorskip("marionette_driver", reason="the Firefox tests were skipped: no marionette-driver")
from marionette_driver.marionette import Marionette  # noqa: E402

_PATIENCE_SECONDS = 90
# Port 0 asks for a free one, which Firefox writes into the profile. With no DNS, it still reaches 127.0.0.1.
# Marionette would relax the rules for local files, so they are set as a user has them.
_PREFERENCES = """\
user_pref("marionette.port", 0);
user_pref("intl.accept_languages", "en");
user_pref("network.dns.disabled", true);
user_pref("security.fileuri.strict_origin_policy", true);
user_pref("remote.prefs.recommended", false);
"""


class Firefox:
    def __init__(self, session):
        self.session = session

    def until(self, condition):
        passing = (driver.errors.NoSuchElementException, driver.errors.StaleElementException)
        return driver.Wait(self.session, _PATIENCE_SECONDS, ignored_exceptions=passing).until(lambda _: condition())

    def find(self, selector):
        return self.session.find_element("css selector", selector)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).text)

    def click(self, selector, text=""):
        def clicked():
            found = self.session.find_elements("css selector", selector)
            wanted = [one for one in found if one.is_displayed() and one.is_enabled() and text in one.text]
            return wanted and wanted[0].click() is None

        self.until(clicked)


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("the Firefox tests were skipped: there is no Firefox on PATH")
    profile.mkdir(exist_ok=True)
    (profile / "user.js").write_text(_PREFERENCES)
    port = profile / "MarionetteActivePort"
    port.unlink(missing_ok=True)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env={**os.environ, "HOME": str(profile)}, stderr=subprocess.DEVNULL) as process:
        try:
            driver.Wait(None, _PATIENCE_SECONDS).until(lambda _: port.exists() and port.read_text())
            session = Marionette("127.0.0.1", port=int(port.read_text()))
            session.start_session()
            yield Firefox(session)
            session.delete_session()
        finally:
            process.terminate()


@pytest.fixture(params=["serve", "file"])
def link(request, tmp_path):
    if request.param == "file":
        yield (request.getfixturevalue("built") / "duelscript.html").as_uri()
    else:
        (tmp_path / "games").mkdir()
        with serving(tmp_path / "games") as served:
            yield served.link


def test_a_duel_from_a_first_visit_outlasts_a_reload_and_is_weighed_and_printed(link, tmp_path):
    with firefox(tmp_path / "profile") as browser:
        browser.session.navigate(link)
        browser.click(".game-to-try[value=hogwarts]")
        browser.shows("#prompt", "to move")
        browser.find("#dice").send_keys("9")
        browser.click("#moves button", "Stupefy")
        browser.shows("#prompt", "to answer")
        told = browser.find("#log").text

        browser.session.refresh()
        browser.shows("#prompt", "to answer")
        assert browser.find("#log").text == told
        browser.click("nav a", "Weigh")
        browser.shows("#odds", "%")
        browser.click("nav a", "Print")
        browser.session.switch_to_frame(browser.until(lambda: browser.find("#paper")))
        browser.shows("body", "Stupefy")
        browser.session.switch_to_frame()
        browser.click("nav a", "Referee")
        browser.shows("#prompt", "to answer")
        browser.find("#dice").send_keys("3")
        browser.click("#moves button", "dodge")
        browser.shows("#log .verdict", "Anna")
        assert all(roll in browser.find("#log").text for roll in ("Anna rolls d10: 9", "Boris rolls d10: 3"))

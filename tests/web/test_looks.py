"""Every pane and dialog fits its window and passes the axe audit, which covers labels, roles and contrast."""

import pytest

from web.serving import GAME

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect
Axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="the audit was skipped: no axe").Axe


def assert_sound(page):
    # The frame may run no script, so axe cannot look into it.
    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    assert [(one["id"], node["html"][:200]) for one in found for node in one["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(("phone", "locale", "scheme"), [(True, "ru", "light"), (False, "en", "dark")])
def test_each_pane_is_sound(desk, visit, phone, locale, scheme):
    desk.write("game.rules", GAME.replace("1-3: misses", "0-3: misses"))
    page = visit(desk.address("write", "game.rules"), phone=phone, locale=locale, color_scheme=scheme)
    expect(page.locator("html")).to_have_attribute("lang", locale)
    expect(page.locator("#mistakes .warning")).to_be_visible()
    assert_sound(page)

    page.goto(desk.address("referee"))
    page.locator("#log summary").last.click()
    page.locator(".fighter summary").first.click()
    assert_sound(page)
    for opener in ("#copy-post", "#override", "#new-fight"):
        page.locator(opener).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_sound(page)
        page.keyboard.press("Escape")

    page.goto(desk.address("weigh"))
    page.locator("#odds summary").click()
    assert_sound(page)

    page.goto(desk.address("print"))
    expect(page.frame_locator("#paper").locator("h1")).to_be_visible()
    assert_sound(page)

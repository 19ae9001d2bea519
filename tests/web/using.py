"""What a user does on the page, for the tests of the shell and of the Write, Weigh and Print panes."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_pane(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def pick_file(page, name):
    page.locator("#file").select_option(name)


def come_back(page):
    """As when the window gets the focus again."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def type_at_the_end(page, text):
    """The text is typed once the file has been read and checked."""
    expect(page.locator("#verdict")).not_to_be_empty()
    page.locator("#text").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(text)


def another_tab(page, address):
    other = page.context.new_page()
    other.goto(address)
    return other

"""Posts and corrections on the page."""

import pytest

from web.serving import DUEL

LONGER = f"{DUEL}    Bob: throw Jab -> Ann [1]\n    Ann: wait\n"


def test_only_the_master_is_given_the_lines(desk):
    desk.write("duel.fight", LONGER)
    assert desk.ask("numbered-lines").json["lines"][-1] == [11, "Ann: wait"]
    assert desk.ask("numbered-lines", reader="players").json["lines"] == []
    assert desk.change("undo-to", number="nine").status == 400


def test_post_early_amend_take_back_and_redo(desk, visit):
    expect = pytest.importorskip("playwright.sync_api").expect
    desk.write("duel.fight", LONGER)
    page = visit(desk.address("referee"))

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    press("Paste a post")
    page.locator("dialog textarea").fill("Ann: wait")
    press("Play it")
    expect(page.locator("#queued")).to_contain_text("Ann: wait")
    press("Correct a line")
    page.locator("dialog select").select_option("10")
    page.locator("dialog textarea").fill("Bob: wait")
    press("Amend")
    expect(page.locator("#noted")).to_contain_text("Line 10 was")
    amended = f"{DUEL}    Bob: wait\n    Ann: wait\n    queue Ann: wait\n"
    assert desk.read() == amended
    press("Correct a line")
    page.locator("dialog select").select_option("9")
    press("Take back all that follows it")
    expect(page.locator("#noted")).to_contain_text("Taken back: Bob: wait")
    assert desk.read() == DUEL
    press("Redo")
    expect(page.locator("#noted")).to_contain_text("Put back")
    assert desk.read() == amended

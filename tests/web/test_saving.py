"""Typed text goes into its own file or is kept and offered, whatever the connection and the other tabs do."""

import pytest

from web.mishaps import Mishaps
from web.serving import DUEL, GAME
from web.using import another_tab, button, come_back, expect, open_pane, pick_file, type_at_the_end


def test_switching_file_on_a_bad_connection_never_mixes_two_files(desk, visit):
    page = visit(desk.address("write"))
    line, text = Mishaps(page), page.locator("#text")
    type_at_the_end(page, "# one")
    line.plan("save", "cut")
    pick_file(page, desk.named("game.rules"))
    expect(page.locator("#notice")).to_be_visible()
    expect(page.locator("#file")).to_have_value(desk.named("duel.fight"))

    line.plan("save", "late")
    pick_file(page, desk.named("game.rules"))
    line.wait_until_held()
    expect(page.locator("#file-name")).to_have_text("duel.fight")
    type_at_the_end(page, ", two")
    line.plan("read", "late")
    line.release()
    line.wait_until_held()
    expect(page.locator("#file-name")).to_have_text("game.rules")
    expect(text).to_have_value("")
    expect(text).not_to_be_editable()

    pick_file(page, desk.named("duel.fight"))
    line.release()
    expect(text).to_have_value(f"{DUEL}# one, two")
    line.plan("read", "cut")
    pick_file(page, desk.named("game.rules"))
    button(page, "Try again").click()
    expect(text).to_have_value(GAME)
    assert [desk.read(), desk.read("game.rules")] == [f"{DUEL}# one, two", GAME]


@pytest.mark.parametrize("mishap", ["lost", "twice"])
def test_our_own_save_is_not_taken_for_somebody_elses(desk, visit, mishap):
    page = visit(desk.address("write"))
    line = Mishaps(page)
    type_at_the_end(page, "# one")
    line.plan("save", mishap)
    button(page, "Save").click()
    expect(page.locator("#saved")).to_have_text("Saved" if mishap == "twice" else "Not saved")
    type_at_the_end(page, ", two")
    button(page, "Find and replace").focus()
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#stale")).to_be_hidden()
    assert desk.read() == f"{DUEL}# one, two"


def test_a_refused_text_outlasts_a_reload_and_makes_one_copy(desk, visit):
    page = visit(desk.address("write"))
    type_at_the_end(page, "# mine")
    desk.write("duel.fight", f"{DUEL}# theirs")
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator("#stale")).to_be_visible()
    line = Mishaps(page)
    expect(page.locator("#stale")).to_be_visible()
    open_pane(page, "Referee")
    expect(page.locator("#text")).to_have_value(f"{DUEL}# mine")
    line.plan("save-copy", "late and lost")
    button(page, "Save mine as a copy").dblclick()
    line.release()
    expect(page.locator("#notice")).to_be_visible()
    assert line.count("save-copy") == 1
    button(page, "Save mine as a copy").click()
    expect(page.locator("#file")).to_have_value(desk.named("duel (copy 1).fight"))
    assert [desk.read(), desk.read("duel (copy 1).fight")] == [f"{DUEL}# theirs", f"{DUEL}# mine"]
    assert len(list(desk.path.glob("*copy*"))) == 1
    expect(page.locator("#drafts")).to_be_hidden()


def test_the_file_can_be_taken_instead_and_undo_brings_the_text_back(desk, visit):
    page = visit(desk.address("write"))
    type_at_the_end(page, "# mine")
    desk.write("duel.fight", f"{DUEL}# theirs")
    for name in ("Save", "Drop mine, load the file"):
        button(page, name).click()
    expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# theirs")
    button(page, "Undo the edit").click()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# mine")


def test_both_texts_of_two_tabs_are_kept_and_one_that_equals_the_file_is_dropped(desk, visit):
    page = visit(desk.address("write"))
    other = another_tab(page, desk.address("write"))
    type_at_the_end(other, "# other")
    type_at_the_end(page, "# first")
    other.close()
    page.reload()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# first")
    for name in ("Look", "Open in the editor"):
        button(page, name).click()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# other")
    button(page, "Save").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    button(page, "Look").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(f"{DUEL}# first")
    button(page.get_by_role("dialog"), "Close").click()
    desk.write("duel.fight", f"{DUEL}# first")
    come_back(page)
    expect(page.locator("#drafts")).to_be_hidden()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft'))") == []


def test_the_text_of_a_renamed_file_is_offered(desk, visit):
    page = visit(desk.address("write"))
    type_at_the_end(page, "# mine")
    (desk.path / "duel.fight").rename(desk.path / "final.fight")
    desk.sync()
    page.reload()
    for name in ("Look", "Save as a copy"):
        button(page, name).click()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# mine")
    expect(page.locator("#drafts")).to_be_hidden()
    assert desk.read("duel (copy 1).fight") == f"{DUEL}# mine"


def test_a_draft_that_the_first_release_kept_is_offered(desk, visit):
    page = visit(desk.address("write"))
    expect(page.locator("#text")).to_have_value(DUEL)
    folder = page.evaluate("Object.keys(localStorage).find((key) => key.startsWith('fights ')).slice(7)")
    draft = [f"draft {folder} {desk.named('duel.fight')}", {"text": "# old", "version": "gone"}]
    page.evaluate("([key, draft]) => localStorage.setItem(key, JSON.stringify(draft))", draft)
    come_back(page)
    for name in ("Look", "Open in the editor"):
        button(page, name).click()
    expect(page.locator("#text")).to_have_value("# old")
    expect(page.locator("#stale")).to_be_visible()

"""The page in a real browser, used as a master would use it."""

import re

import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from web.serving import DUEL, GAME, serving

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def typed_text(page):
    return page.evaluate("ace.edit('editor').getValue()")


def type_at_the_end(page, text):
    """The text is typed once the file has been read and checked."""
    expect(page.locator("#verdict")).not_to_be_empty()
    page.locator("#editor").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(text)


def test_write_a_spell_mend_it_fight_undo_reload_and_copy_the_post(desk, visit):
    pupils = "fighter Harry:\n    year: 5\nfighter Draco:\n    year: 5\n"
    desk.write("duel.fight", f'use hogwarts.core\nseed "test"\n\n{pupils}\n')
    page = visit(desk.address("write"))
    type_at_the_end(page, "spell Jelly Legs:\nyear: 2\nroll: d10\n1-3: fails\n4-8: lasts 30 seconds\n9-10: knocks dwon")
    expect(page.locator("#mistakes")).to_contain_text(re.compile("line 14.*knocks down"))
    expect(page.locator("#editor .mark.error")).to_have_count(1)
    for _ in "won":
        page.keyboard.press("Backspace")
    page.keyboard.type("own")
    expect(page.locator("#verdict")).to_have_text("No mistakes")
    expect(page.locator("#editor .mark")).to_have_count(0)
    expect(page.locator(".entry .chance")).to_have_text(["30%", "50%", "20%"])
    expect(page.locator("#editor .ace_support").last).to_have_text("knocks down")

    page.get_by_role("link", name="Referee").click()
    for name in ("Start a new fight", "Harry: side 1", "Draco: side 2", "Start"):
        button(page, name).click()
    page.get_by_label("Dice").fill("9")
    button(page, "Jelly Legs").click()
    expect(page.locator("#prompt")).to_have_text("Draco to answer")
    asked = desk.read()
    page.get_by_label("Dice").fill("3")
    button(page, "dodge").click()
    expect(page.locator("#log")).to_contain_text("Draco rolls d10: 3")
    assert desk.read().endswith("fight Harry vs Draco:\n    Harry: cast Jelly Legs -> Draco [9]\n    Draco: dodge [3]")

    button(page, "Undo").click()
    expect(page.locator("#prompt")).to_have_text("Draco to answer")
    assert desk.read() == asked
    page.reload()
    page.get_by_label("Dice").fill("8")
    button(page, "dodge").click()
    expect(page.locator("#prompt")).to_have_text("Draco to move")

    button(page, "Copy as forum post").click()
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    run = CliRunner().invoke(cli, ["run", str(desk.path / "duel.fight"), "--format", "bbcode"])
    post = page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")
    assert "Draco rolls d10: 8" in post
    assert post.partition("Draco rolls d10: 8")[0] == run.stdout.partition("Draco rolls d10: 8")[0]


def test_the_keyboard_goes_into_the_editor_and_out_of_it(desk, visit):
    page = visit(desk.address("referee"))
    page.get_by_role("link", name="Write").press("Enter")
    type_at_the_end(page, "")
    page.keyboard.press("Escape")
    page.keyboard.press("Shift+Tab")
    assert "ace_text-input" not in page.evaluate("document.activeElement.className")
    expect(page.locator("#saved")).to_have_text("Saved")


def test_a_stale_save_is_refused_and_the_typed_text_is_kept(desk, visit):
    page = visit(desk.address("write"))
    type_at_the_end(page, "# mine")
    desk.write("duel.fight", f"{DUEL}# theirs")
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator("#stale")).to_be_visible()
    page.reload()
    expect(page.locator("#stale")).to_be_visible()
    page.get_by_role("link", name="Referee").click()
    assert typed_text(page) == f"{DUEL}# mine"
    button(page, "Save mine as a copy").click()
    expect(page.get_by_label("File", exact=True)).to_have_value(f"{desk.name}/duel (copy 1).fight")
    assert [desk.read(), desk.read("duel (copy 1).fight")] == [f"{DUEL}# theirs", f"{DUEL}# mine"]


def test_the_file_can_be_taken_instead_and_undo_brings_the_text_back(desk, visit):
    page = visit(desk.address("write"))
    type_at_the_end(page, "# mine")
    desk.write("duel.fight", f"{DUEL}# theirs")
    for name in ("Save", "Drop mine, load the file"):
        button(page, name).click()
    expect(page.locator("#stale")).to_be_hidden()
    assert typed_text(page) == f"{DUEL}# theirs"
    type_at_the_end(page, "")
    page.keyboard.press("ControlOrMeta+z")
    assert typed_text(page) == f"{DUEL}# mine"


def test_an_empty_folder_starts_from_a_template_and_a_restart_loses_nothing(served, tmp_path, visit):
    with serving(tmp_path) as first:
        page = visit(first.link, locale="ru")
        page.locator("#obstacle").get_by_role("button", name="Новая игра или файл").click()
        page.get_by_label("Что создать").select_option("system:schools")
        page.get_by_label("Название").fill("турнир")
        button(page, "Создать").click()
        expect(page.locator("#editor .ace_keyword").first).to_have_text("подключить")
        type_at_the_end(page, "// моё")
    button(page, "Сохранить").click()
    expect(page.locator("#notice")).to_contain_text("не отвечает")
    with serving(tmp_path, "--host", "127.0.0.1", port=first.port) as second:
        page.goto(second.link)
        page.get_by_role("link", name="Редактор").click()
        page.get_by_label("Файл", exact=True).select_option("турнир/techniques.rules")
        expect(page.locator("#saved")).to_have_text("Не сохранено")
        page.get_by_role("link", name="Бой").click()
        expect(page.locator("#write")).to_be_hidden()
        expect(page.locator("#fight-title")).to_contain_text("Бой 1")
    assert (tmp_path / "турнир" / "techniques.rules").read_text(encoding="utf-8").endswith("// моё")


def test_weigh_and_print_show_the_figures_with_names_as_text(desk, visit):
    name = "<b>A</b><img src=x onerror=alert(1)>"
    fighters = f'fighter "{name}":\n    stamina: 2\nfighter Bob:\n    stamina: 2\n'
    desk.write("duel.fight", f'use "game.rules"\n{fighters}fight "{name}" vs Bob:\n')
    page = visit(desk.address("referee"))
    expect(page.locator("#prompt")).to_have_text(f"{name} to move")
    expect(page.locator("#log")).to_contain_text(name)

    # One hit decides and half of the throws hit, so the opener wins with 1/2 + 1/8 + … = 2/3.
    page.get_by_role("link", name="Weigh").click()
    button(page, "Draw the map").click()
    expect(page.locator("#odds .annotation-text")).to_have_text([f"{name} wins", "66.7%", "Bob wins", "33.3%"])
    expect(page.locator("#balance .heatmap-label", has_text="67")).to_have_count(2)
    expect(page.locator("#balance .ytick").first).to_contain_text("<b>A</b>")
    expect(page.locator("main img")).to_have_count(0)

    page.get_by_role("link", name="Print").click()
    paper = page.frame_locator("#paper")
    expect(paper.locator("body")).to_contain_text("A trick does what its table says.")
    page.get_by_label("Document").select_option("cards")
    expect(paper.locator("body")).to_contain_text(name)
    expect(paper.locator("img")).to_have_count(0)


def test_long_work_shows_progress_leaves_the_page_usable_and_can_be_cancelled(desk, visit):
    crowd = "".join(f"fighter F{number}:\n    stamina: {40 + number}\n" for number in range(100))
    desk.write("game.rules", GAME + crowd)
    page = visit(desk.address("weigh", "game.rules"))
    button(page, "Draw the map").click()
    expect(page.locator("#balance progress")).to_have_attribute("max", re.compile(r"\d\d+"))
    assert desk.change("move", line="Bob: wait").status == 200
    with page.expect_response("**/api/cancel") as cancelled:
        button(page, "Cancel").click()
    assert cancelled.value.json() == {"state": "cancelled"}
    expect(page.locator("#balance")).to_contain_text("Cancelled")

"""Cards and forms in the browser, used as by a master who knows no syntax."""

import re

import pytest

from web.serving import GAME
from web.test_looks import assert_sound

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect

BOOK = "// Наша книга.\nподключить хогвартс.расширенный\nподключить хогвартс\n"
FIGHT = 'подключить "book.rules"\n\nбоец Анна\nбоец Борис\n\nбой Анна против Борис\n'


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def edit(page, name="Jab"):
    press(page, f"Edit: {name}")
    form = page.locator(".entry-form")
    expect(form.locator(".written")).to_contain_text(name)
    return form


def test_a_master_makes_a_spell_on_a_phone_in_russian_without_a_keyword(desk, visit):
    desk.write("book.rules", BOOK)
    desk.write("duel.fight", FIGHT)
    page = visit(desk.address("write"), phone=True, locale="ru")
    press(page, "Добавить: заклинание")
    form, rows = page.locator(".entry-form"), page.locator(".entry-form .row")
    expect(form.locator(".chance")).to_have_text([re.compile(rf"^{n}\s%$") for n in (30, 40, 30)])
    page.keyboard.type("Искра")
    press(form, "2д6")
    expect(form.locator(".chance")).to_have_text([re.compile(rf"^{n}\s%$") for n in ("27,8", "44,4", "27,8")])
    rows.nth(0).get_by_label("До", exact=True).fill("4")
    expect(rows.nth(1).locator(".error")).to_contain_text("Нет строки для суммы 5")
    rows.nth(1).get_by_label("От", exact=True).fill("5")
    expect(form.locator(".notes .error")).to_have_count(0)
    press(rows.nth(1), "+ описание")
    page.keyboard.type("сыплются искры")
    rows.nth(2).get_by_label("Эффект").select_option(label="Урон")
    rows.nth(2).get_by_label("Величина").fill("15")
    rows.nth(2).get_by_label("Кому, когда…").select_option(label="С шансом")
    rows.nth(2).get_by_label("Кому, когда…").select_option(label="Только если")
    rows.nth(2).get_by_label("Что", exact=True).select_option(label="метки")
    expect(rows.nth(2).locator(".error")).to_be_visible()
    form.get_by_text("Остальные поля").click()
    assert_sound(page)
    press(rows.nth(2), "Убрать: Только если")
    press(form, "Сохранить")
    expect(page.locator("#entries .card", has_text="Искра")).to_contain_text("55,6")
    assert desk.read("book.rules") == BOOK + (
        "\nзаклинание Искра:\n    бросок: 2д6\n    2-4: провал\n"
        "    5-8: длится 1 минуту «сыплются искры»\n    9-12: урон 15 с шансом 50%\n"
    )
    assert_sound(page)
    press(page, "Вернуть")
    expect(page.locator("#entries .card", has_text="Искра")).to_have_count(0)
    assert desk.read("book.rules") == BOOK


def test_a_half_filled_form_outlasts_escape_and_a_reload_and_a_double_tap_saves_it_once(desk, visit):
    page = visit(desk.address("write", "game.rules"), color_scheme="dark")
    press(page, "New trick")
    form = page.locator(".entry-form")
    form.get_by_label("Name", exact=True).fill('<b>Hook</b> #1: "left"')
    page.mouse.click(5, 5)
    assert_sound(page)
    page.keyboard.press("Escape")
    expect(page.locator("#entries")).to_contain_text("is not saved yet")
    page.reload()
    press(page, "Go on editing")
    form.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.locator("#entries .card h3")).to_have_text(["JabТычок", '<b>Hook</b> #1: "left"'])
    expect(page.locator("#entries")).not_to_contain_text("is not saved yet")
    added = '\ntrick "<b>Hook</b> #1: ""left""":\n    roll: d6\n    1-3: misses\n    4-6: hurts 2\n'
    assert desk.read("game.rules") == GAME + added


@pytest.mark.served
def test_renaming_and_deleting_say_what_uses_the_entry(desk, visit):
    page = visit(desk.address("write"))
    form = edit(page)
    form.get_by_label("Name", exact=True).fill("Poke")
    press(form, "Save")
    expect(form.locator(".breakage")).to_contain_text("Ann: throw Jab -> Bob [4]")
    assert desk.read("game.rules") == GAME
    press(form, "Keep the old name as a second one")
    press(page, "Delete: Poke")
    renamed = GAME.replace("Jab, Тычок", "Poke, Тычок, Jab")
    expect(page.locator("#entries .breakage")).to_contain_text("duel.fight")
    assert desk.read("game.rules") == renamed
    press(page, "Delete anyway")
    expect(page.locator("#entries .card h3")).to_have_text(["AnnАнна", "BobБоб"])
    expect(page.locator("#mistakes .error")).to_be_visible()
    press(page.locator("#entries"), "Undo")
    expect(page.locator("#entries .card")).to_have_count(3)
    expect(page.locator("#mistakes .error")).to_have_count(0)
    assert desk.read("game.rules") == renamed


@pytest.mark.served
def test_search_a_copy_of_a_bundled_entry_and_a_fighter_who_has_it(desk, visit):
    desk.write("own.rules", "use schools\n")
    page = visit(desk.address("write", "own.rules"))
    page.get_by_role("searchbox", name="Search").fill("буря 3")
    expect(page.locator("#entries .card h3").first).to_contain_text("Storm 3")
    expect(page.locator("#entries .card h3", has_text="Sun")).to_have_count(0)
    press(page.locator("#entries .card").first, "Duplicate: Storm 3")
    form = page.locator(".entry-form")
    form.get_by_label("Name", exact=True).fill("Gale")
    form.get_by_label("Level").select_option("5")
    press(form, "Save")
    expect(page.locator("#entries .card", has_text="Gale")).to_be_visible()
    press(page, "New fighter")
    form.get_by_label("Attacks: Add…").select_option(label="Gale")
    form.get_by_label("Hits", exact=True).fill("7")
    form.get_by_label("Gender").select_option(label="female")
    assert_sound(page)
    press(form, "Save")
    expect(page.locator("#entries .card", has_text="Fighter 1")).to_contain_text("Gale")
    gale = "attack Gale:\n    school: Storm\n    level: 5\n"
    fighter = "fighter Fighter 1:\n    attacks: Gale\n    hits: 7\n    gender: female\n"
    assert desk.read("own.rules") == f"use schools\n\n{gale}\n{fighter}"


@pytest.mark.served
@pytest.mark.parametrize("file", ["duel.fight", "game.rules"])
def test_an_entry_that_was_changed_meanwhile_is_not_overwritten(desk, visit, file):
    page = visit(desk.address("write", file))
    form = edit(page)
    form.get_by_label("Amount").fill("3")
    theirs = GAME.replace("hurts 2", "hurts 9")
    desk.write("game.rules", theirs)
    press(form, "Save")
    expect(form.get_by_role("alert")).to_contain_text("nothing was overwritten")
    expect(form.get_by_label("Amount")).to_have_value("3")
    press(form, "Make my version a new one")
    form.get_by_label("Name", exact=True).fill("Mine")
    press(form, "Remove: Another name")
    press(form, "Save")
    expect(page.locator("#entries .card", has_text="Mine")).to_be_visible()
    assert desk.read("game.rules") == theirs + "\ntrick Mine:\n    roll: d6\n    1-3: misses\n    4-6: hurts 3\n"


@pytest.mark.served
def test_a_late_reply_is_not_drawn_in_another_form_and_a_failed_save_loses_nothing(desk, visit):
    page, held = visit(desk.address("write", "game.rules")), []
    form = edit(page)
    page.route(
        "**/api/entry-check",
        lambda route: held.append(route) if "d1000" in route.request.post_data else route.continue_(),
    )
    with page.expect_request(lambda request: "d1000" in (request.post_data or "")):
        form.get_by_label("Roll").fill("d1000")
    page.keyboard.press("Escape")
    press(page, "New trick")
    expect(form.locator(".chance")).to_have_text(["50%", "50%"])
    with page.expect_response(lambda response: "d1000" in (response.request.post_data or "")):
        held.pop().continue_()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert form.locator(".chance").all_inner_texts() == ["50%", "50%"]
    assert form.locator(".notes .error").count() == 0
    page.route("**/api/save", lambda route: route.abort(), times=1)
    press(form, "Save")
    expect(page.locator("#notice")).to_be_visible()
    expect(page.locator("#entries .news")).to_contain_text("not saved yet")
    assert desk.read("game.rules") == GAME
    page.locator("#save").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert desk.read("game.rules").count("trick Trick 1") == 1


@pytest.mark.served
def test_a_form_that_the_browser_cannot_keep_asks_before_it_closes(desk, visit):
    full = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }"
    page = visit(desk.address("write", "game.rules"), script=full)
    form = edit(page)
    form.get_by_label("Amount").fill("3")
    page.keyboard.press("Escape")
    expect(form.get_by_role("alert")).to_contain_text("will be lost")
    press(form, "Discard")
    expect(form).to_have_count(0)
    assert desk.read("game.rules") == GAME


@pytest.mark.served
def test_on_a_phone_the_cards_catch_up_with_what_was_typed_as_text(desk, visit):
    page = visit(desk.address("write", "game.rules"), phone=True)
    expect(page.locator("#entries .card")).to_have_count(1)
    press(page, "Text")
    page.locator("#write textarea").fill(GAME + "fighter Cid\n")
    expect(page.locator("#verdict")).to_have_text("No mistakes")
    page.wait_for_timeout(1000)
    press(page, "Cards")
    expect(page.locator("#entries .card h3")).to_have_text(["JabТычок", "Cid"])

"""The panes fit their window and pass the axe audit, which covers labels, roles and contrast."""

import pytest

from web.serving import GAME

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect
Axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="the audit was skipped: no axe").Axe


def assert_sound(page):
    # The frame may run no script, so axe cannot look into it.
    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    assert [(one["id"], node["html"][:200]) for one in found for node in one["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_write_and_referee_are_sound(desk, visit, **settings):
    desk.write("game.rules", GAME.replace("1-3: misses", "0-3: misses"))
    page = visit(desk.address("write", "game.rules"), **settings)
    expect(page.locator("#mistakes .warning")).to_be_visible()
    assert_sound(page)
    page.goto(desk.address("referee"))
    page.locator("#log summary").last.click()
    page.locator(".fighter summary").first.click()
    assert_sound(page)
    return page


def test_the_dark_page_on_a_desktop(desk, visit):
    assert_write_and_referee_are_sound(desk, visit, color_scheme="dark")


def test_every_pane_on_a_phone_in_russian(desk, visit):
    page = assert_write_and_referee_are_sound(desk, visit, phone=True, locale="ru")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    for opener in ("#copy-post", "#new-fight", "#hint"):
        page.locator(opener).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_sound(page)
        page.keyboard.press("Escape")
    page.goto(desk.address("weigh"))
    page.locator("#balance button").click()
    expect(page.locator(".heat")).to_be_visible()
    for panel, chart in {"plays": ".plays", "measure": ".histogram", "vary": ".stacks"}.items():
        page.locator(f"#{panel} button").click()
        expect(page.locator(chart)).to_be_visible()
    assert_sound(page)
    page.goto(desk.address("print"))
    expect(page.frame_locator("#paper").locator("h1")).to_be_visible()
    assert_sound(page)


def test_long_names_stay_whole_and_apart_on_a_phone_that_turns_dark(desk, visit):
    names = [f"Альбус Персиваль Вулфрик Брайан Дамблдор {which}" for which in ("старший", "младший")]
    fighters = "".join(f'fighter "{name}"\n' for name in names)
    file = "очень длинное название весеннего турнира 2.fight"
    desk.write(file, f'use "game.rules"\n{fighters}fight "{names[0]}" vs "{names[1]}":\n')
    page = visit(desk.address("weigh", file), phone=True, locale="ru")
    page.locator("#balance button").click()
    expect(page.locator(".heat tbody th")).to_contain_text(names)
    expect(page.locator("#odds .caption")).to_contain_text(names)
    page.emulate_media(color_scheme="dark")
    assert_sound(page)
    picker, ending = (page.locator(one).bounding_box() for one in (".picker.file", "#file-name > :last-child"))
    assert ending["x"] + ending["width"] < picker["x"] + picker["width"]
    page.goto(desk.address("write", file))
    page.get_by_role("button", name="Текст", exact=True).tap()
    page.get_by_role("button", name="Найти и заменить").tap()
    assert_sound(page)


def test_another_pane_opens_at_its_top(desk, visit):
    page = visit(desk.address("write"), phone=True)
    expect(page.locator("#entries .card").first).to_be_visible()
    page.add_style_tag(content="main { min-height: 300vh }")
    page.evaluate("scrollTo(0, 500)")
    page.get_by_role("link", name="Referee").click()
    expect(page.locator("#referee")).to_be_visible()
    assert page.evaluate("scrollY") == 0

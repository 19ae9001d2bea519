"""Passing the phone in a fight with secrets."""

import re

from web.fights import HOGWARTS, SCHOOLS
from web.mishaps import Mishaps
from web.test_looks import assert_sound
from web.using import another_tab, button, expect, open_pane

ROBBERS, IVANS, NOBODYS = {"Sun 3"}, {"Storm 2", "Storm 1", "Fang"}, {"Child of Night"}
# What is typed into a box is in the page, though not in its markup.
# The scripts are left out: the built page's megabytes of base64 spell most short words somewhere.
EVERYTHING = """() => [...document.querySelectorAll("title, body > :not(script)")].map((one) => one.outerHTML)
    .concat([...document.querySelectorAll("input, textarea")].map((one) => one.value)).join()"""


def secrets_in(page):
    text = page.evaluate(EVERYTHING)
    return {one for one in ROBBERS | IVANS | NOBODYS if one in text}


def test_each_player_sees_only_their_own_hand_until_the_mode_is_left(desk, visit):
    desk.write("duel.fight", SCHOOLS)
    page = visit(desk.address("write"), phone=True)
    mishaps, prompt = Mishaps(page), page.locator("#prompt")
    expect(page.locator("#verdict")).not_to_be_empty()
    open_pane(page, "Print")
    expect(page.locator("#print-now")).to_be_enabled()
    open_pane(page, "Referee")
    for name in ("Pass the phone", "Start"):
        button(page, name).tap()
    expect(prompt).to_have_text("Pass the phone: Robber to move")
    assert secrets_in(page) == set()
    expect(page.get_by_role("button")).to_have_text(["Leave", re.compile("I am Robber"), re.compile("I am Ivan")])
    expect(page.get_by_role("link")).to_have_count(0)
    expect(page.get_by_role("combobox")).to_have_count(0)

    button(page, "I am Robber: show my hand").tap()
    expect(prompt).to_have_text("Robber to move")
    assert secrets_in(page) == ROBBERS
    mishaps.plan("fight", "late")
    button(page, "Shadow 2").tap()
    mishaps.wait_until_held()
    assert secrets_in(page) == set()
    mishaps.release()
    expect(prompt).to_have_text("Pass the phone: Ivan to answer")
    expect(page.locator("#log")).to_contain_text("Robber attacks Ivan")
    assert_sound(page)

    button(page, "I am Ivan: show my hand").tap()
    expect(prompt).to_have_text("Ivan to answer")
    assert secrets_in(page) == IVANS
    page.reload()
    expect(prompt).to_have_text("Pass the phone: Ivan to answer")
    assert secrets_in(page) == set()
    page.goto(desk.address("write"))
    page.keyboard.press("ControlOrMeta+p")
    for one in (page, another_tab(page, desk.address("print", "game.rules"))):
        expect(one.locator("#prompt")).to_have_text("Pass the phone: Ivan to answer")
        expect(one).to_have_url(re.compile("#referee/"))
        assert secrets_in(one) == set()

    # The defender's own turn follows the answer, so the phone stays with them.
    page.bring_to_front()
    for name in ("I am Ivan: show my hand", "Shadow 3"):
        button(page, name).tap()
    expect(prompt).to_have_text("Ivan to move")
    button(page, "Hide").tap()
    assert secrets_in(page) == set()
    for name in ("Leave", "Cancel", "Leave", "I am the master"):
        assert secrets_in(page) == set()
        button(page, name).tap()
    expect(prompt).to_have_text("Ivan to move")
    assert secrets_in(page) == ROBBERS | IVANS | NOBODYS


def test_only_a_system_with_secrets_has_the_mode(desk):
    for text, has_secrets in ((SCHOOLS, True), (HOGWARTS, False)):
        desk.write("duel.fight", text)
        assert desk.ask("fight").json["has_secrets"] is has_secrets


def test_long_names_fit_a_dark_phone(desk, visit):
    name = "Robber of the Great Northern Road Bartholomewshchensky"
    desk.write("duel.fight", SCHOOLS.replace("Robber", name))
    page = visit(desk.address("referee"), phone=True, color_scheme="dark", locale="ru")
    expect(page.locator("#prompt")).to_contain_text(name)
    assert_sound(page)
    for opener in ("#override", "#orders button >> nth=1", "#paste-post"):
        page.locator(opener).tap()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_sound(page)
        page.keyboard.press("Escape")

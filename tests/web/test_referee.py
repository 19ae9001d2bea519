"""The Referee pane in a real browser, used as a master would use it."""

import re

import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from web.serving import DUEL, FIGHTERS

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests were skipped: no Playwright").expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    return page.locator(".fighter", has=page.get_by_role("heading", name=name, exact=True))


def test_the_longest_move_takes_three_taps_on_a_phone_in_russian(desk, visit):
    desk.write("duel.fight", f"{FIGHTERS}fighter Cid, Сид\n\nfight Ann, Cid vs Bob:\n")
    page = visit(desk.address("referee"), phone=True, locale="ru")
    for name in ("Боб", "Тычок", "Сид"):
        box = button(page, name).last.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        button(page, name).last.tap()
    expect(page.locator("#prompt")).to_have_text("Ходит Анна")
    assert re.search(r"\n    Bob: throw Jab -> Cid \[[1-6]\]\n$", desk.read())
    page.locator("#log summary", has_text="Сид: осталось").tap()
    expect(page.locator("#log details[open]")).to_contain_text("A trick does what its table says.")


def test_the_terminal_and_the_page_take_turns(desk, visit):
    page = visit(desk.address("referee"))
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    CliRunner().invoke(cli, ["play", str(desk.path / "duel.fight"), "--move", "Bob: wait"])
    desk.sync()
    button(page, "Undo").click()
    expect(page.locator("#refused")).to_contain_text("moved on elsewhere")
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    page.get_by_label("Dice").fill("6")
    button(page, "Jab").click()
    expect(card(page, "Ann")).to_contain_text("won")
    assert desk.read() == f"{DUEL}    Bob: wait\n    Ann: throw Jab -> Bob [6]\n"


def test_the_master_overrides_skips_and_lets_tactics_finish(desk, visit):
    page = visit(desk.address("referee"))
    button(page, "Override").click()
    page.get_by_label("Trait").select_option("stamina")
    page.get_by_label("New value").fill("plenty")
    page.get_by_label("Reason").fill('a "tonic"')
    button(page, "Apply").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("plenty")
    page.get_by_label("New value").fill("9")
    button(page, "Apply").click()
    expect(card(page, "Bob").get_by_role("list")).to_contain_text("stamina: 9")
    button(page, "Skip Bob").click()
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    assert desk.read() == f'{DUEL}    set Bob.stamina = 9 "a ""tonic"""\n    master: skip Bob\n'
    button(page, "Play it out").click()
    expect(page.locator("#log .verdict")).to_be_visible()


def test_a_players_view_hides_secrets_and_outlasts_a_reload(desk, visit):
    page = visit(desk.address("referee"))
    expect(card(page, "Ann")).to_contain_text("feint left")
    page.get_by_label("View").select_option(label="Bob")
    expect(card(page, "Ann")).not_to_contain_text("feint left")
    page.reload()
    expect(card(page, "Ann")).to_contain_text("stamina")
    assert "feint left" not in page.content()
    desk.write("duel.fight", f"{DUEL}    Zed: wait\n")
    page.reload()
    button(page, "Show the master's view").click()
    page.get_by_role("button", name=re.compile("line 10.*Zed")).click()
    expect(page.locator("#editor .mark.error")).to_be_visible()
    assert page.locator("#text").evaluate("area => area.selectionStart") == len(DUEL) + 4


def test_manual_dice_are_asked_for_and_the_keyboard_is_enough(desk, visit):
    desk.write("duel.fight", f"dice manual\n{DUEL}")
    page = visit(desk.address("referee"))
    expect(button(page, "Jab")).to_be_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Jab":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Bob to roll d6")
    page.keyboard.type("5\n")
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    assert desk.read().endswith("    Bob: throw Jab -> Ann [5]\n")


def test_a_long_log_opens_at_its_end(desk, visit):
    desk.write("duel.fight", DUEL + "    Bob: wait\n    Ann: wait\n" * 30)
    page = visit(desk.address("referee"))
    expect(page.locator("#log .line").last).to_be_in_viewport()
    button(page, "Show earlier lines").click()
    expect(page.locator("#log .line").first).to_have_text("Fight 1: Ann vs Bob")

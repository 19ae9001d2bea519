"""The Hint button of the Referee pane."""

import re

import pytest

from web.mishaps import Mishaps
from web.serving import GAME
from web.test_weigh_and_print import SUDDEN
from web.using import button, come_back, expect

# Whoever is to throw wins with 2/3, so whoever waits is left with 1/3.
ANNS_PLAYS = [re.compile("throw Jab → Bob66.7%"), re.compile("wait33.3%")]


def plays(page):
    return page.locator("dialog .plays button")


def test_a_tap_on_a_hinted_play_makes_it_for_the_chosen_opener(desk, visit):
    desk.write("duel.fight", f'seed "test"\n{SUDDEN}')
    page = visit(desk.address("referee"))
    button(page, "Hint").click()
    expect(plays(page)).to_have_text(ANNS_PLAYS)
    page.get_by_label("Both sides play their best").check()
    expect(page.locator("dialog")).to_contain_text("both sides play their best.")
    expect(plays(page)).to_have_text(ANNS_PLAYS)
    button(page, "Close").click()
    page.locator(".openers").get_by_role("button", name="Bob").click()
    button(page, "Hint").click()
    expect(plays(page).first).to_contain_text("throw Jab → Ann")
    plays(page).last.click()
    expect(page.locator("#log .play")).to_have_text([re.compile("Bob.*wait")])
    expect(page.locator("#undo")).to_be_enabled()
    expect(page.locator("dialog")).to_be_hidden()


@pytest.mark.served
def test_a_late_hint_is_not_shown_and_an_outdated_one_is_not_played(desk, visit):
    desk.write("duel.fight", SUDDEN)
    page = visit(desk.address("referee"))
    line = Mishaps(page)
    line.plan("hint", "late")
    button(page, "Hint").click()
    line.wait_until_held()
    button(page, "Close").click()
    button(page, "wait").click()
    expect(page.locator("#prompt")).to_contain_text("Bob")
    button(page, "Hint").click()
    expect(plays(page).first).to_contain_text("throw Jab → Ann")
    line.release()
    expect(plays(page)).to_have_text([re.compile("→ Ann66.7%"), re.compile("wait33.3%")])
    later = f"{desk.read()}    Bob: wait\n    Ann: wait\n"
    desk.write("duel.fight", later)
    plays(page).last.click()
    expect(page.locator("#refused")).to_be_visible()
    assert desk.read() == later


@pytest.mark.served
def test_a_player_has_the_button_only_in_a_game_without_secrets(desk, visit):
    desk.write("duel.fight", SUDDEN)
    page = visit(desk.address("referee"))
    expect(button(page, "Hint")).to_be_visible()
    page.locator("#reader").select_option("fighter:Ann")
    expect(button(page, "wait")).to_be_visible()
    expect(button(page, "Hint")).to_be_hidden()
    desk.write("game.rules", GAME.replace(" [private]", ""))
    come_back(page)
    button(page, "Hint").click()
    expect(plays(page)).to_have_text(ANNS_PLAYS)

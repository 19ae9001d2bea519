"""The Referee pane on a bad connection, and under impatient fingers."""

from web.mishaps import Mishaps
from web.serving import DUEL
from web.using import button, come_back, expect

SECRET = "feint left"


def test_a_secret_goes_with_the_view_whatever_becomes_of_the_replies(desk, visit):
    page = visit(desk.address("referee"))
    mishaps, view = Mishaps(page), page.get_by_label("View")

    # A dialog that has been closed holds the secret too.
    button(page, "Override").click()
    page.get_by_label("Trait").select_option("plan")
    page.keyboard.press("Escape")
    mishaps.plan("fight", "cut")
    view.select_option(label="Bob")
    assert SECRET not in page.content()
    expect(page.locator("dialog input")).to_have_count(0)
    button(page, "Try again").click()
    expect(page.locator("#prompt")).to_have_text("Bob to move")

    mishaps.plan("fight", "late")
    view.select_option(label="Master")
    mishaps.wait_until_held()
    view.select_option(label="Bob")
    mishaps.release()
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    assert SECRET not in page.content()

    for question, name, prompt in (("override-form", "Override", "Bob to move"), ("move", "wait", "Ann to move")):
        view.select_option(label="Master")
        mishaps.plan(question, "late")
        button(page, name).click()
        mishaps.wait_until_held()
        view.select_option(label="Bob")
        mishaps.release()
        expect(page.locator("#prompt")).to_have_text(prompt)
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert (SECRET in page.content(), view.input_value()) == (False, "fighter:Bob")


def test_dice_typed_while_a_move_is_on_its_way_stay_for_the_next(desk, visit):
    page = visit(desk.address("referee"))
    mishaps, dice = Mishaps(page), page.get_by_label("Dice", exact=True)
    dice.fill("2")
    mishaps.plan("move", "late")
    button(page, "Jab").click()
    mishaps.wait_until_held()
    dice.fill("3")
    mishaps.release()
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    button(page, "Jab").click()
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    assert desk.read() == f"{DUEL}    Bob: throw Jab -> Ann [2]\n    Ann: throw Jab -> Bob [3]\n"
    expect(dice).to_have_value("")


def test_a_double_click_and_a_repeated_or_lost_message_act_once(desk, visit):
    page = visit(desk.address("referee"))
    mishaps, prompt = Mishaps(page), page.locator("#prompt")
    one, two = f"{DUEL}    Bob: wait\n", f"{DUEL}    Bob: wait\n    Ann: wait\n"
    button(page, "wait").dblclick(delay=60)
    expect(prompt).to_have_text("Ann to move")
    assert desk.read() == one
    for kind in ("twice", "lost", "cut"):
        mishaps.plan("move", kind)
        button(page, "wait").click()
        expect(prompt).to_have_text("Bob to move")
        expect(page.locator("#refused")).to_be_hidden()
        assert desk.read() == two
        button(page, "Undo").dblclick(delay=60)
        expect(prompt).to_have_text("Ann to move")
        assert desk.read() == one
    button(page, "Redo").click()
    expect(prompt).to_have_text("Bob to move")


def test_a_change_that_stays_unanswered_is_not_made_twice(desk, visit):
    page = visit(desk.address("referee"))
    mishaps = Mishaps(page)

    def lose_both_replies(question, name):
        mishaps.plan(question, "late lost")
        button(page, name).click()
        mishaps.wait_until_held()
        mishaps.plan(question, "cut")
        mishaps.release()
        expect(page.get_by_role("alert").filter(has_text="not known whether this was saved")).to_be_visible()

    # The user does it again, does something else, or comes back to the window.
    button(page, "Override").click()
    page.get_by_label("New value").fill("9")
    lose_both_replies("override", "Apply")
    button(page, "Apply").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    lose_both_replies("move", "wait")
    button(page, "Jab").click()
    expect(page.locator("#noted")).to_contain_text("saved after all")
    expect(page.locator("#prompt")).to_have_text("Ann to move")
    lose_both_replies("move", "wait")
    come_back(page)
    expect(page.locator("#prompt")).to_have_text("Bob to move")
    assert desk.read() == f"{DUEL}    set Bob.stamina = 9\n    Bob: wait\n    Ann: wait\n"

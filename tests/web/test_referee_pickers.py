"""Dice, orders, posts and long spellbooks in the Referee pane, with no syntax typed."""

from web.fights import BURNING, HOGWARTS
from web.mishaps import Mishaps
from web.serving import DUEL, GAME
from web.using import button, expect

NO_CLIPBOARD = """
    const clipboard = navigator.clipboard;
    window.pasted = () => clipboard.readText();
    delete Navigator.prototype.clipboard;
"""


def test_typed_dice_are_neither_made_up_nor_dropped(desk, visit):
    desk.write("duel.fight", HOGWARTS)
    page = visit(desk.address("referee"))
    mishaps, dice, dialog = Mishaps(page), page.get_by_label("Dice", exact=True), page.get_by_role("dialog")
    dice.fill("9 3")
    button(page, "Stupefy").click()
    expect(page.locator("#prompt")).to_have_text("Draco to answer")
    expect(dice).to_have_value("3")
    button(page, "take").click()
    expect(dialog).to_contain_text("No die is rolled for 3")
    page.keyboard.press("Escape")
    dice.fill("10")
    button(page, "dodge").click()
    expect(page.locator("#prompt")).to_have_text("Draco to move")

    dice.fill("6")
    button(page, "Twin").click()
    expect(dialog).to_contain_text("Draco to roll 2d6")
    mishaps.plan("move", "lost")
    dialog.get_by_role("button", name="2", exact=True).click()
    expect(page.locator("#prompt")).to_have_text("Harry to answer")
    page.get_by_label("Ask me for each roll").check()
    button(page, "dodge").click()
    expect(dialog).to_contain_text("Harry to roll d10")
    dialog.get_by_role("button", name="7", exact=True).click()
    expect(dialog).to_be_hidden()
    played = [line.strip() for line in desk.read().removeprefix(HOGWARTS).splitlines()]
    assert played[1:] == ["Draco: dodge [10]", "Draco: cast Twin -> Harry [6, 2]", "Harry: dodge [7]"]


def test_orders_and_overrides_in_a_turn_at_a_question_and_after_the_verdict(desk, visit):
    desk.write("duel.fight", BURNING)
    page = visit(desk.address("referee"))
    mishaps, queue = Mishaps(page), page.locator("#queued li")

    def override(fighter, trait, value):
        button(page, "Override").click()
        page.get_by_label("Fighter").select_option(fighter)
        page.get_by_label("Trait").select_option(trait)
        box = page.get_by_label("New value")
        box.fill(value) if value.isdigit() else box.select_option(value)
        mishaps.plan("override", "twice")
        button(page, "Apply").click()
        expect(page.get_by_role("dialog")).to_be_hidden()

    override("Draco", "hp", "20")
    expect(page.locator(".deciding")).to_contain_text("20 of 100 hp")
    page.get_by_label("Dice", exact=True).fill("5")
    button(page, "Scorch").click()
    expect(page.locator("#prompt")).to_have_text("Harry to answer")
    override("Draco", "dead", "yes")
    button(page, "Join").click()
    page.get_by_label("Newcomer").select_option("Ron")
    button(page, "Apply").click()
    expect(queue).to_have_count(2)
    expect(page.locator("#prompt")).to_have_text("Harry to answer")
    queue.last.get_by_role("button").click()
    expect(queue).to_have_count(1)
    page.get_by_label("Dice", exact=True).fill("10")
    button(page, "dodge").click()
    expect(page.locator("#prompt")).to_contain_text("Harry wins")
    override("Draco", "dead", "no")
    expect(page.locator("#prompt")).to_contain_text("Harry wins")
    assert desk.read().endswith("\n\nset Draco.dead = no\n")


def test_a_pasted_post_is_shown_as_understood_and_a_new_fight_has_the_newest_fighter(desk, visit):
    page = visit(desk.address("referee"))
    button(page, "Paste a post").click()
    page.get_by_label("Who wrote it").select_option("Ann")
    page.locator("dialog textarea").fill("The <b>crowd</b> roars\nthrow Jab")
    expect(page.locator(".readings li").last).to_have_text("waits for its time Ann: throw Jab")
    expect(page.locator(".readings li").first).to_contain_text("cannot be played The <b>crowd</b> roars")
    assert "`" not in page.get_by_role("dialog").inner_text()
    page.get_by_label("Leave out").check()
    button(page, "Play it").click()
    button(page, "Withdraw: Ann: throw Jab").click()
    expect(page.locator("#queued")).to_be_hidden()
    assert desk.read() == DUEL

    desk.write("game.rules", f"{GAME}fighter Cid\n")
    for name in ("New fight", "Cid: side 1", "Ann: side 2"):
        button(page, name).click()
    page.get_by_label("Title").fill("Rematch")
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ann is still in fight 1")
    page.get_by_label("Break off").check()
    button(page, "Start").click()
    expect(page.locator("#fight-title")).to_contain_text("Rematch")
    assert desk.read() == f'{DUEL}\nfight Cid vs Ann:\n    title "Rematch"\n'


def test_each_copy_has_what_is_new_even_with_no_clipboard_interface(desk, visit):
    desk.write("duel.fight", f"{HOGWARTS}    Harry: cast Expelliarmus [6]\n")
    page = visit(desk.address("referee"), script=NO_CLIPBOARD)
    mishaps = Mishaps(page)

    def copy():
        button(page, "Copy as forum post").click()
        expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Copied")
        page.keyboard.press("Escape")
        return page.evaluate("pasted()")

    assert "casts Expelliarmus" in copy()
    button(page, "Skip Draco").click()
    expect(page.locator("#prompt")).to_have_text("Harry to move")
    mishaps.plan("post", "lost")
    button(page, "Copy as forum post").click()
    expect(page.locator("#refused")).to_be_visible()
    second = copy()
    assert ("casts Expelliarmus" in second, "Draco loses the wand" in second) == (False, True)
    assert copy() == second


def test_a_hundred_spells_on_a_phone(desk, visit):
    names = [f"Charm {first}{second}" for first in "ABCDEFGHIJ" for second in "klmnopqrst"]
    table = "    roll: d10\n    1-9: fails\n    10: knocks down\n"
    book = "".join(f"spell {name}:\n    year: {7 if name == 'Charm Jk' else 1}\n{table}" for name in names)
    desk.write("duel.fight", HOGWARTS.replace("spell Twin", f"{book}spell Twin") + "    Harry: pass\n")
    page = visit(desk.address("referee"), phone=True)
    mishaps, last_line = Mishaps(page), page.locator("#log .line").last

    def assert_result_and_moves_are_in_sight():
        for one in (last_line, page.locator("#prompt"), page.locator(".move").first):
            expect(one).to_be_in_viewport()
            box = one.bounding_box()
            assert one.evaluate(
                "(node, at) => node.contains(document.elementFromPoint(...at))", [box["x"] + 20, box["y"] + 10]
            )

    assert_result_and_moves_are_in_sight()
    mishaps.plan("why-not", "cut")
    page.get_by_label("Find a move").fill("charm jk")
    mishaps.wait_until_met()
    expect(page.locator(".absent li")).to_have_count(1)
    page.get_by_label("Find a move").fill("harm jk")
    expect(page.locator(".absent li")).to_contain_text("year 7")
    page.get_by_label("Find a move").fill("")
    page.get_by_label("Dice", exact=True).fill("1")
    button(page, "Charm Jt").tap()
    expect(page.locator("#prompt")).to_have_text("Harry to answer")
    assert_result_and_moves_are_in_sight()
    button(page, "take").tap()
    button(page, "pass").tap()
    expect(page.locator("#prompt")).to_have_text("Draco to move")
    expect(page.locator(".move").first).to_have_text("Charm Jt")
    assert_result_and_moves_are_in_sight()

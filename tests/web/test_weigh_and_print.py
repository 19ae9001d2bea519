"""What Weigh and Print show is of the chosen file, as it stands, in the chosen language."""

import re

import pytest

from web.mishaps import Mishaps
from web.serving import DUEL, FIGHTERS, GAME
from web.using import button, come_back, expect, open_pane, pick_file

# One hit decides and half of the throws hit, so whoever is to move wins with 1/2 + 1/8 + … = 2/3.
SUDDEN = 'use "game.rules"\nfighter Ann, Анна:\n    stamina: 2\nfighter Bob, Боб:\n    stamina: 2\nfight Ann vs Bob:\n'
ANN_TO_MOVE = [re.compile("Ann wins66.7%"), re.compile("Bob wins33.3%")]
BOB_TO_MOVE = [re.compile("Ann wins33.3%"), re.compile("Bob wins66.7%")]


def odds(page):
    return page.locator("#odds .measure:visible")


def paper(page):
    return page.frame_locator("#paper").locator("body")


def test_the_figures_have_names_as_text(desk, visit):
    name = "<b>A</b><img src=x onerror=alert(1)>"
    desk.write("duel.fight", SUDDEN.replace("Ann", f'"{name}"'))
    page = visit(desk.address("weigh"))
    button(page, "Draw the map").click()
    expect(page.locator("#odds :is(.caption, .chance)")).to_have_text([f"{name} wins", "66.7%", "Bob wins", "33.3%"])
    expect(page.locator(".heat td[title]")).to_have_text(["67", "67"])
    page.locator(".heat td[title]").first.click()
    expect(page.locator(".told")).to_contain_text(name)
    expect(page.locator("main img")).to_have_count(0)

    open_pane(page, "Print")
    expect(paper(page)).to_contain_text("A trick does what its table says.")
    page.get_by_label("Document").select_option("cards")
    expect(paper(page)).to_contain_text(name)
    expect(paper(page).locator("img")).to_have_count(0)
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.suggested_filename == "duel - Cards.html"
    assert "&lt;b&gt;A" in download.value.path().read_text(encoding="utf-8")


def test_odds_are_never_shown_under_another_files_name(desk, visit):
    desk.write("duel.fight", SUDDEN)
    desk.write("later.fight", f"{SUDDEN}    Ann: throw Jab -> Bob [1]\n")
    page = visit(desk.address("weigh"))
    line = Mishaps(page)
    expect(odds(page)).to_have_text(ANN_TO_MOVE)
    line.plan("outline", "late and lost")
    pick_file(page, desk.named("later.fight"))
    line.wait_until_held()
    assert odds(page).count() == 0
    line.release()
    line.plan("odds", "late")
    button(page, "Try again").click()
    line.wait_until_held()
    pick_file(page, desk.named("duel.fight"))
    expect(odds(page)).to_have_text(ANN_TO_MOVE)
    line.release()
    expect(odds(page)).to_have_text(ANN_TO_MOVE)


def test_the_odds_follow_a_move_made_elsewhere_and_the_end_of_the_fight(desk, visit):
    desk.write("duel.fight", SUDDEN)
    page = visit(desk.address("weigh"))
    expect(odds(page)).to_have_text(ANN_TO_MOVE)
    desk.write("duel.fight", f"{SUDDEN}    Ann: throw Jab -> Bob [1]\n")
    come_back(page)
    expect(odds(page)).to_have_text(BOB_TO_MOVE)
    assert desk.change("auto").status == 200
    come_back(page)
    expect(page.locator("#fight-over")).to_contain_text(re.compile("The fight is over. (Ann|Bob) wins"))
    expect(odds(page)).to_have_count(0)
    button(page, "Work out the chances").click()
    expect(odds(page)).to_have_text(BOB_TO_MOVE)


def test_a_job_goes_on_through_a_change_of_language_and_comes_back_after_a_reload(desk, visit):
    desk.write("duel.fight", SUDDEN)
    page = visit(desk.address("weigh"))
    line = Mishaps(page)
    line.plan("balance", "late")
    button(page, "Draw the map").click()
    line.wait_until_held()
    line.plan("start", "late")
    page.locator("#lang").select_option("ru")
    line.wait_until_met()
    page.wait_for_timeout(500)
    line.release()
    expect(page.locator(".heat tbody th")).to_have_text(["1 Анна", "2 Боб"])
    assert line.count("balance") == 1
    page.reload()
    expect(page.locator(".heat tbody th")).to_have_text(["1 Анна", "2 Боб"])


def test_long_work_shows_progress_leaves_the_page_usable_and_can_be_cancelled(desk, visit, transport):
    crowd = "".join(f"fighter F{number}:\n    stamina: {40 + number}\n" for number in range(100))
    desk.write("game.rules", GAME + crowd)
    page = visit(desk.address("weigh", "game.rules"))
    button(page, "Draw the map").click()
    expect(page.locator("#balance progress")).to_have_attribute("max", re.compile(r"\d\d+"))
    line = Mishaps(page)
    if transport == "serve":
        line.plan("job", "cut")
        line.wait_until_met()
    open_pane(page, "Print")
    expect(paper(page)).to_contain_text("Jab")
    open_pane(page, "Weigh")
    expect(page.locator("#balance progress")).to_have_attribute("max", re.compile(r"\d\d+"))
    assert line.count("balance") == {"serve": 0, "file": 1}[transport]
    button(page, "Cancel").click()
    expect(page.locator("#balance")).to_contain_text("Cancelled")
    page.reload()
    expect(button(page, "Draw the map")).to_be_visible()


def test_a_file_with_no_system_is_weighed_and_printed_through_its_user(desk, visit):
    desk.write("tricks.rules", "trick Hook:\n    roll: d4\n    1-2: misses\n    3-4: hurts 4\n")
    desk.write("duel.fight", f'use "tricks.rules"\n{SUDDEN}')
    page = visit(desk.address("weigh", "tricks.rules"))
    expect(odds(page)).to_have_text(ANN_TO_MOVE)
    expect(page.locator("#weigh-through")).to_contain_text("duel.fight")
    open_pane(page, "Print")
    expect(paper(page)).to_contain_text("Hook")


@pytest.mark.parametrize("wrong", ["Zed: wait", "Bob: throw Jab -> Ann [9]"])
def test_printing_a_fight_with_a_mistake_leads_to_its_line(desk, visit, wrong):
    page = visit(desk.address("print"))
    expect(paper(page)).to_contain_text("Jab")
    desk.write("duel.fight", f"{DUEL}    {wrong}\n")
    page.get_by_label("Document").select_option("cards")
    page.get_by_role("button", name=re.compile("line 10")).click()
    expect(page.locator("#editor .mark.error")).to_be_visible()


def test_the_kit_is_offered_and_only_the_masters_papers_have_the_notes(desk, visit):
    desk.write("game.rules", 'use schools\nitem Key:\n    notes: "in the mill"\nfighter Ann:\n    hits: 3\n')
    page = visit(desk.address("print", "game.rules"))
    expect(paper(page)).to_have_class("book")
    expect(paper(page)).not_to_contain_text("in the mill")
    expect(page.get_by_label("Layout")).to_be_hidden()
    page.get_by_label("Document").select_option(label="Master's rulebook")
    expect(paper(page)).to_contain_text("in the mill")
    page.get_by_label("Document").select_option(label="Rules on one page")
    expect(paper(page)).to_have_class(re.compile("summary"))
    page.get_by_label("Document").select_option(label="Loot")
    expect(paper(page).locator("article")).to_have_text([re.compile(r"^\s*item\s+Key\s*$")])
    page.get_by_label("Layout").select_option(label="Save paper")
    expect(paper(page)).to_have_class("cards packed")
    page.get_by_label("Document").select_option(label="Master's sheet")
    expect(paper(page)).to_contain_text("in the mill")


def test_a_late_document_is_not_shown_in_place_of_the_chosen_one(desk, visit):
    page = visit(desk.address("print"))
    line = Mishaps(page)
    line.plan("paper", "late")
    page.get_by_label("Document").select_option("cards")
    line.wait_until_held()
    expect(page.locator("#print-now")).to_be_disabled()
    page.get_by_label("Document").select_option("book")
    line.release()
    expect(paper(page)).to_have_class("book")
    paper(page).locator("nav a").last.click()
    page.wait_for_timeout(300)
    expect(paper(page)).to_have_class("book")


def test_ctrl_p_prints_the_document_from_any_pane(desk, visit):
    # The frame runs no script, so it is given its `print` from outside as it loads.
    spy = """document.addEventListener("load", ({ target: frame }) => {
        if (frame.id !== "paper") return;
        frame.contentWindow.print = () => (document.title = frame.contentDocument.body.className);
    }, true)"""
    page = visit(desk.address("referee"), script=spy)
    expect(page.locator("html")).to_have_attribute("data-ready", "")
    page.keyboard.press("ControlOrMeta+p")
    expect(page).to_have_title("book")


def test_referee_goes_to_a_fight_of_the_chosen_game(desk, visit):
    desk.write("second.rules", GAME)
    desk.write("third.rules", GAME)
    desk.write("z.fight", FIGHTERS.replace("game.rules", "second.rules"))
    page = visit(desk.address("referee"))
    pick_file(page, desk.named("second.rules"))
    open_pane(page, "Referee")
    expect(page.locator("#file")).to_have_value(desk.named("z.fight"))
    pick_file(page, desk.named("third.rules"))
    open_pane(page, "Referee")
    expect(page.locator("#obstacle")).to_contain_text("No fight uses these rules yet")


def test_of_two_languages_chosen_the_later_stands_and_a_failed_one_is_not_shown_as_chosen(desk, visit):
    page = visit(desk.address("print"))
    line = Mishaps(page)
    line.plan("start", "late")
    page.locator("#lang").select_option("ru")
    line.wait_until_held()
    page.locator("#lang").select_option("en")
    line.release()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    line.plan("start", "cut")
    page.locator("#lang").select_option("ru")
    expect(page.locator("#notice")).to_be_visible()
    expect(page.locator("#lang")).to_have_value("en")


@pytest.mark.served
def test_the_book_warns_of_a_rule_that_it_cannot_put_in_words(desk, visit):
    desk.write("duel.fight", "use hogwarts\nrule luck:\n    after round ends:\n        let throw = roll d6\n")
    page = visit(desk.address("print"))
    expect(page.locator("#print-warnings li")).to_have_count(1)
    page.locator("#document").select_option("cards")
    expect(page.locator("#paper")).to_be_visible()
    expect(page.locator("#print-warnings")).to_be_hidden()

"""The editor's keys and marks, and what the Write pane tells of the text."""

import random

from web.mishaps import Mishaps
from web.serving import DUEL, GAME
from web.using import button, expect, type_at_the_end

# Where the last such word starts on the screen, in the coloured lines.
_PLACE_OF = """(word) => {
    const span = [...document.querySelectorAll("#editor .lines span")].findLast((one) => one.textContent === word);
    span.scrollIntoView({ block: "center" });
    const { left, top, height } = span.getClientRects()[0];
    return [left + 1, top + height / 2];
}"""
_TYPE = "(area, text) => { area.value = text; area.dispatchEvent(new InputEvent('input')) }"
_SHOWN = """(lines) => [
    [...lines.children].flatMap((block) => [...block.childNodes])
        .map((one) => one.data ?? `${one.textContent}\\n`).join(""),
    [...lines.querySelectorAll("[data-line]")].map((row) => [Number(row.dataset.line), row.textContent]),
]"""


def test_keys_indent_undo_and_leave(desk, visit):
    page = visit(desk.address("write"))
    text = page.locator("#text")
    type_at_the_end(page, "fighter Cid:\nstamina: 1\n")
    expect(text).to_have_value(f"{DUEL}fighter Cid:\n    stamina: 1\n    ")
    for key in ("Shift+Tab", "Shift+ArrowUp", "Tab"):
        page.keyboard.press(key)
    expect(text).to_have_value(f"{DUEL}fighter Cid:\n        stamina: 1\n")
    page.keyboard.press("ControlOrMeta+z")
    expect(text).to_have_value(f"{DUEL}fighter Cid:\n    stamina: 1\n")
    # Ctrl+Shift+Z with a Russian layout.
    text.dispatch_event("keydown", {"key": "Я", "code": "KeyZ", "ctrlKey": True, "shiftKey": True})
    expect(text).to_have_value(f"{DUEL}fighter Cid:\n        stamina: 1\n")
    page.keyboard.press("Escape")
    page.keyboard.press("Shift+Tab")
    expect(button(page, "Find and replace")).to_be_focused()
    while button(page, "Undo the edit").is_enabled():
        button(page, "Undo the edit").click()
    expect(text).to_have_value(DUEL)
    expect(page.locator("#saved")).to_have_text("Saved")


def test_a_phones_keyboard_composes_russian_and_a_tap_lands_on_the_letter_under_it(desk, visit):
    wrapped = "".join(f"# {'🎲 длинное слово ' * size}\t{'x' * 7 * size}   \n" for size in range(12))
    desk.write("duel.fight", f"{wrapped}{DUEL}")
    page = visit(desk.address("write"), phone=True, locale="ru")
    button(page, "Текст").tap()
    type_at_the_end(page, "")
    keyboard = page.context.new_cdp_session(page)
    for part in ("б", "бо", "бое"):
        keyboard.send("Input.imeSetComposition", {"text": part, "selectionStart": 1, "selectionEnd": 1})
        expect(page.locator("#editor [data-line]").last).to_have_text(part)
    keyboard.send("Input.insertText", {"text": "боец"})
    expect(page.locator("#editor .keyword").last).to_have_text("боец")
    page.mouse.click(*page.evaluate(_PLACE_OF, "throw"))
    assert page.locator("#text").evaluate("area => area.value.slice(area.selectionStart)").startswith("throw Jab")


def test_find_and_replace(desk, visit):
    desk.write("duel.fight", f"{DUEL}# Ёж, еж и $&.")
    page = visit(desk.address("write"))
    type_at_the_end(page, "")
    page.keyboard.press("ControlOrMeta+f")
    page.keyboard.type("ёж")
    expect(page.locator("#editor .found")).to_have_text("Ёж")
    page.keyboard.press("Enter")
    expect(page.locator("#find-count")).to_have_text("2 / 2")
    page.get_by_label("Replace with").fill("$&")
    button(page, "Replace").click()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# Ёж, $& и $&.")
    page.locator("#find").fill("$&")
    page.get_by_label("Replace with").fill("$$")
    button(page, "All").click()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# Ёж, $$ и $$.")
    button(page, "Undo the edit").click()
    expect(page.locator("#text")).to_have_value(f"{DUEL}# Ёж, $& и $&.")


def test_a_mistake_at_the_end_of_a_long_file_is_marked_and_reached(desk, visit):
    desk.write("game.rules", GAME + "# note\n" * 3000 + 'trick "🎲":\n    roll: d6\n    1-6: misses "🎲", hurst 1\n')
    page = visit(desk.address("write", "game.rules"))
    page.locator("#mistakes button").first.click()
    expect(page.locator("#editor .mark").first).to_be_in_viewport()
    marked = page.locator("#editor .mark").first.text_content()
    assert page.locator("#text").evaluate("area => area.value.slice(area.selectionStart)").startswith(marked)


def test_renaming_what_a_fight_uses_shows_the_file_that_it_breaks(desk, visit):
    desk.write("quiet.fight", 'use "game.rules"\nfighter Cid\n')
    page = visit(desk.address("write", "game.rules"))
    line = Mishaps(page)
    expect(page.locator("#verdict")).to_have_text("No mistakes")
    line.plan("check-user", "late")
    page.locator("#text").fill(GAME.replace("Jab", "Hook"))
    line.wait_until_held()
    expect(page.locator("#verdict")).to_have_text("Checking other files…")
    line.release()
    expect(page.locator("#verdict")).to_have_text("Errors in duel.fight")
    expect(page.locator("#mistakes li")).to_contain_text(["duel.fight:9"])

    line.plan("check", "cut")
    page.locator("#text").fill(GAME + "\n")
    expect(page.locator("#verdict")).to_have_text("Not checked")
    line.plan("check-user", "late")
    page.locator("#text").fill(GAME.replace("Jab", "Hook"))
    line.wait_until_held()
    page.locator("#text").fill(GAME)
    line.release()
    expect(page.locator("#verdict")).to_have_text("No mistakes")
    expect(page.locator("#mistakes li")).to_have_count(0)


def test_chances_start_from_the_first_year_that_can_cast_the_spell(desk, visit):
    spell = "spell Gale:\n    year: 4\n    roll: d10 + year\n    2-8: fails\n    9-12: hits\n    13-17: knocks down\n"
    desk.write("mine.rules", f"use hogwarts.core\n{spell}")
    page = visit(desk.address("write", "mine.rules"))
    # d10 + 4 is 5 to 14, and d10 + 7 is 8 to 17.
    expect(page.locator("#tiers .chance")).to_have_text(["40%", "40%", "20%"])
    page.locator("#tiers select").select_option("year 7")
    expect(page.locator("#tiers .chance")).to_have_text(["10%", "40%", "50%"])


def test_the_coloured_lines_keep_to_the_text_through_any_edits(desk, visit):
    page = visit(desk.address("write"))
    expect(page.locator("#text")).to_have_value(DUEL)
    chance, lines = random.Random(1), []
    for step in range(60):
        start = chance.choice([0, len(lines), chance.randint(0, len(lines))])
        gone, come = (chance.choice([0, 0, 1, 2, 30, 130]) for _ in "ab")
        lines[start : start + gone] = [chance.choice(["", "use x", f"# {step} " * 30]) for _ in range(come)]
        page.locator("#text").evaluate(_TYPE, "\n".join(lines))
        shown, numbers = page.locator("#editor .lines").evaluate(_SHOWN)
        assert shown == "\n".join(lines) + "\n"
        assert all(text == (lines or [""])[number - 1] for number, text in numbers)

"""Several open fights in the Referee pane, with a thing that changes hands and the characters' state."""

import pytest

from web.fights import SCHOOLS
from web.test_looks import assert_sound
from web.test_refereeing import Pane
from web.using import button, expect, open_pane

DAY = SCHOOLS.replace(
    "fight Robber", "fighter Yaga:\n    hits: 3\n    attacks: Sun 1\nfighter Finist:\n    hits: 3\nfight Robber"
)
DAY += "    Robber: attack Shadow 2\n    Ivan: take\n    Ivan: take\n"
TWO = DAY + "fight Yaga vs Marya:\n"


def test_a_copied_post_tells_one_fight_and_remembers_each(tmp_path):
    ask = Pane(tmp_path, TWO)
    ask("move", line="Yaga: attack Sun 1")
    first = ask("post", format="text", span="new", reader="players", fight="1")
    second = ask("post", format="text", span="new", reader="players", fight="2", since=first["mark"])
    assert ["Robber" in one["posts"][0] for one in (first, second)] == [True, False]
    assert "Yaga attacks" in second["posts"][0]
    ask("move", line="Ivan: pass", fight="1")
    [third] = ask("post", format="text", span="new", reader="players", fight="1", since=second["mark"])["posts"]
    assert third.strip().startswith("Ivan passes.")


def test_a_pasted_post_finds_its_fight_and_a_busy_fighter_starts_no_other(tmp_path):
    ask = Pane(tmp_path, TWO)
    assert [one["written"] for one in ask("read-post", line="Ivan: pass\nYaga: pass")["lines"]] == [
        "Ivan: pass",
        "Yaga: pass",
    ]
    assert ask("line", line="Ivan: pass")["fight"]["number"] == 1
    assert ask("start-fight", sides=[["Ivan"], ["Finist"]])["diagnostics"][0]["code"] == "still-fighting"
    assert ask("order", order="give", values=["Old Banner"], targets=["Finist"])["notes"] == [
        "Finist receives Old Banner."
    ]


def test_the_characters_keep_their_secrets(tmp_path):
    ask = Pane(tmp_path, TWO)
    seen = [str(ask("characters", reader=reader)) for reader in ("master", "fighter:Ivan", "fighter:Yaga", "players")]
    assert ["Fang" in one for one in seen] == [True, True, False, False]


@pytest.mark.served
def test_two_fights_on_a_phone(desk, visit):
    desk.write("duel.fight", DAY)
    page = visit(desk.address("referee"), phone=True)
    prompt, dialog = page.locator("#prompt"), page.locator("#dialog")
    button(page, "New fight").tap()
    expect(dialog.get_by_text("in fight 1")).to_have_count(2)
    for name, side in (("Yaga", 1), ("Marya", 2)):
        dialog.locator(f'[data-name="{name}"][data-side="{side}"]').tap()
    button(dialog, "Start").tap()
    expect(prompt).to_have_text("Yaga to move")
    button(page, "1. Robber — Ivan").tap()
    expect(prompt).to_have_text("Ivan to move")
    assert_sound(page)
    page.reload()
    expect(prompt).to_have_text("Ivan to move")
    desk.write("duel.fight", desk.read("duel.fight") + "    Yaga: pass\n")  # Another master's move costs no tap here.
    button(page, "pass").tap()
    expect(prompt).to_have_text("Robber to move")
    button(page, "Hand over").tap()
    dialog.get_by_label("To").select_option("Finist")
    button(dialog, "Apply").tap()
    expect(page.locator("#log")).to_contain_text("Ivan hands Wolf's Fang to Finist.")
    expect(page.locator("#log")).not_to_contain_text("Yaga")
    button(page, "Characters").tap()
    expect(dialog.locator("article", has_text="Finist")).to_contain_text("Wolf's Fang")
    page.keyboard.press("Escape")
    button(page, "All fights").tap()
    button(dialog, "2. Yaga — Marya").tap()
    expect(prompt).to_have_text("Marya to move")


@pytest.mark.served
def test_each_open_fight_can_be_weighed(desk, visit):
    desk.write("duel.fight", DAY.replace("Finist:\n    hits: 3", "Finist:\n    hits: 1") + "fight Yaga vs Finist:\n")
    page = visit(desk.address("weigh"), phone=True)
    chances = page.locator("#odds .work")
    expect(chances).to_contain_text("Yaga")
    page.get_by_label("Which fight").select_option("1")
    expect(chances).to_contain_text("Exact odds")
    expect(chances).not_to_contain_text("Yaga")
    assert_sound(page)
    open_pane(page, "Referee")
    expect(page.locator("#prompt")).to_have_text("Ivan to move")

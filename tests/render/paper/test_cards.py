"""The cards: what each fighter holds and knows after the story, on pages that a browser prints."""

import re

import pytest

from render.readers import HOSTILE, duelscript, page_of, printed, tags_in, text_in

SHEETS = """use schools
fighter Ivan:
    hits: 6
    attacks: Sun 2
    defences: Storm 1
    amulets: Red Thread, Wolf's Fang, Wolf's Fang
    fates: Bane of Silver, Child of Night
fighter Marya:
    hits: 4
    attacks: Sun 5, Storm 5
"""
BLOW = (
    f"{SHEETS}fight Marya vs Ivan:\n    Marya: attack Storm 5\n    Ivan: defend Storm 1\n    Ivan: amulet Red Thread\n"
)
OVER = f"{BLOW}    Ivan: surrender\nmaster: give Ball Lightning -> Ivan\n"


def cards_in(text, *flags):
    """Each card's name and lines."""
    page = page_of(printed("cards", text, *flags), "html")
    return [[text_in(part).strip() for part in card if part.tag != "header"] for card in page.iter("article")]


def card(text, name, *flags):
    return next(lines for lines in cards_in(text, *flags) if lines[0] == name)[1:]


def test_a_fighter_gets_a_card_for_each_thing_held_and_known_after_the_story():
    assert [lines[0] for lines in cards_in(OVER, "--for", "Ivan")] == [
        *("Ivan", "Sun 2", "Storm 1", "Ball Lightning", "Wolf's Fang", "Wolf's Fang", "Bane of Silver")
    ]
    assert [lines[0] for lines in cards_in(OVER, "--for", "marya")] == ["Marya", "Sun 5", "Storm 5"]
    assert "Child of Night" not in printed("cards", OVER)


def test_a_revealed_fate_gets_a_card():
    text = f"{OVER}master: reveal Child of Night -> Marya\n"
    assert "This fate is yours." not in card(text, "Child of Night", "--for", "Marya")
    assert "This fate is yours." in card(text, "Bane of Silver")


def test_in_an_open_fight_what_is_lost_is_ticked_and_after_it_restored():
    assert card(BLOW, "Ivan")[:2] == ["Hits: 2 of 6", "☒☒☒☒☐☐" + "☐☐☐☐☐☐" * 5]
    assert card(BLOW, "Storm 1")[-1] == "☒☐☐☐☐☐ spent in the fight"
    assert card(OVER, "Ivan")[:2] == ["Hits: 6 of 6", "☐☐☐☐☐☐" * 6]
    assert card(OVER, "Storm 1")[-1] == "☐☐☐☐☐☐ spent in the fight"
    assert card(OVER, "Wolf's Fang")[-1] == card(OVER, "Ball Lightning")[-1] == "☐ spent for good"


def test_wounds_that_stay_are_on_the_sheet():
    assert card(OVER, "Ivan", "--option", "wounds=stay")[:2] == ["Hits: 2 of 6", "☒☒☒☒☐☐"]


def stoppers(text, name, *flags):
    return [line.removeprefix("• ") for line in card(text, name, *flags) if line.startswith("•")]


def test_an_attack_says_what_stops_it_as_the_rulebooks_example_does():
    assert stoppers(SHEETS, "Sun 2") == ["Sun 2–5", "Storm 1–5", "Shadow 3–5"]
    assert stoppers(SHEETS, "Sun 5") == ["Sun 5", "Storm 4–5", "Shadow: none"]
    assert stoppers(SHEETS, "Солнце 2", "--lang", "ru") == ["Солнце 2–5", "Буря 1–5", "Тень 3–5"]


def test_what_stops_an_attack_follows_the_options_even_with_no_defence_declared():
    text = "use schools.core\nattack Gale:\n    school: Storm\n    level: 3\n"
    assert stoppers(text, "Gale") == ["Sun 4–5", "Storm 3–5", "Shadow 2–5"]
    assert stoppers(text, "Gale", "--option", "schools=ladder") == ["Sun 4–5", "Storm 3–5", "Shadow 4–5"]


def test_what_stops_an_attack_follows_house_rules():
    harder = "rule harder:\n    after level needed:\n        add 1 to value\n"
    assert stoppers(SHEETS + harder, "Sun 2") == ["Sun 3–5", "Storm 2–5", "Shadow 4–5"]
    gap = "rule gap:\n    after stops:\n        if defence.school = Sun and defence.level = 4: return no\n"
    assert stoppers(SHEETS + gap, "Sun 2")[0] == "Sun: Sun 2, Sun 3, Sun 5"


def test_a_house_rules_traits_and_fields_are_printed_unless_secret():
    house = """kind potion:
    doses: number = 3
potion Tonic
fighter:
    potions: list of potion [private] = Tonic
    debt: number [secret] = 77
"""
    assert "Potions: Tonic" in card(SHEETS + house, "Marya")
    assert card(SHEETS + house, "Tonic") == ["Doses: 3"]
    assert not [line for line in card(SHEETS + house, "Marya") if "77" in line]


def test_a_wizard_gets_the_spells_of_their_year_with_their_own_chances():
    spells = "".join(
        f"spell {name}:\n    year: {year}\n    roll: d6 + year\n    4 or less: fails\n    5-8: hits\n    9+: disarms\n"
        for name, year in (("Spark", 1), ("Blaze", 4))
    )
    text = f"use hogwarts.core\n{spells}fighter Ann:\n    year: 3\n"
    assert "Blaze" not in printed("cards", text)
    assert re.findall(r"(?:fails|hits|disarms)([\d.]+%)", card(text, "Spark")[0]) == ["16.7%", "66.7%", "16.7%"]


@pytest.mark.parametrize("name", HOSTILE[:4])
def test_users_text_stays_text_and_the_page_needs_no_other_file(name):
    text = (
        'kind toy\ntoy "NAME":\n    text: "NAME"\nfighter:\n    toys: list of toy\nfighter "NAME":\n    toys: "NAME"\n'
    )
    markup = printed("cards", text.replace("NAME", name), "--for", name)
    page, harmless = page_of(markup, "html"), page_of(printed("cards", text), "html")
    assert tags_in(page) == tags_in(harmless)
    assert text_in(page) == text_in(harmless).replace("NAME", name)
    assert not re.search(r"<link|<script|<img|@import|url\(", markup)


def test_a_story_that_fails_leaves_the_old_page(tmp_path):
    page = tmp_path / "cards.html"
    page.write_text("old")
    assert duelscript("cards", "-", "-o", page, text=f"{BLOW}    Marya: pass\n").exit_code == 1
    assert page.read_text() == "old"


def test_the_fighter_may_be_named_in_short():
    text = f"{SHEETS}fighter Peter Black:\n    hits: 3\n"
    assert [lines[0] for lines in cards_in(text, "--for", "Peter")] == ["Peter Black"]


def test_an_unknown_fighter_is_a_wrong_command_line():
    result = duelscript("cards", "-", "--for", "Ivn", text=SHEETS)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "`Ivan`" in result.stderr


def test_a_defence_says_what_it_stops():
    """Storm counts a level higher against Sun, and a level lower against Shadow unless the schools are a ladder."""
    assert "Stops these attacks:" in card(SHEETS, "Storm 1")
    assert "• Sun 1–2 • Storm 1 • Shadow: none" in " ".join(card(SHEETS, "Storm 1"))
    assert "• Shadow 1–2" in " ".join(card(SHEETS, "Storm 1", "--option", "schools=ladder"))


def test_the_dead_have_no_hits_to_show():
    text = f"{SHEETS}fight Marya vs Ivan:\n    Marya: attack Sun 5\n    Ivan: take\n    set Marya.dead = yes\n"
    assert "Marya — dead" in printed("run", text)
    assert "4 of 4" not in printed("run", text) + printed("cards", text)

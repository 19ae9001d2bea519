"""The kit of a live-action game: the master's sheet, the cards' bands, loot, and remarks."""

import pytest

from render.readers import HOSTILE, duelscript, page_of, printed, tags_in, text_in

WORLD = """use schools
item Needle
special Sword:
    effect: deals 5
    notes: "under the oak"
fate Needle's Point:
    text: "dies near the Needle"
    when: Needle in enemy.items
    then: dies
    known: no
"""
GAME = f"""{WORLD}fighter Koschei:
    player: Oleg
    team: Night
    notes: "stays in the castle"
    hits: 10
    attacks: Shadow 5
    fates: Needle's Point
fighter Ivan:
    hits: 5
    defences: Sun 1
    items: Needle
    amulets: Wolf's Fang, Wolf's Fang
    fates: Standard-Bearer
fighter Yaga:
    hits: 4
"""
TOLD = f"{GAME}master: reveal Needle's Point -> Yaga\n"


def cards(text, *flags):
    return [one for one in page_of(printed("cards", text, *flags), "html").iter("article") if one[0].tag == "header"]


def names(text, *flags):
    return [text_in(card.find("h3")) for card in cards(text, *flags)]


def bands(text, *flags):
    headers = {text_in(card.find("h3")): card.find("header") for card in cards(text, *flags)}
    return {name: one.get("class") and (one.get("class"), text_in(one.find("b"))) for name, one in headers.items()}


def masters_rows(text, *flags):
    """Each row's cells as their lines, by the row's name."""
    rows = [row.findall("td") for row in page_of(printed("cards", text, "--master", *flags), "html").iter("tr")]
    cells = [[[text_in(line).strip() for line in cell] or text_in(cell) for cell in row] for row in rows if row]
    return {row[0][0]: row for row in cells}


def test_the_masters_sheet_has_each_hand_with_its_secrets_and_notes():
    rows = masters_rows(TOLD)
    assert rows["Koschei"] == [
        ["Koschei", "Player: Oleg", "Team: Night", "Hits: 10 of 10"],
        ["Attack: Shadow 5"],
        ["Fates: Needle's Point", "Does not know of: Needle's Point", "stays in the castle"],
    ]
    assert rows["Ivan"][1:] == [
        ["Defence: Sun 1", "Amulet: Wolf's Fang ×2", "Item: Needle"],
        ["Fates: Standard-Bearer"],
    ]
    assert rows["Yaga"][2] == ["Has learned of: Needle's Point"]


def test_the_masters_sheet_says_who_has_and_who_knows_each_secret_in_play():
    assert masters_rows(GAME)["Needle's Point"][2:] == ["Koschei", "nobody"]
    rows = masters_rows(f"{TOLD}master: reveal Needle's Point -> Koschei\n")
    assert rows["Needle's Point"][2:] == ["Koschei", "Koschei, Yaga"]
    assert rows["Standard-Bearer"][2:] == ["Ivan", "Ivan"]
    assert "Child of Night" not in rows


def test_the_masters_sheet_follows_the_story_and_says_where_the_loot_is():
    assert masters_rows(GAME)["Sword"][1][-1] == "under the oak"
    assert masters_rows(GAME)["Sword"][2] == "nobody"
    assert masters_rows(f"{GAME}master: give Sword -> Yaga\n")["Sword"][2] == "Yaga"


def test_each_fighter_is_shown_in_their_own_open_fight():
    text = f"{GAME}fighter Olga:\n    hits: 3\n    attacks: Sun 1\nfighter Petr:\n    hits: 2\n"
    text += "fight Koschei vs Yaga:\n    Koschei: pass\n    set Yaga.hits = 1\n"
    text += "fight Olga vs Petr:\n    Olga: attack Sun 1\n    Petr: take\n"
    hits = {name: masters_rows(text)[name][0][1] for name in ("Yaga", "Petr", "Ivan")}
    assert hits == {"Yaga": "Hits: 1 of 4", "Petr": "Hits: 1 of 2", "Ivan": "Hits: 5 of 5"}


def test_a_house_rules_secret_is_on_the_masters_sheet():
    assert "Debt: 77" in masters_rows(f"{GAME}fighter:\n    debt: number [secret] = 77\n")["Yaga"][2]


def test_a_house_rules_boxes_are_written_out_on_the_masters_sheet():
    text = f'{GAME}rule luck:\n    after sheet is described: say "Luck: ☒☐×2↻"\n'
    assert masters_rows(text)["Yaga"][0] == ["Yaga", "Hits: 4 of 4", "Luck: ☒☐☐"]


@pytest.mark.parametrize("flags", [(), ("--packed",), ("--loot",), ("--for", "Koschei"), ("--for", "Yaga")])
@pytest.mark.parametrize("story", ["", "master: give Sword -> Yaga\n"])
def test_notes_are_on_no_players_paper(flags, story):
    page = printed("cards", GAME + story, *flags)
    assert "oak" not in page
    assert "castle" not in page


def test_the_player_and_the_team_are_on_their_own_sheet():
    assert "<p>Игрок: Oleg</p>\n<p>Команда: Night</p>" in printed("cards", GAME, "--for", "Koschei", "--lang", "ru")
    assert "Oleg" not in printed("cards", GAME, "--for", "Ivan")


def test_a_file_of_loot_gives_its_own_cards(tmp_path):
    assert names(WORLD) == names(WORLD, "--loot") == ["Needle", "Sword", "Needle's Point"]
    assert len(names("use schools\n")) == 42
    (tmp_path / "world.rules").write_text(WORLD)
    (tmp_path / "chest.rules").write_text('use "world.rules"\nitem Key\n')
    assert duelscript("cards", tmp_path / "chest.rules").stdout.count("<h3>") == 1
    assert duelscript("cards", tmp_path / "chest.rules", "--loot").stdout.count("<h3>") == 4


def test_loot_is_what_nobody_has_a_card_for():
    assert names(GAME, "--loot") == ["Sword", "Needle's Point"]
    assert names(TOLD, "--loot") == ["Sword"]
    assert "no loot" in printed("cards", f"{TOLD}master: give Sword -> Ivan\n", "--loot")
    assert names("use schools\nfighter Ann:\n    hits: 1\n    fates: Child of Night\n", "--loot") == ["Child of Night"]


def test_what_must_be_found_is_on_no_card_of_one_who_has_not_found_it():
    text = 'use hogwarts\nshield Aegis:\n    found: "in the attic"\n    roll: d6\n    1-2: fails\n    3-6: holds\n'
    text += "fighter Ann:\n    year: 5\nfighter Ben:\n    year: 5\n"
    assert "Aegis" not in printed("cards", text)
    assert names(text, "--loot") == ["Aegis"]
    assert masters_rows(text)["Aegis"][1][-1] == "Found: in the attic"
    bens = printed("cards", f"{text}    spells: Aegis, Stupefy\n", "--for", "Ben")
    assert "<h3>Aegis</h3>" in bens
    assert "found in play" not in bens
    assert "attic" not in bens + printed("cards", text, "--loot")


def test_two_pages_at_once_are_a_wrong_command_line():
    result = duelscript("cards", "-", "--master", "--for", "Ivan", text=GAME)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "only one of" in result.stderr


def test_packing_loses_no_card_and_each_names_its_owner():
    plain, packed = ([text_in(card) for card in cards(TOLD, *flags)] for flags in ((), ("--packed",)))
    assert plain == packed
    assert [card[0][1].text for card in cards(TOLD, "--packed")] == ["Koschei", *["Ivan"] * 5, "Yaga"]


def test_attacks_are_dark_and_defences_light():
    found = bands(GAME)
    assert (found["Shadow 5"], found["Sun 1"], found["Needle"]) == (("dark", "■ 5"), ("light", "● 1"), None)


@pytest.mark.parametrize(
    ("text", "looks"),
    [
        ("use hogwarts\n", {"Stupefy": "dark", "Protego": "light", "Finite Incantatem": None}),
        (
            "use skirmish\nspell Daze:\n    effect: stuns 1 turn\nward Wall:\n    armour: 2\n"
            "spell Salve:\n    aim: ally\n    healing: d4\n",
            {"Daze": "dark", "Wall": "light", "Salve": None},
        ),
    ],
)
def test_so_are_those_of_the_other_systems(text, looks):
    found = bands(text)
    assert {name: found[name] and found[name][0] for name in looks} == looks


def test_each_of_a_games_own_schools_has_its_own_mark():
    schools = ["Fire", "Water", "Earth", "Air", "Wood", "Metal", "Void", "Ice", "Sand", "Salt"]
    text = f"use schools.core\nreplace choice school: {' | '.join(schools)}\n"
    text += "replace function level against (style: school, attack: attack) gives number = attack.level\n"
    text += "".join(f"attack {one} Blow:\n    school: {one}\n    level: 2\n" for one in schools)
    assert len(set(bands(text).values())) == len(schools)
    assert "• Salt 2–5" in text_in(cards(text)[0])


def test_a_house_rule_changes_a_band():
    text = f'{GAME}rule moons:\n    after card is described:\n        if entry.school = Shadow: say "▱ ☾"\n'
    assert bands(text)["Shadow 5"] == ("light", "☾")
    assert "▱" not in printed("cards", text) + printed("cards", text, "--master")


@pytest.mark.parametrize("name", HOSTILE[:4])
def test_users_text_stays_text_on_the_masters_sheet(name):
    text = 'use schools\nitem "NAME":\n    notes: "NAME"\nfighter "NAME":\n    hits: 1\n    items: "NAME"\n'
    text += '    player: "NAME"\n    notes: "NAME"\n'
    page, harmless = (page_of(printed("cards", one, "--master"), "html") for one in (text.replace("NAME", name), text))
    assert tags_in(page) == tags_in(harmless)
    assert text_in(page) == text_in(harmless).replace("NAME", name)


def test_a_gauge_of_the_bands_signs_is_a_line_of_the_card():
    text = f'{GAME}rule gauge:\n    after card is described:\n        if entry.school = Shadow: say "▰▰▱ power"\n'
    assert bands(text) == bands(GAME)
    assert "▰▰▱ power" in printed("cards", text)

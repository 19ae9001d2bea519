"""`import` of a list as forums write it. The layouts follow public forums' lists, and the words are our own."""

import json

import pytest
from click.testing import CliRunner

from duelscript import DuelscriptError
from duelscript.cli.import_ import command
from duelscript.exchange.importing import import_data

ROWS = "\nTier 1: 1d6 (1-3) failure\nTier 2: 1d6 (4-5) falls down\nTier 3: 1d6 (6) "
TABLE = "roll: 1d6; 1-3: fails; 4-5: knocks down; 6: disarms"
UNSURE = ["pasted-unsure", "pasted-no-effect"]


def import_pasted(text, system, **how):
    return import_data(text.encode(), "<pasted>", system, **how)


def read(text, system="hogwarts", like=None):
    """What was read in each entry, by its first line, and the warnings."""
    found = import_pasted(text, system, like=like, lang="en")
    blocks = "\n".join(found.report).replace("\n    ", "; ").splitlines()
    entries = dict(block.partition("; ")[::2] for block in blocks if not block.startswith("Heading"))
    return entries, [one.code for one in found.warnings]


@pytest.mark.parametrize(
    ("row", "meant", "warnings"),
    [
        ("frozen for 2 minutes", "lasts 2 minutes", []),
        ("оглушает на два хода", "lasts 2 turns", []),
        ("frozen for twenty five seconds", "lasts 25 seconds", []),
        ("не может двигаться 2 хода и теряет палочку", "immobilises 2 turns, disarms", []),
        ("skips 2 turns, but is not knocked out", "lasts 2 turns", ["pasted-unsure"]),
        ("чуть не падает, теряет палочку", "disarms", ["pasted-unsure"]),
        ("may be knocked out", "hits", UNSURE),
        ("avoids being knocked down", "hits", UNSURE),
        ("fails to knock out", "hits", ["pasted-unsure", *UNSURE]),
        ("не удалось сбить с ног", "hits", ["pasted-unsure", *UNSURE]),
        ("невозможно сбить с ног", "hits", UNSURE),
        ("сбит с ног не будет", "hits", UNSURE),
        ("на две с половиной минуты", "hits", ["pasted-unsure", *UNSURE]),
        ("[s]теряет сознание[/s] теряет палочку", "disarms", []),
        ("<del>knocked out,</del> disarmed", "disarms", []),
        ("disarmed\n[S]7: knocked out\n8: dies[/S]", "disarms", []),
        ("умирает со смеху", "hits", UNSURE),
        ("disarmed\nAnd that is that.", "disarms", ["pasted-line-unread"]),
    ],
)
def test_a_row(row, meant, warnings):
    table = f"year: 2; roll: 1d6; 1-3: fails; 4-5: knocks down; 6: {meant}"
    assert read(f"[b]Gust[/b] - air, year 2{ROWS}{row}") == ({"spell Gust": table}, warnings)


def test_the_address_of_a_picture_is_no_description():
    text = import_pasted(f"Gust - air [IMG=left]gust.gif[/IMG]{ROWS}disarmed\n[img]line.png[/img]", "hogwarts").text
    assert 'text: "air"\n' in text
    assert text.endswith('6: disarms "disarmed"\n')


def test_the_writers_sentences_are_kept():
    text = import_pasted(f"Gust (Ventus) - air\nGesture - a flick{ROWS}the wand is gone, disarmed.", "hogwarts").text
    assert 'spell Gust, Ventus:\n    roll: 1d6\n    text: "air. Gesture - a flick"\n' in text
    assert '6: disarms "the wand is gone, disarmed"' in text


@pytest.mark.parametrize(
    ("between", "warnings"),
    [
        ("Жест - взмах", []),
        ("Цвет луча: синий\nПримечание: шумное", []),
        ("Сдувает всё подряд", ["pasted-owner-unsure"]),
        ("Note: may startle an ally", ["pasted-aim-unsure"]),
        ("Note: not for year 1", ["pasted-field-unsure"]),
    ],
)
def test_remarks_take_no_rows_and_set_no_fields(between, warnings):
    assert read(f"Gust - air\n{between}{ROWS}disarmed") == ({"spell Gust": TABLE}, warnings)


@pytest.mark.parametrize(
    ("rows", "dice", "warnings"),
    [
        ("1-3 провал\n4-5 падает\n6 обезоружен", "d6", ["pasted-dice-implied"]),
        ("I уровень 1d6 (1-3) провал\nII уровень 1d6 (4-5) падает\nIII уровень 1d6 (6) обезоружен", "1d6", []),
        ("2-6: провал\n7-10: падает\n11-12: обезоружен", "2d6", ["pasted-dice-implied"]),
        ("Шумное. Бросаем 2d6.\n2-6: провал\n7-10: падает\n11+: обезоружен", "2d6", []),
        ("Кубик: d20\nот 1 до 9 - провал\n10-17 - падает\n18 и выше - обезоружен", "d20", []),
    ],
)
def test_dice(rows, dice, warnings):
    entries, found = read(f"Gust - air\n{rows}")
    assert (entries["spell Gust"].split("; ")[0], found) == (f"roll: {dice}", warnings)


def test_headings_give_the_kind_and_the_year():
    wall = "Wall - bricks\n1d6 (1-2) failure\n1d6 (3-6) success"
    text = f"Второй курс\nЩиты\n{wall}\nЗаклинания\nGust - air{ROWS}disarmed\n\nYear III:\nWhirl - air{ROWS}disarmed"
    assert read(text) == (
        {
            "shield Wall": "year: 2; roll: 1d6; 1-2: fails; 3-6: holds",
            "spell Gust": f"year: 2; {TABLE}",
            "spell Whirl": f"year: 3; {TABLE}",
        },
        [],
    )


@pytest.mark.parametrize("years", ["3–5 курс", "Старшие курсы"])
def test_several_years_end_the_year_above_and_keep_the_kind(years):
    text = f"[spoiler=Щиты]\n2 курс\nWall - bricks\n{years}\nDome - glass\n[/spoiler]"
    entries, warnings = read(text, like="Protego")
    assert {name: "year" in fields for name, fields in entries.items()} == {"shield Wall": True, "shield Dome": False}
    assert warnings == ["pasted-line-unread"]


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Gust - air.\nWhirl — more air. It spins.", []),
        ("Spell List\n\n  • Gust -Blows.\n•Whirl- spins", []),
        ("1. Gust - air\n2) Whirl - more air", []),
        ("Gust\nWhirl", []),
        ("Gust (N) - air.\nWhirl (D) - more air.", []),
        ("Beginner Spells:(pick one when you join)\nGust:Air(adds +10)\nWhirl: More air", []),
        ("Gust Дует ветер\n\nWhirl Кружит противника на месте, пока тому не надоест", []),
        ("Боевая магия\nДля школьников\nGust - ветер\nWhirl - вихрь", ["pasted-heading-unsure"] * 2),
        ("Боевые и прочие|2-7 метров\n\nGust — ветер\n\nWhirl — вихрь", ["pasted-line-unread"]),
        ("Gust - ветер\nДля тех, кто уже окончил школу:\nWhirl - вихрь", ["pasted-line-unread"]),
        ("Gust – ветер. Turbo (Турбо) - тоже ветер.\nWhirl - вихрь", ["pasted-entry-within"]),
    ],
)
def test_layouts_without_dice(text, warnings):
    entries, found = read(text, like="Stupefy")
    assert (list(entries), found) == (["spell Gust", "spell Whirl"], warnings)
    assert all("8-10: knocks out" in table for table in entries.values())


@pytest.mark.parametrize(
    ("text", "entry", "warning"),
    [
        ("Hexes\nGust - air", "hex Gust", "pasted-kind-unsure"),
        (f"Hexes\nGust - air{ROWS}disarmed", "spell Gust", "pasted-other-kind"),
        ("This list has two parts: old and new", "spell This list has two parts", "pasted-name-unsure"),
        (f"Gust - air\nGrip - two fingers{ROWS}disarmed", "spell Grip", "pasted-entry-unsure"),
    ],
)
def test_a_guess_has_a_warning(text, entry, warning):
    entries, warnings = read(text, like="Stupefy")
    assert entry in entries
    assert warning in warnings


def test_like_may_name_an_entry_of_the_list():
    entries, warnings = read(f"Whirl - air, year 4\n\nGust - air{ROWS}disarmed", like="gust")
    assert (entries, warnings) == ({"spell Whirl": f"year: 4; {TABLE}", "spell Gust": TABLE}, [])


@pytest.mark.parametrize(
    ("system", "text", "entries"),
    [
        (
            "schools",
            "Атаки\nВихрь - Солнце, 3 уровень\nВозможности\nГром - наносит 2 урона\nАмулеты\nКамень - поглощает 2",
            {
                "attack Вихрь": "school: Sun; level: 3",
                "special Гром": "effect: deals 2",
                "amulet Камень": "absorbs: 2",
            },
        ),
        (
            "skirmish",
            "Weapons\nMaul - damage 1d8, heavy\nSpells\nEmber - level 1, deals 2d6 damage, burns for two turns",
            {"weapon Maul": "damage: 1d8", "spell Ember": "level: 1; damage: 2d6; effect: ignites 2 turns"},
        ),
        (
            "hogwarts, hogwarts.advanced",
            "Искра - огонь, стоимость 3 маны\n1d6 (1-3) провал\n1d6 (4-5) наносит 2d6 урона\n1d6 (6) урон 10, падает",
            {"spell Искра": "cost: 3; roll: 1d6; 1-3: fails; 4-5: damage 2d6; 6: damage 10, knocks down"},
        ),
    ],
)
def test_other_systems(system, text, entries):
    assert read(text, system) == (entries, [])


@pytest.mark.parametrize(
    ("text", "system", "like", "code"),
    [
        ("Gust - air", "hogwarts", None, "pasted-without-dice"),
        ("Shields\nWall - bricks", "hogwarts", "Stupefy", "pasted-without-dice"),
        ("Gust - air", "hogwarts", "Furunculus", "like-has-no-table"),
        ("1-3: fails", "hogwarts", None, "pasted-row-unread"),
        ("Gust\n1-3: fails", "hogwarts", None, "pasted-dice-unclear"),
        ("Gust\n1d6 (1-3) fails\n1d8 (4-8) hits", "hogwarts", None, "pasted-dice-unclear"),
        ("Ember - 1d6 damage", "skirmish", None, "pasted-kind-not-given"),
        ("Attacks\nGust - air\n1-3: fails", "schools", None, "pasted-no-tables"),
        ("name,roll\nGust,d6", "hogwarts", "Stupefy", "like-needs-a-list"),
        ('{"entries": []}', "hogwarts", "Stupefy", "like-needs-a-list"),
    ],
)
def test_bad_input(text, system, like, code):
    with pytest.raises(DuelscriptError) as caught:
        import_pasted(text, system, like=like)
    assert [one.code for one in caught.value.diagnostics] == [code]


def test_the_report_goes_to_standard_error_or_into_the_json():
    text, arguments = f"Gust - air{ROWS}disarmed", ["-", "--system", "hogwarts"]
    report = ["spell Gust", *(f"    {line}" for line in TABLE.split("; "))]
    assert CliRunner().invoke(command, arguments, input=text).stderr.splitlines() == report
    answer = CliRunner().invoke(command, [*arguments, "--format", "json"], input=text)
    assert (json.loads(answer.stdout)["report"], answer.stderr) == (report, "")

"""`use SYSTEM.advanced` loads more of a system, and an error that it would mend offers that line."""

import pytest

import duelscript
from duelscript import pipeline

OFFER = "`use hogwarts.advanced`"
SPELL = "spell A:\n    {}\n    roll: d10\n    1: fails\n    2-5: hits\n    6-10: {}\n"
FIGHT = "fighter Ann:\n    year: 7\nfighter Ben\nfight Ann vs Ben:\n    {}\n"
ROWS = ("damage 5", "drains 10 mana", "takes wand", "bonus 2 on dodge", "penalty 1 for 2 turns", "урон 2д6 себе")
ROWS += ("lasts until lifted", "silences until lifted if target.armed", "immobilises while held")
ROWS += ("knocks down if target.hp < 10", "hides 2 turns")
NEEDING_THE_MODULE = [
    *(SPELL.format("", row) for row in ROWS),
    *(SPELL.format(field, "knocks down") for field in ("cost: 5", "needs wand: no", "стоит: 5", "uses: 1")),
    *(FIGHT.format(line) for line in ("Ann: cast silently Stupefy", "expect Ann.mana > 0")),
    "mark Water\n",
    "potion Tonic:\n    effect: revives\n",
    "fighter Ann:\n    hp: 40\n",
    "option spells a turn = 3\n",
    "forbid prepare\n",
]


def errors(text, lang="en"):
    with pytest.raises(duelscript.DuelscriptError) as raised:
        duelscript.loads(text)
    return [found.message(lang) for found in raised.value.diagnostics if found.severity == "error"]


@pytest.mark.parametrize("text", NEEDING_THE_MODULE)
def test_a_word_of_the_module_offers_the_line_that_mends_it(text):
    (message,) = errors(f"use hogwarts\n{text}")
    assert OFFER in message
    duelscript.loads(f"use hogwarts\nuse hogwarts.advanced\n{text}")


def test_the_line_is_offered_in_russian():
    assert "`подключить хогвартс.расширенный`" in errors("подключить хогвартс.основа\nметка Вода\n", "ru")[0]


def test_only_the_errors_that_it_mends_offer_it():
    messages = errors("use hogwarts\n" + SPELL.format("colour: red", "damage 5, lasts ever"))
    assert [OFFER in message for message in messages] == [False, True, False]


def test_it_is_not_offered_to_a_file_that_declares_its_words():
    (message,) = errors("use hogwarts\nfighter:\n    hp: number = 5\n" + SPELL.format("", "damage 5"))
    assert OFFER not in message


def test_a_starter_spell_offers_the_whole_system():
    (message,) = errors("use hogwarts.advanced\n" + FIGHT.format("Ann: cast Stupefy"))
    assert "`use hogwarts`" in message


def test_a_sound_file_and_a_slip_are_checked_once(monkeypatch):
    attempts, attempt = [], pipeline.attempt
    monkeypatch.setattr(pipeline, "attempt", lambda *given: attempts.append(given) or attempt(*given))
    duelscript.loads("use hogwarts\n")
    errors("use hogwarts\n" + FIGHT.format("Ann: cast Stupify"))
    assert len(attempts) == 2


@pytest.mark.parametrize("uses", ["use hogwarts\nuse hogwarts.advanced\n", "use hogwarts.advanced\nuse hogwarts\n"])
def test_it_stands_beside_the_whole_system_in_either_order(uses):
    story = duelscript.loads(uses + FIGHT.format("Ann: cast Stupefy\n    auto")).run("x", strict=True)
    assert story.fights[0].fighters()["Ben"]["hp"] == 100 and story.fights[0].result == "won"


def test_a_system_without_that_part_says_which_it_has():
    assert errors("use schools.advanced\n") == ["This system has no part `advanced`, only: core."]

"""An effect's clauses and its condition, in words."""

import pytest

import duelscript
from diagnostics.arena import FOLDER, codes
from duelscript.render.paper.documents import book, cards, tables

USE = f'use "{(FOLDER.parent / "exchange" / "phrased.rules").as_posix()}"\nbadge Wet, Мокрый\nfighter Ann, Анна\n'
WORDED = """
rule words:
    after singes is described: say "{amount} fire" "огонь {amount}"
    after dazed is described: say "{value|reels|stands firm}" "{value|шатается|стоит твёрдо}"
"""


def trick(effects):
    return f"trick Test:\n    roll: d6\n    1: misses\n    2-6: {effects}\n"


def sentences(effects, rules=WORDED):
    game = duelscript.loads(USE + rules + trick(effects))
    return tuple(tables(game, lang)[-1].tiers[1].effects for lang in ("en", "ru"))


@pytest.mark.parametrize(
    ("effects", "english", "russian"),
    [
        ("singes d6, wounds 1", "d6 fire, wounds 1", "огонь д6, ранит 1"),
        ("singes 5 to self, wounds 1", "on oneself: 5 fire; wounds 1", "на себя: огонь 5; ранит 1"),
        ("singes 5 with chance 30%", "5 fire with a 30% chance", "огонь 5 с шансом 30%"),
        ("singes 5 with chance 18%", "5 fire with an 18% chance", "огонь 5 с шансом 18%"),
        (
            "singes 5 each turn for 2 turns",
            "5 fire at the start of each of the target's next 2 turns",
            "огонь 5 в начале каждого из 2 следующих ходов цели",
        ),
        (
            "singes 5 after 1 turn",
            "5 fire at the start of the target's next turn",
            "огонь 5 в начале следующего хода цели",
        ),
        (
            "singes 5 after 5 turns to others",
            "on everyone else: 5 fire after 5 turns, as their turn starts",
            "на всех остальных: огонь 5 через 5 ходов, в начале хода",
        ),
        (
            "singes 5 each turn until lifted to self",
            "on oneself: 5 fire at the start of each of one's turns, until lifted",
            "на себя: огонь 5 в начале каждого хода, до снятия",
        ),
        (
            "singes 5 after 2 turns each turn for 3 turns",
            "5 fire at the start of 3 of the target's turns in a row, beginning after 2 turns",
            "огонь 5 в начале 3 ходов цели подряд, впервые — через 2 хода",
        ),
        (
            "singes 5 after 1 turn with chance 50% if target has Wet",
            "if the target has Wet, with a 50% chance: 5 fire at the start of the target's next turn",
            "если на цели значок Мокрый, с шансом 50%: огонь 5 в начале следующего хода цели",
        ),
        (
            "singes 5 to allies if target has Wet",
            "on each ally: 5 fire if that fighter has Wet",
            "на каждого союзника: огонь 5, если на этом бойце значок Мокрый",
        ),
    ],
)
def test_clauses(effects, english, russian):
    assert sentences(effects) == (english, russian)


@pytest.mark.parametrize(
    ("condition", "english", "russian"),
    [
        ("на цели значок Мокрый", "the target has Wet", "на цели значок Мокрый"),
        ("actor has Wet", "the user has Wet", "на исполнителе значок Мокрый"),
        ("target.health < 3", "the target's health is below 3", "здоровье цели меньше 3"),
        ("not target.health < 3", "the target's health is at least 3", "здоровье цели не меньше 3"),
        (
            "actor.skill > target.skill + 1",
            "the user's skill is above the target's skill + 1",
            "навык исполнителя больше, чем навык цели + 1",
        ),
        ("target.skill in [1, 2]", "the target's skill is one of 1, 2", "навык цели — одно из: 1, 2"),
        ("target = Ann", "the target is Ann", "цель — Анна"),
        ("round >= 3", "the round is at least 3", "номер раунда не меньше 3"),
        ("target.hurt", "the target is hurt", "у цели есть признак «ранен»"),
        ("not actor.dazed", "the user stands firm", "исполнитель стоит твёрдо"),
        (
            "not (target.dazed or target.out)",
            "the target stands firm and the target is still in the fight",
            "цель стоит твёрдо и цель ещё в бою",
        ),
        (
            "target.dazed and (actor.dazed or round = 1)",
            "the target reels and (the user reels or the round is 1)",
            "цель шатается и (исполнитель шатается или номер раунда — 1)",
        ),
        (
            "Jab not in target.tricks",
            "Jab is not among the target's tricks",
            "у цели не числится Тычок (трюки)",
        ),
        ("target in actor.allies", "the target is an ally of the user", "цель — союзник исполнителя"),
        (
            "count(target.badges) > 1",
            "the number of the target's badges is above 1",
            "число записей в графе «значки» у цели больше 1",
        ),
        (
            "abs(target.skill - 2) = 1",
            "a condition holds that the master will explain",
            "выполняется условие, которое объяснит мастер",
        ),
    ],
)
def test_conditions(condition, english, russian):
    assert sentences(f"wounds 1 if {condition}") == (f"wounds 1 if {english}", f"ранит 1, если {russian}")


def test_an_effect_that_the_system_does_not_word_is_printed_as_it_is_typed():
    assert sentences("pins Wet for 2 turns, singes 1", "")[0] == "pins Wet for 2 turns, singes 1"


def test_a_row_in_a_rules_line_is_a_sentence_too():
    game = duelscript.loads("use schools\nspecial Ember:\n    effect: deals 1 each turn for 2 turns")
    text = book(game, "en", "markdown", duelscript.Reader.MASTER)
    assert "deals 1 damage at the start of each of the target's next 2 turns" in text


def test_a_condition_that_reads_a_secret_is_told_only_to_the_master():
    rules = "fighter:\n    doom: maybe charm [secret]\nfighter Bob:\n    tricks: Test\ncharm Pebble:\n    weight: 1\n"
    game = duelscript.loads(USE + rules + trick("wounds 1 if target.doom = Pebble"))
    assert "if the target's doom is Pebble" in book(game, "en", "markdown", duelscript.Reader.MASTER)
    for page in (book(game, "en", "markdown"), cards(game, "en")):
        assert "wounds 1 on a condition that the master keeps secret" in page
        assert "Pebble" not in page


def test_only_an_effect_a_flag_or_a_status_has_such_an_event():
    assert codes(USE + 'rule words:\n    after health is described: say "x"') == ["unknown-event"]


def test_an_event_of_that_name_comes_first():
    assert sentences("singes 1", 'event singes is described\nrule r:\n    after singes is described: say "x"\n') == (
        "singes 1",
        "опаляет 1",
    )

"""For every reading of every option, the book and the summary say what the referee does.

Each check has a fight whose expected values are worked out from the rules, and the words that promise those values.
"""

import html
from importlib.resources import files
from typing import NamedTuple

import pytest

import duelscript as api
from duelscript.api.loading import compiled_of
from duelscript.model.types import Choice
from duelscript.render.paper.documents import book, summary

WIZARDS = """
spell Bolt:
    roll: d10
    1: fails
    2-5: knocks out
    6: lasts 7 minutes
    7: lasts 15 minutes
    8-10: hits
spell Trip:
    roll: d10
    1: fails
    2-9: knocks down
    10: kills
spell Lore:
    year: 7
    roll: d10
    1: fails
    2-5: disarms
    6-10: hits
shield Wall:
    roll: d10
    1: fails
    2-10: holds
fighter Ann:
    year: 4
fighter Bob
fighter Cid:
    year: 6
fighter Dan:
    year: 3
fighter Eve:
    year: 5
hex Itch
"""
CASTS = {
    "hogwarts.core": WIZARDS,
    "hogwarts.advanced": WIZARDS + "spell Cut:\n    roll: d10\n    1: fails\n    2-10: damage 30\n",
    "schools": """
fighter Ann:
    hits: 9
    attacks: Storm 3, Shadow 3
fighter Bob:
    hits: 9
    defences: Shadow 2, Shadow 4, Storm 2
""",
    "skirmish": "fighter Ann:\n    hit points: 9\nfighter Bob:\n    hit points: 9\n    agility: 2\n",
}
DUEL = "fight Ann vs Bob; "


class Check(NamedTuple):
    """`setting` is a line about the `subject`, an option or a rule. The lines of `story` are parted by semicolons."""

    system: str
    subject: str
    setting: str
    story: str
    en: str
    ru: str


def checks(system, option, readings):
    return [Check(system, option, f"option {option} = {value}", *check) for value, check in readings.items()]


def dodging(needs):
    story = f"{DUEL}Ann: cast Bolt -> Bob [2]; Bob: dodge [{needs}]; expect not Bob.out; Bob: pass"
    story += f"; Ann: cast Bolt -> Bob [2]; Bob: dodge [{needs - 1}]; expect Bob.out"
    return story, f"d10, and needs at least {needs}.", f"д10, и нужно не меньше {needs}."


def fumbling(most):
    story = f"{DUEL}Ann: cast Bolt -> Bob [1, {most + 1}]; Bob: take; expect Ann.armed"
    story += f"; Bob: cast Bolt -> Ann [1, {most}, 1]; Ann: take; expect not Bob.armed"
    return story, f"With {most} or less on that", f"При {most} и меньше колдующий роняет"


def switching(system, rule, on, off):
    return [Check(system, rule, "", *on), Check(system, rule, f'disable rule "{rule}"', *off)]


def lasting(seven, fifteen):
    story = f"{DUEL}Ann: cast Bolt [6]; Bob: take; expect Bob.skips = {seven}; "
    story += f"{DUEL}Ann: cast Bolt [7]; Bob: take; expect Bob.skips = {fifteen}"
    en, ru = ("turn", "ход") if seven == 1 else ("turns", "хода")
    return story, f"7 minutes are {seven} {en}, and 15 are {fifteen}.", f"это {seven} {ru}, а 15 — {fifteen}."


def silent_from(year, old_enough, too_young):
    story = f"fight {too_young} vs {old_enough}; {too_young}: pass; {old_enough}: cast silently Bolt [10]"
    story += f"; {too_young}: dodge [10]; refused {too_young}: cast silently Bolt"
    return story, f"From year {year} any spell", f"Начиная с курса {year} любое"


def silently(face, en, ru):
    """A total of 6 lasts 7 minutes, which are 2 turns."""
    return f"fight Cid vs Bob; Cid: cast silently Bolt [{face}]; Bob: take; expect Bob.skips = 2", en, ru


TIE = f"{DUEL}Ann: cast Bolt [5]; Bob: shield Wall [5]; expect "
STUNNED = f"{DUEL}Ann: cast Bolt [7]; Bob: take; Ann: cast Bolt [9]; "
TWICE = f"{DUEL}Ann: cast Bolt [7]; Bob: take; Ann: cast Bolt [7]; Bob: take; expect Bob.skips = "
FACING_TWO = "fight Ann vs Bob, Cid; Ann: pass; Bob: cast Bolt [9]; Ann: {0} [10]; Cid: cast Bolt [9]; {1} Ann: {0}"
FINITE = "fight Ann vs Bob, Cid; Ann: cast {} -> Bob [{}]; Bob: take; Cid: cast Finite Incantatem -> Bob [4]; "
LIFTS = f"{FINITE.format('Itch', 4)}expect Bob.skips = 0; {FINITE.format('Bolt', 7)}expect Bob.skips = "
CUT = f"{DUEL}Ann: cast Cut [5]; Bob: take; Bob: surrender; {DUEL}Ann: pass; expect Bob.hp = "
KILLED = f"{DUEL}Ann: cast Trip [10]; Bob: take; expect Bob.dead; fight Ann vs Cid; Ann: pass; "
HIT = "Ann: cast Bolt [9]; Bob: take; "
STORM = f"{DUEL}Ann: attack Storm 3; Bob: defend Shadow "
SHADOW = f"{DUEL}Ann: attack Shadow 3; "
WOUNDED = f"{SHADOW}Bob: defend Shadow 2; Bob: surrender; {DUEL}Ann: pass; expect Bob.hits = "
LAST_HIT = f"{DUEL}set Bob.hits = 1; Ann: attack Shadow 3; Bob: take; "
DROPPED = f"{DUEL}Ann: pass; set Bob.armed = no; "
HEXED = f"{DUEL}Ann: cast Itch [4]; Bob: shield Wall [9]; expect Bob.skips = "
CORE, ADVANCED = "hogwarts.core", "hogwarts.advanced"

# fmt: off
CHECKS = [
    *checks(CORE, "ties", {
        "attacker": (f"{TIE}Bob.out", "On equal rolls the attack gets through", "При равных бросках атака проходит"),
        "defender": (f"{TIE}not Bob.out", "On equal rolls the shield holds", "При равных бросках щит держит"),
    }),
    *checks(CORE, "dodge needs", {5: dodging(5), 7: dodging(7)}),
    *checks(CORE, "fumble on", {
        3: fumbling(3),
        6: fumbling(6),
        0: (f"{DUEL}Ann: cast Bolt [1, 1]; Bob: take; expect Ann.armed and Ann.skips = 0",
            "Nobody fumbles", "Крит-провалов в этой игре нет"),
    }),
    *checks(CORE, "durations", {"started": lasting(2, 3), "full": lasting(1, 3), "extra": lasting(2, 4)}),
    *checks(CORE, "stacking", {
        "longest": (f"{TWICE}3", "as the longest of them costs", "сколько стоит самый долгий"),
        "add": (f"{TWICE}5", "the turns that they cost add up", "пропуски складываются"),
    }),
    *checks(CORE, "stunned", {
        "defends": (f"{STUNNED}Bob: dodge [5]", "does not stop a fighter from answering", "не мешает отвечать"),
        "helpless": (f"{STUNNED}refused Bob: dodge; refused Bob: shield Wall",
                     "losing turns can neither dodge nor shield", "Кто пропускает ходы, не может ни увернуться"),
    }),
    *checks(CORE, "two opponents", {
        "one shield": (f"{FACING_TWO.format('dodge', '')} [9]; {FACING_TWO.format('shield Wall', 'refused')}",
                       "can dodge both attacks, but shield against only one", "увернуться от обеих атак"),
        "one each": (f"{FACING_TWO.format('dodge', 'refused')}; {FACING_TWO.format('shield Wall', 'refused')}",
                     "only one dodge and one shield", "только один уворот и один щит"),
    }),
    *checks(CORE, "finite lifts", {
        "all": (f"{LIFTS}0", "lifts both spells and hexes", "снимает и заклинания, и чары"),
        "hexes": (f"{LIFTS}2", "lifts hexes and no spells", "снимает только чары"),
    }),
    *checks(ADVANCED, "silent year", {6: silent_from(6, "Cid", "Eve"), 4: silent_from(4, "Ann", "Dan")}),
    *checks(ADVANCED, "silent penalty", {
        2: silently(8, "at 2 less on its total", "будет на 2 меньше"),
        4: silently(10, "at 4 less on its total", "будет на 4 меньше"),
        0: silently(6, "at no loss", "без всякого штрафа"),
    }),
    *checks(ADVANCED, "spells a turn", {
        1: (f"{DUEL}{HIT}refused Ann: cast Bolt", "A turn goes on a single attack", "либо на одну атаку"),
        3: (f"{DUEL}{HIT * 3}refused Ann: cast Bolt", "up to 3 spells in one turn", "произнести до 3 заклинаний"),
    }),
    *checks(ADVANCED, "wounds", {
        "heal": (f"{CUT}100", "Lost hp comes back for the next fight.", "К следующему бою хиты восстанавливаются"),
        "stay": (f"{CUT}70", "Lost hp stays lost", "Потерянные хиты возвращает только лечение"),
    }),
    *checks(ADVANCED, "deaths", {
        "forgotten": (f"{KILLED}master: join Bob -> Cid", "may fight again", "Погибший может участвовать"),
        "final": (f"{KILLED}refused master: join Bob -> Cid", "never fights again", "погибший больше не сражается"),
    }),
    *checks("schools", "schools", {
        "cycle": (f"{STORM}2; expect Bob.hits = 9", "Shadow is stronger than Storm", "Тень сильнее Бури, так что"),
        "ladder": (f"{STORM}2; expect Bob.hits = 6; Bob: surrender; {STORM}4; expect Bob.hits = 9",
                   "Storm is stronger than Shadow", "Буря сильнее и Тени"),
    }),
    *checks("schools", "defending", {
        "optional": (f"{SHADOW}Bob: take; expect Bob.hits = 6", "Nobody has to defend", "Защищаться необязательно"),
        "compulsory": (f"{SHADOW}refused Bob: take", "must defend", "обязан защищаться"),
    }),
    *checks("schools", "wounds", {
        "heal": (f"{WOUNDED}9", "Wounds heal between fights", "Между боями раны заживают"),
        "stay": (f"{WOUNDED}6", "Lost hits stay lost", "Потерянные хиты возвращает только лечение"),
    }),
    *checks("skirmish", "initiative", {
        "rolled": (f"{DUEL}dice [10, 9]; refused Ann: pass", "rolls d20 + agility", "д20 + ловкость"),
        "listed": (f"{DUEL}dice [10, 9]; Ann: pass", "Initiative is not rolled", "Инициативу не бросают"),
    }),
    *switching(
        CORE, "magic needs a wand",
        (f"{DROPPED}refused Bob: cast Bolt", "With no wand there are no spells", "Без палочки нет ни заклинаний"),
        (f"{DROPPED}Bob: cast Bolt [9]; Ann: take", "work with no wand too", "можно и без палочки"),
    ),
    *switching(
        CORE, "lost turns",
        (f"{DUEL}Ann: cast Trip [8]; Bob: take; refused Bob: pass", "A fall costs one turn", "Падение стоит одного"),
        (f"{DUEL}Ann: cast Trip [8]; Bob: take; Bob: pass", "lasting effects cost no turns", "эффекты ходов не отн"),
    ),
    *switching(
        CORE, "outnumbered",
        (FACING_TWO.format("shield Wall", "refused"), "shield against only one", "щитом встретить лишь одну"),
        (f"{FACING_TWO.format('shield Wall', '')} [10]", "any number of opponents", "при любом числе противников"),
    ),
    *switching(
        CORE, "each shield has its sort",
        (f"{HEXED.replace(' [9]', '')}3", "No shield but Hex Deflex", "кроме Гекс Дефлекс"),
        (f"{HEXED}0", "Any shield can stop a hex", "Чары может остановить любой щит"),
    ),
    *switching(
        CORE, "only what one has learned",
        (f"{DUEL}refused Ann: cast Lore", "go up to the pupil's year", "не старше его курса"),
        (f"{DUEL}Ann: cast Lore [9]; Bob: take; Bob: pass; set Ann.spells = Trip; refused Ann: cast Bolt",
         "The year does not limit", "Курс не ограничивает"),
    ),
    *switching(
        "schools", "out of hits",
        (f"{LAST_HIT}expect Bob.out", "At 0 they are out", "На нуле он выбывает"),
        (f"{LAST_HIT}Bob: pass", "At 0 they fight on", "На нуле он продолжает"),
    ),
    *switching(
        "schools", "entering a fight",
        (f"{WOUNDED}9", "Wounds heal between fights", "Между боями раны заживают"),
        (f"{WOUNDED}6", "Lost hits stay lost", "Потерянные хиты возвращает только лечение"),
    ),
    *switching(
        "schools", "once a fight",
        (f"{SHADOW}Bob: take; Bob: pass; refused Ann: attack Shadow 3", "each good for one use", "каждый один раз"),
        (f"{SHADOW}Bob: take; Bob: pass; Ann: attack Shadow 3", "any number of times", "сколько угодно раз"),
    ),
    *switching(
        "schools", "everyone passes",
        (f"{DUEL}Ann: pass; Bob: pass; expect result = draw", "between, it is a draw", "подряд, это ничья"),
        (f"{DUEL}Ann: pass; Bob: pass; Ann: pass", "Passing never ends a fight", "Пасами бой не заканчивается"),
    ),
]
# fmt: on


def rules(check):
    return f"use {check.system}\ndice manual\n{check.setting}\n{CASTS[check.system]}"


def play(check, story):
    lines = (f"{line}:" if line.startswith("fight ") else f"    {line.strip()}" for line in story.split("; "))
    api.loads(rules(check) + "\n".join(lines) + "\n").run("seed")


def others(check):
    return [one for one in CHECKS if one[:2] == check[:2] and one != check]


each_check = pytest.mark.parametrize("check", CHECKS, ids=lambda one: f"{one.system}: {one.setting or one.subject}")


@each_check
def test_the_referee_plays_this_reading_and_no_other(check):
    play(check, check.story)
    for other in others(check):
        with pytest.raises(api.DuelscriptError):
            play(check, other.story)


@each_check
def test_each_edition_tells_this_reading_and_no_other(check):
    game = api.loads(rules(check))
    for lang in ("en", "ru"):
        for page in (book(game, lang), book(game, lang, "html", api.Reader.MASTER), summary(game, lang)):
            told = [one for one in (check, *others(check)) if getattr(one, lang) in html.unescape(page)]
            assert told == [check]


def bundled():
    for folder in files("duelscript.rulesets").iterdir():
        if folder.is_dir():
            parts = (one.name.removesuffix(".rules") for one in folder.iterdir() if one.name.endswith(".rules"))
            yield from (f"{folder.name}.{part}" for part in parts if part in ("core", "advanced"))


@pytest.mark.parametrize("module", sorted(bundled()))
def test_every_reading_has_a_check(module):
    """A number needs its default and one other value."""
    checked = {one.setting for one in CHECKS if one.system.partition(".")[0] == module.partition(".")[0]}
    options = compiled_of(api.loads(f"use {module}\n")).system.options
    assert options
    for name, option in options.items():
        readings = option.type.values if isinstance(option.type, Choice) else [option.default]
        assert {f"option {name} = {reading}" for reading in readings} <= checked
        assert sum(setting.startswith(f"option {name} = ") for setting in checked) > 1

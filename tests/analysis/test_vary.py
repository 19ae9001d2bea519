"""`--vary` gives the odds that the edited file would give."""

import json
from fractions import Fraction as F

import pytest
from click.testing import CliRunner

import duelscript
from duelscript.analysis import questions
from duelscript.cli import cli

# A has one throw, and wins with the chance (power + reach + wind + bonus) / 20.
GAME = """
system throws:
    default move: throw
option bonus, бонус: 0
kind spell, заклинание:
    power, сила: number from 1 = 1
    die: dice = d20
fight:
    wind, ветер: number [fight] = bonus * 0
fighter:
    might, мощь: number = 1
    reach: number [derived] = owner.might * 2
    lucky, везучий: yes or no
    spells: list of spell
    require owner.might < 5 else "Too strong."
move throw:
    let total = sum(one.power for each one in actor.spells)
    if actor.lucky or roll Fire.die <= total + actor.reach + wind + bonus: declare winner(actor)
    else: declare winner(first(actor.enemies))
spell Fire, Огонь:
    power: 3
spell "Ice vs. Snow"
fighter A, Анна Белова:
    spells: Fire
fighter B
fight A vs B:
    auto
"""


def varied(*asked, **how):
    return questions.vary(duelscript.loads(GAME), asked, **how)


def wins(*asked):
    found = varied(*asked).variations
    return [(one.reading.name, one.odds.outcomes()[0].fraction if one.odds else one.obstacle.code) for one in found]


@pytest.mark.parametrize(
    ("asked", "twentieths"),
    [
        ("Fire.power=7,3,1", {"7": 9, "3": 5, "1": 3}),
        (" огонь . СИЛА = 1 .. 3 ", {"1": 3, "2": 4, "3": 5}),
        ("spell Fire.power: 2; 2; 4,", {"2": 4, "4": 6}),
        ("Анна.мощь=1..-1", {"1": 5, "0": 3, "-1": 1}),
        ("A.might=2-3", {"2": 7, "3": 9}),
        ("bonus=-2,10", {"-2": 3, "10": 15}),
        ("ветер=4", {"4": 9}),
        ("Fire.die=d10, d5 + 5 - 1", {"d10": 10, "d5 + 5 - 1": 4}),
        ('A.spells=[Fire, "Ice vs. Snow"], []', {"Fire, Ice vs. Snow": 6, "none": 2}),
        ('"Ice vs. Snow".power', {"2": 5}),
        ("A.might", {"0": 3, "2": 7}),
        ("A.lucky", {"yes": 20}),
        ("A.везучий=нет,да", {"no": 5, "yes": 20}),
    ],
)
def test_each_value_gives_its_own_odds(asked, twentieths):
    assert wins(asked) == [(value, F(count, 20)) for value, count in twentieths.items()]


def test_a_value_that_breaks_a_requirement_does_not_stop_the_others():
    (_, refused), last = wins("A.might=5,4")
    assert isinstance(refused, str) and last == ("4", F(11, 20))


def test_listed_values_come_first_and_once():
    assert [value for value, _ in wins("all", "bonus=1", "Fire.power=1", "бонус=1")] == ["1", "1", "-1"]


@pytest.mark.parametrize(
    ("asked", "code", "column"),
    [
        ("", "vary-needs-name", 1),
        ("Fire=1", "vary-needs-name", 1),
        ("=1", "vary-needs-name", 1),
        ("spell.power=1", "vary-needs-name", 1),
        ("Fyre.power=1", "unknown-name", 1),
        ("Fire.powre=1", "unknown-member", 6),
        ("power=1", "unknown-option", 1),
        ("Fire.power=", "value-missing", 11),
        ("Fire.power=1,two", "wrong-value", 14),
        ("Fire.power=3..0", "wrong-value", 15),
        ("Fire.power=1..1000000000", "too-many-values", 12),
        ("Fire.power=1..60,61..120", "too-many-values", 12),
        ("Fire.die", "vary-needs-values", 1),
        ("A.reach=1", "cannot-vary", 3),
        ("A.enemies=B", "cannot-vary", 3),
        ("Fire.kind=spell", "cannot-vary", 6),
    ],
)
def test_a_mistake_has_its_place_and_cause(asked, code, column):
    with pytest.raises(duelscript.DuelscriptError) as caught:
        varied(asked)
    (found,) = caught.value.diagnostics
    assert (found.code, found.place.source.name, found.place.column) == (code, "--vary", column)


def test_the_command_names_things_in_the_readers_language(tmp_path):
    path = tmp_path / "throw.fight"
    path.write_text(GAME, encoding="utf-8")
    asked = ["odds", str(path), "--vary", "Огонь.сила=3,4", "--vary", "A.lucky"]
    text = CliRunner().invoke(cli, [*asked, "--lang", "ru"]).stdout
    assert "Огонь.сила = 3" in text and "(+5,00)" in text and "Анна Белова.везучий = да" in text
    found = json.loads(CliRunner().invoke(cli, [*asked, "--format", "json"]).stdout)["variations"]
    assert [(one["option"], one["value"], one["instead_of"]) for one in found] == [
        ("Fire.power", "3", "3"),
        ("Fire.power", "4", "3"),
        ("A.lucky", "yes", "no"),
    ]

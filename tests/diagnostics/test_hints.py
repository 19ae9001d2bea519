"""What a message says: the guess, in the language typed, and the other place or the chain."""

import pytest

from diagnostics.arena import USE, diagnostics

FIGHTERS = "fighter Ann\nfighter Bob\nбоец Рон\nбоец Павел\nбоец Юлия\nбоец Тёмный Лорд\n"


def message(text, lang="en"):
    (found,) = diagnostics(USE + FIGHTERS + text)
    return found.message(lang)


def in_a_fight(line):
    return f"fight Ann vs Bob:\n    {line}"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("trcik Hook", "trick"),
        ("трук Хук", "трюк"),
        ("figth Ann vs Bob:\n    auto", "fight"),
        ("trick Hook:\n    levle: 1", "level"),
        ("трюк Хук:\n    уровинь: 1", "уровень"),
        ("trick Hook:\n    colour: bleu", "blue"),
        ("trick Hook:\n    loud: yse", "yes"),
        ("оберег Камень:\n    вес: 1\n    дар: ранет 1", "ранит"),
        ("option tise = defender", "ties"),
        ("настройка ничьи = зашитник", "защитник"),
        ("tactic sly:\n    wait iff actor.hurt", "if"),
        (in_a_fight("Ann: thorw Jab"), "throw"),
        (in_a_fight("Ann: бросает Тычёкк"), "Тычок"),
        (in_a_fight("ожидаеться Ann.hurt"), "ожидается"),
        (in_a_fight("мастр: вылечить Ann"), "мастер"),
        (in_a_fight("expect Тёмный.hurt"), "Тёмный Лорд"),
    ],
)
def test_did_you_mean(text, meant):
    assert message(text).endswith(f"Did you mean `{meant}`?")
    assert message(text, "ru").endswith(f"Может быть, `{meant}`?")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (",jtw Луна", "боец"),
        ("екшсл Hook", "trick"),
        (in_a_fight("Hjy: wait"), "Рон"),
        (in_a_fight("Ann: цфше"), "wait"),
        (in_a_fight("Ann: throw Nsxjr"), "Тычок"),
        (in_a_fight("j;blftncz Ann.hurt"), "ожидается"),
    ],
)
def test_wrong_keyboard_layout(text, meant):
    assert f"`{meant}`, typed in the wrong keyboard layout" in message(text)


@pytest.mark.parametrize(
    ("name", "form"), [("Рон", "Рона"), ("Павел", "Павлу"), ("Юлия", "Юлией"), ("Тёмный Лорд", "Тёмного Лорда")]
)
def test_a_name_in_another_case(name, form):
    assert f"через запятую: `{name}, {form}`" in message(in_a_fight(f"Ann: бросает Тычок в {form}"), "ru")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("fight Ann and Bob vs Рон", "`Ann, Bob`"),
        (in_a_fight("Ann: throw Jab on Bob"), "`-> Bob`"),
        (in_a_fight("Ann: throw Jab 4"), "`[4]`"),
        (in_a_fight("Ann: Jab"), "`throw Jab`"),
        (in_a_fight("Dice Man: wait"), "needs quotes"),
        (in_a_fight("expect Ann.health-1 = 4"), "spaces around the minus"),
        (in_a_fight("expect Ann.hurt adn Bob.hurt"), "`and`"),
        ("fight Ann vs Bob:\nAnn: wait\nBob: wait", "line 8 has 2 lines with no indent"),
        (in_a_fight("Poh: wait"), "only looks like `Рон`"),
        ("fighter Fred, George\nfight Fred vs George", "another name of `Fred`"),
        ("fighter Ann", "test.fight:2:1"),
        ("trick T:\n roll: d10\n 1: misses\n 5-9: wounds 1", "No row covers 2–4, 10."),
        ("trick T:\n roll: 2d6\n 2-7: misses\n 6+: wounds 1", "line 10 already covers 6–7."),
        ("move m:\n let x = 1\n x += 2", "`add 2 to x`"),
        ("move m:\n let x = 3 * 1.5", "whole numbers"),
        ("move m:\n if yes: return\n elif no: return", "`else if`"),
        ("move m:\n set actor.health = d6", "`roll`"),
        ("move m:\n let n = actor.tricks.count", "`count(…)`"),
    ],
)
def test_advice(text, advice):
    assert advice in message(text)


def test_a_name_that_is_close_to_nothing_gets_no_guess():
    assert message(in_a_fight("Xerxes: wait")) == "There is no fighter `Xerxes`."


def test_each_wrong_item_of_a_list_is_reported():
    found = diagnostics(USE + "fighter Ann:\n    tricks: Jib, Jab, Job")
    assert [one.place.text for one in found] == ["Jib", "Job"]


def test_a_message_does_not_repeat_megabytes():
    assert len(message("x" * 100_000 + " y")) < 500

"""A line that reads, but not as it was meant, draws a warning. A sound line that looks like it draws none."""

import pytest

import duelscript
from diagnostics.arena import USE, codes, command, diagnostics, reply
from duelscript.checker.hints.rewording import synonyms

BLADE = USE + "kind blade, клинок:\n    harm, урон: dice\n    price: number = 0\n"


@pytest.mark.parametrize(
    ("dice", "code"),
    [
        *(
            (text, "range-subtracts")
            for text in ("1-6", "2 - 12", "1–8", "0-3", "1-6 + skill", "d4 + 1-4", "(1-6) * 2")
        ),
        *((text, "dice-divided-by-dice") for text in ("1d4/1d10", "д6 / д8", "d6+1/d8+1")),
        *((text, "slashes-begin-comment") for text in ("2d6 // 2", "(2д6+3)//2", "d6 + skill // 2", "d20//d4")),
        *((text, "sum-is-compared") for text in ("5d10>=8", "5д10 > 7", "2d6=6")),
        *((text, "hash-begins-comment") for text in ("6#4d6kh3", "2 # д20+5")),
    ],
)
def test_dice_that_are_misread(dice, code):
    for entry in ("blade Axe:\n    harm", "клинок Топор:\n    урон"):
        (found,) = diagnostics(f"{BLADE}{entry}: {dice}")
        assert (found.severity, found.code, found.line) == ("warning", code, 6)


@pytest.mark.parametrize(
    "dice",
    [
        *("d6-1", "7-d6", "6-1", "1-2d6", "d6+1-2", "d8/2", "(d20)/(d4)", "2d6>=7", "2d6 >= 5", "d20>=8", "5d10cs>=8"),
        *("(5d10)>=8", "2d6 // a sharp one", "2d6 // 2 hands", "6 # was 4d6", "d6 # d8"),
    ],
)
def test_dice_that_are_sound(dice):
    assert codes(f"{BLADE}blade Axe:\n    harm: {dice}") == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("blade Axe:\n    harm: d6\n    price: 7 // 2", "slashes-begin-comment"),
        ('trick T:\n    roll: d6\n    1: misses\n    2+: wounds 7 // 2 "ouch"', "slashes-begin-comment"),
        ("fighter Ann:\n    health: 9//2", "slashes-begin-comment"),
        ("fighter Ann\nset Ann.health = 9 // 2", "slashes-begin-comment"),
        ("fighter A\nfighter B\nfight A vs B:\n    expect A.health = 5 // 2", "slashes-begin-comment"),
        ("tactic shy:\n    wait if actor.health < 9 // 2", "slashes-begin-comment"),
        ("fighter:\n    luck: number = 9 // 2", "slashes-begin-comment"),
        ("fighter:\n    fist: dice = 1-4", "range-subtracts"),
        ("move m:\n    let x = roll 1-6", "range-subtracts"),
        ("ход м:\n    пусть х = бросить 1-6", "range-subtracts"),
        ("tactic shy:\n    wait if d2 = 1", "dice-not-rolled"),
    ],
)
def test_in_other_places(text, code):
    assert codes(BLADE + text) == [code]


def test_the_same_dice_draw_a_warning_each_time():
    assert codes(f"{BLADE}blade A:\n    harm: 1-6\nblade B:\n    harm: 1-6") == ["range-subtracts"] * 2


@pytest.mark.parametrize("dice", ["(2d6+3)//2", "6#4d6kh3", "6 # 4д6", "2d6 // 2 + 1"])
@pytest.mark.parametrize("flags", [(), ("--odds",)])
def test_roll_drops_nothing(dice, flags):
    result = command("roll", dice, *flags)
    assert (result.exit_code, result.stdout) == (1, "")


def test_roll_keeps_its_comments_and_its_sums():
    assert reply("roll", "2d6 # to hit", "--dice", "3,4")["total"] == 7
    output = reply("roll", "5d10>=8", "--dice", "1,1,2,2,3")
    assert (output["total"], [one["code"] for one in output["diagnostics"]]) == (1, ["sum-is-compared"])


@pytest.mark.parametrize("name", ["extra", "clause", "ruling", "дополнение", "пункт", "extra damage"])
def test_a_trait_may_be_named_like_a_clause(name):
    text = f'{USE}fighter:\n    extra: "A clause."\n    {name}: number [fight] = 2\nfighter Ann\nexpect Ann.{name} = 2'
    assert codes(text) == []


@pytest.mark.parametrize(
    "text", ["подключить хогвартс\nподключить стычка", "use schools.core\nuse skirmish", "use schools\nsystem own"]
)
def test_a_second_system_is_one_error_on_the_users_line(text):
    assert [(one.file, one.line, one.code) for one in diagnostics(text)] == [("test.fight", 2, "two-systems")]


def test_a_second_system_in_a_used_file(tmp_path):
    (tmp_path / "house.rules").write_text("\n\nuse skirmish\n")
    with pytest.raises(duelscript.DuelscriptError) as raised:
        duelscript.loads('use schools\nuse "house.rules"', path=tmp_path / "a.fight")
    assert [(one.file.endswith("house.rules"), one.line) for one in raised.value.diagnostics] == [(True, 3)]


@pytest.mark.parametrize(("typed", "meant"), [("сбивает", "сбивает с ног"), ("knocks", "knocks down")])
def test_a_prefix_beats_an_edit(typed, meant):
    (found,) = diagnostics(f"use hogwarts\nspell S:\n    year: 1\n    roll: d6\n    1: fails\n    2+: {typed}")
    assert found.message().endswith(f"Did you mean `{meant}`?")


@pytest.mark.parametrize("condition", ["roll d2 = 1", "roll 2d6 > 7", "бросить д6 > 3", "d6 > 3", "30%"])
def test_a_tactic_cannot_roll(condition):
    assert codes(f"{USE}tactic wild:\n    wait if {condition}") == ["roll-in-a-condition"]


@pytest.mark.parametrize("dice", ["d6", "roll d6"])
@pytest.mark.parametrize("line", ["forbid dodge if", "fighter A\nfighter B\nfight A vs B:\n    expect"])
def test_no_other_condition_is_advised_to_roll(line, dice):
    assert codes(f"use hogwarts\n{line} {dice} > 3") == ["roll-in-a-condition"]


@pytest.mark.parametrize(("lang", "rest"), [("en", "there are 290 more errors"), ("ru", "ещё 290 таких же ошибок")])
def test_like_errors_are_counted(lang, rest):
    text = USE + "".join(f"trick T{at}:\n    power: 1\n" for at in range(300)) + "trick U:\n    level: 9"
    result = command("check", "-", "--lang", lang, stdin=text)
    assert (result.stderr.count("[unknown-field]"), result.stderr.count("[wrong-value]")) == (11, 1)
    assert result.stderr.splitlines()[-1].startswith("<stdin>:23:5: ")
    assert rest in result.stderr
    assert "301" in result.stdout
    assert command("check", "-", "--format", "json", stdin=text).stdout.count("unknown-field") == 300


def test_a_repeated_technique_draws_a_warning_and_one_card():
    sheet = "use schools\nfighter Ann:\n    hits: 9\n    attacks: Sun 3, Sun 3, Sun 3\n    defences: Sun 3, Sun 3\n"
    result = command("cards", "-", stdin=sheet + "    amulets: Red Thread, Red Thread")
    assert (result.stdout.count("<h3>Sun 3</h3>"), result.stdout.count("<h3>Red Thread</h3>")) == (2, 2)
    assert result.stderr.count("[advice]") == 2


@pytest.mark.parametrize("one", [one for one in synonyms() if one.table == "kinds"], ids=lambda one: one.guess)
def test_a_parent_that_runs_into_a_kinds_name(one):
    line = "kind axe {} blade" if one.language == "en" else "вид топор {} клинок"
    (found,) = diagnostics(BLADE + line.format(one.guess))
    assert (found.severity, found.code, found.place.text) == ("warning", "parent-in-the-name", one.guess)
    assert f"`{line.format(one.meant)}`" in found.message("en")
    assert list(diagnostics(BLADE + line.format(one.meant))) == []


@pytest.mark.parametrize("name", ["long curved blade", '"axe inherits blade"', "это старый клинок"])
def test_a_long_name_of_a_kind_is_only_a_name(name):
    assert list(diagnostics(f"{BLADE}kind {name}")) == []


@pytest.mark.parametrize(
    ("value", "word"),
    [
        ("count(each one in fighters where one.health > 0)", "each"),
        ("count(each one in fighters sorted by one.health)", "each"),
        ("sum(1 for each one in fighters)", "for each"),
        ("count(каждый х в fighters где х.health > 0)", "каждый"),
        ("(first([2]) otherwise 1)", "otherwise"),
    ],
)
def test_a_word_of_the_rules_in_an_expect(value, word):
    fight = "fighter A\nfighter B\nfight A vs B:\n    expect {} = 2\n"
    (found,) = diagnostics(USE + fight.format(value))
    assert (found.code, found.place.text) == ("only-in-rules", word)
    assert list(diagnostics(f"{USE}function wanted = {value}\n{fight.format('wanted')}")) == []

"""What forms start with, where they put things, what they say of mistakes, and what they refuse."""

import random

import pytest

import duelscript
from web.filling import Folder, row, use
from web.serving import GAME

BOOK = "use hogwarts\n\nspell Jinx:\n    roll: d6\n    1-2: fails\n    3: hits\n    4-6: disarms\n\nhex Itch\n"
FIGHT = 'use "book.rules"\n\nfighter Ann\nfighter Bob\n\n# The first.\nfight Ann vs Bob:\n    Ann: cast Jinx [6]\n'


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path, {"book.rules": BOOK, "duel.fight": FIGHT})


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    "rules",
    [
        *(
            f"use {name}\n"
            for name in ("hogwarts", "hogwarts.core", "hogwarts.advanced", "schools", "schools.core", "skirmish")
        ),
        GAME,
    ],
    ids=lambda rules: rules.split()[1],
)
def test_a_new_form_of_any_kind_is_sound_as_it_opens(tmp_path, rules, lang):
    folder = Folder(tmp_path, {"a.rules": rules}, lang)
    kinds = [kind["key"] for kind in folder.ask("entries", "a.rules")["kinds"]]
    for kind in kinds:
        form = folder.open("a.rules", kind)
        if kind == "fate":
            assert form.mistakes() == [("", "field-missing")]
            subject = next(field for field in form.schema["fields"] if field["name"] == "when")["subjects"][0][0]
            form.values["when"] = {"subject": subject, "trait": "hits", "test": "equals", "value": 1}
        form.save()
    own = [kind for kind, card in folder.cards("a.rules") if card["file"] and card["name"].endswith((" 1", " 2"))]
    assert own == kinds
    assert duelscript.load(tmp_path / "a.rules").warnings == ()


@pytest.mark.parametrize("system", ["hogwarts", "hogwarts.core", "hogwarts.advanced"])
def test_a_new_table_fails_low_and_does_something_high(tmp_path, system):
    folder = Folder(tmp_path, {"a.rules": f"use {system}\n"})
    effects = [one["effects"][0]["effect"] for one in folder.open("a.rules", "spell").rows]
    assert len(set(effects)) == 3
    assert effects[0] == "fails"
    assert [one["effects"][0]["effect"] for one in folder.open("a.rules", "shield").rows][:2] == ["fails", "holds"]


@pytest.mark.parametrize(
    ("dice", "totals"),
    [
        ("d6", [(1, 2), (3, 4), (5, 6)]),
        ("2d6 + 1", [(3, 6), (7, 9), (10, 13)]),
        ("d3 * 10", [(10, 19), (20, 29), (30, 30)]),
        ("d6 + year", [(2, 5), (6, 9), (10, 13)]),
        ("d6 - 4", [(-3, -2), (-1, 0), (1, 2)]),
    ],
)
def test_the_totals_follow_the_dice(folder, dice, totals):
    form = folder.open("book.rules", "spell")
    form.values["roll"] = dice
    checked = form.ask("entry-check")
    assert checked["mistakes"] == []
    assert [(its[0]["from"], its[0]["to"]) for its in checked["totals"]] == totals


@pytest.mark.parametrize("dice", ["d6!", "4dF", "d100", "4d6kh3"])
def test_other_dice_get_a_whole_table_too(folder, dice):
    form = folder.open("book.rules", "spell")
    form.values["roll"] = dice
    assert form.mistakes() == []


def test_a_table_with_a_gap_still_has_its_chances_and_an_overlap_names_the_row(folder):
    form = folder.open("book.rules", "spell", "Jinx")
    form.values["roll"], form.rows[2]["totals"] = "2d6", [{"from": 3, "to": 7}]
    checked = form.ask("entry-check")
    assert [its[0] for its in checked["chances"].values()] == [1 / 36, 2 / 36, 20 / 36]
    said = {one["code"]: one["message"] for one in checked["mistakes"] if one["part"] == "row 2"}
    assert "8–12" in said["table-gap"]
    assert " 2 " in said["rows-overlap"]


@pytest.mark.parametrize(
    ("values", "last", "expected"),
    [
        ({"year": 9}, None, ("field year", "wrong-value")),
        ({"year": "two"}, None, ("field year", "wrong-value")),
        ({"roll": "d6 # x"}, None, ("field roll", "comment-in-value")),
        ({"text": "a\x07"}, None, ("field text", "unreadable-text")),
        ({}, row(None, None, use("hits")), ("row 2", "value-missing")),
        ({}, row("x", 6, use("hits")), ("row 2", "wrong-value")),
        ({}, row(4, 6), ("row 2", "row-without-effect")),
        ({}, row(4, 6, use("lasts", {"amount": None, "unit": "turn"})), ("row 2", "value-missing")),
        ({}, row(4, 6, use("lasts", {"amount": "1.5", "unit": "turn"})), ("row 2", "wrong-value")),
        ({}, row(4, 6, use("disarms", chance="half")), ("row 2", "wrong-value")),
        ({}, row(4, 6, use("disarms", chance=0)), ("row 2", "chance-out-of-range")),
        ({}, row(4, 6, use("disarms", after={"turns": None})), ("row 2", "value-missing")),
        ({}, row(4, 6, use("fails")), ("row 2", "constraint")),
    ],
)
def test_a_mistake_stands_by_its_field_and_stops_the_save(folder, values, last, expected):
    form = folder.open("duel.fight", "spell", "Jinx")
    form.values |= values
    form.rows[2] = last or form.rows[2]
    assert form.mistakes() == [expected]
    assert "change" not in form.ask("entry-write")


@pytest.mark.parametrize("system", ["hogwarts", "hogwarts.advanced"])
def test_the_quick_check_says_what_a_whole_load_does(tmp_path, system):
    folder = Folder(tmp_path, {"a.rules": BOOK.replace("hogwarts", system)})
    chance, forms, said = random.Random(1), [], []
    effects = [
        use("hits"),
        use("holds"),
        use("fails"),
        use("lifts", "Nobody"),
        use("lasts", {"amount": 2, "unit": "turn"}),
    ]
    effects += [use("disarms", to="self"), use("knocks down"), use("lasts", {"open": "until lifted"})]
    for number in range(60):
        if number % 5 == 0:
            form = folder.open("a.rules", "")
            form.values |= {"year": chance.randint(0, 7), "spells": chance.choice([["Jinx"], ["Silencio"]])}
        else:
            form = folder.open("a.rules", "spell", chance.choice(["", "Jinx"]))
            form.form["spread"] = chance.random() < 0.7
            form.values["roll"] = chance.choice(["d6", "d6", "d6", "2d4", "3"])
            chance.choice(form.rows)["effects"] += chance.sample(effects, 1)
        form.names[0] = f"Trial {number}"
        checked = form.ask("entry-check")
        first = 2 + sum(map(len, forms)) + BOOK.count("\n")
        said += [(first + one["line"] - 1, one["code"]) for one in checked["mistakes"]]
        forms.append(checked["lines"])
    with pytest.raises(duelscript.DuelscriptError) as whole:
        duelscript.loads(folder.read("a.rules") + "\n" + "\n".join(line for lines in forms for line in lines))
    assert sorted(said) == sorted((one.line, one.code) for one in whole.value.diagnostics)
    assert {"constraint", "table-gap", "wrong-value"} <= {one.code for one in whole.value.diagnostics}


def test_a_name_must_be_given_and_free_but_may_be_a_starter_s(folder):
    form = folder.open("book.rules", "spell")
    for name, severity in [(" ", "error"), ("JINX", "error"), ("Stupefy", "warning")]:
        form.names[0] = name
        found = form.ask("entry-check")["mistakes"]
        assert [(one["part"], one["severity"]) for one in found] == [("names", severity)]


def test_from_a_fight_an_entry_goes_to_its_rules_and_a_fighter_beside_the_others(folder):
    assert [card["file"] for _, card in folder.cards("duel.fight") if card["file"]] == ["book.rules"] * 2 + [
        "duel.fight"
    ] * 2
    text = folder.open("duel.fight", "spell").save()
    assert text.index("4-6: disarms\n\nspell Spell 1:\n") < text.index("\n\nhex Itch\n")
    assert folder.open("duel.fight", "").save() == FIGHT.replace("Bob\n\n", "Bob\n\nfighter Fighter 1\n\n")


def test_in_a_lone_fight_file_an_entry_goes_before_the_fighters(tmp_path):
    folder = Folder(tmp_path, {"a.fight": "use hogwarts\n\n# Ours.\nfighter Ann\n"})
    assert folder.open("a.fight", "hex").save() == "use hogwarts\n\nhex Hex 1\n\n# Ours.\nfighter Ann\n"


def test_a_file_with_no_system_is_seen_through_the_file_that_uses_it(tmp_path):
    folder = Folder(tmp_path, {"a.fight": 'use hogwarts\nuse "b.rules"\n', "b.rules": "hex Itch\n"})
    assert folder.open("b.rules", "hex").save() == "hex Itch\n\nhex Hex 1\n"


@pytest.mark.parametrize("file", ["book.rules", "duel.fight"])
def test_renaming_deleting_or_changing_the_dice_tells_which_lines_break(folder, file):
    def broken(answer):
        return [(one["file"], one["text"]) for one in answer["breaks"]]

    played, form = [("duel.fight", "Ann: cast Jinx [6]")], folder.open(file, "spell", "Jinx")
    form.names[0] = "Zap"
    assert broken(form.ask("entry-write")) == played
    form.names.append("Jinx")
    assert broken(form.ask("entry-write")) == []
    form.values["roll"], form.form["spread"] = "d4", True
    assert broken(form.ask("entry-write")) == played
    assert broken(folder.ask("entry-remove", file, kind="spell", name="Jinx")) == played
    unused = folder.ask("entry-remove", file, kind="hex", name="Itch")
    assert (unused["breaks"], unused["change"]["after"]) == ([], BOOK.removesuffix("\nhex Itch\n"))
    assert folder.read("book.rules") == BOOK


def test_cards_outlast_a_broken_fight_and_a_broken_entry_but_not_broken_rules(folder):
    folder.write("book.rules", BOOK.replace("3: hits", "3: hots").replace("Jinx", "Zap"))
    assert [bool(card["mistakes"]) for _, card in folder.cards("duel.fight") if card["file"] == "book.rules"] == [
        True,
        False,
    ]
    folder.write("book.rules", "use hogwrts\n")
    assert folder.ask("entries", "duel.fight") == {"kinds": None}


def test_a_change_elsewhere_in_the_file_is_kept_and_one_to_the_entry_is_not_overwritten(folder):
    form = folder.open("duel.fight", "spell", "Jinx")
    form.values["year"] = 1
    folder.write("book.rules", "# New.\n" + BOOK)
    assert form.ask("entry-write")["change"]["after"] == "# New.\n" + BOOK.replace("d6\n", "d6\n    year: 1\n")
    folder.write("book.rules", BOOK.replace("disarms", "kills"))
    status, answer = folder.reply("entry-write", "duel.fight", **form.subject, form=form.form)
    assert (status, answer["code"]) == (409, "entry-changed")


@pytest.mark.parametrize(
    "form",
    [
        None,
        {},
        {"names": [1], "values": {}, "rows": [], "others": []},
        {"names": ["A"], "values": {}, "rows": [5], "others": []},
    ],
)
def test_a_misshapen_form_is_a_bad_request(folder, form):
    assert folder.reply("entry-check", "book.rules", kind="spell", form=form)[0] == 400


def test_a_player_and_notes_are_filled_in_like_any_other_text(folder):
    form = folder.open("duel.fight", "", "Ann")
    assert [one["usual"] for one in form.schema["fields"] if one["name"] in ("player", "notes")] == [False, False]
    form.values |= {"player": "Olga", "notes": "owes a favour"}
    assert form.mistakes() == []
    assert 'fighter Ann:\n    player: "Olga"\n    notes: "owes a favour"\n' in form.save()

"""The text that a form writes: only what changed, in the file's own manner, and with the form's values."""

import random
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import duelscript
from duelscript.api.loading import compiled_of
from duelscript.exchange.forms import editing, placing
from duelscript.exchange.forms.declarations import declaration_of, kind_of
from duelscript.exchange.forms.values import FormReader, FormWriter
from duelscript.exchange.records import Exporter
from duelscript.i18n.languages import languages
from duelscript.model.sheets import all_lines
from web.filling import Folder, row, use
from web.serving import GAME

ROOT = Path(__file__).parents[2]
ADVANCED = "use hogwarts.advanced\nuse hogwarts\n"
COMMENTED = """\
use hogwarts  # the rules

# Our best.
spell Jinx ,  Сглаз:   # since May
  # For the second year.
  year:   2   # was 3
  roll: d10
  1..3: fails  // too often?
  # The middle.
  4-7:  lasts for 30 seconds "wobbly"
  8-10: lasts 10 minutes,   # long
    knocks down  # and hard
  # The end.

fighter Ann
"""


def changed_lines(before, after):
    old, new = before.splitlines(), after.splitlines()
    return [line for line in old if line not in new], [line for line in new if line not in old]


def test_every_bundled_entry_and_fighter_is_left_byte_for_byte_and_can_be_copied_in_both_languages():
    paths = [*ROOT.glob("examples/*/*.fight"), *ROOT.glob("rulesets/*/new/*/*.fight")]
    games = [duelscript.load(path) for path in paths if path.parent.name != "plugin"]
    games += [duelscript.loads(text) for text in (ADVANCED, "use schools", "use skirmish")]
    seen = set()
    for compiled in map(compiled_of, games):
        system, files = compiled.system, {file.source: file for file in compiled.loaded.files}
        for owner in (*system.entries, *system.fighters.values()):
            source = owner.place.source
            if (source.name, owner.place.line) in seen:
                continue
            seen.add((source.name, owner.place.line))
            path = Path(source.name) if source not in compiled.loaded.in_systems else ROOT / "rulesets" / source.name
            text, declaration = path.read_bytes().decode(), declaration_of(compiled, owner)
            members = all_lines(system, kind_of(owner))
            for language in languages().values():
                form = FormReader(compiled, language).form(owner, declaration)
                writer = FormWriter(compiled.new_checker(), language)
                written = editing.rewrite(writer, members, declaration, form, form, "    ")
                assert placing.replaced(text, files[source], declaration.numbers, written.lines) == text
                assert not form["others"]
                assert not editing.write_new(writer, "x", members, form, "", "    ").mistakes
    assert len(seen) > 300


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_an_unchanged_form_changes_nothing_and_its_copy_has_the_same_values(tmp_path, lang):
    shutil.copy(ROOT / "examples" / lang / "spellbook.rules", tmp_path)
    folder, file = Folder(tmp_path, lang=lang), "spellbook.rules"
    original, copies = folder.read(file), {}
    for kind, card in folder.cards(file):
        if card["file"]:
            assert folder.open(file, kind, card["name"]).save() == original
            copy = folder.open(file, kind, like=card["name"])
            copies[card["name"]] = copy.names[0], copy.ask("entry-check")["lines"]
    folder.write(file, original + "".join("\n" + "\n".join(lines) + "\n" for _, lines in copies.values()))
    compiled = compiled_of(duelscript.load(tmp_path / file))
    document = Exporter(compiled).document()
    loaded = {one["name"]: one | {"name": "", "aliases": []} for one in (*document["entries"], *document["fighters"])}
    assert len(copies) >= 40
    assert [name for name, (copy, _) in copies.items() if loaded[name] != loaded[copy]] == []


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_only_what_changed_is_written_and_comments_stay(tmp_path, end):
    folder = Folder(tmp_path, {"a.rules": COMMENTED.replace("\n", end)})
    form = folder.open("a.rules", "spell", "Jinx")
    form.values |= {"year": 4, "dodge": False}
    form.rows[0]["totals"][0]["to"], form.rows[1]["totals"][0]["from"] = 2, 3
    form.rows[2]["effects"].pop(0)
    expected = (
        COMMENTED.replace("2   # was 3", "4   # was 3")
        .replace("d10\n", "d10\n  dodge: no\n")
        .replace("1..3:", "1-2:")
        .replace("4-7:", "3-7:")
        .replace("lasts 10 minutes,   # long\n    knocks down  # and hard", "knocks down   # long\n    # and hard")
    )
    assert form.save() == expected.replace("\n", end)


def test_rows_and_fields_come_and_go_and_leave_their_comments(tmp_path):
    folder = Folder(tmp_path, {"a.rules": COMMENTED})
    form = folder.open("a.rules", "spell", "Jinx")
    del form.values["year"]
    form.names[1:] = ["Hex: mild"]
    form.rows[1:2] = [row(4, 5, use("disarms")), row(6, 7, use("kills"))]
    assert changed_lines(COMMENTED, form.save()) == (
        ["spell Jinx ,  Сглаз:   # since May", "  year:   2   # was 3", '  4-7:  lasts for 30 seconds "wobbly"'],
        ['spell Jinx, "Hex: mild":   # since May', "  # was 3", "  4-5: disarms", "  6-7: kills"],
    )


@pytest.mark.parametrize("ending", ["", "\n", "  # last"])
def test_a_bare_heading_gets_its_colon_and_the_file_s_indentation(tmp_path, ending):
    folder = Folder(tmp_path, {"a.rules": f"use hogwarts\nhex Itch:\n\tfinite: no\nfighter Ann{ending}"})
    form = folder.open("a.rules", "", "Ann")
    form.values |= {"year": 3, "gender": "female"}
    expected = f"fighter Ann:{ending.rstrip()}\n\tyear: 3\n\tgender: female" + "\n" * (ending == "\n")
    assert form.save().endswith(expected)


def test_a_russian_file_gets_russian_whatever_the_page_speaks(tmp_path):
    folder = Folder(tmp_path, {"a.rules": "подключить хогвартс.расширенный\nподключить хогвартс\n"}, lang="en")
    form = folder.open("a.rules", "spell")
    shields = next(field for field in form.schema["fields"] if field["name"] == "shields")
    form.names[0], form.form["spread"] = "Искра", False
    form.values |= {"roll": "2d6", "target": "all opponents", "shields": [shields["item"]["options"][0][0]]}
    condition = {"subject": form.schema["subjects"][0][0], "trait": "hp", "test": "at-most", "value": 15}
    form.rows[:] = [
        row(None, 6, use("fails")),
        row(
            7,
            None,
            use("damage", "d6", chance=30, **{"if": condition}),
            use("lasts", {"amount": "1,5", "unit": "minute"}),
            text="бах",
        ),
    ]
    lines = form.save().splitlines()[3:]
    assert lines[0] == "заклинание Искра:"
    assert not any("a" <= letter <= "z" for letter in "".join(lines).replace("hp", "").lower())
    assert lines[-1].startswith("    7+: урон д6 если цель.")
    assert lines[-1].endswith(" <= 15 с шансом 30%, длится 1,5 минуты «бах»")


AWKWARD = [
    'say "hi"', "a # b", "a // b", "a: b", "a, b", "«ёлки» и \"лапки\"", "<b>x</b> [i]y[/i]", "fight", "no", "nothing",
    "if target", "1-3", "Ann vs Bob", "it's", "end.", "x@ru", "two\nlines", "spell", "to self", "„", "😀",
    "use hogwarts",
]  # fmt: skip


@pytest.mark.parametrize("word", ["use", "подключить"], ids=["en", "ru"])
def test_awkward_names_and_texts_stay_text(tmp_path, word):
    more = 'fighter:\n    tricks: list of trick\neffect copies (trick: trick):\n    say "{trick}"\n'
    folder = Folder(tmp_path, {"game.rules": GAME + more})
    for typed in AWKWARD:
        folder.write("a.rules", f'{word} "game.rules"\n')
        form, meant = folder.open("a.rules", "trick", home="a.rules"), typed.replace("\n", " ")
        form.names[0] = form.values["text"] = form.rows[1]["text"] = typed
        form.save()
        other = folder.open("a.rules", "trick", home="a.rules")
        other.rows[1] |= {"effects": [use("copies", meant), use("hurts", 1)], "text": "so"}
        other.names[0] = "Other"
        other.save()
        fighter = folder.open("a.rules", "")
        fighter.names[0], fighter.values["tricks"] = f"{typed} 2", [meant, "Jab"]
        fighter.save()
        trick = folder.exported("a.rules", meant)
        assert (trick["text"], trick["rows"][1]["text"], trick["aliases"]) == (meant, meant, [])
        assert folder.exported("a.rules", "Other")["rows"][1]["effects"] == other.rows[1]["effects"]
        assert folder.exported("a.rules", f"{meant} 2")["tricks"] == [meant, "Jab"]


def test_what_no_control_holds_is_kept_as_text(tmp_path):
    tactic = "    tactic:\n        cast Itch  # first\n        pass\n"
    text = f'use hogwarts\nhex Itch, Свербіж@uk:\n    text: "a"\n    text@uk: "б"\nfighter Ann:\n{tactic}'
    folder = Folder(tmp_path, {"a.rules": text})
    form = folder.open("a.rules", "hex", "Itch")
    assert form.values["text"] == {"kept": 'text: "a"\ntext@uk: "б"'}
    form.names.append("Чесотка")
    assert changed_lines(text, form.save())[1] == ["hex Itch, Свербіж@uk, Чесотка:"]
    form = folder.open("a.rules", "", "Ann")
    form.values["tactic"]["kept"] = form.values["tactic"]["kept"].replace("pass", "cast Stupefy")
    assert form.save().endswith(tactic.replace("pass", "cast Stupefy"))


def test_faulty_lines_are_shown_and_can_be_mended(tmp_path):
    text = "use hogwarts\nspell Oops:\n    yaer: 2\n    roll: d6\n"
    text += "    tiers:\n        1-2: fails\n        3: hits\n        4-6: explodes\n"
    folder = Folder(tmp_path, {"a.rules": text})
    form = folder.open("a.rules", "spell", "Oops")
    assert form.mistakes() == [("other 0", "unknown-field"), ("row 2", "unknown-effect")]
    assert "change" not in form.ask("entry-write")
    form.form["others"].clear()
    form.rows[2:] = [row(4, 6, use("disarms"))]
    assert form.save() == text.replace("    yaer: 2\n", "").replace("explodes", "disarms")


def generated_use(chance):
    """An effect as the form has it, and as the export must."""
    amount, minutes = chance.choice(["5", "2d6", "d4 + year"]), chance.randint(1, 9)
    typed, loaded = chance.choice(
        [
            (use("disarms"),) * 2,
            (use("damage", amount),) * 2,
            (use("lifts", "Stupefy"),) * 2,
            (use("absorbs", amount, None),) * 2,
            (
                use("lasts", {"amount": minutes, "unit": "minute"}),
                use("lasts", {"seconds": 60 * minutes, "unit": "minute"}),
            ),
            (use("silences", {"open": "until lifted"}),) * 2,
        ]
    )
    clauses = {"to": "others", "chance": chance.randint(1, 99), "after": {"turns": 2}, "if": "target.hp <= 15"}
    chosen = {key: value for key, value in clauses.items() if chance.random() < 0.25}
    if chance.random() < 0.2:
        return typed | chosen | {"each turn": {"amount": 3, "unit": "turn"}}, loaded | chosen | {
            "each turn": {"turns": 3}
        }
    return typed | chosen, loaded | chosen


@pytest.mark.parametrize("header", [ADVANCED, "подключить хогвартс.расширенный\nподключить хогвартс\n"])
def test_generated_edits_load_with_the_form_s_values_and_chances(tmp_path, header):
    chance = random.Random(header)
    body = COMMENTED.partition("\n")[2].replace("fighter Ann\n", "")
    folder = Folder(tmp_path, {"a.rules": header + body})
    for _ in range(8):
        form, faces = folder.open("a.rules", "spell", "Jinx"), chance.choice([6, 10, 20])
        options = {
            "year": range(1, 8),
            "dodge": [True, False],
            "cost": range(50),
            "text": AWKWARD[:9],
            "rank": ["adult"],
        }
        values = {name: chance.choice(among) for name, among in options.items() if chance.random() < 0.5}
        form.form["values"] = values = values | {"roll": f"d{faces}"}
        ends = [*sorted(chance.sample(range(1, faces), chance.randint(1, 4))), faces]
        uses = [[(use("fails"),) * 2]] + [
            [generated_use(chance) for _ in range(chance.randint(1, 3))] for _ in ends[1:]
        ]
        spans = list(zip([1, *(end + 1 for end in ends)], ends, uses, strict=False))
        form.rows[:] = [
            row(lowest, highest, *(typed for typed, _ in its)) | {"origin": chance.choice([None, at, at + 1])}
            for at, (lowest, highest, its) in enumerate(spans)
        ]
        chances = form.ask("entry-check")["chances"]
        assert [its[0] for its in chances.values()] == [float(Fraction(b - a + 1, faces)) for a, b, _ in spans]
        text, loaded = form.save(), folder.exported("a.rules", "Jinx")
        defaults = {"year": 1, "dodge": True, "cost": 0, "text": None, "rank": "pupil"}
        assert {name: loaded[name] for name in (*defaults, "roll")} == defaults | values
        assert loaded["tiers"] == [row(a, b, *(its for _, its in pairs)) for a, b, pairs in spans]
        for comment in (
            "Our best",
            "since May",
            "second year",
            "was 3",
            "too often",
            "middle",
            "long",
            "hard",
            "The end",
        ):
            assert text.count(comment) == 1

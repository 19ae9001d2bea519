"""`duelscript import` of a workbook, and `export` to one."""

import io
import json
import re
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

import duelscript
from diagnostics.arena import ARENA, FOLDER, command, reply
from duelscript.exchange.adding import Addition
from duelscript.exchange.from_workbook import write_workbook
from duelscript.exchange.games import export, load_system, workbook
from duelscript.exchange.importing import import_data
from duelscript.exchange.workbooks import read_workbook
from duelscript.i18n.languages import languages
from exchange.books import CAST, book_of, clean_cast, clean_spells, kept_cast, kept_spells, rewritten, saved, turned

ROOT = FOLDER.parents[1]
SECTIONS = ("entries", "fighters", "tactics")


@pytest.fixture
def imported(tmp_path):
    def imported(data, *flags, system="schools", name="book.xlsx"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else saved(data))
        return reply("import", tmp_path / name, "--system", system, *flags)

    return imported


def cells(output):
    return [(found.get("cell"), found["code"]) for found in output["diagnostics"]]


def body(output):
    assert output["text"], output["diagnostics"]
    return output["text"].partition("\n\n")[2]


def test_a_cast_as_people_keep_it_gives_the_clean_ones_result(imported):
    clean, kept = imported(clean_cast()), imported(kept_cast())
    assert (kept["text"], kept["diagnostics"]) == (clean["text"], [])
    fighters = export(duelscript.loads(kept["text"]))["fighters"]
    found = [(one["name"], one["player"], one["team"], one["hits"], one.get("notes", "")) for one in fighters]
    assert found == [(*row[:4], row[7]) for row in CAST]
    assert (fighters[2]["attacks"], fighters[2]["fates"]) == (["Shadow 5", "Storm 3"], ["Игла"])
    assert [re.search("`(.*)`", line)[1] for line in kept["report"]] == [
        "Персонажи",
        "Судьбы",
        "Памятка",
        "Прошлый год",
    ]


@pytest.mark.parametrize("day_first", [True, False])
def test_a_spellbook_whose_ranges_became_dates(imported, day_first):
    text = body(imported(kept_spells(day_first), "--strict", system="hogwarts"))
    assert text == body(imported(clean_spells(), system="hogwarts"))
    assert text.endswith("    1-7: fails\n    8-13: lasts 30 seconds\n    14-20: disarms\n")


@pytest.mark.parametrize("day_first", [True, False])
def test_dates_under_a_merged_heading(imported, day_first):
    rows = [("name", "roll", "Outcome"), ("", "", "1-3", "4-10"), ("Gust", "d10", "fails", "disarms")]
    book = book_of(Spells=rows)
    book.active.merge_cells("C1:D1")
    turned(book.active["C2"], day_first)
    turned(book.active["D2"], day_first)
    assert body(imported(book, system="hogwarts")) == "spell Gust:\n    roll: d10\n    1-3: fails\n    4-10: disarms\n"


def test_a_date_is_a_date_in_a_text_and_an_error_in_a_number(imported):
    day = datetime(2026, 5, 15)
    assert '"15.05.2026"' in body(imported(book_of(Cast=[("name", "hits", "notes"), ("Ann", 1, day)])))
    assert cells(imported(book_of(Cast=[("name", "hits"), ("Ann", day)]))) == [("Cast!B2", "cell-is-a-date")]


def test_an_error_names_its_sheet_and_cell(tmp_path):
    book = book_of(Бойцы=[(), ("", "имя", "", "хиты", "атаки"), ("", "Ян", "", 3, "Солнце 9")])
    (tmp_path / "b.xlsx").write_bytes(saved(book))
    lines = command("import", tmp_path / "b.xlsx", "--system", "schools").stderr.splitlines()
    assert "b.xlsx:Бойцы!E3: ошибка:" in lines[0]
    assert lines[1:3] == ["    Ян | 3 | Солнце 9", "             ^^^^^^^^"]


def test_formulas_give_their_saved_values(imported):
    data = saved(book_of(Cast=[("name", "hits", "notes"), ("Ann", "=2+4", '=""')]))
    assert cells(imported(data)) == [("Cast!B2", "formula-without-value"), ("Cast!C2", "formula-without-value")]

    def worked_out(value, type_):
        def change(xml):
            xml = re.sub(rb'<c r="B2".*?</c>', b'<c r="B2" t="%s"><f>2+4</f><v>%s</v></c>' % (type_, value), xml)
            return xml.replace(b'<c r="C2"', b'<c r="C2" t="str"')

        return imported(rewritten(data, change))

    assert body(worked_out(b"6.0000000000000009", b"n")) == "fighter Ann:\n    hits: 6\n"
    assert cells(worked_out(b"#REF!", b"e")) == [("Cast!B2", "cell-error")]


def test_hidden_rows_and_bands_are_told(imported):
    book = book_of(Cast=[("name", "hits"), ("North",), ("Ann", 3), ("name", "hits"), ("Bob", 4)])
    book.active.merge_cells("A2:B2")
    book.active.row_dimensions[5].hidden = True
    output = imported(book)
    assert cells(output) == [("Cast!A2", "row-is-a-heading"), ("Cast!A5", "hidden-rows")]
    assert body(output) == "fighter Ann:\n    hits: 3\n\nfighter Bob:\n    hits: 4\n"


def test_sheets_are_chosen_by_name(imported):
    assert body(imported(kept_cast(), "--sheet", "прошлый год")) == "боец Колобок:\n    хиты: 1\n"
    assert cells(imported(kept_cast(), "--sheet", "Нет")) == [(None, "no-such-sheet")]
    assert cells(imported(kept_cast(), "--sheet", "Памятка")) == [("Памятка!A1", "no-header")]
    assert cells(imported(b"name\nAnn", "--sheet", "A", name="a.csv")) == [(None, "sheet-needs-a-workbook")]


def test_a_list_of_real_people_is_not_taken_for_fighters(imported):
    output = imported(book_of(Cast=[("name", "hits"), ("Ann", 3)], Cars=[("name", "text"), ("Max", "a van")]))
    assert (cells(output), body(output)) == ([("Cars!A1", "sheet-passed-over")], "fighter Ann:\n    hits: 3\n")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", book_of(Items=[("name", "Phone", "notes", "Paid"), ("Ann", 123, "a spy", "yes")])),
        ("a.csv", b"name,Phone,notes,Paid\nAnn,123,a spy,yes"),
        ("a.json", b'{"entries": [{"name": "Ann", "Phone": 123, "notes": "a spy", "Paid": "yes"}]}'),
    ],
)
def test_a_column_is_kept_in_the_notes(imported, name, data):
    assert '--keep "Phone"' in imported(data, "--kind", "item", name=name)["diagnostics"][0]["message"]
    text = body(imported(data, "--keep", "phone", "--ignore", "Paid", "--kind", "item", name=name))
    assert sorted(re.fullmatch('item Ann:\n    notes: "(.*)"\n', text)[1].split("; ")) == ["Phone: 123", "a spy"]
    assert [code for _, code in cells(imported(data, "--keep", "Age", name=name))] == ["no-column-to-keep"]


def test_formatting_out_to_the_last_row(imported):
    empty = b"".join(b'<row r="%d" ht="15"><c r="A%d" s="0"/></row>' % (at, at) for at in range(3, 1_048_577))
    merged = b'</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'
    data = saved(book_of(Cast=[("name", "hits"), ("Ann", 3)]))
    output = imported(rewritten(data, lambda xml: xml.replace(b"</sheetData>", empty + merged)))
    assert body(output) == "fighter Ann:\n    hits: 3\n"


def zipped(name, content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return stream.getvalue()


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.mark.parametrize(
    ("name", "make", "code"),
    [
        ("a.xlsx", lambda: clean_cast()[:2000], "workbook-damaged"),
        ("a.xlsx", lambda: b"", "workbook-damaged"),
        ("a.xlsx", lambda: rewritten(clean_cast(), lambda xml: xml[:-900]), "workbook-damaged"),
        ("a.xlsx", lambda: rewritten(clean_cast(), lambda xml: xml + b" " * 2**25), "workbook-too-large"),
        ("a.xlsx", lambda: rewritten(clean_cast(), lambda xml: xml + b'<row r="' * 10**6), "workbook-damaged"),
        ("a.xlsx", lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "workbook-locked"),
        ("a.xls", lambda: OLD_OFFICE, "workbook-format"),
        ("a.ods", lambda: zipped("content.xml", "<a/>"), "workbook-format"),
        ("a.docx", lambda: zipped("word/document.xml", "<a/>"), "office-document"),
    ],
)
def test_what_cannot_be_read_is_refused(imported, name, make, code):
    assert cells(imported(make(), name=name)) == [(None, code)]


def sections(game, everything=False):
    exported = export(game, everything=everything)
    return {key: exported[key] for key in SECTIONS}


PLUGINS = sorted((ROOT / "examples" / "plugin").glob("*.py"))
GAMES = sorted(path for path in (ROOT / "examples").rglob("*") if path.suffix in (".rules", ".fight"))


@pytest.mark.parametrize(
    "game", [*GAMES, "hogwarts, hogwarts.advanced", "schools", "skirmish"], ids=lambda one: str(one)[-40:]
)
def test_every_game_comes_back_from_its_workbook(game):
    """Every row, the system's too, is read again and replaces the declaration that it came from."""
    loaded = load_system(str(game), PLUGINS)
    before = sections(loaded, everything=True)
    for lang in ("en", "ru") if isinstance(game, str) else [loaded.language]:
        book = read_workbook("a.xlsx", workbook(loaded, lang, everything=True))
        draft = Addition(loaded, languages()[lang], "skip")
        if any(before.values()):
            write_workbook(draft, book._replace(properties={}), (), None, (), ())
        assert (draft.report.diagnostics, len(draft.declarations)) == ([], sum(map(len, before.values())))
        text = "".join(
            draft.heading(one.word, one.names, True)
            + ":" * bool(one.lines)
            + "".join(f"\n    {line}" for line, _ in one.lines)
            + "\n"
            for one in draft.declarations
        )
        uses = f'use "{game.as_posix()}"' if isinstance(game, Path) else "use " + game.replace(", ", "\nuse ")
        if isinstance(game, Path) and game.suffix == ".fight":
            after = duelscript.loads(f"{game.read_text(encoding='utf-8')}\n{text}", path=game, plugins=PLUGINS)
        else:
            after = duelscript.loads(f"{uses}\n{text}")
        assert by_name(sections(after, everything=True)) == by_name(before)


def by_name(exported):
    return {(key, one.get("kind"), one["name"]): one | {"replaces": None} for key in SECTIONS for one in exported[key]}


def test_text_stays_text():
    texts = ["=1+1", "1-3", "007", "TRUE", "-", "#N/A", "+7 900", " padded ", '"quoted"', "a_x000D_b", "@x", "1e5"]
    lines = [f'item F{at}:\n    notes: "{one.replace(chr(34), chr(34) * 2)}"' for at, one in enumerate(texts)]
    game = duelscript.loads("\n".join(["use schools", *lines]))
    data = workbook(game, "en")
    column = load_workbook(io.BytesIO(data))["Item"]["B"]
    assert {(cell.data_type, cell.number_format) for cell in column} == {("s", "@")}
    assert [cell.value for cell in column[:4]] == ["notes", "=1+1", "1-3", "007"]
    back = duelscript.loads(import_data(data, "a.xlsx").text)
    assert [one["notes"] for one in sections(back)["entries"]] == texts


TAGGED = """\
use hogwarts.core

spell Sparks, Іскри@uk:
    roll: d10
    text: "A flash"
    text@uk: "Спалах"
    1-5: fails
    6+: knocks down "засліплений"@uk

tactic wary, обережна@uk:
    dodge

fighter Олесь@uk:
    notes@uk: "шпигун"
"""


def test_languages_survive_an_export():
    game = duelscript.loads(TAGGED)
    exported = export(game)
    assert exported["entries"][0]["@languages"] == {"/aliases/0": "uk", "/text/1": "uk", "/tiers/1/text": "uk"}
    for name, data in (("a.json", json.dumps(exported).encode()), ("a.xlsx", workbook(game, "en"))):
        assert sorted(import_data(data, name).text.strip().splitlines()) == sorted(TAGGED.strip().splitlines())


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("path", "system"),
    [
        ("exchange/everything.rules", str(ARENA)),
        ("exchange/advanced.rules", None),
        ("spellbook/forum.rules", None),
        ("fights/schools/techniques.rules", None),
    ],
)
def test_export_then_import_loses_nothing(path, system, lang):
    game = duelscript.load(ROOT / "tests" / path)
    assert sections(duelscript.loads(import_data(workbook(game, lang), "a.xlsx", system).text)) == sections(game)


def test_awkward_names_of_kinds_and_fields(tmp_path):
    system = tmp_path / "s.rules"
    system.write_text(
        'system s\nkind "pet/beast":\n    name: text\n    вид: number\n    notes: number', encoding="utf-8"
    )
    game = duelscript.loads(f'use "{system.as_posix()}"\n"pet/beast" Cat:\n    name: Tom\n    вид: 2\n    notes: 3')
    assert sections(duelscript.loads(import_data(workbook(game, "en"), "a.xlsx", str(system)).text)) == sections(game)


def test_export_writes_only_a_new_file(tmp_path):
    out = tmp_path / "a.xlsx"
    assert command("export", "-", "--all", "-o", out, stdin="use schools").exit_code == 0
    assert reply("import", out)["text"] == "use schools\n"
    before = out.read_bytes()
    assert "output-exists" in command("export", "-", "-o", out, stdin="use hogwarts").stderr
    assert out.read_bytes() == before
    assert command("export", "-", "-o", tmp_path / "a.ods", stdin="use schools").exit_code == 2
    long = f"use schools\nitem A:\n    notes: {'a' * 40_000}"
    assert "cell-too-long" in command("export", "-", "-o", tmp_path / "b.xlsx", stdin=long).stderr
    assert not (tmp_path / "b.xlsx").exists()


@pytest.mark.parametrize(
    ("system", "kind", "data", "codes"),
    [
        ("skirmish", "weapon", "name,damage\nÉpée,d6".encode("cp1252"), ["name-mixes-scripts"]),
        ("skirmish", "weapon", "name,damage\nÉpée,d6\nМеч-X,d6".encode(), []),
        ("skirmish", "weapon", b"name,damage\nPole,1d4/1d10", ["dice-divided-by-dice"]),
        ("skirmish", "weapon", b"name,damage\nPole,1d10/2", []),
        (
            "schools",
            "fighter",
            "Персонаж;Хиты;Атаки\nИван;5;Солнце 3\nОля;6;Тень 2\nИтого;11;".encode(),
            ["row-is-a-sum"],
        ),
        ("schools", "fighter", b"name,hits\nA,1\nB,2\nC,3\nAll of us,6", ["row-is-a-sum"]),
        ("schools", "fighter", b"name,hits\nA,3\nB,3\nC,6", []),
    ],
)
def test_likely_misreads_draw_a_warning(imported, system, kind, data, codes):
    output = imported(data, "--kind", kind, system=system, name="a.csv")
    assert (output["status"], [code for _, code in cells(output)]) == (0, codes)


def test_json_from_another_program(imported):
    data = b'[{"name": "Zap", "level": "2", "school": "x", "damage": "d8"}]'
    output = imported(data, "--kind", "spell", "--ignore", "school", system="skirmish", name="a.json")
    assert body(output) == "spell Zap:\n    level: 2\n    damage: d8\n"


def test_a_repeat_is_advised_only_where_the_system_takes_one(imported, tmp_path):
    system = tmp_path / "s.rules"
    system.write_text(
        'system s\nkind card\ncard Ace\nmessage twice: "Twice."\n'
        "fighter:\n    bag: list of card\n    hand: list of card\n    advise count(owner.hand) < 2 else twice\n"
    )
    bag, hand = imported(b"name,bag,hand\nAnn,Ace x2,\nBob,,Ace x2", system=system, name="a.csv")["diagnostics"]
    assert (bag["message"].endswith("`Ace, Ace`."), hand["message"].endswith("once: `Ace`.")) == (True, True)


def test_a_field_named_like_a_keyword_needs_no_quotes(imported):
    assert "\n    effect: " in body(imported(book_of(Specials=[("name", "effect"), ("Mend", "heals 1")])))


def test_a_technique_is_to_be_written_once(imported):
    (counted,) = imported(b"name;hits;attacks\nAnn;3;Sun 3 x2", name="a.csv")["diagnostics"]
    assert counted["message"].endswith("write it once: `Sun 3`.")
    (repeated,) = imported(b"name;hits;defences\nAnn;3;Sun 3, Sun 3", name="a.csv")["diagnostics"]
    assert (repeated["severity"], "more than once" in repeated["message"]) == ("warning", True)


def test_what_is_struck_through_is_told(imported):
    book = book_of(Cast=[("name", "hits"), ("Ann", 3), ("Bob", 4), ("Cat", 5)])
    book.active["A3"].font = book.active["B4"].font = Font(strike=True)
    output = imported(book)
    assert cells(output) == [("Cast!A3", "struck-rows")]
    assert "Bob, Cat." in output["diagnostics"][0]["message"]


@pytest.mark.parametrize("totals", [("", "Total", 7), ("Итого:", "", 7), ("", "Total hits", 7)])
def test_a_row_of_totals_is_passed_over(imported, totals):
    output = imported(book_of(Cast=[("#", "name", "hits"), (1, "Ann", 3), (2, "Bob", 4), totals]))
    assert (cells(output), body(output)) == ([], "fighter Ann:\n    hits: 3\n\nfighter Bob:\n    hits: 4\n")


def test_a_row_that_sums_nothing_is_kept(imported):
    output = imported(book_of(Cast=[("name", "hits"), ("Ann", 3), ("Bob", 4), ("Total", 9)]))
    assert (cells(output), "fighter Total" in body(output)) == ([("Cast!A4", "row-is-a-sum")], True)


def test_a_column_of_kinds_may_have_any_heading(imported):
    output = imported(book_of(Loot=[("name", "Type", "absorbs"), ("Bead", "amulet", 2), ("Key", "item")]))
    assert body(output) == "amulet Bead:\n    absorbs: 2\n\nitem Key\n"


def test_a_russian_workbook_has_the_russian_names_of_starter_entries():
    game = duelscript.loads("подключить школы\nбоец Иван:\n    хиты: 3\n    атаки: Буря 5\n    амулеты: Волчий клык\n")
    _, row = load_workbook(io.BytesIO(workbook(game, "ru"))).worksheets[0].values
    assert {"Буря 5", "Волчий клык"} <= set(row)

"""`duelscript import` of CSV, as spreadsheets save it."""

import csv
import io

import pytest

from diagnostics.arena import ARENA, USE, command, places, reply

ROWS = [
    ["name", "level", "roll", "steps", "loud", "text"],
    ["Hook, Хук", "2", "d6", '1-3: misses\n4+: wounds 1, dazes 1,5 min "ouch; ow"', "yes", 'a "quick" one # 1'],
    ["Wow!", "", "", "", "", ""],
]
TEXT = f"""{USE}
trick Hook, Хук:
    level: 2
    roll: d6
    loud: yes
    text: "a ""quick"" one # 1"
    1-3: misses
    4+: wounds 1, dazes 1,5 min "ouch; ow"

trick "Wow!"
"""


def saved(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


@pytest.fixture
def imported(tmp_path):
    def imported(text, *flags, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return reply("import", tmp_path / "sheet.csv", "--system", ARENA, *flags)

    return imported


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1251", "utf-16"])
def test_separators_and_encodings(imported, delimiter, encoding):
    assert imported(saved(ROWS, delimiter=delimiter), "--kind", "trick", encoding=encoding)["text"] == TEXT


@pytest.mark.parametrize(
    "text",
    [
        'Our "tricks, by name; 2\n\n' + saved(ROWS),
        f"```csv\n{saved(ROWS)}```",
        "sep=;\n" + saved([["Name"], *ROWS], delimiter=";"),
        saved([ROWS[0], [], [""] * 6, ROWS[1], ROWS[0], ROWS[2], []]),
        saved([["", *row, ""] for row in ROWS], quoting=csv.QUOTE_ALL),
        saved([[f" {cell} " for cell in row] for row in ROWS]),
        saved([["Имя", "УРОВЕНЬ:", "бросок", "Ступени", "громкий", "описание"], *ROWS[1:]]),
        saved(ROWS).replace(",2,", ",2.0,").replace("yes", "TRUE").replace("Wow!,,", "Wow!,—,"),
        saved(ROWS).replace("misses\n", "misses; "),
    ],
)
def test_as_people_lay_it_out(imported, text):
    assert imported(text, "--lang", "en")["text"] == TEXT


@pytest.mark.parametrize(
    "text",
    ["name;roll;1-3;4+\nHook;d6;misses;wounds 1", "name;roll;steps 1;steps 2\nHook;d6;1-3: misses;4+: wounds 1"],
)
def test_a_column_for_each_row_of_a_table(imported, text):
    assert imported(text)["text"] == f"{USE}\ntrick Hook:\n    roll: d6\n    1-3: misses\n    4+: wounds 1\n"


def test_kinds_and_fighters_in_one_sheet_in_russian(imported):
    text = 'вид;имя;name;вес;трюки;тактика\nоберег;Камень;Stone;3;;\nбоец;Аня;;;"Тычок\nJab";бросает\n'
    expected = "оберег Камень, Stone:\n    вес: 3\n\nбоец Аня:\n    трюки: Тычок, Jab\n    тактика:\n        бросает\n"
    assert imported(text)["text"].partition("\n\n")[2] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("level,roll\n1,d6", [(1, "no-header")]),
        ("name,level\n", [(1, "no-rows")]),
        ("name\nHook", [(1, "kind-not-given")]),
        ("kind,name\ntrik,Hook", [(2, "unknown-kind")]),
        ("kind,name,levle\ntrick,A,1\ntrick,B,2", [(1, "unknown-column")]),
        ("name,level\nA,1\n,2", [(3, "row-without-name")]),
        ("name,level\nA,1,5", [(2, "cell-without-heading")]),
        ('name,level\nA,1\n"B,2\nC,3', [(3, "csv-quotes")]),
        ("name,colour\nA,red # or blue", [(2, "comment-in-value")]),
        ("name;level\nA;1.000\nB;#DIV/0!\nC;1 000", [(line, "wrong-value") for line in (2, 3, 4)]),
        ("name,level\nA,9\n\nB,0\nA,1", [(2, "wrong-value"), (4, "wrong-value"), (5, "declared-twice")]),
        ('name,roll,steps\nA,d6,"1: misses\n2+: wounds 1"\nB,d6,1-5: misses', [(4, "table-gap")]),
    ],
)
def test_a_mistake_is_shown_on_its_row(imported, text, expected):
    output = imported(text)
    assert (output["status"], output["text"]) == (1, None)
    assert places(output) == [("sheet.csv", line, code) for line, code in expected]


def test_a_range_that_became_a_date(imported):
    (found,) = imported("name;roll;01.мар\nA;d3;misses", "--kind", "trick")["diagnostics"]
    assert "turned a range into a date" in found["message"]


def test_standard_input_to_standard_output():
    result = command("import", "-", "--system", ARENA, stdin=saved(ROWS).encode())
    assert (result.stdout, result.stderr) == (TEXT, "")


CAST = "№;Телефон;Персонаж;здоровье\n1;Катя;Иван;4\n2;;;\n"


@pytest.mark.parametrize("heading", ["Персонаж", "Название", "Имя персонажа", "Боец", "character", "Title"])
def test_other_headings_for_the_names(imported, heading):
    assert imported(f"{heading};health\nIvan;4", "--lang", "en")["text"] == f"{USE}\nfighter Ivan:\n    health: 4\n"


def test_a_stand_in_gives_way_to_a_name_and_is_no_mere_cell(imported):
    text = "name;character\nKate;Ivan"
    assert places(imported(text, "--kind", "fighter")) == [("sheet.csv", 1, "unknown-column")]
    assert imported(text, "--kind", "fighter", "--ignore", "name")["text"] == f"{USE}\nfighter Ivan\n"
    assert places(imported("kind;who\nfighter;Ivan")) == [("sheet.csv", 1, "no-header")]


@pytest.mark.parametrize(("text", "flags"), [("кто;здоровье\nИван;4", []), ("a;b\n1;2", ["--kind", "боец"])])
def test_with_no_headings_the_language_is_that_of_the_cells_or_the_arguments(imported, monkeypatch, text, flags):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    assert imported(text, *flags)["diagnostics"][0]["message"].startswith("Не нашлась строка заголовков")


@pytest.mark.parametrize("flags", [[], ["--kind", "боец"]])
def test_a_column_is_left_out_only_when_asked(imported, flags):
    said = " ".join(found["message"] for found in imported(CAST, *flags)["diagnostics"])
    assert '--ignore "№"' in said
    assert '--ignore "Телефон"' in said
    text = imported(CAST, *flags, "--ignore", "№", "--ignore", "телефон")["text"]
    assert text.partition("\n\n")[2] == "боец Иван:\n    здоровье: 4\n"


def test_ignoring_a_column_that_is_not_there(imported):
    assert places(imported(CAST, "--ignore", "Роль")) == [("sheet.csv", 1, "no-such-column")]


def test_an_unknown_entry_is_to_be_declared(imported):
    (found,) = imported("name;tricks\nIvan;Needle")["diagnostics"]
    assert found["message"].endswith("declare it in your rules file, and give that file to `--system`.")


def test_output_to_a_new_file_in_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    (tmp_path / "own.rules").write_text(USE, encoding="utf-8")
    (tmp_path / "cast.csv").write_text("имя;здоровье\nИван;4", encoding="cp1251")
    words, written = ("cast.csv", "--system", "own.rules", "-o", "out/cast.rules"), tmp_path / "out" / "cast.rules"
    result = command("import", *words)
    assert (result.exit_code, result.output) == (0, "")
    assert written.read_text(encoding="utf-8") == 'подключить "../own.rules"\n\nбоец Иван:\n    здоровье: 4\n'
    written.write_text("mine", encoding="utf-8")
    output = reply("import", *words)
    assert (output["status"], output["diagnostics"][0]["code"]) == (1, "output-exists")
    assert written.read_text(encoding="utf-8") == "mine"

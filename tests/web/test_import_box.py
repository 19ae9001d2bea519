"""The box that takes a pasted spellbook or a spreadsheet, as the service answers it."""

import json
import re
from base64 import b64decode

import pytest

from duelscript import load
from duelscript.exchange.games import export
from exchange.books import CAST, book_of, clean_cast, kept_cast, saved
from web.shelf import Shelf, uploads

FIGHT = "a/duel.fight"
GUST = (
    "[b]Gust[/b] (Ventus) - a blast of air, year 2\n1d6 (1-3) the spell fails\n1d6 (4-6) the opponent is knocked down\n"
)
CELLS = "Spell\tYear\tDice\t1-3\t4-6\tAuthor\nGust\t2\td6\tfails\tknocks down\tKim\n"


def game(tmp_path, system="hogwarts", sheet=":\n    year: 5"):
    fight = f'use "own.rules"\nfighter Ann{sheet}\nfighter Bob{sheet}\n\n# The final.\nfight Ann vs Bob:\n'
    return Shelf(tmp_path, {"a/own.rules": f"# Mine.\r\nuse {system}\r\n", FIGHT: fight})


@pytest.fixture
def shelf(tmp_path):
    return game(tmp_path)


def preview(shelf, text="", **choices):
    answer = shelf.ask("import-preview", **{"file": FIGHT, "text": text, **choices})
    assert not re.search("--[a-z]|duelscript ", json.dumps(answer))
    return answer


def add(shelf, text="", **choices):
    version = preview(shelf, text, **choices)["version"]
    return shelf.ask("import-add", **{"file": FIGHT, "text": text, "version": version, **choices})


def states(answer):
    return {entry["name"]: entry["state"] for entry in answer["entries"]}


def test_a_list_goes_to_the_rules_and_plays_at_once_and_a_second_time_adds_nothing(shelf):
    version = preview(shelf, GUST)["version"]
    assert add(shelf, GUST) == {"target": "a/own.rules", "names": ["Gust"]}
    assert shelf.files()["a/own.rules"].startswith(
        b"# Mine.\r\nuse hogwarts\r\n\r\nspell Gust, Ventus:\r\n    year: 2\r\n"
    )
    assert shelf.refusal("import-add", file=FIGHT, text=GUST, version=version, taken="number")["code"] == "stale"
    assert states(preview(shelf, GUST)) == {"Gust, Ventus": "taken"}
    shelf._service.site.loader.table(shelf.root / FIGHT).play("Ann: cast Gust -> Bob [5]")


def test_cells_get_a_picker_for_each_column_that_is_not_known(shelf):
    first = preview(shelf, CELLS)
    assert (first["form"], first["kind"], first["count"]) == ("sheet", "spell", 0)
    assert [one["heading"] for one in first["columns"] if one["unknown"]] == ["Dice", "Author"]
    add(shelf, CELLS, columns=["", "", "roll"])
    written = "\nspell Gust:\n    year: 2\n    roll: d6\n    1-3: fails\n    4-6: knocks down\n"
    assert (shelf.root / "a/own.rules").read_text().endswith(written)
    nameless = preview(shelf, CELLS, columns=[":left-out"])
    assert [one["message"] for one in nameless["problems"]] == ["Choose the column that has the names."]


def test_rows_with_mistakes_are_left_out_on_their_lines_and_the_others_go_in(shelf):
    rows = ["имя;курс;бросок;1-3;4-6", "Один;два;д6;провал;сбивает с ног", "Два;1;д6;провал;сбивает с ног"]
    rows += ["Три;1;д8;провал;сбивает с ног", ";1;д6;;", "Два;1;д6;провал;успех"]
    sent = {"uploads": uploads({"книга.csv": "\r\n".join(rows).encode("cp1251")}), "lang": "ru"}
    answer = preview(shelf, **sent)
    # The sound row has a warning, for its two tiers.
    found = [(one["name"], one["state"], [it["line"] for it in one["problems"]]) for one in answer["entries"]]
    assert found == [("Один", "flawed", [2]), ("Три", "flawed", [4]), ("Два", "taken", []), ("Два", "added", [3])]
    assert [one["line"] for one in answer["problems"]] == [5]
    assert add(shelf, **sent)["names"] == ["Два"]
    assert [entry["name"] for entry in export(load(shelf.root / FIGHT))["entries"]] == ["Два"]


def test_a_name_of_the_starter_set_is_kept_unless_the_user_chooses(shelf):
    mine = GUST.replace("[b]Gust[/b] (Ventus)", "Stupefy")
    answer = preview(shelf, mine)
    assert (states(answer), answer["taken"]) == ({"Stupefy": "taken"}, ["skip", "number", "override", "update"])
    assert states(preview(shelf, mine, taken="number")) == {"Stupefy 2": "added"}
    with (shelf.root / FIGHT).open("a") as fight:
        fight.write("    Ann: cast Stupefy -> Bob [9]\n    Bob: take\n")
    assert preview(shelf, mine, taken="number")["breaks"] == []
    assert [one["file"] for one in preview(shelf, mine, taken="override")["breaks"]] == [FIGHT]


def test_fighters_are_told_by_their_columns_and_those_of_a_fight_keep_their_names(tmp_path):
    shelf = game(tmp_path, "schools", ":\n    hits: 5")
    answer = preview(shelf, "Персонаж\tХиты\tАтаки\nAnn\t4\tSun 1\nВера\t6\tБуря 2, Тень 3", file="a/own.rules")
    assert (answer["kind"], states(answer)) == ("fighter", {"Ann": "taken", "Вера": "added"})
    assert preview(shelf, "name,school,level\nFang,Sun,2", kind="defence")["entries"][0]["kind"] == "defence"


def test_what_needs_the_fights_own_entries_goes_above_its_first_fight(shelf):
    path = shelf.root / FIGHT
    path.write_text(path.read_text().replace("fighter Ann", "tactic Shy:\n    pass\nfighter Ann"))
    assert add(shelf, "name\tyear\ttactic\nCid\t3\tShy")["target"] == FIGHT
    assert path.read_text().endswith("\n# The final.\nfight Ann vs Bob:\n")
    assert "Cid" in load(path).fighters


def test_entries_with_no_table_are_offered_one_to_borrow(shelf):
    listed = f"{GUST}\nBreeze - a light wind"
    answer = preview(shelf, listed)
    assert (answer["count"], answer["models"][0], len(answer["problems"])) == (1, "Gust", 1)
    assert add(shelf, listed, like="Gust")["names"] == ["Gust", "Breeze"]


def test_an_export_comes_back(shelf, tmp_path_factory):
    add(shelf, GUST)
    exported, other = export(load(shelf.root / "a/own.rules")), game(tmp_path_factory.mktemp("other"))
    add(other, uploads=uploads({"x.json": json.dumps(exported)}))
    assert export(load(other.root / "a/own.rules")) == exported


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ({"text": " \n\t"}, "import-empty"),
        ({"uploads": uploads({"a.csv": ""})}, "import-empty-file"),
        ({"uploads": uploads({"a.xlsx": b"PK\3\4"})}, "import-workbook"),
        ({"uploads": uploads({"a.docx": b"PK\3\4"})}, "import-office-document"),
        ({"uploads": uploads({"a.png": b"\x89PNG\r\n\x1a\n"})}, "import-unreadable-text"),
    ],
)
def test_what_has_no_text_is_refused_in_fitting_words(shelf, sent, code):
    assert shelf.refusal("import-preview", file=FIGHT, **sent)["code"] == code


@pytest.mark.parametrize("text", ["hello", "name", "{", '{"a": 1}', '{"entries": 3}', 'name,year\n"a', "1\t2\n3\t4"])
def test_what_cannot_be_read_is_a_problem_in_the_preview(shelf, text):
    answer = preview(shelf, text)
    assert answer["count"] == 0
    assert answer["problems"]


def test_a_workbook_is_added_then_updated_then_saved(tmp_path):
    shelf = game(tmp_path, "schools", ":\n    hits: 5")
    sent = {"uploads": uploads({"роли.xlsx": kept_cast()})}
    first = preview(shelf, **sent)
    assert (first["count"], first["problems"], first["kinds"], len(first["told"])) == (18, [], [], 2)
    assert not any(one["unknown"] for one in first["columns"])
    assert states(preview(shelf, sheet="Прошлый год", **sent)) == {"Колобок": "added"}
    assert add(shelf, **sent)["target"] == "a/own.rules"
    before = shelf.files()["a/own.rules"]
    assert preview(shelf, taken="update", **sent)["count"] == 0
    sent = {
        "uploads": uploads({"роли.xlsx": clean_cast([(*CAST[0][:3], 11, *CAST[0][4:]), *CAST[2:]])}),
        "taken": "update",
    }
    second = preview(shelf, **sent)
    assert (second["count"], second["entries"][0]["lines"]) == (1, ["- hits: 5", "+ hits: 11"])
    assert "Василиса" in second["told"][0]
    assert add(shelf, **sent) == {"target": "a/own.rules", "names": ["Иван-царевич"]}
    assert shelf.files()["a/own.rules"] == before.replace(b"hits: 5", b"hits: 11", 1)
    own = shelf.ask("export-workbook", file=FIGHT)
    other = game(tmp_path / "other", "schools", ":\n    hits: 5")
    add(other, uploads=uploads({own["name"]: b64decode(own["data"])}))
    assert export(load(other.root / FIGHT)) == export(load(shelf.root / FIGHT))


def test_columns_of_several_sheets_are_picked_and_a_mistake_names_its_cell(tmp_path):
    shelf = game(tmp_path, "schools", ":\n    hits: 5")
    book = book_of(Items=[("name", "text"), ("Key", "rusty")], Cast=[("name", "HP", "Phone"), ("Cid", 3, "n/a")])
    sent = {"uploads": uploads({"a.xlsx": saved(book)})}
    unknown = [(one["position"], one["heading"]) for one in preview(shelf, **sent)["columns"] if one["unknown"]]
    assert unknown == [(3, "Cast: HP"), (4, "Cast: Phone")]
    wrong = preview(shelf, columns=["", "", "", "", "hits"], taken="update", **sent)
    assert (wrong["count"], [one["cell"] for one in wrong["problems"]]) == (0, ["Cast!C2"])
    add(shelf, columns=["", "", "", "hits", ":kept"], **sent)
    assert (shelf.root / "a/own.rules").read_text().endswith('fighter Cid:\n    hits: 3\n    notes: "Phone: n/a"\n')

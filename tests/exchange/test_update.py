"""`duelscript import --update`."""

import pytest

from diagnostics.arena import command, reply
from exchange.books import CAST, clean_cast, kept_cast

BY_HAND = """\
# Our game
use schools

fighter Ann, Анна:  # the lead
  # she is late
  hits: 5  # was 4
  player: Kate
  attacks:
    - Sun 1
    - Sun 2  # a gift
  gender: female

item Key

fighter Wolf:
    hits: 1

fighter Bob:
    hits: 3
    attacks: Солнце 1

# The opening
fight Ann vs Bob:
    Ann: attack Sun 2
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.fight").write_text(BY_HAND, encoding="utf-8")
    return tmp_path / "game.fight"


def update(path, data, *flags, name="cast.csv"):
    (path.parent / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return reply("import", name, "--update", path.name, *flags)


def codes(output):
    return [found["code"] for found in output["diagnostics"]]


def test_only_what_differs_is_rewritten_and_twice_changes_nothing(game):
    sheet = "name;hits;player;attacks\nAnn;6;;Sun 1, Sun 2\nBob;3;Max;Sun 1\nCid;2;;"
    output = update(game, sheet, "--strict")
    wanted = BY_HAND.replace("5  #", "6  #").replace("  player: Kate\n", "")
    wanted = wanted.replace("Солнце 1\n", 'Солнце 1\n    player: "Max"\n\nfighter Cid:\n    hits: 2\n')
    assert game.read_text(encoding="utf-8") == wanted
    assert output["report"] == [
        *("Changed: fighter Ann", "    - hits: 5", "    + hits: 6", "    - player: Kate"),
        *("Changed: fighter Bob", '    + player: "Max"', "Added: fighter Cid"),
        "Only in the file, and kept there: Wolf. Delete by hand what has left the game.",
    ]
    stamp = game.stat().st_mtime_ns
    assert update(game, sheet)["report"][0] == "Nothing has changed."
    assert game.stat().st_mtime_ns == stamp


def test_comments_outlive_their_lines_and_a_bare_heading_gets_its_colon(game):
    update(game, "kind;name;attacks;text\nfighter;Ann;Sun 2;\nitem;Key;;rusty")
    text = game.read_text(encoding="utf-8")
    assert '  attacks: Sun 2\n  # a gift\n  gender: female\n\nitem Key:\n    text: "rusty"\n' in text


def test_a_fight_that_would_break_is_told_and_strict_then_writes_nothing(game):
    assert (codes(update(game, "name;attacks\nAnn;Sun 1", "--strict")), game.read_text("utf-8")) == (
        ["update-breaks"],
        BY_HAND,
    )
    assert update(game, "name;attacks\nAnn;Sun 1")["status"] == 0
    assert "attacks: Sun 1\n" in game.read_text(encoding="utf-8")


@pytest.mark.parametrize("row", ["Bob;many;", "Bob;3;Sun 9", "Ann;2;"])
def test_one_mistake_changes_nothing(game, row):
    output = update(game, f"name;hits;attacks\nAnn;9;Sun 2\n{row}")
    assert (output["status"], game.read_text(encoding="utf-8")) == (1, BY_HAND)
    assert [(found["file"], found["line"]) for found in output["diagnostics"]] == [("cast.csv", 3)]


def test_a_cast_that_changed_before_the_game(game):
    rules = game.with_name("cast.rules")
    rules.with_name("a.xlsx").write_bytes(kept_cast())
    assert command("import", "a.xlsx", "--system", "schools", "-o", rules).exit_code == 0
    rules.write_bytes(rules.read_text(encoding="utf-8").replace("\n", "\r\n").encode("cp1251"))
    game.write_text('use "cast.rules"\nfight Кощей vs Леший:\n    Кощей: attack Тень 5\n', encoding="utf-8")
    before = rules.read_bytes()
    assert "Ничего не изменилось." in update(rules, clean_cast(), name="a.xlsx")["report"]
    assert rules.read_bytes() == before
    cast = [list(row) for row in CAST[:-1]]
    cast[2][4], cast[8][0] = "Буря 3", "Лесовик"
    output = update(rules, clean_cast(cast), name="a.xlsx")
    assert [(found["file"], found["line"], found["code"]) for found in output["diagnostics"]] == [
        ("game.fight", 3, "update-breaks")
    ]
    assert "Снегурочка" in output["report"][-1]
    wanted = before.decode("cp1251").replace("Тень 5, Буря 3", "Буря 3").replace("боец Леший", "боец Лесовик, Леший")
    assert rules.read_bytes() == wanted.encode("cp1251")
    assert "Ничего не изменилось." in update(rules, clean_cast(cast), name="a.xlsx")["report"]


def test_a_new_row_does_not_take_over_a_fighter_that_is_merely_alike(game):
    update(game, "name;hits;attacks\nAnn;5;Sun 1, Sun 2\nDan;3;Солнце 1")
    assert "fighter Bob:\n" in game.read_text(encoding="utf-8")
    assert "fighter Dan:\n" in game.read_text(encoding="utf-8")


SPELLS = """\
use hogwarts
spell Gust:
    roll: 1D6
    tiers:
        1-3: fails  # often
        4-6: knocks down
tactic wary:  # short
    dodge
"""


@pytest.mark.parametrize("name", ["a.xlsx", "a.json"])
def test_an_export_updates_the_file_that_it_came_from(game, name):
    rules, other = game.with_name("spells.rules"), game.with_name("other.rules")
    rules.write_text(SPELLS)
    other.write_text(SPELLS.replace("knocks down", "disarms").replace("dodge", "pass"))
    command("export", rules, "-o", f"same-{name}")
    assert reply("import", f"same-{name}", "--update", rules)["report"][-1] == "Nothing has changed."
    command("export", other, "-o", name)
    assert reply("import", name, "--update", rules)["text"] == (
        "use hogwarts\nspell Gust:\n    roll: 1D6\n    1-3: fails  # often\n    4-6: disarms\n"
        "tactic wary:  # short\n    pass\n"
    )


def test_update_needs_its_file_and_takes_no_output(game):
    assert codes(update(game.with_name("absent.rules"), "name\nAnn")) == ["file-not-found"]
    assert command("import", "cast.csv", "--update", game, "-o", "new.rules").exit_code == 2

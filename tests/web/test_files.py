"""Files and zips in and out of the page, renaming and deleting, and a player's copy."""

import html
import unicodedata
import zipfile
from base64 import b64decode

import pytest
from click.testing import CliRunner

from duelscript import load
from duelscript.cli import cli
from web.serving import DUEL, GAME
from web.shelf import Shelf, unzipped, uploads, zipped

RULES = GAME.replace("\n", "\r\n").encode("cp1251")
FIGHT = DUEL.replace("game.rules", "мой край.rules").encode("utf-16")
OURS = {"Игра/мой край.rules": RULES, "Игра/бой.fight": FIGHT}
PAIR = {"game.rules": GAME.encode(), "duel.fight": DUEL.encode()}
OTHER = GAME.replace("hurts 2", "hurts 3").encode()


def within(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


@pytest.fixture
def empty(tmp_path):
    return Shelf(tmp_path / "served")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "served", within("a", PAIR))


def finders(files):
    decomposed = {unicodedata.normalize("NFD", name): data for name, data in files.items()}
    return zipped({"Игра/": "", **decomposed, "Игра/.DS_Store": "x", "__MACOSX/Игра/._бой.fight": b"\0\5"}, "utf-8")


@pytest.mark.parametrize(
    "archive",
    [
        zipped(OURS),
        zipped({**OURS, "Игра/Thumbs.db": "x"}, "cp866", zipfile.ZIP_STORED),
        zipped({name.replace("/", "\\"): data for name, data in OURS.items()}, "cp866"),
        finders(OURS),
        zipped({f"{name}.txt": data for name, data in OURS.items()}),
    ],
    ids=["marked", "explorer", "powershell", "finder", "notepad"],
)
def test_a_zip_comes_in_and_goes_out_byte_for_byte_and_twice_does_no_harm(empty, archive):
    first = empty.bring({"игра.zip": archive})
    assert (first["file"], first["passed"], first["lacking"]) == ("Игра/бой.fight", [], [])
    again = empty.bring({"игра (1).zip": archive}, file=first["file"])
    assert (again["added"], sorted(again["same"])) == ([], sorted(OURS))
    assert empty.files(hidden=True) == OURS == unzipped(empty.ask("take-out", what="everything"))
    assert b64decode(empty.ask("take-out", what="file", file="Игра/бой.fight")["data"]) == FIGHT
    assert load(empty.root / "Игра/бой.fight").check() == ()


@pytest.mark.parametrize(
    "name",
    ["мой край.rules.txt", "мой край (1).rules", "мой край.rules (2).txt", "мой_край.rules", "Мой Край(1).RULES"],
)
def test_a_file_that_a_phone_renamed_gets_its_name_back(empty, name):
    answer = empty.bring({name: RULES, "бой.fight": FIGHT})
    assert empty.files() == {"мой край.rules": RULES, "бой.fight": FIGHT}
    assert answer["renamed"] == [(name, "мой край.rules")]


def test_a_number_that_a_use_line_has_stays_and_two_files_never_share_a_name(empty):
    fight = DUEL.replace("game.rules", "game (1).rules").encode()
    empty.bring({"game (1).rules": GAME, "duel.fight": fight, "x.rules": "# one", "x (1).rules": "# two"})
    assert empty.files() == {
        "game (1).rules": GAME.encode(),
        "duel.fight": fight,
        "x.rules": b"# one",
        "x 2.rules": b"# two",
    }


def test_what_was_passed_over_and_what_is_lacking_are_named(empty):
    inside = {
        "duel.fight": DUEL,
        "map.png": "x",
        "old.rar": "x",
        "doc.rules": b"PK\3\4",
        "a?.rules": "",
        "b.rules": "\1",
    }
    answer = empty.bring({"a.zip": zipped(inside)})
    assert (answer["added"], answer["lacking"]) == (["duel.fight"], ["game.rules"])
    assert [name for name, _ in answer["passed"]] == list(inside)[1:]
    assert len({why for _, why in answer["passed"]}) == 5


def encrypted():
    data = bytearray(zipped(PAIR))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: zipped(PAIR)[:-30], "zip-damaged"),
        (lambda: b"", "zip-damaged"),
        (lambda: zipped(PAIR, method=zipfile.ZIP_STORED).replace(b"feint", b"faint"), "zip-damaged"),
        (encrypted, "zip-encrypted"),
        (lambda: zipped(PAIR, method=zipfile.ZIP_BZIP2), "zip-method"),
        (lambda: zipped({**PAIR, "big.rules": " " * 6 * 2**20}), "file-over-limit"),
        (lambda: zipped({f"{number}.rules": "" for number in range(1001)}), "too-much-inside"),
        *((lambda path=path: zipped({**PAIR, path: ""}), "path-leaves") for path in ("../x.rules", "/x.rules")),
        *(
            (lambda path=path: zipped({**PAIR, path: ""}), "path-leaves")
            for path in ("a\\..\\..\\x.rules", "C:x.rules")
        ),
    ],
)
def test_a_bad_zip_is_refused_whole(empty, make, code):
    assert empty.refusal("bring-in", uploads=uploads({"good.rules": "", "bad.zip": make()}))["code"] == code


def test_a_zip_damaged_at_any_byte_is_refused_or_read_and_never_a_bug(tmp_path):
    sound = zipped({"a.rules": "# a", "b/ы.fight": "# b"})
    for at in range(len(sound)):
        damaged = sound[:at] + bytes([sound[at] ^ 0xFF]) + sound[at + 1 :]
        _, answer = Shelf(tmp_path / str(at))._service.answer("bring-in", {"uploads": uploads({"x.zip": damaged})})
        assert answer.get("code") not in ("our-bug", "disk"), (at, answer)


def test_nothing_goes_through_a_link_that_leaves_the_folder(shelf, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "private.rules").write_text("# private")
    (shelf.root / "out").symlink_to(outside)
    (shelf.root / ".duelscript-deleted").symlink_to(outside)
    (shelf.root / "a/duel.fight").write_text('use "../out/private.rules"\n')
    shelf.refusal("bring-in", uploads=uploads({"x.zip": zipped({"out/new.rules": ""})}))
    shelf.refusal("delete", names=["a/game.rules"])
    shelf.refusal("delete", names=["out/private.rules"])
    shelf.refusal("take-out", what="file", file="out/private.rules")
    shelf.refusal("import-preview", file="a/duel.fight", text="name\nAnn")
    for name in ("out", "..", "../x", ".x", "a\\b", "nul", ""):
        shelf.refusal("rename", what="game", file="a/game.rules", name=name)
    assert shelf.ask("restore", batch="../../outside")["files"] == []
    assert sorted(unzipped(shelf.ask("take-out", what="game", file="a/duel.fight"))) == ["a/duel.fight", "a/game.rules"]
    assert [path.name for path in outside.iterdir()] == ["private.rules"]


def test_a_taken_name_asks_and_a_whole_game_is_kept_beside_the_old_one(shelf):
    theirs = {**PAIR, "game.rules": OTHER}
    sent = {"a.zip": zipped(within("a", theirs))}
    assert shelf.bring(sent) == {"clashes": ["a/game.rules"]}
    assert shelf.files() == within("a", PAIR)
    for _ in range(2):
        assert shelf.bring(sent, taken="both")["file"] == "a 2/duel.fight"
        assert shelf.files() == within("a", PAIR) | within("a 2", theirs)


def test_use_lines_follow_the_files_that_are_numbered(tmp_path):
    shelf = Shelf(tmp_path, PAIR)
    shelf.bring({**PAIR, "game.rules": OTHER}, taken="both")
    assert shelf.files() == PAIR | {
        "game 2.rules": OTHER,
        "duel 2.fight": PAIR["duel.fight"].replace(b"game", b"game 2"),
    }


def test_a_file_that_comes_back_replaces_its_own_which_can_be_put_back(shelf):
    for _ in range(2):
        shelf.bring({"game (1).rules": OTHER}, file="a/duel.fight", taken="replace")
    assert shelf.files() == within("a", {**PAIR, "game.rules": OTHER})
    (kept,) = shelf.ask("deleted")["batches"]
    assert shelf.ask("restore", batch=kept["batch"])["files"] == ["a/game 2.rules"]
    assert shelf.files()["a/game 2.rules"] == GAME.encode()


def test_a_full_disk_leaves_the_old_files_in_place(shelf, monkeypatch):
    create = shelf._service.site.folder.create

    def failing(name, data):
        if name == "a/z.rules":
            raise OSError(28, "No space left on device")
        create(name, data)

    monkeypatch.setattr(shelf._service.site.folder, "create", failing)
    sent = uploads({"a.zip": zipped({"a/game.rules": OTHER, "a/z.rules": ""})})
    assert shelf.refusal("bring-in", uploads=sent, taken="replace")["code"] == "disk"


def test_a_game_goes_out_with_what_it_uses_and_without_other_games(tmp_path):
    fight = DUEL.replace("game.rules", "../lib/game.rules")
    shelf = Shelf(
        tmp_path, {"lib/game.rules": GAME, "a/1.fight": fight, "a/2.fight": fight, "b/1.fight": fight, **PAIR}
    )
    answer = shelf.ask("take-out", what="game", file="a/1.fight")
    assert (answer["name"], list(unzipped(answer))) == ("a.zip", ["a/1.fight", "a/2.fight", "lib/game.rules"])
    assert shelf.ask("game-files", file="game.rules")["files"] == uploads(dict(sorted(PAIR.items())))
    assert shelf.ask("belonging", file="lib/game.rules")["game"]["users"] == ["a/1.fight", "a/2.fight", "b/1.fight"]


def test_renaming_mends_the_use_lines_and_renaming_back_restores_every_byte(tmp_path):
    files = {**OURS, "top.fight": "подключить «Игра\\мой край.rules» // моё\n".encode("cp1251")}
    shelf = Shelf(tmp_path, files)
    for _ in range(2):
        assert shelf.ask("rename", what="file", file="Игра/мой край.rules", name="x.rules") == {"file": "Игра/x.rules"}
    assert shelf.ask("rename", what="game", file="Игра/x.rules", name="b") == {"file": "b/x.rules"}
    assert shelf.files() == {
        "b/x.rules": RULES,
        "b/бой.fight": DUEL.replace("game", "x").encode("utf-16"),
        "top.fight": 'подключить "b/x.rules" // моё\n'.encode("cp1251"),
    }
    assert shelf.refusal("rename", what="file", file="b/x.rules", name="日本")["code"] == "mistakes"
    shelf.ask("rename", what="game", file="b/x.rules", name="Игра")
    shelf.ask("rename", what="file", file="Игра/x.rules", name="мой край")
    assert {name: shelf.files()[name] for name in OURS} == OURS
    assert not (tmp_path / "b").exists()


def test_a_rename_takes_no_name_that_is_in_use(tmp_path):
    shelf = Shelf(tmp_path, {**within("a", PAIR), "a/x.rules": "", "b/y.rules": ""})
    assert shelf.refusal("rename", what="file", file="a/game.rules", name="x")["code"] == "name-taken"
    assert shelf.refusal("rename", what="game", file="a/game.rules", name="b")["code"] == "name-taken"


def test_a_deleted_game_can_be_put_back_and_other_files_are_left_alone(shelf):
    (shelf.root / "a/notes.txt").write_text("mine")
    before, names = shelf.files(), shelf.ask("belonging", file="a/duel.fight")["game"]["files"]
    batch = shelf.ask("delete", names=names)["batch"]
    assert shelf.ask("delete", names=names) == {"batch": None}
    assert (shelf.files(), shelf.ask("files")["files"]) == ({"a/notes.txt": b"mine"}, [])
    assert shelf.refusal("delete", names=["a/notes.txt"])["code"] == "no-such-file"
    assert shelf.ask("deleted")["batches"] == [{"batch": batch, "files": names}]
    for _ in range(2):
        shelf.ask("restore", batch=batch)
    assert shelf.files(hidden=True) == before


SECRETS = """\
use schools
seed "seed-of-ours"  # a comment of the master's
attack Ann's Trump:
    school: Sun
    level: 5
attack Hidden Fang:
    school: Storm
    level: 4
fighter:
    curse: text [secret] = "none"
fighter Ann:
    hits: 6
    attacks: Sun 1, Ann's Trump
    curse: "werewolf"
fighter "<script>Bob":
    hits: 5
    attacks: Hidden Fang, Shadow 1
fight Ann vs "<script>Bob":
    Ann: attack Sun 1
    "<script>Bob": take
"""


@pytest.mark.parametrize(
    ("reader", "own"), [("players", ()), ("fighter:Ann", ("Ann's Trump",)), ("fighter:<script>Bob", ("Hidden Fang",))]
)
def test_a_players_copy_has_what_the_command_shows_them_and_no_secret(tmp_path, reader, own):
    shelf = Shelf(tmp_path, {"x.fight": SECRETS})
    page = b64decode(shelf.ask("players-copy", file="x.fight", reader=reader)["data"]).decode()
    text = html.unescape(page)
    hidden = ("Ann's Trump", "Hidden Fang", "werewolf", "seed-of-ours", "a comment", "use schools")
    assert tuple(one for one in hidden if one in text) == own
    assert "<script" not in page
    assert "http" not in page.replace("http-equiv", "")
    printed = CliRunner().invoke(cli, ["run", str(tmp_path / "x.fight"), "--as", reader.split(":")[-1]]).stdout
    lines = [line.strip() for line in printed.splitlines() if "Sun 1" in line or " — " in line]
    assert len(lines) >= 3
    assert [line for line in lines if line not in text] == []


def test_there_is_no_players_copy_for_the_master_or_for_a_stranger(shelf):
    assert shelf.refusal("players-copy", file="a/duel.fight")["code"] == "bad-request"
    assert shelf.refusal("players-copy", file="a/duel.fight", reader="fighter:Zed")["code"] == "mistakes"

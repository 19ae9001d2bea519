"""`duelscript export`, and `import` of what it wrote."""

import json

import pytest

from diagnostics.arena import ARENA, FOLDER, command, places, reply

HERE = FOLDER.parent / "exchange"


def sections(exported):
    return {key: exported[key] for key in ("entries", "fighters", "tactics")}


@pytest.fixture
def imported(tmp_path):
    def imported(data, *flags):
        text = data if isinstance(data, str) else json.dumps(data, indent=2)
        (tmp_path / "data.json").write_text(text, encoding="utf-8")
        return reply("import", tmp_path / "data.json", *flags)

    return imported


def exported(text):
    result = command("export", "-", stdin=text.encode())
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("path", "flags"),
    [
        (HERE / "everything.rules", ["--system", ARENA]),
        (HERE.parent / "spellbook" / "forum.rules", []),
        (HERE.parent / "fights" / "schools" / "techniques.rules", []),
    ],
)
def test_export_then_import_loses_nothing(imported, path, flags, lang):
    before = reply("export", path)
    assert len(before["entries"]) > 4
    assert sections(exported(imported(before, "--lang", lang, *flags)["text"])) == sections(before)


def test_version_1_still_imports():
    """`version-1.json` stands for the files that users keep. It must never be edited."""
    text = reply("import", HERE / "version-1.json", "--system", ARENA)["text"]
    assert sections(exported(text)) == sections(reply("export", HERE / "everything.rules"))


def test_the_shape_of_an_entry():
    text = "use hogwarts.core\nspell Jelly Legs, Ватные ноги:\n roll: 1D6\n 1: fails\n 2-3: hits\n"
    output = exported(text + ' 4+: lasts 1.5 min "wobble"')
    (entry,) = output["entries"]
    assert (output["version"], output["system"], output["fighters"]) == (1, "hogwarts.core", [])
    assert {"name": "Jelly Legs", "aliases": ["Ватные ноги"], "year": 1, "roll": "d6"}.items() <= entry.items()
    assert entry["tiers"][2] == {
        "totals": [{"from": 4, "to": None}],
        "effects": [{"effect": "lasts", "arguments": [{"seconds": 90, "unit": "minute"}]}],
        "text": "wobble",
    }


def test_the_text_is_as_a_person_would_write_it(imported):
    text = "подключить школы\n\nзаменить амулет Волчий клык, Wolf's Fang:\n    поглощает: 3\n\nбоец Ян:\n    хиты: 5\n"
    assert imported(exported(text), "--strict")["text"] == text


def test_an_export_of_everything_adds_nothing_to_its_system(imported):
    whole = json.loads(command("export", "-", "--all", stdin="use schools").stdout)
    assert imported(whole)["text"] == "use schools\n"


def test_a_field_may_be_named_like_a_key_of_ours(imported, tmp_path):
    (tmp_path / "s.rules").write_text("system s\nkind pet:\n    name: text")
    before = exported(f'use "{(tmp_path / "s.rules").as_posix()}"\npet Cat:\n    name: Tom')
    assert (before["entries"][0]["name"], before["entries"][0]["field:name"]) == ("Cat", "Tom")
    assert sections(exported(imported(before, "--system", tmp_path / "s.rules")["text"])) == sections(before)


def test_a_file_with_an_error_exports_nothing():
    result = command("export", "-", stdin="use nothing")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "entries" not in reply("export", "absent.rules")


def trick(**fields):
    return {"entries": [{"kind": "trick", "name": "Hook", **fields}]}


@pytest.mark.parametrize(
    ("data", "line", "code"),
    [
        ('{"entries": [', 1, "not-json"),
        ({"entrys": []}, 1, "not-an-export"),
        ({"version": 2, "entries": []}, 2, "export-too-new"),
        ({"entries": [{"kind": "trick"}]}, 3, "not-an-export"),
        ({"entries": [{"name": "Hook"}]}, 3, "kind-not-given"),
        (trick(kind="trik"), 4, "unknown-kind"),
        (trick(levle=2), 6, "unknown-field"),
        (trick(level=9), 6, "wrong-value"),
        (trick(level=1.5), 6, "wrong-value"),
        (trick(level=True), 6, "wrong-value"),
        (trick(beats=["Nobody"]), 6, "unknown-entry"),
        (trick(roll="d6 # + 1"), 6, "comment-in-value"),
        (trick(roll="d6\nfighter Eve"), 6, "unexpected-text"),
        (trick(steps=[{"totals": [{"from": 1}], "effects": [{"effect": "wounds"}]}]), 6, "argument-count"),
    ],
)
def test_faulty_json(imported, data, line, code):
    output = imported(data, "--system", ARENA)
    assert (output["status"], output["text"], places(output)) == (1, None, [("data.json", line, code)])


def test_the_system_must_be_known(imported):
    assert places(imported(trick())) == [("data.json", 1, "system-not-given")]

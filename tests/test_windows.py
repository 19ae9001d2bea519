"""What differs on Windows, simulated: files that a scanner holds for a moment, and a shell whose `>` garbles text."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from diagnostics.arena import USE, command
from duelscript import DuelscriptError, caching, renaming
from duelscript.cli import cli
from duelscript.fightfile import FightFile

DUEL = """\
система дуэль
ход бьёт -> боец в я.враги:
    apply eliminates to target
боец Аня
боец Боря
бой Аня против Боря
"""


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.fight").write_text(DUEL, encoding="utf-8")
    return Path("duel.fight")


@pytest.fixture
def hold(monkeypatch):
    """Makes the next renamings fail as they do while a scanner has the file open."""

    def held(times, meanwhile=lambda: None):
        refusals = iter(range(times))

        def refusing(real):
            def attempt(*paths):
                if next(refusals, None) is not None:
                    raise PermissionError(13, "Access is denied")
                real(*paths)

            return attempt

        monkeypatch.setattr(os, "replace", refusing(os.replace))
        monkeypatch.setattr(os, "rename", refusing(os.rename))
        monkeypatch.setattr(renaming.time, "sleep", lambda _: meanwhile())

    return held


def test_a_brief_hold_refuses_no_move(duel, hold):
    table = FightFile(duel)
    hold(3)
    table.play("Аня: бьёт")
    assert "Аня: бьёт" in duel.read_text(encoding="utf-8")


def test_a_lasting_hold_changes_nothing(duel, hold):
    table = FightFile(duel)
    hold(1000)
    with pytest.raises(DuelscriptError, match="Access is denied"):
        table.play("Аня: бьёт")
    assert (os.listdir(), duel.read_text(encoding="utf-8")) == (["duel.fight"], DUEL)


def test_what_an_editor_saves_during_the_hold_is_kept(duel, hold):
    table = FightFile(duel)
    hold(1, lambda: duel.write_text("# mine\n"))
    with pytest.raises(DuelscriptError, match="changed by someone else"):
        table.play("Аня: бьёт")
    assert duel.read_text() == "# mine\n"


def test_the_cache_and_the_page_wait_too(duel, hold, monkeypatch):
    monkeypatch.setattr(caching, "cache_file", Path)
    hold(2)
    caching.remember("kept", "stamp", lambda: b"value")
    assert caching.recall("kept", "stamp", bytes) == b"value"
    hold(2)
    renaming.rename(duel, Path("other.fight"))
    assert sorted(os.listdir()) == ["kept", "other.fight"]


@pytest.mark.parametrize(
    "words",
    [
        *("run --seed 1", "run --format bbcode", "status", "play --move Аня:бьёт", "odds", "solve", "schema"),
        *("balance --jobs 1", "balance --jobs 1 --format csv", "balance --jobs 1 --format html", "book", "export"),
    ],
)
def test_a_document_goes_into_a_file_as_it_is_printed(duel, words):
    name, *flags = words.split()
    printed = command(name, duel, *flags).stdout_bytes
    duel.write_text(DUEL, encoding="utf-8")
    result = command(name, duel, *flags, "-o", "итог.txt")
    assert (result.exit_code, result.stdout) == (0, "")
    assert Path("итог.txt").read_bytes() == printed
    assert len(printed) > 10


def test_json_and_several_logs_go_into_the_file_too(duel):
    command("solve", duel, "--format", "json", "-o", "out.json")
    assert json.loads(Path("out.json").read_bytes())["winners"] == ["Аня"]
    command("run", duel, duel, "-o", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8").count("duel.fight") == 2


@pytest.mark.parametrize("flags", [(), ("--format", "json")])
def test_a_failure_overwrites_nothing(duel, flags):
    Path("out.txt").write_text("earlier")
    assert command("run", "missing.fight", "-o", "out.txt", *flags).exit_code == 1
    assert command("run", duel, "-o", duel, *flags).exit_code == 2
    assert command("run", duel, "-o", "missing/out.txt", *flags).exit_code == 1
    assert (Path("out.txt").read_text(), duel.read_text(encoding="utf-8")) == ("earlier", DUEL)


def test_nothing_advises_the_shells_redirection():
    root = Path(__file__).parents[1]
    texts = [command(name, "--help").stdout for name in cli.list_commands(None)]
    texts += [path.read_text(encoding="utf-8") for path in (root / "README.md", *(root / "docs").rglob("*.md"))]
    assert re.findall(r"duelscript [^\n`|]* >>? ?\w+\.\w+", "\n".join(texts)) == []


def test_a_russian_file_is_used_under_an_ascii_locale(tmp_path):
    (tmp_path / "дом.rules").write_text(USE, encoding="utf-8")
    (tmp_path / "a.rules").write_text('use "дом.rules"\n', encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = [sys.executable, "-m", "duelscript", "check", "a.rules"]
    assert subprocess.run(words, cwd=tmp_path, env=ascii_only, capture_output=True).returncode == 0

"""`duelscript serve` itself: what it says when it cannot start, and which addresses it shows."""

import queue
import re
import socket
import sys
import webbrowser
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner

from duelscript import Diagnostic
from duelscript.cli import cli
from duelscript.i18n.phrasebook import phrasebook
from duelscript.web.service.asking import mistakes
from duelscript.web.service.folder import Folder

# These follow from a command or a flag that the page does not have, or are hints that it leaves out.
ONLY_IN_A_TERMINAL = {
    "dice-odds-too-long",
    "like-needs-a-list",
    "pasted-try-like",
    "sheet-needs-a-workbook",
    "solve-meets-dice",
    "system-not-given",
    "too-large-to-balance-exactly",
    "too-many-states",
}


@pytest.fixture
def listening():
    return pytest.importorskip("duelscript.web.listening", reason="the tests of the page need the `web` extra")


@pytest.mark.parametrize(("lang", "opening"), [("en", "The page needs"), ("ru", "Для страницы нужно")])
def test_without_the_extra_it_says_how_to_install_it(monkeypatch, lang, opening):
    monkeypatch.setitem(sys.modules, "waitress", None)
    result = CliRunner().invoke(cli, ["serve", "--lang", lang])
    assert result.exit_code == 1
    assert result.stderr.startswith(opening)
    assert 'pip install ".[web]"' in result.stderr


def test_a_port_that_is_taken_is_named(listening):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(cli, ["serve", "--port", str(port), "--lang", "en"])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Cannot listen on 127.0.0.1:{port}: ")


def test_with_no_port_named_it_finds_a_free_one(listening, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(listening, "USUAL_PORT", taken.getsockname()[1])
        with listening.listen("127.0.0.1", None) as ours:
            assert ours.getsockname()[1] != taken.getsockname()[1]


def test_it_opens_the_link_that_it_prints(listening, monkeypatch, tmp_path):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr("duelscript.web.server.Server.run", lambda server: server._socket.close())
    result = CliRunner().invoke(cli, ["serve", str(tmp_path), "--port", "0"])
    assert opened.get(timeout=60) == re.search(r"http://127\.0\.0\.1:\d+/", result.stdout)[0]


def test_a_folder_is_not_taken_for_the_host(listening, tmp_path):
    result = CliRunner().invoke(cli, ["serve", "--lang", "en", "--host", str(tmp_path)])
    assert result.exit_code == 2
    assert "Name the folder before --host" in result.stderr


def test_a_phone_is_offered_the_home_network_first(listening):
    own = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.5"]
    assert listening.reachable_at("0.0.0.0", own) == ["192.168.1.5", "172.17.0.1"]
    assert listening.reachable_at("0.0.0.0", ["127.0.0.1"]) == ["127.0.0.1"]
    assert listening.reachable_at("127.0.0.1", own) == ["127.0.0.1"]
    assert [listening.authority("::1", 8000), listening.authority("Desk", 80)] == ["[::1]:8000", "desk"]


def test_every_sentence_that_the_page_names_is_there_in_both_languages():
    web = files("duelscript.web")
    sentences = phrasebook("duelscript.web")
    source = "".join(path.read_text(encoding="utf-8") for path in Path(web, "static").rglob("*.*"))
    named = set(re.findall(r'(?:\bsay\(|data-(?:say|label|hint)=)"([\w-]+)"', source))
    assert len(named) > 50
    assert named <= sentences.keys()
    for sentence in map(sentences.get, named):
        assert sorted(re.findall("{.*?}", sentence["en"])) == sorted(re.findall("{.*?}", sentence["ru"]))


def test_no_diagnostic_that_the_page_can_show_speaks_of_the_command_line():
    terminal = re.compile(r"--[a-z]|`duelscript |DUELSCRIPT_")
    for key, sentence in phrasebook("duelscript.diagnostics").items():
        is_reworded_for_import = f"import-{key}" in phrasebook("duelscript.web")
        if terminal.search(sentence["en"]) and key not in ONLY_IN_A_TERMINAL and not is_reworded_for_import:
            found = Diagnostic("error", key, None, dict.fromkeys(re.findall(r"{(\w+)", sentence["en"]), 1))
            for lang in ("en", "ru"):
                assert not terminal.search(mistakes([found], Folder(Path()), lang)[0]["message"]), key

"""What every command has in common: help, exit statuses, streams and colour."""

import json
import os
import re
import signal
import subprocess
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import click
import jsonschema
import pytest
from click.testing import CliRunner

import duelscript
from duelscript.cli import cli

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMANDS = cli.list_commands(click.Context(cli))
PROGRAM = [sys.executable, "-m", "duelscript"]
ENDLESS = "system s:\n    tactic: wait\nmove wait\nfighter A\nfighter B\nfight A vs B:\n    auto\n"


def invoke(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), **options)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(name):
    assert re.search(rf"Examples?:\s+duelscript {name}\b", invoke(name, "--help").stdout)


def test_version():
    assert invoke("--version").stdout == f"duelscript {version('duelscript')}\n"


@pytest.mark.parametrize(("typed", "offered"), [("duelscript ru", "run"), ("duelscript run --exp", "--explain")])
def test_the_shell_completes(typed, offered):
    environment = {"_DUELSCRIPT_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert invoke(env=environment, prog_name="duelscript").stdout == f"plain,{offered}\n"


@pytest.mark.parametrize("name", ["run", "check", "test", "play", "odds", "book"])
def test_the_shell_completes_files(name):
    environment = {"_DUELSCRIPT_COMPLETE": "bash_complete", "COMP_WORDS": f"duelscript {name} du", "COMP_CWORD": "2"}
    assert invoke(env=environment, prog_name="duelscript").stdout == "file,du\n"


@pytest.mark.parametrize(
    "arguments", [("run",), ("run", "x", "--option", "ties"), ("run", "x", "--lang", "xx"), ("fly",)]
)
def test_a_wrong_command_line_exits_with_2(arguments):
    assert invoke(*arguments).exit_code == 2


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (("--option", "ties"), "wrong-command-line"),
        (("--as", "Nobody"), "wrong-command-line"),
        (("--option", "x=1"), "unknown-option"),
    ],
)
def test_json_is_printed_for_a_wrong_command_line_too(flags, code):
    result = invoke("run", "-", "--format", "json", *flags, input=ENDLESS)
    assert (result.exit_code, [found["code"] for found in json.loads(result.stdout)["diagnostics"]]) == (2, [code])


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("fight Spy vs Spy vs Tom", "Spy vs Spy"),
        ("tactic t:\n    show What if Not", "What if Not"),
        ("expect not Tom or Jerry.out", "Tom or Jerry"),
        ("fight Master vs Tom:\n    Master: show", "Master"),
    ],
)
def test_a_name_that_needs_quotes_is_told_so(lines, name):
    declared = "kind card\ncard What if Not\nmove show (card: card)\n"
    declared += "".join(f"fighter {one}\n" for one in ("Spy vs Spy", "Tom", "Tom or Jerry", "Master"))
    assert f"`{name}` needs quotes" in invoke("check", "-", "--lang", "en", input=declared + lines).stderr


def test_a_mistake_shows_its_place_its_line_and_a_caret():
    result = invoke("run", "-", "--lang", "en", input="system s\nfighter A\nfight A vs Bob\n")
    heading, line, caret = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert heading.startswith("<stdin>:3:12: error: ")
    assert (line, caret) == ("    fight A vs Bob", "               ^^^")


def test_a_bug_of_ours_exits_with_70_and_no_traceback(monkeypatch):
    monkeypatch.setattr(duelscript, "loads", lambda *_, **__: 1 / 0)
    result = invoke("run", "-", input="", env={"DUELSCRIPT_DEBUG": None, "LC_ALL": "C"})
    assert (result.exit_code, "report" in result.stderr, "Traceback" in result.stderr) == (70, True, False)
    result = invoke("run", "-", "--format", "json", input="", env={"DUELSCRIPT_DEBUG": None})
    assert (result.exit_code, [found["code"] for found in json.loads(result.stdout)["diagnostics"]]) == (
        70,
        ["our-bug"],
    )


def test_colour_is_for_a_terminal_without_no_color():
    def coloured(terminal, no_color):
        return (
            "\x1b[" in invoke("run", EXAMPLES / "en" / "duel.fight", color=terminal, env={"NO_COLOR": no_color}).stdout
        )

    assert [coloured(True, None), coloured(True, "1"), coloured(False, None)] == [True, False, False]


@pytest.mark.parametrize(
    ("path", "flags", "word"), [("ru", (), "Раунд"), ("ru", ("--lang", "en"), "Round"), ("en", (), "Round")]
)
def test_the_language_is_the_flags_else_the_files(path, flags, word):
    assert word in invoke("run", EXAMPLES / path / "duel.fight", *flags, env={"LC_ALL": "ru_RU.UTF-8"}).stdout


def test_the_same_file_and_seed_give_the_same_bytes_in_another_process():
    command = [*PROGRAM, "run", EXAMPLES / "en" / "mass-fight.fight", "--seed", "x", "--format", "json"]
    one, other = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert one == other


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "long.fight").write_text(ENDLESS)
    command = [*PROGRAM, "run", tmp_path / "long.fight", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_ends_quietly(tmp_path):
    plugin = tmp_path / "slow.py"
    plugin.write_text("import time\nprint('started', flush=True)\ntime.sleep(60)\n")
    command = [*PROGRAM, "plugins", "--plugin", plugin]
    restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=restore) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_that_prints_json_has_a_schema(name):
    (formats,) = [one.type for one in cli.get_command(None, name).params if "--format" in one.opts] or [None]
    prints_json = formats is not None and "json" in getattr(formats, "choices", ["json"])
    assert (files("duelscript.grammar") / "schemas" / f"{name}.json").is_file() == prints_json


@pytest.mark.parametrize("arguments", [("roll", "4d6kh3"), ("roll", "d6!", "--odds"), ("roll", "x"), ("plugins",)])
def test_the_json_keeps_to_its_schema(arguments):
    schema = json.loads((files("duelscript.grammar") / "schemas" / f"{arguments[0]}.json").read_bytes())
    printed = json.loads(invoke(*arguments, "--format", "json").stdout)
    jsonschema.validate(printed, schema)
    assert set(printed) <= set(schema["properties"])

"""Loads text beside the small system in `arena.rules`."""

import json
from pathlib import Path

from click.testing import CliRunner
from jsonschema import Draft202012Validator

import duelscript
from duelscript.cli import cli

FOLDER = Path(__file__).parent
ARENA = FOLDER / "arena.rules"
USE = f'use "{ARENA.as_posix()}"\n'
SCHEMAS = FOLDER.parents[1] / "grammar" / "schemas"


def diagnostics(text):
    """Everything that `check` finds in the text."""
    try:
        return duelscript.loads(text, path="test.fight").check()
    except duelscript.DuelscriptError as error:
        assert error.diagnostics
        return error.diagnostics


def found_in(path):
    try:
        return duelscript.load(path).check()
    except duelscript.DuelscriptError as error:
        return error.diagnostics


def codes(text):
    return [found.code for found in diagnostics(text)]


def command(*words, stdin=None):
    return CliRunner().invoke(cli, list(map(str, words)), input=stdin, catch_exceptions=False)


def reply(name, *words):
    """A command's JSON, held to its published schema, and with its exit status under `status`."""
    result = command(name, *words, "--format", "json")
    output = json.loads(result.stdout)
    Draft202012Validator(json.loads((SCHEMAS / f"{name}.json").read_text(encoding="utf-8"))).validate(output)
    return output | {"status": result.exit_code}


def places(output):
    return [(Path(one["file"] or "").name, one["line"], one["code"]) for one in output["diagnostics"]]

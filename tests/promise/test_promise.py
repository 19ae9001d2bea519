"""Holds the project to what it has released. Nothing frozen here is edited, unless it was a wrong result."""

import json
import shutil

import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from promise.freezing import FIGHTS, HERE, SURFACE, played, surface

EXPORTS = sorted((HERE / "exports").glob("*.json"))


def with_only_keys_of(frozen, now):
    """More keys may be added."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        return {key: with_only_keys_of(frozen[key], now[key]) for key in frozen if key in now}
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return [with_only_keys_of(*pair) for pair in zip(frozen, now, strict=True)]
    return now


def test_nothing_has_left_the_api_or_the_commands():
    assert sorted(set(SURFACE.read_text(encoding="utf-8").splitlines()) - set(surface())) == []


def test_what_joins_them_is_frozen_too():
    assert sorted(set(surface()) - set(SURFACE.read_text(encoding="utf-8").splitlines())) == [], "run freezing.py"


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.relative_to(HERE).as_posix())
def test_a_stored_fight_goes_as_it_went(path):
    frozen = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    assert with_only_keys_of(frozen, played(path)) == frozen


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
def test_a_stored_export_opens_whole(path, tmp_path):
    imported = CliRunner().invoke(cli, ["import", shutil.copy(path, tmp_path)])
    assert imported.exit_code == 0, imported.output
    (tmp_path / "imported.rules").write_text(imported.stdout, encoding="utf-8")
    exported = CliRunner().invoke(cli, ["export", str(tmp_path / "imported.rules")])
    frozen = json.loads(path.read_text(encoding="utf-8"))
    assert with_only_keys_of(frozen, json.loads(exported.stdout)) == frozen


def test_there_is_something_frozen():
    assert len(FIGHTS) > 5 and EXPORTS

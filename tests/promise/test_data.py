"""The JSON that programs read keeps its keys, and a stored workbook opens whole."""

import json

import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from promise.freezing import HERE, KEYS, QUESTIONS, keys_of, printed
from promise.test_promise import with_only_keys_of


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_key_has_left_the_json(question):
    assert sorted(set(json.loads(KEYS.read_text(encoding="utf-8"))[question]) - keys_of(question)) == []


@pytest.mark.parametrize("name", ["camp.xlsx", "camp.ru.xlsx"])
def test_a_stored_workbook_opens_whole(name, tmp_path):
    """Both were saved from the same file as camp.json."""
    path = tmp_path / "imported.rules"
    imported = CliRunner().invoke(cli, ["import", str(HERE / "exports" / name), "--system", "schools", "-o", str(path)])
    assert imported.exit_code == 0, imported.output
    frozen, now = json.loads((HERE / "exports" / "camp.json").read_text(encoding="utf-8")), printed("export", path)
    for part in ("entries", "fighters"):
        assert frozen[part] and with_only_keys_of(frozen[part], now[part]) == frozen[part]

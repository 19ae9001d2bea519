"""Plays the fights in this folder, and checks that each system's core stands without its extra files."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from duelscript.cli import cli

HERE = Path(__file__).parent
RULESETS = HERE.parents[1] / "rulesets"

CORE_FIGHTS = {
    "hogwarts": """
spell Bolt:
    roll: d6
    1-2: fails
    3-4: lasts 1 minute
    5-6: knocks out
fighter Ada
fighter Bob
fighter Cal
fight Ada vs Bob, Cal:
    Ada: cast Eructo -> Bob [4]
    refused master: pair Ada -> Cal
    auto
    expect result = won
""",
    "schools": """
attack Spark:
    school: Sun
    level: 2
fighter Ada:
    hits: 2
    attacks: Spark
fighter Bob:
    hits: 2
fight Ada vs Bob:
    auto
    expect Ada.won
""",
}


def run(path):
    result = CliRunner().invoke(cli, ["run", str(path), "--seed", "x", "--strict"], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize("path", sorted(HERE.glob("*.fight")), ids=lambda path: path.name)
def test_fight_passes(path):
    run(path)


@pytest.mark.parametrize("system", CORE_FIGHTS)
def test_core_needs_no_extra_file(system, tmp_path):
    folder = shutil.copytree(RULESETS / system, tmp_path / system, ignore=shutil.ignore_patterns("extra"))
    lines = (folder / "core.rules").read_text(encoding="utf-8").splitlines(keepends=True)
    rules_alone = [line for line in lines if not any(part in line for part in ('"extra/', '"cards.', '"yielding.'))]
    (folder / "core.rules").write_text("".join(rules_alone), encoding="utf-8")
    (folder / "story.fight").write_text('use "core.rules"\n' + CORE_FIGHTS[system], encoding="utf-8")
    run(folder / "story.fight")

"""A program that gives the heading of a new fight gets that fight, even if one of its fighters is in an open one."""

import pytest
from click.testing import CliRunner

import duelscript
from duelscript.cli import cli

OPEN = 'use hogwarts\nseed "s"\nfighter Ann\nfighter Bob\nfighter Cy\nfight Ann vs Bob:\n    Ann: pass\n'
HEADING = "fight Ann vs Cy"


@pytest.mark.parametrize("flags", [["--move", HEADING], ["--post", HEADING], ["--post", "-"], []], ids=str)
def test_a_heading_breaks_off_an_open_fight(flags, tmp_path):
    path = tmp_path / "day.fight"
    path.write_text(OPEN, encoding="utf-8")
    result = CliRunner().invoke(cli, ["play", str(path), "--lang", "en", *flags], input=f"{HEADING}\n")
    assert result.exit_code == 0, result.output
    assert len(duelscript.load(path).run().fights) == 2
    assert ("fight 1 was not over" in result.output) == ("--post" in flags)

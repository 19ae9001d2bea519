"""Runs every example in the manual.

A `rules` or `fight` block is a whole file, and must check clean; one that is named on its fence can be used by the
page's later blocks. A `console` block is commands with their exact output, where `…` stands for any lines. A `python`
block must run.
"""

import re
import shlex
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from duelscript.cli import cli

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])
FENCE = re.compile(r"^( *)```(\w*) *(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    sort: str
    name: str
    text: str


def blocks_of(page):
    found = FENCE.findall(page.read_text(encoding="utf-8"))
    return [Block(sort, name, textwrap.dedent(text)) for _, sort, name, text in found]


def invoke(*arguments):
    return CliRunner().invoke(cli, arguments, env={"LC_ALL": "en_US.UTF-8"})


def matches(expected, output):
    lines = [
        "(?:.*\n)*?" if line.strip() == "…" else re.escape(line.rstrip()) + " *\n" for line in expected.splitlines()
    ]
    return re.fullmatch("".join(lines), output) is not None


def run_file(block):
    path = Path(block.name or f"example.{block.sort}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")
    result = invoke("run", str(path), "--seed", "docs") if block.sort == "fight" else invoke("check", str(path))
    assert result.exit_code == 0, f"{block.text}\n{result.output}"


def run_console(block):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        assert program == "duelscript"
        output = invoke(*arguments).output
        assert matches(expected.rstrip("\n"), output), f"{command}\n{output}"


RUNNERS = {"rules": run_file, "fight": run_file, "console": run_console, "python": lambda block: exec(block.text, {})}
WITH_EXAMPLES = [page for page in PAGES if any(block.sort in RUNNERS for block in blocks_of(page))]


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def test_output_is_compared_line_by_line():
    assert matches("a\n…\nd", "a\nb\nc\nd\n")
    assert not matches("a\nd", "a\nb\nd\n")
    assert not matches("a", "a\nb\n")


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=page_name)
def test_the_examples_of(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for block in blocks_of(page):
        if block.sort in RUNNERS:
            RUNNERS[block.sort](block)
        elif block.name:
            Path(block.name).write_text(block.text, encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_the_links_of(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_the_example_folder_passes():
    folders = [
        str(path)
        for path in (ROOT / "examples").iterdir()
        if path.is_dir() and path.name not in ("plugin", "__pycache__")
    ]
    result = invoke("test", *folders, "--seed", "docs")
    assert result.exit_code == 0, result.output

"""`odds`, `solve` and `balance` on the command line."""

import csv
import json
from importlib.resources import files

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from analysis.games import DUEL, HEAP, SHOTS
from duelscript.analysis.sampling import Walks
from duelscript.cli import cli

SHOOTING, GRABBING = SHOTS + DUEL + "    auto", HEAP.format(heap=4) + DUEL + "    auto"
ODD_NAMES = SHOTS + 'fighter "=1+1"\nfighter "<b>Ann</b>"\n'


def call(text, command, *flags):
    return CliRunner().invoke(cli, [command, "-", *flags], input=text, env={"DUELSCRIPT_DEBUG": "1"})


@pytest.mark.parametrize(
    ("text", "line", "status"),
    [
        (SHOOTING, "odds", 0),
        (SHOOTING, "odds --sample 100", 0),
        (SHOOTING, "odds --vary all", 0),
        (SHOOTING, "odds --vary nonsense", 1),
        (SHOOTING, "odds --exact --max-states 1", 1),
        (SHOTS + DUEL + "    A: shoot", "odds --strict", 1),
        (GRABBING, "solve", 0),
        (SHOOTING, "solve", 1),
        (GRABBING, "balance", 0),
        (SHOOTING, "balance --sample 100", 0),
        (SHOTS, "balance", 1),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_json_keeps_to_its_schema_and_text_has_both_languages(text, line, status):
    command, *flags = line.split()
    schema = json.loads((files("duelscript.grammar") / "schemas" / f"{command}.json").read_text(encoding="utf-8"))
    result = call(text, command, *flags, "--format", "json")
    assert result.exit_code == status
    Draft202012Validator(schema).validate(json.loads(result.stdout))
    english, russian = (call(text, command, *flags, "--lang", lang) for lang in ("en", "ru"))
    assert (english.exit_code, russian.exit_code) == (status, status)
    assert "о" in russian.output
    assert "о" not in english.output


def test_odds_says_how_it_got_them():
    assert call(SHOOTING, "odds").stdout.splitlines()[:2] == [
        "Exact odds, from 2 states",
        "  A wins  60.00%  3/5  " + "█" * 12,
    ]
    assert call(SHOOTING, "odds", "--sample", "1000").stdout.startswith("Sampled odds, from 1,000 fights")


@pytest.mark.parametrize("flags", ["--exact --sample 5", "--sample 0", "--jobs 0"])
def test_wrong_flags(flags):
    assert call(SHOOTING, "odds", *flags.split()).exit_code == 2


def test_ctrl_c_prints_what_is_known(monkeypatch):
    def first_only(walks, task, do=Walks.do):
        if task:
            raise KeyboardInterrupt
        return do(walks, task)

    monkeypatch.setattr(Walks, "do", first_only)
    result = call(SHOOTING, "odds", "--sample", "1000000", "--jobs", "1")
    assert (result.exit_code, result.stderr[:11], result.stdout[:12]) == (130, "Interrupted", "Sampled odds")


def test_all_that_solve_prints_can_be_pasted_under_the_fight():
    printed = "".join(f"    {line}\n" for line in call(GRABBING, "solve").stdout.splitlines())
    assert call(HEAP.format(heap=4) + DUEL + printed + "    expect A.won", "run", "--strict").exit_code == 0


def test_names_stay_text_in_a_spreadsheet():
    written = call(ODD_NAMES, "balance", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    assert list(csv.reader(written.splitlines()))[1] == [
        "'=1+1",
        "'<b>Ann</b>",
        "0.600000",
        "0.000000",
        "0.400000",
        "exact",
    ]


def test_names_stay_text_in_the_page():
    page = call(ODD_NAMES, "balance", "--format", "html").stdout
    assert "&lt;b&gt;Ann" in page
    assert "<b>" not in page
    assert page.count('style="background') == 2

"""Holds the skirmish system to its clauses. The fights under `fights/` check themselves, with every die pinned."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

import duelscript

FIGHTS = sorted((Path(__file__).parent / "fights").glob("*.fight"))
EXAMPLE = Path(__file__).parents[2] / "examples" / "skirmish" / "three-on-three.fight"


@pytest.fixture(scope="module")
def example_stories():
    game = duelscript.load(EXAMPLE)
    return [game.run(str(seed), strict=True) for seed in range(20)]


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_fight_meets_its_expectations(path):
    story = duelscript.load(path).run(raises=False)
    assert [f"{found.place.line}: {found.message()}" for found in story.diagnostics] == []


def test_every_clause_has_a_fight():
    chapters = (files("duelscript.rulesets") / "skirmish").iterdir()
    text = "\n".join(chapter.read_text(encoding="utf-8") for chapter in chapters if chapter.is_file())
    clauses = {int(number) for number in re.findall(r"^clause R(\d+)", text, re.MULTILINE)}
    assert clauses == {int(path.name[1:3]) for path in FIGHTS if re.match(r"r\d\d-", path.name)}


def test_the_systems_tactic_ends_the_fight(example_stories):
    assert {story.fights[0].result for story in example_stories} == {"won"}


def test_the_tactic_does_not_stall_on_free_spells_that_deal_no_damage():
    game = duelscript.loads(
        "use skirmish.core\n"
        "spell Lull:\n    aim: all enemies\n    save: wits\n    effect: stuns 1 turn\n"
        "spell Salve:\n    aim: ally\n    healing: d20\n"
        + "".join(f"fighter {name}:\n    spells: Lull, Salve\n" for name in "ABCE")
        + "fight A, B vs C, E:\n    auto\n"
    )
    assert game.run("x", strict=True).fights[0].result == "won"


def test_the_russian_log_and_its_clauses_have_no_english(example_stories):
    events = [event for story in example_stories for event in story.events()]
    lines = {line for event in events for line in (event.text("ru"), *event.why("ru"))}
    assert [line for line in lines if re.search("[A-Za-z]{3}", line)] == []


def test_spells_that_make_no_sense_are_refused():
    with pytest.raises(duelscript.DuelscriptError) as caught:
        duelscript.loads(
            "use skirmish.core\n"
            "spell Idle\n"
            "spell Wave:\n    aim: all enemies\n    damage: d6\n"
            "spell Slap:\n    aim: ally\n    damage: d6\n"
            "spell Gift:\n    healing: d6\n"
        )
    assert [found.message() for found in caught.value.diagnostics] == [
        "Idle needs `damage`, `healing` or an `effect`.",
        "Wave strikes all enemies, so it needs a line such as `save: agility`.",
        "Slap is cast on an ally, so it can have neither `damage` nor a `save`.",
        "Gift heals, so it needs the line `aim: ally`.",
    ]

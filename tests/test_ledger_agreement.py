"""Random fights, refereed by the plain-Python reading in `ledger/`, must end the same way under `duelscript run`.

Each seed is one file with its own options and content. For a longer search, set LEDGER_SEEDS to the number of files.
"""

import json
import os

import pytest
from click.testing import CliRunner

from duelscript.cli import cli
from ledger import hogwarts, schools

USUAL_SEEDS = 10
SEEDS = range(int(os.environ.get("LEDGER_SEEDS", USUAL_SEEDS)))
FIGHTS_IN_A_FILE = 40
SYSTEMS = pytest.mark.parametrize("system", [hogwarts, schools], ids=["hogwarts", "schools"])


def unordered(value):
    return sorted(value) if isinstance(value, list) else value


def as_the_ledger_sees(fight, verdict):
    """Cuts a fight's JSON down to what the verdict speaks of. Only the winners' order is fixed by the contract."""
    waiting = fight["waiting"] and {key: unordered(value) for key, value in fight["waiting"].items()}
    if waiting and "moves" in waiting:
        waiting = {"fighter": waiting["fighter"], "moves": waiting["moves"]}
    fighters = {
        name: {trait: unordered(traits[trait]) for trait in verdict["fighters"].get(name, ())}
        for name, traits in fight["fighters"].items()
    }
    return {key: fight[key] for key in ("result", "winners", "rounds")} | {"waiting": waiting, "fighters": fighters}


@SYSTEMS
@pytest.mark.parametrize("seed", SEEDS)
def test_random_fights_agree(system, seed, tmp_path):
    story = system.story(seed, FIGHTS_IN_A_FILE)
    path = tmp_path / "random.fight"
    path.write_text(story.text(), encoding="utf-8")
    result = CliRunner().invoke(cli, ["run", str(path), "--format", "json", "--seed", "x"], catch_exceptions=False)
    output = json.loads(result.stdout)
    # Random content may earn advice, as when a pupil lists a spell above their year. The fights must earn none.
    declarations = story.declarations.count("\n")
    faults = [each for each in output["diagnostics"] if each["severity"] == "error" or each["line"] > declarations]
    assert not faults, "\n".join(f"{path}:{each['line']}: {each['message']}" for each in faults)
    assert result.exit_code == 0
    for record, fight in zip(story.records, output["fights"], strict=True):
        assert as_the_ledger_sees(fight, record.verdict) == record.verdict, f"in {path}:\n{record.text}"


@pytest.mark.parametrize(
    ("system", "verbs"),
    [
        (hogwarts, "cast, raise, pick up, help, engage, flee, dodge, shield, pair, unpair, free, delay"),
        (schools, "attack, use, defend, amulet, teach, give, take away, reveal, heal"),
    ],
    ids=["hogwarts", "schools"],
)
def test_the_stories_reach_every_move_option_and_ending(system, verbs):
    """Agreement would mean little if the generator stopped writing something."""
    stories = [system.story(seed, FIGHTS_IN_A_FILE) for seed in range(USUAL_SEEDS)]
    text = "".join(story.text() for story in stories)
    phrases = [f": {verb}" for verb in [*verbs.split(", "), "pass", "surrender", "take", "join", "remove", "skip"]]
    phrases += [f"option {name} = {value}\n" for name, values in system.READINGS.items() for value in values]
    assert [phrase for phrase in phrases if phrase not in text] == []
    results = {record.verdict["result"] for story in stories for record in story.records}
    assert results >= {"won", "unfinished"}


@SYSTEMS
def test_a_seed_always_gives_the_same_story(system):
    assert system.story(0, 5) == system.story(0, 5) != system.story(1, 5)

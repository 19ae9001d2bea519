"""A result that rests on seeing secrets says so."""

import pytest

from diagnostics.arena import command, reply

PENNIES = """\
system pennies:
    tactic: random
choice face: heads | tails
fighter:
    pick: maybe face [fight{tag}]
function pick of (who: fighter) = who.pick
move hide (f: face):
    set actor.pick = f
rule reveal:
    after round ends:
        declare winner(fighters[1] if fighters[1].pick = fighters[2].pick else fighters[2])
tactic unused:
    hide heads if Ann.pick = tails
tactic sly:
    hide heads if {condition} = tails
    hide tails
fighter Ann
fighter Bob:
    tactic: sly
fight Ann vs Bob:
    auto
"""


def pennies(tmp_path, tag, condition="Ann.pick"):
    path = tmp_path / "pennies.fight"
    path.write_text(PENNIES.format(tag=tag, condition=condition))
    return path


@pytest.mark.parametrize("tag", ["", ", private", ", secret"])
def test_best_play(tmp_path, tag):
    path = pennies(tmp_path, tag)
    assert reply("solve", path).get("secrets_seen", False) == bool(tag)
    assert ("# Both sides see everything" in command("solve", path).stdout) == bool(tag)
    assert ("secrets included" in command("balance", path, "--jobs", "1").stdout) == bool(tag)


@pytest.mark.parametrize(
    ("tag", "condition", "peeks"),
    [
        (", secret", "Ann.pick", True),
        (", private", "pick of(first(actor.enemies))", True),
        (", private", "actor.pick", False),
        (", secret", "pick of(actor)", False),
        ("", "Ann.pick", False),
    ],
)
def test_a_tactic(tmp_path, tag, condition, peeks):
    path = pennies(tmp_path, tag, condition)
    assert reply("odds", path).get("secrets_seen", False) == peeks
    assert ("подглядывает" in command("odds", path, "--lang", "ru").stdout) == peeks

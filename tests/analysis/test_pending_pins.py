"""The pins of a move that still waits for its answer count in the odds."""

import json

import pytest
from click.testing import CliRunner

from duelscript.cli import cli

RULES = """
system toss:
    tactic:
        throw
        duck
question guard gives yes or no:
    default: stand
answer stand
answer duck:
    return roll d2 = 2
move throw -> fighter in actor.enemies:
    if not (ask target about guard) and roll 2d2 = 4: declare winner(actor)
    else: declare winner(target)
fighter A
fighter B
fight A vs B:
"""


@pytest.mark.parametrize(("pins", "chance"), [("", "1/8"), ("[2]", "1/4"), ("[2, 2]", "1/2"), ("[1]", None)])
@pytest.mark.parametrize("ending", ["", "    auto\n"])
def test_a_pinned_die_is_not_left_to_chance(pins, chance, ending):
    text = f"{RULES}    A: throw {pins}\n{ending}"
    printed = json.loads(CliRunner().invoke(cli, ["odds", "-", "--exact", "--format", "json"], input=text).stdout)
    assert {one["winners"][0]: one["fraction"] for one in printed["outcomes"]}.get("A") == chance

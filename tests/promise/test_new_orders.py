"""An order that a system has gained since its first release gives way to a file's own words."""

import pytest

import duelscript

HEADS = {
    "schools": "fighter Ann:\n    hits: 3\nfighter Bob:\n    hits: 3\n",
    "hogwarts.advanced": "fighter Ann\nfighter Bob\n",
}
OWN = {
    "order NAME -> fighter:\n    add 2 to target.score": "master: NAME Ann",
    "move NAME:\n    add 1 to actor.score\nrule twice:\n    after NAME: add 1 to actor.score": "Ann: NAME",
}


@pytest.mark.parametrize("system", HEADS)
@pytest.mark.parametrize("name", ["hand over", "передать"])
@pytest.mark.parametrize("own", OWN)
def test_a_files_own_action_keeps_its_name(system, name, own):
    text = f"use {system}\nfighter:\n    score: number = 0\n{own}\n{HEADS[system]}"
    text += f"fight Ann vs Bob:\n    {OWN[own]}\n    expect Ann.score = 2\n"
    assert duelscript.loads(text.replace("NAME", name)).run("x").diagnostics == ()

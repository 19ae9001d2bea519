"""A name that a system has gained since its first release gives way to a file's own words."""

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


@pytest.mark.parametrize(
    ("system", "own"),
    [
        ("hogwarts", 'rule полоса заклинания:\n    after pass: say "own"'),
        ("schools", 'rule a technique\'s band:\n    after pass: say "own"'),
        ("skirmish", 'rule полоса карточки:\n    after pass: say "own"'),
        ("skirmish", 'rule состояния словами:\n    after pass: say "own"'),
        ("hogwarts.advanced", 'extra удача: "Моё."\nrule r:\n    per удача\n    after pass: say "own"'),
        ("schools", 'message technique repeated: "own" "своё"\nrule r:\n    after pass: say technique repeated'),
    ],
)
def test_a_files_own_rule_clause_or_message_keeps_its_name(system, own):
    heads = HEADS.get(system, "fighter Ann\nfighter Bob\n")
    story = duelscript.loads(f"use {system}\n{own}\n{heads}fight Ann vs Bob:\n    Ann: pass\n").run("x")
    assert "own" in [event.text("en") for event in story.fights[0].events()]
